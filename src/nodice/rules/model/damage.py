"""Damage: as it waits to be rolled, on its way to a creature, and what gets through."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias

from annotated_types import Interval, MaxLen

from nodice.character import DamagePart, Grant, Properties
from nodice.limits import Id, Label, Modifier, Score, Tally
from nodice.rules.dice import RolledDamage
from nodice.rules.frozen import frozen, replace
from nodice.rules.model.effects import Words

MAX_TARGETS = 500
MAX_BLOWS = 50
"""For each seat."""
MAX_PARTS = 24

Ratio: TypeAlias = Annotated[float, Interval(ge=0.01, le=1_000)]
Rule: TypeAlias = Literal[
    "saved", "evaded", "halved", "immune", "resistant", "vulnerable", "dr", "multiplier", "limit"
]
NewId: TypeAlias = Callable[[str], str]


@frozen
class Victim:
    """One whom a blow will reach. `saved` is None for as long as it owes a save."""

    id: Id
    saved: bool | None = False
    halved: bool = False
    """By its reaction."""


@frozen(kw_only=True)
class Blow:
    """A hit or an effect, with the damage that `seat` has still to roll or the GM to confirm.

    Damage that is typed by hand is one too, though it never waits.
    """

    id: Id = "new"
    seat: Id
    targets: Annotated[tuple[Victim, ...], MaxLen(MAX_TARGETS)] = ()
    attacker: Id | None = None
    label: Label = ""
    hit: bool = False
    """An attack made it, so extras can be added."""
    parts: Annotated[tuple[DamagePart, ...], MaxLen(MAX_PARTS)] = ()
    properties: Properties = ()
    critical: bool = False
    bonus: Modifier = 0
    effects: Words = ()
    """Those that have added to it."""
    save: Id | None = None
    dc: Score | None = None
    half: bool = True
    gives: Annotated[tuple[Grant, ...], MaxLen(4)] = ()
    spell: Id | None = None
    """Of the concentration that keeps up what it `gives`."""
    location: Id | None = None
    divisor: Ratio | None = None
    dr: Score | None = None
    multiplier: Ratio | None = None
    """These three are the GM's word for this one blow."""
    turn: Tally = 0
    """Which of the fight's turns it was struck in."""
    rolled: tuple[RolledDamage, ...] | None = None

    @property
    def saves_later(self) -> bool:
        """Its save cannot avert anything, and only ends what it gives."""
        return (
            bool(self.gives) and not self.parts and all(e.always and e.repeat for e in self.gives)
        )

    def renaming(self, new_id: NewId) -> "Blow":
        victims = tuple(replace(each, id=new_id(each.id)) for each in self.targets)
        return replace(self, attacker=self.attacker and new_id(self.attacker), targets=victims)


@frozen
class Step:
    rule: Rule
    by: float | None
    leaves: int


@frozen
class Taken:
    """One part of the damage: its `amount`, and the steps that lead to what is `taken`."""

    amount: int
    type: str | None
    taken: int
    steps: tuple[Step, ...] = ()

    def after(self, rule: Rule, leaves: int, by: float | None = None) -> "Taken":
        step = Step(rule=rule, by=by, leaves=leaves)
        return replace(self, taken=leaves, steps=(*self.steps, step))
