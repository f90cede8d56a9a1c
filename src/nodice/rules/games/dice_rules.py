"""What a roll means. This is the plain meaning, and each game states what differs."""

from collections.abc import Sequence
from typing import ClassVar

from nodice import terms
from nodice.character import SKILLS, Character, DamagePart, Shortcut, shortcut_for
from nodice.errors import Malformed
from nodice.messages import Text, _
from nodice.rules import dice
from nodice.rules.dice.formula import COMPARISONS
from nodice.rules.model.effects import Mode
from nodice.rules.model.member import Owed
from nodice.rules.model.rolls import Kind, Standing
from nodice.rules.model.terms import BARE, Terms, Verdict

_D20 = {"normal": "1d20", "advantage": "2d20kh1", "disadvantage": "2d20kl1"}


class DiceRules:
    """A d20 and modifiers, at or over a target."""

    style: ClassVar[str] = "d20"
    """What is rolled, in a word. Only a `d20` can be replaced by a card."""
    advantage: ClassVar[bool] = True
    """A roll can have advantage or disadvantage."""
    defended: ClassVar[bool] = False
    """An attack that merely succeeds is no hit until its victim's defence has failed."""
    under_level: ClassVar[bool] = False
    """The roller's own number is the target, and is not added to the dice."""
    raises: ClassVar[bool] = False
    """A hit that does more damage than usual is one with a raise."""
    armour: ClassVar[str] = "ac"
    """The victim's number that an attack is against."""
    levels: ClassVar[tuple[int, ...]] = ()
    """Those that a roll can have, where there are few."""
    naturals: ClassVar[range] = range(1, 21)
    """What the dice can show."""
    example: ClassVar[str] = "2d6+3"
    damage_example: ClassVar[str] = "1d8+3"
    usual_rolls: ClassVar[tuple[str, ...]] = (*SKILLS, *terms.ABILITIES.values())
    assumed: ClassVar[tuple[Shortcut, ...]] = ()
    """The rolls that every creature has, at the level of one whose sheet is silent."""

    def read(self, typed: str, field: str = "dice") -> dice.Formula:
        return dice.parse(typed, field=field)

    def takes(self, level: int | None) -> bool:
        """Whether a roll with that level can be made in this way."""
        return level is None

    def lacking(self, level: int | None) -> Malformed | None:
        """What is wrong with the level of a roll that has no shortcut to go by."""
        return None

    def check_mode(self, mode: Mode | None, field: str = "mode") -> None:
        if not self.advantage and mode not in (None, "normal"):
            why = _("These dice have no advantage or disadvantage. Give a modifier instead.")
            raise Malformed("no_advantage", why, field=field)

    def spelt_out(self, shortcuts: Sequence[Shortcut]) -> tuple[Shortcut, ...]:
        """A sheet's, with dice where their damage was typed by the name of an attribute."""
        return tuple(shortcuts)

    def attributes(self, stats: Character) -> tuple[Shortcut, ...]:
        """The rolls that a character has by its numbers alone."""
        return ()

    def answering(self, rolls: Sequence[Shortcut], label: str, kind: str) -> Shortcut | None:
        return shortcut_for(rolls, label, kind)

    def owed(self, rolls: Sequence[Shortcut], stats: Character, owed: Owed) -> Shortcut:
        """The sheet's numbers for a roll that is due."""
        return (owed.ability and shortcut_for(rolls, owed.ability, "save")) or BARE

    def tags(self, kind: Kind, label: str, shortcut: Shortcut) -> set[str]:
        """What an effect can call this roll."""
        if kind == "attack":
            return {kind, "ranged attack" if shortcut.ranged else "melee attack"}
        if kind == "initiative":
            return {kind, "check", "Dexterity check"}
        if kind == "death_save":
            return {"save", "death save"}
        named = (
            terms.standard_roll(label, kind) or terms.standard_roll(shortcut.name, kind) or label
        )
        if named in SKILLS:
            return {kind, named, f"{SKILLS[named]} {kind}"}
        return {"save" if named.endswith(" save") else kind, named}

    def to_hit(self, victim: Character, shortcut: Shortcut, asked: int | None) -> int | None:
        """The victim's own number that an attack has to reach, if it has one."""
        return victim.ac

    def formula(self, terms: Terms) -> dice.Formula:
        return self.with_modifiers(_D20[terms.mode], terms, terms.target)

    def in_words(self, notation: str) -> Text:
        """A `formula`, as players say it."""
        if (rest := notation.removeprefix(_D20["advantage"])) != notation:
            return _("{roll} with advantage", roll=f"1d20{rest}")
        if (rest := notation.removeprefix(_D20["disadvantage"])) != notation:
            return _("{roll} with disadvantage", roll=f"1d20{rest}")
        return notation

    def judge(self, terms: Terms, natural: int, total: int) -> Verdict:
        """`natural` is what the dice show, or the card is worth."""
        return _reaching(terms.target, total)

    def judge_typed(self, formula: dice.Formula, rolled: Sequence[dice.RolledTerm]) -> Verdict:
        if not (goal := formula.goal):
            return Verdict()
        comparison = ">=" if goal.comparison == "vs" else goal.comparison
        total = dice.total(rolled)
        return Verdict(
            target=goal.target,
            outcome="success" if COMPARISONS[comparison](total, goal.target) else "failure",
            margin=goal.target - total if "<" in comparison else total - goal.target,
        )

    def is_critical(self, verdict: Verdict) -> bool:
        """Whether an attack does more damage than usual."""
        return verdict.outcome == "critical_success"

    def standing(self, verdict: Verdict, total: int) -> Standing:
        return verdict.outcome != "critical_failure", total

    def damage_formulas(self, parts: Sequence[DamagePart], critical: bool) -> list[dice.Formula]:
        return [self.read(part.dice) for part in parts]

    def damage(
        self, parts: Sequence[DamagePart], roller: dice.Roller, *, critical: bool = False
    ) -> tuple[dice.RolledDamage, ...]:
        """A type that is written among a part's dice goes before the part's own."""
        formulas = self.damage_formulas(parts, critical)
        return dice.roll_damage(zip(formulas, (part.type for part in parts), strict=True), roller)

    def with_modifiers(self, base: str, terms: Terms, target: int | None) -> dice.Formula:
        modifier = f"{terms.modifier:+}" if terms.modifier else ""
        bonus = f"+{terms.bonus_dice}" if terms.bonus_dice else ""
        return self.read(f"{base}{modifier}{bonus}{'' if target is None else f' vs {target}'}")


def _reaching(target: int | None, total: int) -> Verdict:
    if target is None:
        return Verdict()
    return Verdict(target, "success" if total >= target else "failure", total - target)
