"""One body, with its wounds and conditions. A group has several, any other creature one."""

from dataclasses import field
from typing import Annotated, Any, Literal, TypeAlias, cast

from annotated_types import Interval, MaxLen

from nodice.character import TurnPoint, Until
from nodice.limits import MAX_HIT_POINTS, Count, HitPoints, Id, Label, Modifier, Name, Score, Tally
from nodice.rules.frozen import frozen, replace

MAX_CONDITIONS = 12
MAX_OWED = 20
MAX_MADE = 24
MAX_AGAINST = 6
A_MINUTE = 10
"""In rounds."""

Health: TypeAlias = Literal["up", "dying", "stable", "reeling", "collapsing", "dead"]
Wounds: TypeAlias = Literal["hurt", "bloodied"]
Restored: TypeAlias = Literal["hp", "temp_hp", "fp", "wounds"]
Amount: TypeAlias = Annotated[int, Interval(ge=0, le=MAX_HIT_POINTS)]
Counts: TypeAlias = Annotated[dict[Name, Amount], MaxLen(200)]


@frozen
class Timer:
    """Runs out when `left` more turns `of` a combatant have begun, or `at` the last one's end."""

    of: Id | None
    left: Tally
    at: TurnPoint = "start"
    counted: Tally = 0
    """The last round in which that combatant's turn began."""


@frozen
class Owed:
    """A roll that a creature has to make. Its `reason` is `save`, or one of its game's."""

    reason: Id
    dc: Amount | None = None
    ability: Id | None = None
    modifier: Modifier = 0
    to_keep: Id | None = None
    """The condition that a failure ends."""
    to_end: Id | None = None
    """The condition that a success ends."""
    or_else: Id | None = None
    """The condition that a failure puts in the place of that one."""
    to_live: bool = False
    """A success leaves 1 hit point, and a failure is death."""
    cause: Label = ""
    against: Annotated[tuple[Id, ...], MaxLen(MAX_AGAINST)] = ()
    """What a save is against, for effects that care: `magic`, or a condition."""
    hide_dc: bool = False
    amount: Amount = 0
    """What else is at stake, as its game counts it."""
    optional: bool = False
    """Whoever owes it may decline, which counts as a failure."""


@frozen
class Condition:
    name: Id
    timer: Timer | None = None
    level: Score | None = None
    spell: Id | None = None
    """The same on a caster's concentration and on all that it keeps up."""
    repeat: Owed | None = None
    """The save that is due as each of its bearer's turns ends."""
    secret: bool = False
    """Players are not told that a foe has it."""
    until: Until | None = None


@frozen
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
    whole_max_hp: HitPoints | None = None
    """What the maximum goes back to, while an effect halves it."""
    below_zero: Amount = 0
    """How far below 0 it was in another game than this one, which stops at 0."""
    temp_hp: Amount = 0
    down: Literal["dying", "stable", "dead"] | None = None
    defeated: bool = False
    resting: bool = False
    conditions: Annotated[tuple[Condition, ...], MaxLen(MAX_CONDITIONS)] = ()
    owed: Annotated[tuple[Owed, ...], MaxLen(MAX_OWED)] = ()
    tallies: Counts = field(default_factory=dict)
    """What its game counts, such as fatigue or failed death saves."""
    spent: Counts = field(default_factory=dict)
    """Of each pool."""
    lately: Counts = field(default_factory=dict)
    """What has happened since its last turn began, such as a reaction or a parry."""
    made: Annotated[tuple[Label, ...], MaxLen(MAX_MADE)] = ()
    """The attacks and effects that it has used since then."""
    rays: Counts = field(default_factory=dict)
    """Of each of those, the attacks that are paid for and still to be made."""
    raised: Counts = field(default_factory=dict)
    """By how many levels each spell's slot was higher than it, when it was last cast."""

    @property
    def most(self) -> int:
        """The maximum that the rules go by, or 0 if there is none."""
        return max(0, self.max_hp or 0)

    @property
    def missing(self) -> int:
        """The damage that has not been healed."""
        return max(0, (self.max_hp or 0) - (self.hp or 0))

    def tally(self, name: str) -> int:
        return self.tallies.get(name, 0)

    def _counting(self, what: str, changes: dict[str, int]) -> "Member":
        """A count of 0 is not kept."""
        was: dict[str, int] = getattr(self, what)
        if not (was or any(changes.values())):
            return self
        counts = {name: min(each, MAX_HIT_POINTS) for name, each in (was | changes).items() if each}
        return replace(self, **cast(Any, {what: counts}))

    def with_tallies(self, **tallies: int) -> "Member":
        return self._counting("tallies", tallies)

    def with_spent(self, spent: dict[str, int]) -> "Member":
        return self._counting("spent", spent)

    def with_lately(self, counts: dict[str, int]) -> "Member":
        return self._counting("lately", counts)

    def with_rays(self, shortcut: str, left: int) -> "Member":
        return self._counting("rays", {shortcut: left})

    def having_raised(self, spell: str, levels: int) -> "Member":
        return self._counting("raised", {spell: levels})

    def afresh(self) -> "Member":
        """As a turn begins, or the fight ends."""
        used = self.lately or self.made or self.rays
        return replace(self, lately={}, made=(), rays={}) if used else self

    def noting(self, what: str) -> "Member":
        return self.with_lately({what: self.lately.get(what, 0) + 1})

    def condition(self, name: str) -> Condition | None:
        wanted = name.casefold()
        return next((each for each in self.conditions if each.name.casefold() == wanted), None)

    def has(self, name: str) -> bool:
        return self.condition(name) is not None

    def without(self, *names: str) -> "Member":
        if not (names and self.conditions):
            return self
        gone = {name.casefold() for name in names}
        kept = (each for each in self.conditions if each.name.casefold() not in gone)
        return self.with_conditions(tuple(kept))

    def lasting(self, until: Until) -> list[str]:
        """The names of its conditions that last only so long."""
        return [each.name for each in self.conditions if each.until == until]

    def with_condition(self, new: Condition) -> "Member":
        """It takes the place of any of its name. The oldest makes room for it."""
        return self.with_conditions((*self.without(new.name).conditions, new)[-MAX_CONDITIONS:])

    def with_conditions(self, conditions: tuple[Condition, ...]) -> "Member":
        """No roll is owed to keep or to end what is gone."""
        if conditions == self.conditions:
            return self
        member = replace(self, conditions=conditions)
        at_stake = ((each, each.to_keep or each.to_end) for each in self.owed)
        return replace(member, owed=tuple(e for e, of in at_stake if not of or member.has(of)))

    def owing(self, *rolls: Owed) -> "Member":
        return replace(self, owed=(*self.owed, *rolls)[-MAX_OWED:]) if rolls else self

    def excused(self, *reasons: str) -> "Member":
        if not self.owed:
            return self
        return replace(self, owed=tuple(each for each in self.owed if each.reason not in reasons))

    def killed(self) -> "Member":
        return replace(self.beaten(), down="dead")

    def beaten(self) -> "Member":
        return replace(self, defeated=True, owed=(), resting=False)

    def with_maximum(self, most: int | None) -> "Member":
        """The wounds stay, and nobody gets up by it."""
        if most is None:
            hp = -min(self.missing, MAX_HIT_POINTS) or None
        else:
            hp = min(self.hp or 0, most) if self.down else max(-MAX_HIT_POINTS, most - self.missing)
        return replace(self, max_hp=most, whole_max_hp=None, hp=hp)

    def part(self, skip: int, count: int) -> "Member":
        """Some of a crowd."""
        number = None if self.number is None else self.number + skip
        return replace(self, key=self.key + skip, count=count, number=number)
