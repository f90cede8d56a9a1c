"""A field for each switch, on the start page and where the rules are changed."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import orjson

from nodice.messages import Text
from nodice.rules.frozen import frozen
from nodice.rules.model.initiative import WITH_A_PACK, own_ranks
from nodice.rules.switch import Switch
from nodice.web.odds.notes import SwitchNote
from nodice.web.parts import Part

_METHODS_OF = dict.fromkeys(("deck", "fate_point", "top_trump"), "ranked-draw")
_METHODS_OF["real_pack"] = " ".join(WITH_A_PACK)


@frozen
class Setting(Part):
    """A choice's `value` and `choices` are JSON. It matters only under the methods `only_with`."""

    template: ClassVar[str] = "campaign/setting.html"
    name: str
    label: Text
    value: object
    choices: tuple[tuple[str, Text], ...] = ()
    note: SwitchNote | None = None
    only_with: str = ""

    @property
    def is_tick(self) -> bool:
        return isinstance(self.value, bool)


@frozen
class SettingsForm(Part):
    """One `section` of a request. `own_deck` is the text of a box for the GM's own cards."""

    template: ClassVar[str] = "campaign/settings.html"
    section: str
    legend: Text
    published: tuple[Setting, ...]
    house: tuple[Setting, ...]
    system: str = ""
    own_deck: str | None = None


def _setting(switch: Switch, value: Any, note: SwitchNote | None, only_with: str) -> Setting:
    choices = switch.choices or {}
    if choices:
        value = _json(next(iter(choices)) if isinstance(value, list | tuple) else value)
    return Setting(
        name=switch.name,
        label=switch.label,
        value=value,
        choices=tuple((_json(choice), words) for choice, words in choices.items()),
        note=note,
        only_with=only_with,
    )


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def settings_form(
    section: str,
    legend: Text,
    switches: Iterable[Switch],
    values: Mapping[str, Any],
    notes: Mapping[str, SwitchNote] | None = None,
) -> SettingsForm:
    initiative = section == "initiative"
    fields = [
        (
            switch.published,
            _setting(
                switch,
                values[switch.name],
                (notes or {}).get(switch.name),
                _METHODS_OF.get(switch.name, "") if initiative else "",
            ),
        )
        for switch in switches
    ]
    return SettingsForm(
        section=section,
        legend=legend,
        published=tuple(setting for published, setting in fields if published),
        house=tuple(setting for published, setting in fields if not published),
        system=values.get("system", "") if section == "checks" else "",
        own_deck="\n".join(own_ranks(values["deck"], ", ")) if initiative else None,
    )
