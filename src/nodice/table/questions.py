"""What a seat can ask of a table beyond its view. Asking changes nothing, and is not logged."""

from collections.abc import Mapping
from typing import Any

from nodice.errors import Malformed
from nodice.messages import _
from nodice.rules.base import GM, SPECTATOR, refuse
from nodice.rules.combat import members
from nodice.rules.combat.damage_rolls import RollDamage
from nodice.rules.model import targets
from nodice.rules.model.targets import Target
from nodice.rules.rolls.actions import RollAction
from nodice.rules.views import creatures, previews, turns
from nodice.table import wire
from nodice.table.play import actor_for, read_action
from nodice.table.state import TableState

_KEPT = 16


class Questions:
    """One seat's. No answer depends on the checks, so they hold as long as `ComponentViews` do."""

    def __init__(self, state: TableState, seat: str) -> None:
        self._state, self._seat = state, seat
        self._turns: dict[str | None, turns.Turn] = {}
        self._rolls: dict[str, previews.Prepared] = {}

    def prepared(self, body: Mapping[str, Any]) -> previews.Prepared:
        """The terms of the rolls that an action would make. Its `cards` can be left out."""
        body = wire.cleaned(body)
        if (key := repr(body)) not in self._rolls:
            action, actor = read_action(self._state, self._seat, body, lacking="cards")
            if not isinstance(action, RollAction):
                raise _no_roll()
            refuse(action.objection(self._state.board, actor))
            if len(self._rolls) >= _KEPT:
                self._rolls.clear()
            self._rolls[key] = previews.prepared(self._state.board, actor, action)
        return self._rolls[key]

    def runs_several(self) -> bool:
        """Whether the seat has a choice of whom to act for."""
        board, seat = self._state.board, self._seat
        return seat == GM or any(each.companion for each in targets.listed_for(board, seat))

    def footing(self) -> object | None:
        """For a player with one creature: while this stays equal, so do its rolls at nobody."""
        if self._seat == SPECTATOR or self.runs_several():
            return None
        state, board = self._state, self._state.board
        own = targets.leader(targets.own(board, state.actor(self._seat), self._seat))
        kit, effects = targets.kit_of(board, own.creature), members.effects_on(board, own)
        rules = board.game, board.creatures.effects, board.switches
        return own, kit, effects, rules, state.seats, board.rolls.calls

    def damage(self, body: Mapping[str, Any]) -> creatures.BlowView:
        """The damage that waits, as a `roll_damage` would have it before any die is rolled."""
        board = self._state.board
        action, actor = read_action(self._state, self._seat, wire.cleaned(body))
        if not isinstance(action, RollDamage):
            raise _no_roll()
        return creatures.blow_of(board, action.foreseen(board, actor), self._seat)

    def turn(self, creature: str | None) -> turns.Turn:
        """What a creature that the seat runs can do, on its turn or not. The GM may ask of any."""
        if creature not in self._turns:
            self._turns[creature] = _turn(self._state, self._seat, creature)
        return self._turns[creature]


def _no_roll() -> Malformed:
    return Malformed("no_roll", _("That action makes no roll."), field="type")


def _turn(state: TableState, seat: str, creature: str | None) -> turns.Turn:
    board, actor = state.board, actor_for(state, seat, None)
    if not creature and seat == GM:
        return turns.of_nobody(board, actor)
    creature = creature or seat
    target = targets.run(board, actor, creature)
    if not isinstance(targets.seen(board, actor, creature), Target):
        target = turns.next_to_act(board, target.creature)
    if target.runner == seat:
        return turns.turn_of(board, actor, target)
    return turns.for_the_gm(turns.turn_of(board, state.actor(target.runner), target), target.runner)
