"""A check from the call to the result."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.limits import Id
from nodice.rules.base import GM, NO_PLAYERS, Action, Actor, Events, Objection
from nodice.rules.checks.suit_checks.abilities import BOOSTS, RESCUES
from nodice.rules.checks.suit_checks.events import CheckCalled, CheckCancelled, Paused
from nodice.rules.checks.suit_checks.result import Result, work_out
from nodice.rules.checks.suit_checks.state import (
    PICTURES,
    SUIT_CARDS,
    Check,
    Difficulty,
    Pile,
    Skill,
    State,
)

NO_CHECK = ("no_check", "The GM has not called for a check.")
IN_PAUSE = ("check_paused", "The cards are turned. Spend a King, or accept the result.")


def cards_in_play(state: State) -> Objection:
    """While cards are turned or being looked at, no pile may be disturbed."""
    if state.paused:
        return IN_PAUSE
    if state.peek:
        return "peek_open", "Someone is reordering a pile. Wait until the cards are put back."
    return None


def deal_in(state: State, chance: Chance) -> State:
    """Give their cards to those who are waiting. When someone joined changes no other shuffle."""
    if not state.waiting:
        return state
    new = {
        seat: Pile(suit, chance.apart(seat).shuffle(SUIT_CARDS[suit]))
        for seat, suit in state.waiting
    }
    return replace(state, piles=state.piles | new, waiting=())


def judge(state: State, check: Check, chance: Chance) -> tuple[State, Events]:
    """Settle the turned cards, or pause if a King could still help."""
    result = work_out(state, check)
    if result.outcome in ("tie", "failure") and any(
        not RESCUES.isdisjoint(pile.held) for pile in state.piles.values()
    ):
        return replace(state, check=replace(check, phase="after")), (Paused(result),)
    return _settle(state, check, result, chance)


def _settle(state: State, check: Check, result: Result, chance: Chance) -> tuple[State, Events]:
    pile = state.piles[check.player].laid_down(result.player_card)
    if result.player_card in PICTURES:
        pile = Pile(pile.suit, pile.draw, pile.discard[:-1], (*pile.held, result.player_card))
    piles = {**state.piles, check.player: pile, GM: state.piles[GM].laid_down(result.gm_card)}
    if result.outcome == "tie":
        repeat = Check(check.player, check.skill, check.difficulty, check.ties + 1)
        return State(state.settings, piles, repeat, None, state.waiting), (result,)
    return deal_in(State(state.settings, piles, None, None, state.waiting), chance), (result,)


def call_off(state: State) -> State:
    """End the check with no result, so that no turned card counts."""
    piles = {seat: pile.laid_down(None) for seat, pile in state.piles.items()}
    return replace(state, piles=piles, check=None)


def _not_theirs(state: State, actor: Actor) -> Objection:
    if state.check is None:
        return NO_CHECK
    if actor.seat not in (GM, state.check.player):
        return "not_your_check", "This is another player's check."
    return None


@dataclass(frozen=True, slots=True)
class CallCheck(Action[State]):
    type: ClassVar[str] = "call_check"
    player: Id
    skill: Skill = "other"
    difficulty: Difficulty = 0

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if state.check:
            return "check_open", "Finish or cancel the open check first."
        return NO_PLAYERS if len(state.piles) == 1 else None

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        state.player_pile(self.player)
        check = Check(self.player, self.skill, self.difficulty)
        called = CheckCalled(self.player, self.skill, self.difficulty)
        return State(state.settings, state.piles, check, state.peek), (called,)


@dataclass(frozen=True, slots=True)
class Flip(Action[State]):
    type: ClassVar[str] = "flip"
    by = "either"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return _not_theirs(state, actor) or cards_in_play(state)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        check = state.check
        assert check
        player_cards = gm_cards = 1
        for card in check.spent:
            player_cards += BOOSTS[card].player_cards
            gm_cards += BOOSTS[card].gm_cards
        piles = {
            **state.piles,
            check.player: state.piles[check.player].turn(player_cards, chance),
            GM: state.piles[GM].turn(gm_cards, chance),
        }
        return judge(State(state.settings, piles, check, None, state.waiting), check, chance)


@dataclass(frozen=True, slots=True)
class Resolve(Action[State]):
    """End the pause, and take the result as it stands."""

    type: ClassVar[str] = "resolve"
    by = "either"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if objection := _not_theirs(state, actor):
            return objection
        return None if state.paused else ("not_flipped", "The cards have not been turned yet.")

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        assert state.check
        return _settle(state, state.check, work_out(state, state.check), chance)


@dataclass(frozen=True, slots=True)
class CancelCheck(Action[State]):
    """Pictures that were spent on it stay spent."""

    type: ClassVar[str] = "cancel_check"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return NO_CHECK if state.check is None else IN_PAUSE if state.paused else None

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        return deal_in(call_off(state), chance), (CheckCancelled(),)
