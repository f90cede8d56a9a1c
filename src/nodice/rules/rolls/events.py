"""What can happen with dice, and with calls."""

from typing import ClassVar, Literal

from nodice.rules.base import EVERYONE, Event
from nodice.rules.dice import RolledTerm
from nodice.rules.frozen import frozen
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Kind, Outcome


@frozen
class Group:
    """How several fared at one roll. Only a group check has an `outcome`."""

    rolled: int
    succeeded: int
    outcome: Outcome | None = None


@frozen
class DiceRolled(Event):
    """Dice were rolled.

    A field is null if it does not apply or the reader may not know it. The GM then gets a fuller
    event in its place.
    """

    type: ClassVar[str] = "dice"
    is_play = True
    seat: str
    dice: str
    label: str
    terms: tuple[RolledTerm, ...]
    """Empty for a player who reads of a foe's d20 or trait roll."""
    total: int
    """The sum of each term's `sign` times its `value`. `shock` and `joker` are already in the roll.
    """
    secret: bool
    target: int | None = None
    outcome: Outcome | None = None
    margin: int | None = None
    """Below 0 for a roll that falls short."""
    raises: int | None = None
    read_as: str = ""
    style: str | None = None
    kind: Kind | None = None
    reason: str | None = None
    """The defence or the owed roll that it was."""
    name: str | None = None
    """The creature that rolled. Null if it has its player's name, and in a player's check or save.
    """
    against: str | None = None
    """The victim's name."""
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


@frozen
class DiceCalled(Event):
    """The GM asks these `players` for a roll with dice."""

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


@frozen
class CallEnded(Event):
    """The GM no longer waits for dice from these `players`."""

    type: ClassVar[str] = "dice_call_ended"
    routine = True
    changes_scene = True
    players: tuple[str, ...] = ()


@frozen
class CallCancelled(Event):
    """The GM no longer waits for cards from these `players`."""

    type: ClassVar[str] = "call_cancelled"
    routine = True
    changes_scene = True
    players: tuple[str, ...]
    group: Group | None = None


@frozen
class GroupJudged(Event):
    """All who were called have rolled. Saves are only counted, and have no `success`."""

    type: ClassVar[str] = "dice_group"
    label: str
    successes: int
    rolls: int
    success: bool | None

    @classmethod
    def of(cls, label: str, group: Group) -> "GroupJudged":
        success = None if group.outcome is None else group.outcome == "success"
        return cls(label=label, successes=group.succeeded, rolls=group.rolled, success=success)


@frozen
class ContestDecided(Event):
    """A contest is decided. The last three fields are seats, and `winner` is null for a tie."""

    type: ClassVar[str] = "dice_contest"
    label: str
    player: str
    opponent: str
    winner: str | None


@frozen
class Undefended(Event):
    """A creature let an attack through without a defence."""

    type: ClassVar[str] = "undefended"
    routine = True
    name: str


@frozen
class Reacted(Event):
    """A creature has used the reaction `label`. If `averted`, the hit misses or the save passes."""

    type: ClassVar[str] = "reacted"
    name: str
    label: str
    averted: bool


@frozen
class DeathSaveCounted(Event):
    """A death save with dice was counted."""

    type: ClassVar[str] = "dice_death_save"
    name: str
    successes: int
    failures: int
    status: Literal["dying", "stable", "dead", "revived"]

    @property
    def notable(self) -> bool:
        return self.status != "dying"
