"""What a table remembers of its rolls, whether cards or dice make them."""

from typing import Annotated, Literal, TypeAlias

from annotated_types import Interval, MaxLen

from nodice.character import SpellLevel
from nodice.limits import MAX_SEATS, Id, Label, Modifier, Name, Note, Score, Tally
from nodice.rules.frozen import frozen, replace
from nodice.rules.model.creatures import Creature
from nodice.rules.model.damage import MAX_TARGETS, Blow, NewId
from nodice.rules.model.effects import Mode, Words

MAX_THREATS = 20
"""For each seat that attacks."""

Kind: TypeAlias = Literal["check", "save", "attack", "death_save", "initiative", "defence"]
Outcome: TypeAlias = Literal[
    "critical_success", "success", "success_at_cost", "tie", "failure", "critical_failure"
]
SUCCESSES: tuple[Outcome, ...] = ("critical_success", "success", "success_at_cost")
Secret: TypeAlias = Literal["target", "working", "outcome"]
Secrets: TypeAlias = Annotated[tuple[Secret, ...], MaxLen(3)]
Total: TypeAlias = Annotated[int, Interval(ge=-(10**10), le=10**10)]
Standing: TypeAlias = tuple[bool, Total]
"""In a contest, the greater wins."""


@frozen(kw_only=True)
class Request:
    """A roll as it was asked for. Every action that rolls makes one of these."""

    combatant: Id | None = None
    shortcut: Name | None = None
    against: Id | None = None
    kind: Kind | None = None
    label: Label = ""
    level: Score | None = None
    modifier: Modifier = 0
    own_modifier: Modifier | None = None
    """It stands for the sheet's modifier and bonus dice, to which `modifier` only adds."""
    bonus_dice: Label | None = None
    target: Modifier | None = None
    mode: Mode | None = None
    wild: bool | None = None
    damage: Name | None = None
    secret: bool = False
    answers: bool = False
    """It answers the player's call, unless it is of another kind."""
    owed: Id | None = None
    defence: Name | None = None
    effects: Words = ()
    """Options to take, and traits to switch on."""
    ignore: Words = ()
    location: Id | None = None
    slot: SpellLevel | None = None
    anyway: bool = False
    game: Id | None = None
    """The game that judges it, where that is not left to the table and the sheet."""


@frozen
class Answer:
    """How one side has fared, in a `group` that still waits for others."""

    seat: Id
    outcome: Outcome | None
    standing: Standing
    group: Tally = 0
    hidden: bool = False


@frozen(kw_only=True)
class Call:
    """A roll that the GM is waiting for from one player.

    A `contest` is against the GM's `rival`, or else between the two of its `group`. Against cards
    that lie face down it has no rival until they are turned up.
    """

    player: Id
    number: Tally = 0
    """Tells it from an earlier call that was just like it."""
    group: Tally = 0
    kind: Kind = "check"
    label: Label = ""
    mode: Mode = "normal"
    target: Modifier | None = None
    modifier: Modifier = 0
    withheld: Secrets = ()
    contest: bool = False
    rival: Answer | None = None


@frozen(kw_only=True)
class Threat:
    """A hit that waits for its `victim` to defend or react, with the `blows` that it would leave.

    With no blows, it is a failed save that the victim could still turn into a success.
    """

    seat: Id
    victim: Id
    blows: Annotated[tuple[Blow, ...], MaxLen(2)] = ()
    secret: bool = False
    number: Tally = 0
    """Tells it from others that wait for the same victim."""
    ranged: bool = False
    margin: Total | None = None
    """By how much it beat the victim's armour, if more armour could stop it."""
    penalty: Modifier = 0
    """To the victim's defence."""


@frozen(kw_only=True)
class Stakes:
    """The pieces of the board that a roll can change."""

    creatures: tuple[Creature, ...] = ()
    blows: tuple[Blow, ...] = ()
    threats: tuple[Threat, ...] = ()
    calls: tuple[Call, ...] = ()
    answers: tuple[Answer, ...] = ()


@frozen(kw_only=True)
class LastRoll:
    """What a Fate point would roll again: typed `dice`, a `request`, or the damage of a `blow`."""

    seat: Id
    creature: Id | None = None
    label: Label = ""
    secret: bool = False
    dice: Note | None = None
    request: Request | None = None
    blow: Blow | None = None
    removed: Stakes = Stakes()
    added: Stakes = Stakes()


@frozen
class Rolls:
    calls: Annotated[tuple[Call, ...], MaxLen(MAX_SEATS)] = ()
    answers: Annotated[tuple[Answer, ...], MaxLen(MAX_SEATS**2)] = ()
    calls_made: Tally = 0
    threats: Annotated[tuple[Threat, ...], MaxLen(MAX_THREATS * MAX_SEATS + MAX_TARGETS)] = ()
    last: tuple[LastRoll, ...] = ()
    """Kept only for those who hold a Fate point."""

    def call_on(self, player: str) -> Call | None:
        return next((each for each in self.calls if each.player == player), None)

    def renaming(self, new_id: NewId) -> "Rolls":
        """Keep attacks on course when those whom they name get other ids."""
        threats = (
            replace(e, victim=new_id(e.victim), blows=tuple(b.renaming(new_id) for b in e.blows))
            for e in self.threats
        )
        return replace(self, threats=tuple(threats))
