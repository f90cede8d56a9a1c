"""Going on from the last state that can be read, when a table's latest is damaged."""

import logging
from dataclasses import replace

from nodice.limits import MAX_SEATS
from nodice.service.refusals import no_table
from nodice.service.serialization import Stored, change_of, state_at
from nodice.store import Corruption, Store, trouble
from nodice.table import GM, Step
from nodice.table.events import WentBack
from nodice.table.log import written
from nodice.text import quoted

FURTHEST_UNASKED = 200
"""Beyond so many actions, a copy of the database is the better way back."""

logger = logging.getLogger(__name__)


def sound_state_at(store: Store, table_id: str, version: int) -> Stored | None:
    """None if it is damaged, or was never stored."""
    try:
        return state_at(store, table_id, version)
    except Corruption:
        return None


def step_back(store: Store, table_id: str, latest: int, furthest: int) -> Step:
    """What follows the damaged version `latest`: the table as it last was sound."""
    for version in range(latest - 1, max(0, latest - furthest - 1), -1):
        if stored := sound_state_at(store, table_id, version):
            # Whoever joined since may still hold a token, so their seat's id is never used again.
            seats_made = stored.state.seats_made + MAX_SEATS * (latest - version)
            state = replace(stored.state, version=latest + 1, seats_made=seats_made)
            events = written([WentBack(to=version, lost=latest - version)], latest + 1, state.names)
            return Step(state, GM, {"type": WentBack.type}, events)
    raise trouble("database_damaged")


def recover(store: Store, table_id: str) -> None:
    """Add an entry to a table whose latest state is damaged. Nothing that is there is changed."""
    revision = store.revision(table_id)
    if revision is None:
        raise no_table()
    if sound_state_at(store, table_id, revision.version):
        return
    step = step_back(store, table_id, revision.version, FURTHEST_UNASKED)
    if store.append([change_of(table_id, None, step, after=revision)]) == [True]:
        logger.warning("Table %s: %s", quoted(step.state.name), step.events[0].words.text)
