"""Every action that a table knows, and the piece of the table that each works on."""

from functools import cache
from typing import Any, Literal

from nodice.cards.chance import Chance
from nodice.errors import Illegal, Malformed
from nodice.messages import _
from nodice.rules.base import Action, Actor, Events, Offer, may, perform
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.checks.system import System
from nodice.rules.components import COMPONENTS
from nodice.rules.frozen import replace
from nodice.table import campaign, seats
from nodice.table.rule_changes import between_fights
from nodice.table.state import TableState
from nodice.table.undo import Undo
from nodice.text import quoted

Actions = tuple[type[Action[Any]], ...]
Owner = Literal["checks", "components", "table"]

_OF_COMPONENTS: Actions = tuple(action for component in COMPONENTS for action in component.actions)
_OF_THE_TABLE: Actions = (Undo, *seats.ACTIONS, *campaign.ACTIONS)
_COMMON = _OF_COMPONENTS + _OF_THE_TABLE


def all_actions() -> Actions:
    return _COMMON + tuple(action for system in SYSTEMS.values() for action in system.actions)


@cache
def _by_name(system: System[Any] | None) -> dict[str, type[Action[Any]]]:
    own = {action.type: action for action in system.actions} if system else {}
    return own | {action.type: action for action in _COMMON if action.type not in own}


@cache
def _open_to(system: System[Any] | None, seat: str, owner: Owner) -> Actions:
    known = _by_name(system).values()
    own = system.actions if system else ()
    actions = {"checks": own, "components": _OF_COMPONENTS, "table": _OF_THE_TABLE}[owner]
    return tuple(action for action in actions if action in known and may(seat, action))


def action_named(name: object, state: TableState) -> type[Action[Any]]:
    if not isinstance(name, str):
        raise Malformed("unknown_action", _("An action needs a “type”, such as “roll_dice”."))
    if action := _by_name(state.system).get(name):
        return action
    if any(action.type == name for action in all_actions()):
        why = _("{action} is for a game that this table is not playing.", action=quoted(name))
        raise Illegal("wrong_system", why)
    raise Malformed("unknown_action", _("There is no action {action}.", action=quoted(name)))


def piece_for(action: Action[Any], state: TableState) -> Any:
    return _pieces(state)[action.works_on]


def _pieces(state: TableState) -> dict[str, Any]:
    board = state.board
    return {"table": state, "board": board, "checks": board.checks, "fight": board.fight}


def offers_to(state: TableState, actor: Actor, owner: Owner) -> tuple[Offer, ...]:
    pieces = _pieces(state)
    return tuple(
        [
            offer
            for action in _open_to(state.system, actor.role, owner)
            if not action.objection(piece := pieces[action.works_on], actor)
            and (offer := action.offer(piece, actor))
        ]
    )


def carry_out(
    action: Action[Any], state: TableState, actor: Actor, chance: Chance
) -> tuple[TableState, Events]:
    piece, events = perform(action, piece_for(action, state), actor, chance)
    if action.works_on == "table":
        after: TableState = piece
    elif action.works_on == "board":
        after = replace(state, board=piece)
    else:
        after = replace(state, board=replace(state.board, **{action.works_on: piece}))
    board = after.board
    for component in () if action.restores else COMPONENTS:
        board, following = component.follow(state.board, board, actor, chance)
        events += following
    if after.system:
        board = after.system.follow(board, chance)
    if board is not after.board:
        after = replace(after, board=board)
    after, changed = between_fights(after, chance)
    return after, events + changed
