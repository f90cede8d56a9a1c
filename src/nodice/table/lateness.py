"""An action that was aimed at a moment must not land on a later one."""

from collections.abc import Hashable, Iterable

from nodice.errors import Illegal
from nodice.messages import _
from nodice.rules.base import Moments
from nodice.rules.components import COMPONENTS
from nodice.table.state import TableState

# An action about a thing that has been over for longer is refused for that reason.
_ENDED_KEPT = 40


def _moments(state: TableState) -> Moments:
    found: dict[str, Hashable] = {"undo": state.undo_to, "session": state.campaign.session}
    for component in COMPONENTS:
        found.update(component.moments(state.board))
    if system := state.system:
        found.update(system.moments(state.board.checks))
    return found


def moved_on(before: TableState, after: TableState, version: int) -> dict[str, int]:
    """The version at which each topic last moved on, once `after` follows at `version`."""
    old, new = _moments(before), _moments(after)
    moved = before.moved | {
        topic: version for topic in (*old, *new) if old.get(topic) != new.get(topic)
    }
    ended = sorted((topic for topic in moved if topic not in new), key=moved.__getitem__)
    for topic in ended[:-_ENDED_KEPT]:
        del moved[topic]
    return moved


def check_in_time(state: TableState, topics: Iterable[str], seen: int) -> None:
    """A version that is yet to come was seen before the database was put back to an older copy."""
    if any(not state.moved.get(topic, 0) <= seen <= state.version for topic in topics):
        raise Illegal("too_late", _("The game had already moved on, so nothing was done."))
