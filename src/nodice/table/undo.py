"""Taking an action back."""

from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM, OTHERS, Actor, Events, Objection, Restricted
from nodice.rules.frozen import frozen, replace
from nodice.table.events import Undone
from nodice.table.seats import check_room, reseat
from nodice.table.state import TableAction, TableState


def audience_of(events: Events) -> str:
    """Who hears of an action at all. To the others, its undoing would give it away."""
    players = {event.audience for event in events} - {GM}
    if len(players) > 1 or OTHERS in players:
        return EVERYONE
    return players.pop() if players else GM


@frozen
class Undo(TableAction):
    """Takes back the last action, and can be repeated.

    Seats, names and being away are never taken back: the earlier game is fitted to whoever is
    seated now.
    """

    type: ClassVar[str] = "undo"
    undoable = False
    restores = True

    @classmethod
    def objection(cls, state: TableState, actor: Actor) -> Objection:
        if state.undo_to is None:
            return "nothing_to_undo", _("There is nothing to undo.")
        return None

    def about(self, state: TableState, actor: Actor) -> tuple[str, ...]:
        return ("undo",)

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        earlier = state.earlier
        assert earlier
        if earlier.system:
            check_room(earlier.system, len(state.seats))
        board = earlier.board
        if board.roster == state.roster:  # the same object is not stored again
            board = replace(board, roster=state.roster)
        chance.rewind(earlier.drawn.cards, earlier.drawn.streams)
        undone = Restricted(Undone(undone=earlier.version + 1), state.undo_audience)
        state = replace(
            state,
            board=board,
            campaign=earlier.campaign,
            undo_to=earlier.undo_to,
            undo_audience=earlier.undo_audience,
        )
        state, events = reseat(state, chance, at_once=True)
        return state, (undone, *events)
