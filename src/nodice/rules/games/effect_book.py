"""A game's effects, read from its data file, and found by what people call them."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any

from nodice.character import Character, DamagePart
from nodice.messages import Text, from_data
from nodice.rules.model.effects import Active, Change, Effect
from nodice.rules.model.member import Condition

_WITH_A_LEVEL = re.compile(r"(.+?)\s+(?:level |stufe |[dw])?([0-9]{1,3})", re.IGNORECASE)


def read(package: str) -> list[Effect]:
    file = files(package) / "effects.toml"
    found = tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
    return [_effect(name, _frozen(values)) for name, values in found.items()]


def _frozen(values: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(each) if isinstance(each, list) else each for key, each in values.items()}


def _effect(name: str, values: dict[str, Any]) -> Effect:
    values["changes"] = tuple(Change(**_frozen(each)) for each in values.get("changes", ()))
    if "hurts" in values:
        values["hurts"] = DamagePart(**values["hurts"])
    return Effect(name, **values)


def title_of(effect: Effect) -> Text:
    return from_data("condition", effect.title or effect.name)


def note_of(effect: Effect) -> Text:
    return effect.note and from_data("reminder", effect.note)


class EffectBook:
    """Of two effects with one name, the later is kept."""

    def __init__(self, effects: Iterable[Effect]) -> None:
        self.all = {each.name: each for each in effects}
        others = {n.casefold(): e for e in self.all.values() for n in (e.title, *e.also) if n}
        self._spellings = others | {name.casefold(): each for name, each in self.all.items()}
        self.options = [each for each in self.all.values() if each.kind == "option"]
        self.sustaining = next((each for each in self.all.values() if each.sustains), None)

    def find(self, typed: str) -> Effect | None:
        return self.all.get(typed) or self._spellings.get(typed.casefold())

    def meant(self, typed: str) -> Active | None:
        """`Exhausted 2`, also in the language of whoever is typing."""
        in_their_words = (e for e in self.all.values() if str(title_of(e)).lower() == typed.lower())
        if effect := self.find(typed) or next(in_their_words, None):
            return Active(effect, effect.level)
        numbered = _WITH_A_LEVEL.fullmatch(typed)
        found = numbered and self.meant(numbered[1])
        return (
            Active(found.effect, int(numbered[2])) if numbered and found and found.level else None
        )

    def of_conditions(self, conditions: Iterable[Condition]) -> list[Active]:
        """Each once, with all that they include."""
        found: dict[str, Active] = {}
        for condition in conditions:
            for active in self._with_included(condition.name, condition.level):
                found.setdefault(active.name, active)
        return list(found.values())

    def _with_included(self, name: str, level: int | None) -> Iterator[Active]:
        if effect := self.find(name):
            yield Active(effect, effect.level if level is None else level, effect.stopped_by)
            included = filter(None, map(self.find, effect.includes))
            yield from (Active(each, each.level) for each in included)

    def of_traits(self, kit: Character) -> list[Active]:
        found = ((each, self.find(each.effect or each.name)) for each in kit.traits)
        return [
            Active(effect, trait.level or effect.level, trait.stopped_by or effect.stopped_by)
            for trait, effect in found
            if effect and (effect.kind == "trait" or (trait.effect and effect.kind == "condition"))
        ]
