"""What a seat can ask of a table beyond its view. Asking changes nothing, and is not logged."""

from collections.abc import Mapping
from typing import Any

from nodice.errors import Malformed
from nodice.messages import _
from nodice.rules.base import GM, refuse
from nodice.rules.combat.damage_rolls import RollDamage
from nodice.rules.model import targets
from nodice.rules.model.targets import Target
from nodice.rules.rolls.actions import RollAction
from nodice.rules.views import creatures, previews, turns
from nodice.table import wire
from nodice.table.play import actor_for, read_action
from nodice.table.state import TableState


def preview(state: TableState, seat: str, body: Mapping[str, Any]) -> previews.Preview:
    """The terms of the rolls that an action would make. Its `cards` can be left out."""
    action, actor = read_action(state, seat, wire.cleaned(body), lacking="cards")
    if not isinstance(action, RollAction):
        raise Malformed("no_roll", _("That action makes no roll."), field="type")
    refuse(action.objection(state.board, actor))
    return previews.preview(state.board, actor, action)


def damage(state: TableState, seat: str, body: Mapping[str, Any]) -> creatures.BlowView:
    """The damage that waits, as a `roll_damage` would have it before any die is rolled."""
    action, actor = read_action(state, seat, wire.cleaned(body))
    if not isinstance(action, RollDamage):
        raise Malformed("no_roll", _("That action makes no roll."), field="type")
    return creatures.blow_of(state.board, action.foreseen(state.board, actor), seat)


def turn(state: TableState, seat: str, creature: str | None) -> turns.Turn:
    """What a creature that the seat runs can do, on its turn or not. The GM may ask of any."""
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
