"""What can happen in Cards on the Table."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from nodice.cards import Card, Cards
from nodice.cards.french import PackCardOrJoker
from nodice.rules.base import EVERYONE, GM, Event, GmEvent
from nodice.rules.checks.cards_on_the_table.state import Session
from nodice.rules.checks.cards_on_the_table.values import Kind, Mode, Outcome

Place: TypeAlias = Literal["table", "hand", "deck", "discard", "scored", "resting"]


@dataclass(frozen=True, slots=True)
class Roll(Event):
    """`target` is None when hidden. In a contest it is the GM's total."""

    type: ClassVar[str] = "roll"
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

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@dataclass(frozen=True, slots=True)
class DrewBlind(GmEvent):
    """For the GM alone, since it would tell the players that the hand is empty."""

    type: ClassVar[str] = "drew_blind"
    cards: Cards


@dataclass(frozen=True, slots=True)
class RollCalled(Event):
    type: ClassVar[str] = "roll_called"
    players: tuple[str, ...]
    kind: Kind
    label: str
    mode: Mode
    target: int | None
    contest: bool = False


@dataclass(frozen=True, slots=True)
class TargetHidden(GmEvent):
    type: ClassVar[str] = "target_hidden"
    target: int


@dataclass(frozen=True, slots=True)
class CallCancelled(Event):
    type: ClassVar[str] = "call_cancelled"
    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class DeathSavesTallied(Event):
    type: ClassVar[str] = "death_saves"
    player: str
    successes: int
    failures: int
    result: Literal["dying", "stable", "dead", "revived", "cleared"]


@dataclass(frozen=True, slots=True)
class LevelGained(Event):
    type: ClassVar[str] = "level_gained"
    level: int


@dataclass(frozen=True, slots=True)
class TreasureGiven(Event):
    type: ClassVar[str] = "treasure_given"
    what: str


@dataclass(frozen=True, slots=True)
class TreasureListed(GmEvent):
    type: ClassVar[str] = "treasure_listed"
    entries: int


@dataclass(frozen=True, slots=True)
class ComplicationAdded(Event):
    type: ClassVar[str] = "complication_added"
    what: str


@dataclass(frozen=True, slots=True)
class SceneStarted(Event):
    type: ClassVar[str] = "scene_started"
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
    card: Card | None
    source: Place
    to: Place
    replacing: Card | None


@dataclass(frozen=True, slots=True)
class UnseenShuffled(Event):
    type: ClassVar[str] = "unseen_shuffled"


@dataclass(frozen=True, slots=True)
class RewardsCorrected(Event):
    type: ClassVar[str] = "rewards_corrected"
    experience: int
    level: int
    treasure: int
    complications: int
