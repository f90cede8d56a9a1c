"""The GM asks for a roll, against a target or against cards committed face down."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import MAX_SEATS, Id, Label, Modifier
from nodice.rules.base import NO_PLAYERS, Action, Actor, Events, Objection
from nodice.rules.checks.cards_on_the_table.dealer import Dealer
from nodice.rules.checks.cards_on_the_table.events import (
    CallCancelled,
    DrewBlind,
    RollCalled,
    TargetHidden,
)
from nodice.rules.checks.cards_on_the_table.rolls import PickOffer, Picks, hand_offer
from nodice.rules.checks.cards_on_the_table.state import Call, Opposition, State
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED, Kind, Mode, target_for


def drop_calls(state: State, players: Collection[str], chance: Chance) -> State:
    """Stop waiting for these players. Cards committed against one go back to the hand."""
    piles = state.piles
    if any(call.opposition and call.player in players for call in state.calls):
        dealer = Dealer(piles, state.settings, chance)
        dealer.withdraw_contest()
        piles = dealer.finish()
    calls = tuple(call for call in state.calls if call.player not in players)
    return replace(state, piles=piles, calls=calls)


@dataclass(frozen=True, slots=True)
class CallRoll(Action[State]):
    """With no `players`, everyone is called. A new call takes the place of a player's old one."""

    type: ClassVar[str] = "call_roll"
    players: Annotated[tuple[Id, ...], MaxLen(MAX_SEATS)] = ()
    kind: Kind = "check"
    label: Label = ""
    mode: Mode = "normal"
    target: Modifier | None = None
    hide_target: bool = False

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if actor.players else NO_PLAYERS

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        players = tuple(dict.fromkeys(self.players)) or actor.players
        for player in players:
            actor.check_player(player)
        target = target_for(self.kind, self.target)
        hidden = self.hide_target and target is not None and self.kind != "death_save"
        calls = tuple(Call(p, self.kind, self.label, self.mode, target, hidden) for p in players)
        state = drop_calls(state, players, chance)
        shown = None if hidden else target
        events: Events = (RollCalled(players, self.kind, self.label, self.mode, shown),)
        if hidden and target is not None:
            events += (TargetHidden(target),)
        return replace(state, calls=state.calls + calls), events


@dataclass(frozen=True, slots=True)
class Contest(Action[State]):
    """`cards`, `mode` and `modifier` are the GM's side."""

    type: ClassVar[str] = "contest"
    player: Id
    cards: Picks
    mode: Mode = "normal"
    modifier: Modifier = 0
    label: Label = ""

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if state.piles.committed:
            return "contest_open", "Finish or cancel the open contest first."
        return None if actor.players else NO_PLAYERS

    @classmethod
    def offer(cls, state: State, actor: Actor) -> PickOffer:
        return hand_offer(cls.type, state)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        actor.check_player(self.player)
        state = drop_calls(state, [self.player], chance)
        dealer = Dealer(state.piles, state.settings, chance)
        dealer.check_hand(self.cards, CARDS_NEEDED[self.mode])
        dealer.committed = dealer.take_from_hand(self.cards, CARDS_NEEDED[self.mode])
        call = Call(self.player, label=self.label, opposition=Opposition(self.mode, self.modifier))
        events: Events = (RollCalled((self.player,), "check", self.label, "normal", None, True),)
        if blind := dealer.committed[len(self.cards) :]:
            events += (DrewBlind(blind),)
        return replace(state, piles=dealer.finish(), calls=(*state.calls, call)), events


@dataclass(frozen=True, slots=True)
class CancelCall(Action[State]):
    """With no `player`, every open call."""

    type: ClassVar[str] = "cancel_call"
    player: Id | None = None

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if state.calls else ("no_call", "No roll has been called for.")

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        players = tuple(call.player for call in state.calls if self.player in (None, call.player))
        if not players:
            raise Illegal("no_call", "No roll has been called for from that player.")
        return drop_calls(state, players, chance), (CallCancelled(players),)
