"""The GM asks for a roll, of one player or of a group."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import MAX_SEATS, Id, Label, Modifier
from nodice.messages import _
from nodice.rules.base import Action, Actor, Events, Objection
from nodice.rules.checks.cards_on_the_table.dealer import Dealer
from nodice.rules.checks.cards_on_the_table.events import (
    CallCancelled,
    GroupResult,
    Roll,
    RollCalled,
    TargetHidden,
    told_apart,
)
from nodice.rules.checks.cards_on_the_table.state import Call, Group, State
from nodice.rules.checks.cards_on_the_table.values import SUCCESSES, Kind, Mode, target_for
from nodice.rules.group_rolls import group_succeeds, nobody_to_ask


def topic(player: str, kind: str) -> str:
    """A roll of another kind has nothing to do with a call, so it is never too late for it."""
    return f"call {player} {kind}"


def drop_calls(state: State, players: Collection[str], chance: Chance) -> State:
    """Stop waiting for these players. Cards committed against one go back to the hand."""
    piles = state.piles
    if any(call.opposition and call.player in players for call in state.calls):
        dealer = Dealer(piles, state.settings, chance)
        dealer.withdraw_contest()
        piles = dealer.finish()
    calls = tuple(call for call in state.calls if call.player not in players)
    return replace(state, piles=piles, calls=calls)


def call_off(state: State, players: tuple[str, ...], chance: Chance) -> tuple[State, Events]:
    """A group that now waits for nobody is judged by those who did roll."""
    after = drop_calls(state, players, chance)
    plain = CallCancelled(players=players)
    for call in state.calls:
        if call.player in players and (result := _result(call, after.calls)):
            whole = replace(plain, group=result)
            return after, told_apart(whole, plain) if call.hide_outcome else (whole,)
    return after, (plain,)


def answer(state: State, call: Call, roll: Roll) -> tuple[State, Events]:
    """Close the call, and tell its roll as far as each may know it."""
    others = tuple(other for other in state.calls if other.player != call.player)
    if group := call.group:
        succeeded = group.succeeded + (roll.outcome in SUCCESSES)
        counted = replace(group, rolled=group.rolled + 1, succeeded=succeeded)
        others = tuple(replace(c, group=counted) if c.group == group else c for c in others)
        roll = replace(roll, group=_result(replace(call, group=counted), others))
    told: Events = (roll,)
    if call.hide_outcome:
        # A face card says how it comes out, whatever the GM would like.
        outcome = None if roll.natural else roll.outcome
        told = told_apart(roll, replace(roll, outcome=outcome, group=None))
    return replace(state, calls=others), told


def _result(call: Call, open_calls: tuple[Call, ...]) -> GroupResult | None:
    """How the group has fared, once nobody of it is waited for."""
    group = call.group
    if not group or group.rolled < 2 or any(other.group == group for other in open_calls):
        return None
    result = GroupResult(rolled=group.rolled, succeeded=group.succeeded)
    passed = group_succeeds(call.kind, call.label, succeeded=group.succeeded, rolled=group.rolled)
    return result if passed is None else replace(result, outcome="success" if passed else "failure")


@dataclass(frozen=True, slots=True)
class CallRoll(Action[State]):
    """With no `players`, all who are here are called. A new call replaces a player's old one.

    Hiding the outcome of a check or a save hides its target too, which would give it away.
    """

    type: ClassVar[str] = "call_roll"
    players: Annotated[tuple[Id, ...], MaxLen(MAX_SEATS)] = ()
    kind: Kind = "check"
    label: Label = ""
    mode: Mode = "normal"
    target: Modifier | None = None
    hide_target: bool = False
    hide_outcome: bool = False

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return nobody_to_ask(actor)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        players = tuple(dict.fromkeys(self.players)) or actor.present
        for player in players:
            actor.check_player(player)
        target = target_for(self.kind, self.target)
        judged = target is not None and self.kind in ("check", "save")
        hide_outcome = self.hide_outcome and judged
        hidden = hide_outcome or (
            self.hide_target and target is not None and self.kind != "death_save"
        )
        calls = tuple(
            Call(
                player=player,
                kind=self.kind,
                label=self.label,
                mode=self.mode,
                target=target,
                hide_target=hidden,
                hide_outcome=hide_outcome,
                group=Group(players=players) if judged and len(players) > 1 else None,
            )
            for player in players
        )
        shown = None if hidden else target
        events: Events = (
            RollCalled(
                players=players, kind=self.kind, label=self.label, mode=self.mode, target=shown
            ),
        )
        if hidden and target is not None:
            events += (TargetHidden(target=target),)
        state = drop_calls(state, players, chance)
        return replace(state, calls=state.calls + calls), events


@dataclass(frozen=True, slots=True)
class CancelCall(Action[State]):
    """With no `player`, every open call."""

    type: ClassVar[str] = "cancel_call"
    player: Id | None = None

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return None if state.calls else ("no_call", _("No roll has been called for."))

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        return tuple(topic(call.player, call.kind) for call in self._calls(state))

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        if not (calls := self._calls(state)):
            raise Illegal("no_call", _("No roll has been called for from that player."))
        return call_off(state, tuple(call.player for call in calls), chance)

    def _calls(self, state: State) -> list[Call]:
        return [call for call in state.calls if self.player in (None, call.player)]
