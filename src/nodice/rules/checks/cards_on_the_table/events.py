"""What can happen in Cards on the Table."""

from typing import ClassVar, Literal, TypeAlias

from nodice.cards import Card, Cards
from nodice.cards.french import PackCardOrJoker
from nodice.rules.base import EVERYONE, GM, Event, GmEvent
from nodice.rules.checks.cards_on_the_table.state import King, Session
from nodice.rules.frozen import frozen
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Kind, Outcome
from nodice.rules.rolls.events import Group

Place: TypeAlias = Literal["table", "hand", "deck", "discard", "scored", "resting"]


@frozen
class Roll(Event):
    """A roll was made with cards.

    What a seat may not know of `total`, `target` and `outcome` is null, and a foe's `modifier` is
    then 0. A contest gives two rolls, the GM's first, whose total is the other's target.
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
    """Null for a face card or a joker, which has no total either."""
    modifier: int
    total: int | None
    target: int | None
    outcome: Outcome | None
    """Null where there is no target."""
    experience: int = 0
    treasure: int = 0
    secret: bool = False
    name: str = ""
    """The creature that rolled. Empty if it has its player's name, and in a player's check or save.
    """
    victim: str = ""
    bonus_dice: str = ""
    bonus: int = 0
    owed: str | None = None
    contest: bool = False
    group: Group | None = None
    """In the last of several rolls that were made together: how they all fared."""
    effects: tuple[str, ...] = ()
    goes_to: tuple[Place, ...] = ()
    """With a real pack, where to put each of the `cards`."""

    @property
    def notable(self) -> bool:
        return self.outcome in ("critical_success", "critical_failure")

    @property
    def audience(self) -> str:
        return GM if self.secret else EVERYONE


@frozen
class DrewBlind(GmEvent):
    """The GM drew from the deck for a roll.

    Players are not told, or they would know that the hand is empty.
    """

    type: ClassVar[str] = "drew_blind"
    routine = True
    cards: Cards


@frozen
class RollCalled(Event):
    """The GM asks these `players` for a roll with cards."""

    type: ClassVar[str] = "roll_called"
    routine = True
    changes_scene = True
    players: tuple[str, ...]
    kind: Kind
    label: str
    mode: Mode
    target: int | None
    contest: bool = False


@frozen
class TargetHidden(GmEvent):
    """The target of a call, which is hidden from the players."""

    type: ClassVar[str] = "target_hidden"
    routine = True
    target: int


@frozen
class DeathSavesTallied(Event):
    """A player's death saves were counted or cleared."""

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


@frozen
class LevelGained(Event):
    """The party has reached a new level."""

    type: ClassVar[str] = "level_gained"
    journal = True
    level: int


@frozen
class LevelTakenBack(Event):
    """A correction has cost the party a level, which the journal therefore drops."""

    type: ClassVar[str] = "level_taken_back"
    journal = True
    level: int


@frozen
class TreasureGiven(Event):
    """A treasure was handed over."""

    type: ClassVar[str] = "treasure_given"
    journal = True
    what: str


@frozen
class CardStruck(Event):
    """What a card earned was taken back."""

    type: ClassVar[str] = "card_struck"
    changes_scene = True
    card: PackCardOrJoker


@frozen
class KingStruck(Event):
    """A King's complication is no longer owed."""

    type: ClassVar[str] = "king_struck"
    changes_scene = True


@frozen
class FindStruck(Event):
    """A treasure was taken back, and is owed again."""

    type: ClassVar[str] = "find_struck"
    changes_scene = True
    journal = True
    what: str


@frozen
class TreasureListed(GmEvent):
    """The list of treasures was replaced."""

    type: ClassVar[str] = "treasure_listed"
    routine = True
    entries: int


@frozen
class ComplicationAdded(Event):
    """A King was paid off with a complication."""

    type: ClassVar[str] = "complication_added"
    journal = True
    what: str
    king: King | None = None


@frozen
class SceneStarted(Event):
    """A new scene has brought back these resting Kings."""

    type: ClassVar[str] = "scene_started"
    changes_scene = True
    cards: Cards


@frozen
class SessionEnded(Event):
    """The session is over, with what it earned and what is still owed."""

    type: ClassVar[str] = "session_ended"
    ends_session = True
    session: Session
    level: int
    experience: int
    treasure_owed: int
    complications_owed: int


@frozen
class CardMoved(Event):
    """The GM moved a card by hand. `card` is null if it went from one unseen place to another."""

    type: ClassVar[str] = "card_moved"
    changes_scene = True
    card: Card | None
    source: Place
    to: Place
    replacing: Card | None
    dealt_back: bool = False
    """The table had a place to fill, and took it at once."""


@frozen
class UnseenShuffled(Event):
    """The deck and the discard pile were shuffled together."""

    type: ClassVar[str] = "unseen_shuffled"


@frozen
class RewardsCorrected(Event):
    """The GM corrected the rewards to these figures."""

    type: ClassVar[str] = "rewards_corrected"
    changes_scene = True
    experience: int
    level: int
    treasure: int
    complications: int
