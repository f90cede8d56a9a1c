"""A character's shortcuts: in a few words, and in a form."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from nodice import terms
from nodice.character import DamagePart, Shortcut
from nodice.i18n.formats import signed
from nodice.messages import Text, _, listed, pgettext
from nodice.rules.combat.amounts import parts_of
from nodice.rules.games.registry import GAMES
from nodice.rules.games.savage_worlds.rolls import TRAIT_DICE
from nodice.web.parts import Part
from nodice.web.roster.numbers import LABELS

_MOST_PARTS = 7
_ATTRIBUTES = {
    "ST": _("ST"),
    "DX": LABELS["dx"],
    "IQ": _("IQ"),
    "HT": LABELS["ht"],
    "Will": LABELS["will"],
    "Per": LABELS["per"],
}


def trait(sides: int, bonus: str = "") -> Text:
    """`d12+1`."""
    return _("d{sides}{bonus}", sides=sides, bonus=bonus)


def in_brief(shortcut: Shortcut, game: str) -> Text:
    """`+5 · 1d8+3 slashing`."""
    return listed([part for words in _terms(shortcut, game) for part in ("·", words)][1:], "space")


def _terms(shortcut: Shortcut, game: str) -> Iterator[Text]:
    if shortcut.kind == "effect":
        save = terms.shortcut_name(f"{shortcut.save} save") if shortcut.save else _("Effect")
        yield save if shortcut.dc is None else _("{save}, DC {dc}", save=save, dc=shortcut.dc)
    elif shortcut.level is None:
        yield _bonus(shortcut) or "+0"
    elif GAMES[game].rolls.style == "trait":
        yield trait(shortcut.level, _bonus(shortcut))
    else:
        yield f"{shortcut.level}{_bonus(shortcut)}"
    for part in parts_of(shortcut):
        said = part.type is None or part.dice.endswith(part.type)
        yield (
            part.dice
            if said
            else listed([part.dice, terms.damage_type_name(part.type or "")], "space")
        )


def _bonus(shortcut: Shortcut) -> str:
    """`+5+1d4`, as it is typed."""
    dice = shortcut.bonus_dice or ""
    modifier = signed(shortcut.modifier) if shortcut.modifier else ""
    return modifier + (dice if dice[:1] in ("", "+", "-") else f"+{dice}")


@dataclass(frozen=True, slots=True)
class ShortcutForm(Part):
    """It has the boxes that the table's game rolls with. With no `shortcut`, it makes one."""

    template: ClassVar[str] = "roster/shortcut.html"
    game: str
    shortcut: Shortcut | None

    @property
    def values(self) -> Shortcut:
        return self.shortcut or Shortcut("")

    @property
    def style(self) -> str:
        return GAMES[self.game].rolls.style

    @property
    def kinds(self) -> dict[str, Text]:
        all_kinds: dict[str, Text] = {
            "check": pgettext("kind of roll", "Check") if self.style == "d20" else _("Skill"),
            "save": pgettext("kind of roll", "Save"),
            "attack": pgettext("kind of roll", "Attack"),
            "effect": _("Effect"),
        }
        usual = all_kinds if self.style == "d20" else ("check", "attack", self.values.kind)
        return {kind: words for kind, words in all_kinds.items() if kind in usual}

    @property
    def bonus(self) -> str:
        return _bonus(self.values)

    @property
    def damage(self) -> tuple[DamagePart, ...]:
        """Its parts, and room for one more. Outside 5e, one box holds it all."""
        parts, blank = parts_of(self.shortcut), DamagePart("")
        if self.style != "d20":
            return parts or (blank,)
        return (*(parts or (blank,)), blank)[:_MOST_PARTS]

    @property
    def damage_types(self) -> dict[str, Text]:
        own = {each.type: each.type for each in parts_of(self.shortcut) if each.type}
        return {"": _("No type"), **own, **GAMES[self.game].damage_types}

    @property
    def saves(self) -> dict[str, Text]:
        names = filter(None, (*terms.ABILITIES.values(), self.values.save))
        return {**{name: terms.shortcut_name(name) for name in names}, "": _("No save")}

    @property
    def trait_dice(self) -> dict[int, Text]:
        return {sides: trait(sides) for sides in TRAIT_DICE}

    @property
    def attributes(self) -> dict[str, Text]:
        own = self.values.based_on or ""
        return {"": "", own: own, **_ATTRIBUTES}
