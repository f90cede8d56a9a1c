"""The latest events, kept so that each seat has its fill however many are secret from it."""

from collections import Counter
from collections.abc import Sequence

from nodice.rules.base import EVERYONE
from nodice.rules.wording import Names
from nodice.service.serialization import events_of
from nodice.store import Store
from nodice.table import Logged

RECENT_EVENTS = 60


def latest(events: Sequence[Logged]) -> tuple[Logged, ...]:
    """So many for each audience. Once everyone has that many, no seat needs anything older."""
    newest = events[-RECENT_EVENTS:]
    if len(events) <= RECENT_EVENTS or {each.audience for each in newest} == {EVERYONE}:
        return tuple(newest)
    kept: list[Logged] = []
    counts: Counter[str] = Counter()
    for event in reversed(events):
        counts[event.audience] += 1
        if counts[event.audience] <= RECENT_EVENTS:
            kept.append(event)
        if counts[EVERYONE] == RECENT_EVENTS:
            break
    return tuple(reversed(kept))


def read_latest(store: Store, table_id: str, version: int, names: Names) -> tuple[Logged, ...]:
    found: tuple[Logged, ...] = ()
    for until in range(version, 0, -RECENT_EVENTS):
        older = events_of(store.entries(table_id, until - RECENT_EVENTS, until), names)
        found = latest((*older, *found))
        if sum(event.audience == EVERYONE for event in found) == RECENT_EVENTS:
            break
    return found
