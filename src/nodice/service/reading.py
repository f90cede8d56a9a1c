"""A table as the database has it, against what is known of it already."""

from dataclasses import dataclass
from typing import NamedTuple

from nodice.service.recent import read_latest
from nodice.service.serialization import Stored, events_of, state_at
from nodice.store import Links, Revision, Store
from nodice.table import Logged


class Known(NamedTuple):
    stored: Stored
    revision: Revision


@dataclass(frozen=True, slots=True)
class Reading:
    """If it `follows` from what was known, `events` are those since. If not, the latest few."""

    stored: Stored
    revision: Revision
    follows: bool
    events: tuple[Logged, ...]
    links: Links
    seats_by_digest: dict[str, str]


def read_table(store: Store, table_id: str, known: Known | None = None) -> Reading | None:
    # The revision comes first, so that whatever changes meanwhile leaves us behind and not ahead.
    revision = store.revisions([table_id]).get(table_id)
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
    return Reading(
        stored=stored,
        revision=revision,
        follows=known is not None,
        events=tuple(events_of(since[1:], names))
        if known
        else read_latest(store, table_id, version, names),
        links=links,
        seats_by_digest=store.seats_by_digest(table_id),
    )
