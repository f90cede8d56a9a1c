"""One body, with its wounds and conditions. A group has several, any other creature one."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

from annotated_types import Interval, MaxLen

from nodice.limits import MAX_HIT_POINTS, Count, HitPoints, Id, Modifier, Tally

MAX_CONDITIONS = 12
MAX_OWED = 20

Health: TypeAlias = Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
Reason: TypeAlias = Literal[
    "save", "death_save", "concentration", "major_wound", "consciousness", "death"
]
TurnPoint: TypeAlias = Literal["start", "end"]
Amount: TypeAlias = Annotated[int, Interval(ge=0, le=MAX_HIT_POINTS)]
_Small: TypeAlias = Annotated[int, Interval(ge=0, le=4)]


@dataclass(frozen=True, slots=True)
class Timer:
    """Runs out when `left` more turns `of` a combatant have begun, or `at` the last one's end."""

    of: Id | None
    left: Tally
    at: TurnPoint = "start"
    counted: Tally = 0
    """The last round in which that combatant's turn began."""


@dataclass(frozen=True, slots=True)
class Condition:
    name: Id
    timer: Timer | None = None


@dataclass(frozen=True, slots=True)
class Owed:
    """A roll that a wound calls for."""

    reason: Reason
    dc: Amount | None = None
    ability: Id | None = None
    modifier: Modifier = 0
    to_keep: Id | None = None
    """The condition that a failure ends."""


@dataclass(frozen=True, slots=True)
class Member:
    """With no `max_hp`, `hp` counts down from 0."""

    key: Tally = 1
    """Tells it from the others of its group, whatever it is called."""
    count: Count = 1
    """In a crowd, those with consecutive keys who have fared alike are kept as one."""
    number: Tally | None = None
    provisional: bool = False
    """No player has seen its number yet, so that can still change."""
    hp: HitPoints | None = None
    max_hp: HitPoints | None = None
    temp_hp: Amount = 0
    fatigue: Amount = 0
    """Fatigue points lost."""
    down: Literal["dying", "stable", "dead"] | None = None
    defeated: bool = False
    successes: _Small = 0
    failures: _Small = 0
    shock: _Small = 0
    new_shock: _Small = 0
    """The part of `shock` that came since its latest turn began, and so outlasts that turn."""
    resting: bool = False
    conditions: Annotated[tuple[Condition, ...], MaxLen(MAX_CONDITIONS)] = ()
    owed: Annotated[tuple[Owed, ...], MaxLen(MAX_OWED)] = ()

    @property
    def most(self) -> int:
        """The maximum that the rules go by, or 0 if there is none."""
        return max(0, self.max_hp or 0)

    @property
    def missing(self) -> int:
        """The damage that has not been healed."""
        return max(0, (self.max_hp or 0) - (self.hp or 0))

    def has(self, condition: str) -> bool:
        return any(each.name.casefold() == condition.casefold() for each in self.conditions)

    def without(self, condition: str) -> "Member":
        kept = (each for each in self.conditions if each.name.casefold() != condition.casefold())
        return self.with_conditions(tuple(kept))

    def with_conditions(self, conditions: tuple[Condition, ...]) -> "Member":
        """No roll is owed to keep what is gone."""
        member = replace(self, conditions=conditions)
        owed = (each for each in self.owed if each.to_keep is None or member.has(each.to_keep))
        return replace(member, owed=tuple(owed))

    def owing(self, *rolls: Owed) -> "Member":
        return replace(self, owed=(*self.owed, *rolls)[-MAX_OWED:])

    def excused(self, *reasons: Reason) -> "Member":
        return replace(self, owed=tuple(each for each in self.owed if each.reason not in reasons))

    def killed(self) -> "Member":
        return replace(self.beaten(), down="dead", successes=0, failures=0)

    def beaten(self) -> "Member":
        return replace(self, defeated=True, owed=(), shock=0, new_shock=0, resting=False)

    def with_maximum(self, most: int | None) -> "Member":
        """The wounds stay, and nobody gets up by it."""
        if most is None:
            return replace(self, max_hp=None, hp=-min(self.missing, MAX_HIT_POINTS) or None)
        hp = min(self.hp or 0, most) if self.down else most - self.missing
        return replace(self, max_hp=most, hp=max(-MAX_HIT_POINTS, hp))

    def part(self, skip: int, count: int) -> "Member":
        """Some of a crowd."""
        number = None if self.number is None else self.number + skip
        return replace(self, key=self.key + skip, count=count, number=number)
