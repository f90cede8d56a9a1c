"""What every game is made of: actors, actions, offers and events."""

from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, TypeAlias, TypeVar

from nodice.cards import Cards
from nodice.cards.chance import Chance
from nodice.errors import Forbidden, Illegal, Malformed

GM = "gm"
SPECTATOR = "spectator"
EVERYONE = "all"

S = TypeVar("S")

Objection: TypeAlias = tuple[str, str] | None
"""The code and the sentence of a refusal, or None when nothing stands in the way."""

READ_ONLY = ("read_only", "This link is for watching. Ask the GM for an invite.")
GM_ONLY = ("gm_only", "Only the GM can do that.")
NO_PLAYERS = ("no_players", "Nobody has joined yet. Invite a player, or add one under Seats.")


@dataclass(frozen=True, slots=True)
class Actor:
    """The seat that acts, among the `players` at the table. The GM may act for a player."""

    seat: str
    players: tuple[str, ...] = ()
    by_gm: bool = False

    def check_player(self, seat: str) -> None:
        if seat not in self.players:
            raise Illegal("no_such_player", "There is no such player at this table.")


@dataclass(frozen=True, slots=True)
class Offer:
    """An action that a seat may take now."""

    type: str


@dataclass(frozen=True, slots=True)
class CardOffer(Offer):
    cards: Cards


class Event:
    """Something that happened, with its working."""

    __slots__ = ()
    type: ClassVar[str]

    @property
    def audience(self) -> str:
        """`EVERYONE`, or the one seat that shares it with the GM."""
        return EVERYONE


class GmEvent(Event):
    __slots__ = ()

    @property
    def audience(self) -> str:
        return GM


Events: TypeAlias = tuple[Event, ...]


class Action(Generic[S]):
    """One thing that a seat can do to a state of type `S`. Its fields are the request's."""

    __slots__ = ()
    type: ClassVar[str]
    by: ClassVar[Literal["gm", "player", "either"]] = "gm"
    undoable: ClassVar[bool] = True

    @classmethod
    def objection(cls, state: S, actor: Actor) -> Objection:
        """The one gate behind both offers and refusals, so that they cannot disagree."""
        return None

    @classmethod
    def offer(cls, state: S, actor: Actor) -> Offer | None:
        """What there is to choose from, or None when there is nothing."""
        return Offer(cls.type)

    def apply(self, state: S, actor: Actor, chance: Chance) -> tuple[S, Events]:
        raise NotImplementedError


def _roles(seat: str) -> tuple[str, ...]:
    """The values of `Action.by` that let a seat take an action."""
    return () if seat == SPECTATOR else ("either", "gm" if seat == GM else "player")


def check_role(action: type[Action[S]], seat: str) -> None:
    if action.by in _roles(seat):
        return
    if seat == SPECTATOR:
        raise Forbidden(*READ_ONLY)
    if seat == GM:
        raise Forbidden("players_only", "That is a player's action. Name the player with “as”.")
    raise Forbidden(*GM_ONLY)


def refuse(objection: Objection) -> None:
    if objection:
        raise Illegal(*objection)


def perform(action: Action[S], state: S, actor: Actor, chance: Chance) -> tuple[S, Events]:
    """The new state and what happened, or a `Refusal`."""
    check_role(type(action), actor.seat)
    refuse(action.objection(state, actor))
    return action.apply(state, actor, chance)


def offers(actions: tuple[type[Action[S]], ...], state: S, actor: Actor) -> list[Offer]:
    roles = _roles(actor.seat)
    return [
        offer
        for action in actions
        if action.by in roles
        and not action.objection(state, actor)
        and (offer := action.offer(state, actor))
    ]


def require(sound: object, fault: str) -> None:
    """One check in the audit of a state that came from outside."""
    if not sound:
        raise Malformed("bad_state", f"This table is damaged: {fault}.")
