"""What the campaign and the components of the rules show and offer to each seat.

Of the checks, a component knows only whether they replace the d20. So all of this still holds after
an action that changed nothing but the checks, as most do.
"""

from dataclasses import fields
from functools import cached_property
from operator import attrgetter, is_

from nodice.character import Character
from nodice.messages import language
from nodice.rules.base import GM, SPECTATOR, Actor, Offer, replaces_d20
from nodice.rules.frozen import frozen
from nodice.rules.model.board import Board
from nodice.rules.model.creatures import Creature
from nodice.rules.views import creatures, initiative, rolls
from nodice.rules.views.prompts import Prompt, prompts
from nodice.table.actions import offers_to
from nodice.table.campaign import campaign_view
from nodice.table.questions import Questions
from nodice.table.state import TableState, Tool

_all_but_checks = attrgetter(*[each.name for each in fields(Board) if each.name != "checks"])


@frozen
class SeatViews:
    uses: tuple[Tool, ...]
    character: Character | None
    by_hand: tuple[str, ...]
    initiative: initiative.View
    creatures: creatures.View
    rolls: rolls.View
    prompts: tuple[Prompt, ...]


class ComponentViews:
    """Worked out for a seat when it is first asked for."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self._basis = _basis(state)
        self._gm = state.actor()
        self.campaign = campaign_view(state)
        self.free_suits = state.system.free_suits(state.players) if state.system else ()
        self._questions: dict[str, Questions] = {}
        self._summaries: dict[str, str] = {}
        self._seats: dict[str, SeatViews] = {}
        self._offers: dict[str, tuple[Offer, ...]] = {}
        self._fights: dict[str, initiative.View] = {}

    @cached_property
    def _party(self) -> list[tuple[Creature, creatures.Hero]]:
        return creatures.party(self._state.board, self._gm)

    def hold_for(self, state: TableState) -> bool:
        return all(map(is_, self._basis, _basis(state)))

    def summary(self) -> str:
        code = language().code
        if code not in self._summaries:
            self._summaries[code] = self._state.summary
        return self._summaries[code]

    def actor(self, seat: str) -> Actor:
        gm = self._gm
        return Actor(seat=seat, players=gm.players, away=gm.away, names=gm.names)

    def offers(self, actor: Actor) -> tuple[Offer, ...]:
        """Apart from the rest, since the GM is shown the offers of players who are not there."""
        if actor.seat not in self._offers:
            self._offers[actor.seat] = offers_to(self._state, actor, "components")
        return self._offers[actor.seat]

    def of(self, seat: str) -> SeatViews:
        if seat not in self._seats:
            actor, board = self.actor(seat), self._state.board
            sheet = board.roster.sheet_of(seat)
            self._seats[seat] = SeatViews(
                uses=self._state.uses(seat),
                character=sheet.character if sheet else None,
                by_hand=tuple([each.name for each in sheet.by_hand]) if sheet else (),
                initiative=self._fight(seat),
                creatures=creatures.view(board, actor, self._party),
                rolls=rolls.view(board, actor),
                prompts=prompts(board, actor),
            )
        return self._seats[seat]

    def questions(self, seat: str) -> Questions:
        if seat not in self._questions:
            self._questions[seat] = Questions(self._state, seat)
        return self._questions[seat]

    def _fight(self, seat: str) -> initiative.View:
        board = self._state.board
        if seat != GM and not any(each.profile.hidden for each in board.fight.run_by(seat)):
            seat = SPECTATOR
        if seat not in self._fights:
            self._fights[seat] = initiative.view(board, seat)
        return self._fights[seat]


def _basis(state: TableState) -> tuple[object, ...]:
    board = state.board
    return (
        state.seats,
        state.campaign,
        state.system,
        replaces_d20(board.checks),
        *_all_but_checks(board),
    )
