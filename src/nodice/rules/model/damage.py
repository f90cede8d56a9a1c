"""Damage on its way to a creature, and the working of what gets through."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from nodice.rules.dice import RolledDamage

Rule: TypeAlias = Literal["saved", "immune", "resistant", "vulnerable", "dr", "multiplier"]


@dataclass(frozen=True, slots=True)
class Harm:
    """`divisor`, `dr` and `multiplier` are the GM's word for this one hit."""

    parts: tuple[RolledDamage, ...]
    critical: bool = False
    saved: bool = False
    divisor: float | None = None
    dr: int | None = None
    multiplier: float | None = None


@dataclass(frozen=True, slots=True)
class Step:
    rule: Rule
    by: float | None
    leaves: int


@dataclass(frozen=True, slots=True)
class Taken:
    """One part of the damage: its `amount`, and the steps that lead to what is `taken`."""

    amount: int
    type: str | None
    taken: int
    steps: tuple[Step, ...] = ()

    def after(self, rule: Rule, leaves: int, by: float | None = None) -> "Taken":
        step = Step(rule=rule, by=by, leaves=leaves)
        return replace(self, taken=leaves, steps=(*self.steps, step))
