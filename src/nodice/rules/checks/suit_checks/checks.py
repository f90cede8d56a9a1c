"""Calling for a check, flipping for it and ending it."""

from functools import lru_cache
from typing import Annotated, ClassVar

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import MAX_SEATS, Id
from nodice.messages import _
from nodice.rules.base import GM, NO_PLAYERS, Action, Actor, Events, Objection
from nodice.rules.checks.suit_checks import course
from nodice.rules.checks.suit_checks.abilities import BOOSTS
from nodice.rules.checks.suit_checks.result import work_out
from nodice.rules.checks.suit_checks.state import Check, Difficulty, Skill, State
from nodice.rules.frozen import frozen, replace

_AWAY = ("player_away", _("Nobody who is away tonight can be asked for a check."))


def _not_theirs(state: State, actor: Actor) -> Objection:
    if state.check is None:
        return course.NO_CHECK
    if actor.seat not in (GM, state.check.player):
        return "not_your_check", _("This is another player's check.")
    return None


@frozen
class CallCheck(Action[State]):
    """Calls a check on a `player`, and `then` on each of the others named.

    Players who are away are left out.
    """

    type: ClassVar[str] = "call_check"
    player: Id
    skill: Skill = "other"
    difficulty: Difficulty = 0
    then: Annotated[tuple[Id, ...], MaxLen(MAX_SEATS)] = ()

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if state.check:
            return "check_open", _("Finish or cancel the open check first.")
        if len(state.piles) == 1:
            return NO_PLAYERS
        return _AWAY if actor.away and actor.away >= state.piles.keys() - {GM} else None

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        for seat in (self.player, *self.then):
            state.player_pile(seat)
        check, events = _first_check(self, actor.away)
        return state.moved_on(check, state.piles, straight=(), catches=()), events


@lru_cache(maxsize=64)  # the simulator makes the same few calls over and over
def _first_check(call: CallCheck, away: frozenset[str]) -> tuple[Check, Events]:
    here = tuple(seat for seat in dict.fromkeys((call.player, *call.then)) if seat not in away)
    if not here:
        raise Illegal(*_AWAY, field="player")
    check = Check(player=here[0], skill=call.skill, difficulty=call.difficulty, then=here[1:])
    return check, (course.called(check),)


@frozen
class Flip(Action[State]):
    """Turns the cards of the open check, for its player or the GM.

    A tie needs another flip. With `seen`, it is too late once that flip has been made.
    """

    type: ClassVar[str] = "flip"
    by = "either"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return _not_theirs(state, actor) or course.cards_in_play(state)

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        return ("flip",)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        check = state.check
        assert check
        player_cards = gm_cards = 1
        for card in check.spent:
            player_cards += BOOSTS[card].player_cards
            gm_cards += BOOSTS[card].gm_cards
        piles = {
            **state.piles,
            check.player: state.piles[check.player].turn(player_cards, chance, check.own_spent),
            GM: state.piles[GM].turn(gm_cards, chance),
        }
        flipped = state.moved_on(check, piles, straight=(), catches=state.catches)
        return course.judge(flipped, chance, actor.away)


@frozen
class Resolve(Action[State]):
    """Ends the pause for a King, for the checking player or the GM: the result stands.

    With `seen`, it is too late once the flip is settled or a King has been spent.
    """

    type: ClassVar[str] = "resolve"
    by = "either"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if objection := _not_theirs(state, actor):
            return objection
        return None if state.paused else ("not_flipped", _("The cards have not been turned yet."))

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        return ("flip", "so far")

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        assert state.check
        return course.settle(state, work_out(state, state.check), chance)


@frozen
class CancelCheck(Action[State]):
    """Ends the open check, and those still to come unless `skip` is true.

    Pictures that were spent on it stay spent.
    """

    type: ClassVar[str] = "cancel_check"
    skip: bool = False

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return course.NO_CHECK if state.check is None else course.IN_PAUSE if state.paused else None

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        return ("check",)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        assert state.check
        check = state.check if self.skip else replace(state.check, then=())
        return course.call_off(replace(state, check=check), chance)
