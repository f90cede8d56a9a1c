"""A table as the database has it, against what is known of it already."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nodice.rules.base import EVERYONE
from nodice.rules.wording import Names
from nodice.service.serialization import Stored, events_of, state_at
from nodice.store import Links, Revision, Store
from nodice.table import Logged
from nodice.table.events import Afterthought

RECENT_EVENTS = 60


class Known(NamedTuple):
    stored: Stored
    revision: Revision


@dataclass(frozen=True, slots=True)
class Loaded:
    """If it `follows` from what was known, `events` are those since. If not, the latest few."""

    stored: Stored
    revision: Revision
    follows: bool
    events: tuple[Logged, ...]
    links: Links
    seats_by_digest: dict[str, str]


def load_table(store: Store, table_id: str, known: Known | None = None) -> Loaded | None:
    # The revision comes first, so that whatever changes meanwhile leaves us behind and not ahead.
    revision = store.revision(table_id)
    if revision is None:
        return None
    version = revision.version
    # From the known entry on, which is not there if the database has been put back.
    since = store.entries(table_id, known.revision.version - 1, version) if known else []
    first = (since[0].version, since[0].stamp) if since else None
    if known and first != (known.revision.version, known.revision.stamp):
        known = None
    if known and len(since) == 1:
        stored: Stored | None = known.stored
    else:
        stored = state_at(store, table_id, version, known.stored if known else None)
    links = store.links(table_id)
    if stored is None or links is None:
        return None
    names = stored.state.names
    return Loaded(
        stored=stored,
        revision=revision,
        follows=known is not None,
        events=tuple(events_of(since[1:], names))
        if known
        else _load_recent(store, table_id, version, names),
        links=links,
        seats_by_digest=store.seats_by_digest(table_id),
    )


def most_recent(events: Sequence[Logged]) -> tuple[Logged, ...]:
    """So many for each audience, so that a seat has its fill however many are secret from it.

    Every afterthought stays, or a note that was taken back would come to light again.
    """
    newest = events[-RECENT_EVENTS:]
    if len(events) <= RECENT_EVENTS or {each.audience for each in newest} == {EVERYONE}:
        return tuple(newest)
    kept: list[Logged] = []
    counts: Counter[str] = Counter()
    for event in reversed(events):
        counts[event.audience] += 1
        if counts[event.audience] <= RECENT_EVENTS or isinstance(event.event, Afterthought):
            kept.append(event)
        if counts[EVERYONE] == RECENT_EVENTS:
            break
    return tuple(reversed(kept))


def _load_recent(store: Store, table_id: str, version: int, names: Names) -> tuple[Logged, ...]:
    found: tuple[Logged, ...] = ()
    for until in range(version, 0, -RECENT_EVENTS):
        older = events_of(store.entries(table_id, until - RECENT_EVENTS, until), names)
        found = most_recent((*older, *found))
        if sum(event.audience == EVERYONE for event in found) == RECENT_EVENTS:
            break
    return found
