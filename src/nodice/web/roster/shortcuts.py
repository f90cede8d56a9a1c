"""A character's shortcuts: in a few words, and in a form."""

import json
from collections.abc import Iterator
from typing import ClassVar

from nodice import terms
from nodice.character import DamagePart, Grant, Pool, Shortcut
from nodice.i18n.formats import signed
from nodice.messages import Text, _, listed, ngettext, pgettext
from nodice.rules.combat.amounts import parts_of
from nodice.rules.combat.sentences import condition_name
from nodice.rules.frozen import frozen
from nodice.rules.games.dice_rules import DiceRules
from nodice.rules.games.registry import GAMES
from nodice.web.parts import Part
from nodice.web.roster import known
from nodice.web.roster.numbers import LABELS

_MOST_PARTS = 7
_MOST_GRANTS = 4
_TIMINGS = {
    "action": _("An action"),
    "bonus action": _("A bonus action"),
    "reaction": _("A reaction"),
    "legendary action": _("A legendary action"),
}
_ATTRIBUTES = {
    "ST": _("ST"),
    "DX": LABELS["dx"],
    "IQ": _("IQ"),
    "HT": LABELS["ht"],
    "Will": LABELS["will"],
    "Per": LABELS["per"],
}


def trait_die(sides: int, bonus: str = "") -> Text:
    """`d12+1`."""
    return _("d{sides}{bonus}", sides=sides, bonus=bonus)


def in_brief(shortcut: Shortcut, game: str) -> Text:
    """`+5 · 1d8+3 slashing`."""
    return listed([part for words in _terms(shortcut, game) for part in ("·", words)][1:], "space")


def _terms(shortcut: Shortcut, game: str) -> Iterator[Text]:
    if shortcut.kind == "effect":
        yield _save(shortcut)
    elif shortcut.kind == "healing":
        yield _("Temporary hit points") if shortcut.temporary else _("Healing")
    elif shortcut.kind == "extra":
        yield _("Extra damage")
    elif shortcut.level is None:
        yield _bonus(shortcut) or "+0"
    elif GAMES[game].dice.levels:
        yield trait_die(shortcut.level, _bonus(shortcut))
    else:
        yield f"{shortcut.level}{_bonus(shortcut)}"
    for part in parts_of(shortcut):
        said = part.type is None or part.dice.endswith(part.type)
        yield (
            part.dice
            if said
            else listed([part.dice, terms.damage_type_name(part.type or "")], "space")
        )
    if shortcut.kind == "attack" and shortcut.save:
        yield _save(shortcut)
    for grant in shortcut.gives:
        yield listed([condition_name(grant.name), *filter(None, [str(grant.level or "")])], "space")
    yield from (terms.PROPERTY_NAMES[each] for each in shortcut.properties)
    if shortcut.times > 1:
        yield f"×{shortcut.times}"
    if shortcut.critical_on < 20:
        yield _("Critical from {least}", least=shortcut.critical_on)
    if shortcut.spell is not None:
        yield _spell_level(shortcut.spell)


def _save(shortcut: Shortcut) -> Text:
    save = terms.shortcut_name(f"{shortcut.save} save") if shortcut.save else _("Effect")
    return save if shortcut.dc is None else _("{save}, DC {dc}", save=save, dc=shortcut.dc)


def _spell_level(level: int) -> Text:
    return _("Spell of level {level}", level=level) if level else _("Cantrip")


def _bonus(shortcut: Shortcut) -> str:
    """`+5+1d4`, as it is typed."""
    dice = shortcut.bonus_dice or ""
    modifier = signed(shortcut.modifier) if shortcut.modifier else ""
    return modifier + (dice if dice[:1] in ("", "+", "-") else f"+{dice}")


@frozen
class ShortcutForm(Part):
    """It has the boxes that the table's game rolls with.

    It starts from `shortcut`, if there is one, which is on the sheet if it `is_kept`.
    """

    template: ClassVar[str] = "roster/shortcut.html"
    game: str
    shortcut: Shortcut | None
    is_kept: bool
    pools: tuple[str, ...]
    new_pools: tuple[Pool, ...] = ()
    """The sheet gets these with the shortcut that spends from them."""

    @property
    def values(self) -> Shortcut:
        return self.shortcut or Shortcut("")

    @property
    def dice(self) -> DiceRules:
        return GAMES[self.game].dice

    @property
    def d20(self) -> bool:
        return self.dice.style == "d20"

    @property
    def kinds(self) -> dict[str, Text]:
        all_kinds: dict[str, Text] = {
            "check": pgettext("kind of roll", "Check") if self.d20 else _("Skill"),
            "save": pgettext("kind of roll", "Save"),
            "attack": pgettext("kind of roll", "Attack"),
            "effect": _("Effect"),
            "healing": _("Healing"),
            "extra": _("Extra damage"),
        }
        usual = all_kinds if self.d20 else ("check", "attack", self.values.kind)
        return {kind: words for kind, words in all_kinds.items() if kind in usual}

    @property
    def bonus(self) -> str:
        return _bonus(self.values)

    @property
    def damage(self) -> tuple[DamagePart, ...]:
        """Its parts, and room for one more. With no d20, one box holds it all."""
        parts, blank = parts_of(self.shortcut), DamagePart("")
        if not self.d20:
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
    def suggestions(self) -> list[str]:
        return known.names()["shortcuts"] if self.d20 else []

    @property
    def grants(self) -> tuple[Grant, ...]:
        """With room for one more."""
        return (*self.values.gives, Grant(""))[:_MOST_GRANTS]

    @property
    def conditions(self) -> dict[str, Text]:
        return GAMES[self.game].conditions

    @property
    def properties(self) -> dict[str, Text]:
        return terms.PROPERTY_NAMES

    @property
    def timings(self) -> dict[str, Text]:
        return dict(_TIMINGS)

    @property
    def spell_levels(self) -> dict[int | str, Text]:
        return {"": _("No spell"), **{level: _spell_level(level) for level in range(10)}}

    @property
    def pool_names(self) -> dict[str, Text]:
        names = filter(None, (*self.pools, self.values.pool))
        return {"": _("Nothing, or a spell slot"), **{name: name for name in names}}

    @property
    def reaches(self) -> dict[str, Text]:
        """By their JSON."""
        own = self.values.reach
        counts = sorted({1, 2, 3, 6, own if isinstance(own, int) else 1})
        choices: dict[str | int | None, Text] = {
            None: _("Any"),
            "self": _("Itself"),
            "area": _("An area"),
            **{n: ngettext("{count} creature", "{count} creatures", n) for n in counts},
        }
        return {json.dumps(value): words for value, words in choices.items()}

    @property
    def trait_dice(self) -> dict[int, Text]:
        return {sides: trait_die(sides) for sides in self.dice.levels}

    @property
    def attributes(self) -> dict[str, Text]:
        own = self.values.based_on or ""
        return {"": "", own: own, **_ATTRIBUTES}
