"""How a creature is, in a few words."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from nodice.messages import Text, _, ngettext, pgettext
from nodice.rules.combat.sentences import HEALTH, condition_name
from nodice.rules.frozen import frozen
from nodice.rules.views.bodies import Body, CountedBody
from nodice.text import figure
from nodice.web.parts import Part

_LOOKS = {"hurt": pgettext("wounds", "hurt"), "bloodied": pgettext("wounds", "bloodied")}


class Tag(NamedTuple):
    words: Text
    style: str = ""


def hit_points(body: Body) -> Text | None:
    """With no maximum, it is the damage taken."""
    if not isinstance(body, CountedBody):
        return None
    if body.max_hp is not None:
        return _("{hp}/{most} HP", hp=figure(body.hp or 0), most=body.max_hp)
    return _("{amount} damage", amount=body.damage_taken) if body.damage_taken else None


def bare_hit_points(body: Body) -> str:
    """For one of a group, where there is room for a number alone."""
    return figure(body.hp or 0) if isinstance(body, CountedBody) and hit_points(body) else ""


def tags(body: Body, *, secret: bool = False) -> Iterator[Tag]:
    """What follows from the numbers of a `secret` body goes under the cover with them."""
    cover = " secret" if secret else ""
    if body.health != "up":
        yield Tag(HEALTH[body.health], "grave" + (cover if body.health != "dead" else ""))
    elif body.defeated:
        yield Tag(_("Defeated"))
    elif body.wounds and not isinstance(body, CountedBody):
        yield Tag(_LOOKS[body.wounds], body.wounds)
    if isinstance(body, CountedBody) and not body.defeated:
        yield from (Tag(words, f"plain{cover}") for words in _pools(body))
    yield from (Tag(condition(body, name), "ruling") for name in body.conditions)


def condition(body: Body, name: str) -> Text:
    title = condition_name(name, body.levels.get(name))
    if rounds := body.lasting.get(name):
        return _("{condition} ({rounds})", condition=title, rounds=rounds)
    return title


def _pools(body: CountedBody) -> Iterator[Text]:
    if body.wound_count:
        yield ngettext("{count} wound", "{count} wounds", body.wound_count)
    if body.temp_hp:
        yield _("+{amount} temp", amount=body.temp_hp)
    if body.successes or body.failures:
        yield _("saves ✓{passed} ✗{failed}", passed=body.successes, failed=body.failures)
    if body.shock:
        yield _("shock −{penalty}", penalty=body.shock)
    if body.fp is not None and body.fp != body.max_fp:
        yield _("{amount} FP", amount=figure(body.fp))


@frozen
class Own(Part):
    """A player's own character, in the header."""

    template: ClassVar[str] = "fight/own.html"
    body: Body

    @property
    def hit_points(self) -> Text | None:
        return hit_points(self.body)

    @property
    def tags(self) -> list[Tag]:
        return list(tags(self.body))
