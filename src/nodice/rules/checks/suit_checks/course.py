"""The course of a check: the pause, the result, and who is next."""

from nodice.cards.chance import Chance
from nodice.messages import _
from nodice.rules.base import GM, Events, Objection
from nodice.rules.checks.suit_checks.abilities import RESCUES
from nodice.rules.checks.suit_checks.events import CheckCalled, CheckCancelled, GroupChecked, Paused
from nodice.rules.checks.suit_checks.result import Result, work_out
from nodice.rules.checks.suit_checks.state import PICTURES, SUIT_CARDS, Catch, Check, Pile, State
from nodice.rules.frozen import replace

NO_CHECK = ("no_check", _("The GM has not called for a check."))
IN_PAUSE = ("check_paused", _("The cards are turned. Spend a picture, or accept the result."))


def cards_in_play(state: State) -> Objection:
    """While cards are turned or being looked at, no pile may be disturbed."""
    if state.paused:
        return IN_PAUSE
    if state.peek:
        return "peek_open", _("Someone is reordering a pile. Wait until the cards are put back.")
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


def called(check: Check) -> CheckCalled:
    return CheckCalled(
        player=check.player, skill=check.skill, difficulty=check.difficulty, then=check.then
    )


def judge(state: State, chance: Chance, away: frozenset[str]) -> tuple[State, Events]:
    """Settle the turned cards, or pause if the King of someone who is here could still help."""
    check = state.check
    assert check
    result = work_out(state, check)
    if result.outcome in ("tie", "failure") and any(
        not RESCUES.isdisjoint(pile.held) for seat, pile in state.piles.items() if seat not in away
    ):
        return replace(state, check=replace(check, phase="after")), (Paused(result),)
    return settle(state, result, chance)


def settle(state: State, result: Result, chance: Chance) -> tuple[State, Events]:
    check = state.check
    assert check
    pile = state.piles[check.player].laid_down(result.player_card)
    if result.player_card in PICTURES:
        pile = pile.picked_up()
    piles = {**state.piles, check.player: pile, GM: state.piles[GM].laid_down(result.gm_card)}
    catches = state.catches
    if result.outcome == "success_with_catch":
        catches += (Catch(check.player, check.skill),)
    following: Check | None
    events: Events = ()
    if result.outcome == "tie":
        following = replace(check, ties=check.ties + 1, phase="before", spent=(), own_spent=())
    else:
        failed = result.outcome == "failure"
        following, events = _after(check, check.passed + (not failed), check.failed + failed)
    state = state.moved_on(following, piles, straight=result.run, catches=catches)
    return state if following else deal_in(state, chance), (result, *events)


def _after(over: Check, passed: int, failed: int) -> tuple[Check | None, Events]:
    """Call the next of those who were asked together, or sum them up."""
    if not over.then:
        return None, (GroupChecked(passed=passed, failed=failed),) if passed + failed > 1 else ()
    check = Check(
        player=over.then[0],
        skill=over.skill,
        difficulty=over.difficulty,
        then=over.then[1:],
        passed=passed,
        failed=failed,
    )
    return check, (called(check),)


def call_off(state: State, chance: Chance) -> tuple[State, Events]:
    """End one player's check with no result, so that no turned card counts."""
    assert state.check
    piles = {seat: pile.laid_down(None) for seat, pile in state.piles.items()}
    following, events = _after(state.check, state.check.passed, state.check.failed)
    state = replace(state, piles=piles, check=following)
    return state if following else deal_in(state, chance), (CheckCancelled(), *events)


def without_absent(state: State, chance: Chance, away: frozenset[str]) -> tuple[State, Events]:
    """Wait for nobody who has left or is away: neither for their flip nor for their King."""
    if state.check is None:
        return state, ()
    here = state.piles.keys() - away
    check = replace(state.check, then=tuple(seat for seat in state.check.then if seat in here))
    state = replace(state, check=check)
    if check.player not in here:
        return call_off(state, chance)
    if not state.paused:
        return state, ()
    state, events = judge(state, chance, away)
    return state, tuple(event for event in events if not isinstance(event, Paused))
