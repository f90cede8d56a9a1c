"""What a table remembers of its dice."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

from annotated_types import Interval, MaxLen

from nodice.character import Shortcut
from nodice.limits import MAX_SEATS, Id, Label, Modifier, Name, Note, Score, Tally
from nodice.rules.games.rolls import Kind, Mode, Outcome, Style
from nodice.rules.model import member

MAX_THREATS = 20
"""For each seat that attacks."""

Secret: TypeAlias = Literal["target", "working", "outcome"]
Defence: TypeAlias = Literal["dodge", "parry", "block"]
Reason: TypeAlias = Literal[member.Reason, Defence]


@dataclass(frozen=True, slots=True)
class Throw:
    """A roll that is ready to be made. `name` is whose it is, if not the seat's own."""

    seat: Id
    dice: Note
    label: Label
    secret: bool
    style: Style | None = None
    kind: Kind | None = None
    reason: Reason | None = None
    name: Name | None = None
    against: Name | None = None
    shock: Score = 0
    joker: Score = 0
    withheld: Annotated[tuple[Secret, ...], MaxLen(3)] = ()
    """What only the GM is told of it."""


@dataclass(frozen=True, slots=True)
class Swing:
    """An attack by `seat`, from when it is rolled until it lands."""

    seat: Id
    attacker: Id | None
    victim: Id
    shortcut: Shortcut | None
    damage: Name | None
    secret: bool
    number: Tally = 0
    """Tells it from others that wait for the same victim."""

    def renaming(self, ids: dict[str, str]) -> "Swing":
        attacker = ids.get(self.attacker or "", self.attacker)
        return replace(self, attacker=attacker, victim=ids.get(self.victim, self.victim))


@dataclass(frozen=True, slots=True)
class LastRoll(Throw):
    """What a Fate point would roll again. It can still land what `missed`, or stop a `blow`."""

    missed: Swing | None = None
    blow: Id | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """How one side of a call has fared. `standing` decides a contest."""

    seat: Id
    outcome: Outcome | None
    standing: tuple[bool, Annotated[int, Interval(ge=-(10**10), le=10**10)]]


@dataclass(frozen=True, slots=True)
class Call:
    """A `contest` is against the GM's `opponent`, or else between its two players."""

    number: Tally
    waiting: Annotated[tuple[Id, ...], MaxLen(MAX_SEATS)]
    label: Label
    kind: Kind
    mode: Mode
    target: Modifier | None
    modifier: Modifier
    withheld: Annotated[tuple[Secret, ...], MaxLen(3)]
    contest: bool
    opponent: Answer | None = None
    answers: Annotated[tuple[Answer, ...], MaxLen(MAX_SEATS)] = ()


@dataclass(frozen=True, slots=True)
class Rolls:
    """`threats` are the attacks that wait for a defence."""

    last: tuple[LastRoll, ...] = ()
    call: Call | None = None
    threats: Annotated[tuple[Swing, ...], MaxLen(MAX_THREATS * (MAX_SEATS + 1))] = ()

    def last_of(self, seat: str) -> LastRoll | None:
        return next((each for each in self.last if each.seat == seat), None)

    def renaming(self, ids: dict[str, str]) -> "Rolls":
        """Keep attacks on course when those whom they name get other ids."""
        last = (replace(e, missed=e.missed.renaming(ids)) if e.missed else e for e in self.last)
        threats = (each.renaming(ids) for each in self.threats)
        return replace(self, last=tuple(last), threats=tuple(threats))
