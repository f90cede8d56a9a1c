"""What a roll of dice means. This is the plain meaning, and each game states what differs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from nodice.character import Character, DamagePart, Shortcut
from nodice.rules import dice
from nodice.rules.dice.formula import COMPARISONS

Outcome: TypeAlias = Literal["critical_success", "success", "failure", "critical_failure"]
Kind: TypeAlias = Literal["check", "save", "attack", "death_save", "defence"]
Style: TypeAlias = Literal["d20", "3d6", "trait"]
Mode: TypeAlias = Literal["normal", "advantage", "disadvantage"]


@dataclass(frozen=True, slots=True)
class Verdict:
    """A value is None where it does not apply. `margin` is below 0 for a roll that falls short."""

    target: int | None = None
    outcome: Outcome | None = None
    margin: int | None = None
    raises: int | None = None

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("success", "critical_success")


@dataclass(frozen=True, slots=True)
class Trial:
    """The game's usual roll for success. `level` is a GURPS skill, or a trait's die."""

    modifier: int = 0
    level: int | None = None
    target: int | None = None
    mode: Mode = "normal"
    bonus_dice: str | None = None
    wild: bool = True


class Rolls:
    """A d20 and modifiers, at or over a target."""

    style: ClassVar[Style] = "d20"
    under_level: ClassVar[bool] = False
    """The roller's own number is the target, and is not added to the dice."""
    met_by: ClassVar[Literal["armour", "defence", "target"]] = "armour"
    """What an attack has to get past."""
    raises: ClassVar[bool] = False
    """A hit that does more damage than usual is one with a raise."""

    def read(self, typed: str, field: str = "dice") -> dice.Formula:
        return dice.parse(typed, field=field)

    def takes(self, level: int | None) -> bool:
        """Whether a trial with that level can be rolled in this way."""
        return level is None

    def formula(self, trial: Trial) -> dice.Formula:
        die = {"normal": "1d20", "advantage": "2d20kh", "disadvantage": "2d20kl"}[trial.mode]
        return self._with_modifiers(die, trial)

    def judge(
        self, formula: dice.Formula, terms: Sequence[dice.RolledTerm], kind: Kind = "check"
    ) -> Verdict:
        if not (goal := formula.goal):
            return Verdict()
        comparison = ">=" if goal.comparison == "vs" else goal.comparison
        total = dice.total(terms)
        return Verdict(
            target=goal.target,
            outcome="success" if COMPARISONS[comparison](total, goal.target) else "failure",
            margin=goal.target - total if "<" in comparison else total - goal.target,
        )

    def is_critical(self, verdict: Verdict) -> bool:
        """Whether an attack does more damage than usual."""
        return verdict.outcome == "critical_success"

    def standing(self, verdict: Verdict, total: int) -> tuple[bool, int]:
        """In a contest, the higher wins."""
        return verdict.outcome != "critical_failure", total

    def attributes(self, stats: Character) -> tuple[Shortcut, ...]:
        """The rolls that a character has by its numbers alone."""
        return ()

    def in_full(self, label: str) -> str:
        return label

    def feels_shock(self, shortcut: Shortcut) -> bool:
        return False

    def damage(
        self, parts: Iterable[DamagePart], roller: dice.Roller, *, critical: bool = False
    ) -> tuple[dice.RolledDamage, ...]:
        """A type that is written among a part's dice goes before the part's own."""
        return tuple(
            rolled
            for part in parts
            for rolled in dice.roll_damage(
                self.damage_formula(part.dice, critical), part.type, roller
            )
        )

    def damage_formula(self, typed: str, critical: bool) -> dice.Formula:
        return self.read(typed)

    def _with_modifiers(self, base: str, trial: Trial) -> dice.Formula:
        modifier = f"{trial.modifier:+}" if trial.modifier else ""
        bonus = f"+{self.read(trial.bonus_dice, 'bonus_dice').sum}" if trial.bonus_dice else ""
        goal = "" if trial.target is None else f" vs {trial.target}"
        return self.read(f"{base}{modifier}{bonus}{goal}")
