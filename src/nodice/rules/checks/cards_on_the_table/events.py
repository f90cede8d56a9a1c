"""What can happen in Cards on the Table."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from nodice.cards import Card, Cards
from nodice.cards.french import PackCardOrJoker
from nodice.rules.base import EVERYONE, GM, Event, GmEvent
from nodice.rules.checks.cards_on_the_table.state import King, Session
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Kind, Outcome
from nodice.rules.rolls.events import Group

Place: TypeAlias = Literal["table", "hand", "deck", "discard", "scored", "resting"]


@dataclass(frozen=True, slots=True)
class Roll(Event):
    """What is hidden of `total`, `target` and `outcome` is None.

    In a contest the target is the GM's total. The last roll of a group carries its result.
    """

    type: ClassVar[str] = "roll"
    is_play = True
    seat: str
    kind: Kind
    mode: Mode
    label: str
    cards: tuple[PackCardOrJoker, ...]
    used: PackCardOrJoker
    natural: int | None
    modifier: int
    total: int | None
    target: int | None
    outcome: Outcome | None
    experience: int = 0
    treasure: int = 0
    secret: bool = False
    name: str = ""
    """The creature that rolls, where it is not simply the seat."""
    victim: str = ""
    bonus_dice: str = ""
    bonus: int = 0
    owed: str | None = None
    contest: bool = False
    group: Group | None = None
    effects: tuple[str, ...] = ()
    goes_to: tuple[Place, ...] = ()
    """With a real pack, where to put each of the `cards`."""

    @property
    def notable(self) -> bool:
        return self.outcome in ("critical_success", "critical_failure")

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@dataclass(frozen=True, slots=True)
class DrewBlind(GmEvent):
    """For the GM alone, since it would tell the players that the hand is empty."""

    type: ClassVar[str] = "drew_blind"
    routine = True
    cards: Cards


@dataclass(frozen=True, slots=True)
class RollCalled(Event):
    type: ClassVar[str] = "roll_called"
    routine = True
    changes_scene = True
    players: tuple[str, ...]
    kind: Kind
    label: str
    mode: Mode
    target: int | None
    contest: bool = False


@dataclass(frozen=True, slots=True)
class TargetHidden(GmEvent):
    type: ClassVar[str] = "target_hidden"
    routine = True
    target: int


@dataclass(frozen=True, slots=True)
class DeathSavesTallied(Event):
    type: ClassVar[str] = "death_saves"
    changes_scene = True
    player: str
    successes: int
    failures: int
    result: Literal["dying", "stable", "dead", "revived", "cleared"]
    name: str = ""
    """The character's, unless it is the player's."""

    @property
    def notable(self) -> bool:
        return self.result in ("dead", "revived")


@dataclass(frozen=True, slots=True)
class LevelGained(Event):
    type: ClassVar[str] = "level_gained"
    journal = True
    level: int


@dataclass(frozen=True, slots=True)
class LevelTakenBack(Event):
    """So that the journal does not keep a level that was gained by mistake."""

    type: ClassVar[str] = "level_taken_back"
    journal = True
    level: int


@dataclass(frozen=True, slots=True)
class TreasureGiven(Event):
    type: ClassVar[str] = "treasure_given"
    journal = True
    what: str


@dataclass(frozen=True, slots=True)
class CardStruck(Event):
    type: ClassVar[str] = "card_struck"
    changes_scene = True
    card: PackCardOrJoker


@dataclass(frozen=True, slots=True)
class KingStruck(Event):
    type: ClassVar[str] = "king_struck"
    changes_scene = True


@dataclass(frozen=True, slots=True)
class FindStruck(Event):
    type: ClassVar[str] = "find_struck"
    changes_scene = True
    journal = True
    what: str


@dataclass(frozen=True, slots=True)
class TreasureListed(GmEvent):
    type: ClassVar[str] = "treasure_listed"
    routine = True
    entries: int


@dataclass(frozen=True, slots=True)
class ComplicationAdded(Event):
    type: ClassVar[str] = "complication_added"
    journal = True
    what: str
    king: King | None = None


@dataclass(frozen=True, slots=True)
class SceneStarted(Event):
    type: ClassVar[str] = "scene_started"
    changes_scene = True
    cards: Cards


@dataclass(frozen=True, slots=True)
class SessionEnded(Event):
    type: ClassVar[str] = "session_ended"
    ends_session = True
    session: Session
    level: int
    experience: int
    treasure_owed: int
    complications_owed: int


@dataclass(frozen=True, slots=True)
class CardMoved(Event):
    """`card` is None when it went from one unseen place to another."""

    type: ClassVar[str] = "card_moved"
    changes_scene = True
    card: Card | None
    source: Place
    to: Place
    replacing: Card | None
    dealt_back: bool = False
    """The table had a place to fill, and took it at once."""


@dataclass(frozen=True, slots=True)
class UnseenShuffled(Event):
    type: ClassVar[str] = "unseen_shuffled"


@dataclass(frozen=True, slots=True)
class RewardsCorrected(Event):
    type: ClassVar[str] = "rewards_corrected"
    changes_scene = True
    experience: int
    level: int
    treasure: int
    complications: int
