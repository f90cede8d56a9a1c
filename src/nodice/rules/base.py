"""What every game is made of: actors, actions, offers and events."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import field
from functools import cache
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from nodice.cards import Cards
from nodice.cards.chance import Chance
from nodice.cards.french import Suit
from nodice.errors import Forbidden, Illegal, Malformed
from nodice.messages import Text, _
from nodice.rules.frozen import frozen

Role: TypeAlias = Literal["gm", "player", "either"]

GM = "gm"
SPECTATOR = "spectator"
EVERYONE = "all"
OTHERS = "others"
"""All but the GM, who is told the same at more length in an event apart."""

S = TypeVar("S")

Objection: TypeAlias = tuple[str, Text] | None
"""The code and the sentence of a refusal, or None when nothing stands in the way."""

Players: TypeAlias = dict[str, Suit | None]
"""Each player's seat and suit, in the order of joining."""

Moments: TypeAlias = Mapping[str, Hashable]
"""What an action can come too late for: topics, each with a value that changes as it moves on."""

READ_ONLY = ("read_only", _("This link is for watching. Ask the GM for an invite."))
GM_ONLY = ("gm_only", _("Only the GM can do that."))
NO_PLAYERS = ("no_players", _("Nobody has joined yet. Invite a player, or add one under Seats."))


@frozen
class Actor:
    """The seat that acts, among the `players` at the table. The GM may act for a player."""

    seat: str
    players: tuple[str, ...] = ()
    by_gm: bool = False
    away: frozenset[str] = frozenset()
    names: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def role(self) -> str:
        return self.seat if self.seat in (GM, SPECTATOR) else "player"

    @property
    def present(self) -> tuple[str, ...]:
        """The players who are here tonight."""
        return tuple([player for player in self.players if player not in self.away])

    def check_player(self, seat: str) -> None:
        if seat not in self.players:
            raise Illegal("no_such_player", _("There is no such player at this table."))


@frozen
class Offer:
    """An action that a seat may take now."""

    type: str


_plain_offer = cache(Offer)


@frozen
class CardOffer(Offer):
    """An offer with the `cards` that can be named."""

    cards: Cards


class Event:
    """Something that happened, with its working."""

    __slots__ = ()
    type: ClassVar[str]
    routine: ClassVar[bool] = False
    """A step on the way to a result, which even a full account can do without."""
    changes_scene: ClassVar[bool] = False
    """It makes the result before it old news."""
    ends_session: ClassVar[bool] = False
    is_play: ClassVar[bool] = False
    """The group was playing, and not preparing or tidying up. Sessions are dated by these."""

    @property
    def journal(self) -> bool:
        """The campaign remembers it: loot, a level, a complication."""
        return False

    @property
    def notable(self) -> bool:
        """A turning point of the evening, such as a critical hit or a fall, for its recap."""
        return False

    @property
    def audience(self) -> str:
        """`EVERYONE`, `OTHERS`, or the one seat that shares it with the GM."""
        return EVERYONE


class GmEvent(Event):
    __slots__ = ()

    @property
    def audience(self) -> str:
        return GM


@frozen
class Restricted(Event):
    """An event that fewer may see than usual."""

    event: Event
    to: str

    @property
    def audience(self) -> str:
        usual = self.event.audience
        return self.to if usual == EVERYONE else usual if self.to in (EVERYONE, usual) else GM


Events: TypeAlias = tuple[Event, ...]


class Action(Generic[S]):
    """One thing that a seat can do to a state of type `S`. Its fields are the request's."""

    __slots__ = ()
    type: ClassVar[str]
    by: ClassVar[Role] = "gm"
    works_on: ClassVar[Literal["checks", "fight", "board", "table"]] = "checks"
    undoable: ClassVar[bool] = True
    restores: ClassVar[bool] = False
    """It brings back an earlier state, from which all has followed already."""

    @classmethod
    def objection(cls, state: S, actor: Actor) -> Objection:
        """The one gate behind both offers and refusals, so that they cannot disagree."""
        return None

    @classmethod
    def offer(cls, state: S, actor: Actor) -> Offer | None:
        """What there is to choose from, or None when there is nothing."""
        return _plain_offer(cls.type)

    def about(self, state: S, actor: Actor) -> tuple[str, ...]:
        """The `Moments` that it is aimed at. Once one has moved on, it comes too late."""
        return ()

    def apply(self, state: S, actor: Actor, chance: Chance) -> tuple[S, Events]:
        raise NotImplementedError


def may(seat: str, action: type[Action[S]]) -> bool:
    return seat != SPECTATOR and action.by in ("either", "gm" if seat == GM else "player")


def check_role(action: type[Action[S]], seat: str) -> None:
    if may(seat, action):
        return
    if seat == SPECTATOR:
        raise Forbidden(*READ_ONLY)
    if seat == GM:
        raise Forbidden("players_only", _("That is a player's action. Name the player with “as”."))
    raise Forbidden(*GM_ONLY)


def refuse(objection: Objection) -> None:
    if objection:
        raise Illegal(*objection)


def perform(action: Action[S], state: S, actor: Actor, chance: Chance) -> tuple[S, Events]:
    """The new state and what happened, or a `Refusal`."""
    check_role(type(action), actor.seat)
    refuse(action.objection(state, actor))
    return action.apply(state, actor, chance)


def replaces_d20(checks: object) -> bool:
    """Whether this is the state of a system in which nobody rolls a d20. It says so itself."""
    return getattr(checks, "replaces_d20", False)


def extended(view: Any, to: Callable[..., S], /, **more: Any) -> S:
    """A view as one of a subclass, for a seat that is shown `more`."""
    return to(**{name: getattr(view, name) for name in view.__dataclass_fields__}, **more)


def require(sound: object, fault: str) -> None:
    """One check in the audit of a state that came from outside. `fault` is for a maintainer."""
    if not sound:
        raise Malformed("bad_state", _("This table is damaged: {fault}.", fault=fault))
