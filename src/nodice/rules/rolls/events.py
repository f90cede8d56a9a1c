"""What can happen with dice, and with calls."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from nodice.rules.base import EVERYONE, Event
from nodice.rules.dice import RolledTerm
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Kind, Outcome


@dataclass(frozen=True, slots=True)
class Group:
    """How several fared at one roll. Only a group check has an `outcome`."""

    rolled: int
    succeeded: int
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class DiceRolled(Event):
    """A player's secret roll is shared with the GM. With no `terms`, only the total is told."""

    type: ClassVar[str] = "dice"
    is_play = True
    seat: str
    dice: str
    label: str
    terms: tuple[RolledTerm, ...]
    total: int
    secret: bool
    target: int | None = None
    outcome: Outcome | None = None
    margin: int | None = None
    raises: int | None = None
    read_as: str = ""
    style: str | None = None
    kind: Kind | None = None
    reason: str | None = None
    name: str | None = None
    against: str | None = None
    shock: int = 0
    joker: int = 0
    mode: Mode = "normal"
    effects: tuple[str, ...] = ()

    @property
    def audience(self) -> str:
        return self.seat if self.secret else EVERYONE

    @property
    def notable(self) -> bool:
        return self.outcome in ("critical_success", "critical_failure")


@dataclass(frozen=True, slots=True)
class DiceCalled(Event):
    type: ClassVar[str] = "dice_called"
    routine = True
    changes_scene = True
    players: tuple[str, ...]
    label: str
    kind: Kind
    mode: Mode
    target: int | None
    modifier: int | None
    contest: bool


@dataclass(frozen=True, slots=True)
class CallEnded(Event):
    """The GM no longer waits for dice from these `players`."""

    type: ClassVar[str] = "dice_call_ended"
    routine = True
    changes_scene = True
    players: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CallCancelled(Event):
    type: ClassVar[str] = "call_cancelled"
    routine = True
    changes_scene = True
    players: tuple[str, ...]
    group: Group | None = None


@dataclass(frozen=True, slots=True)
class GroupJudged(Event):
    """Saves are only counted, and have no `success`."""

    type: ClassVar[str] = "dice_group"
    label: str
    successes: int
    rolls: int
    success: bool | None

    @classmethod
    def of(cls, label: str, group: Group) -> "GroupJudged":
        success = None if group.outcome is None else group.outcome == "success"
        return cls(label=label, successes=group.succeeded, rolls=group.rolled, success=success)


@dataclass(frozen=True, slots=True)
class ContestDecided(Event):
    """`opponent` is a player or the GM. `winner` is None for a tie."""

    type: ClassVar[str] = "dice_contest"
    label: str
    player: str
    opponent: str
    winner: str | None


@dataclass(frozen=True, slots=True)
class Undefended(Event):
    type: ClassVar[str] = "undefended"
    routine = True
    name: str


@dataclass(frozen=True, slots=True)
class Reacted(Event):
    """A creature has used the reaction `label`. If `averted`, the hit misses or the save passes."""

    type: ClassVar[str] = "reacted"
    name: str
    label: str
    averted: bool


@dataclass(frozen=True, slots=True)
class DeathSaveCounted(Event):
    type: ClassVar[str] = "dice_death_save"
    name: str
    successes: int
    failures: int
    status: Literal["dying", "stable", "dead", "revived"]

    @property
    def notable(self) -> bool:
        return self.status != "dying"
