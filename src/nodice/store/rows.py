"""Changes as rows. They are made before a transaction begins, which keeps its lock short."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, Insert, bindparam, select

from nodice.store.records import Change
from nodice.store.schema import credentials, entries, rosters, seat_codes, tables
from nodice.store.troubles import trouble

SLICE_ROWS = 200
SLICE_BYTES = 200_000

ADD = entries.insert()

# The version is null, which the key refuses, unless the table stands where its writer believes.
_before = entries.alias("before")
APPEND = (
    entries.insert()
    .values(
        version=select(_before.c.version + 1)
        .join_from(_before, tables)
        .where(
            _before.c.table_id == bindparam("of_table"),
            _before.c.version == bindparam("after_version"),
            _before.c.stamp == bindparam("after_stamp"),
            tables.c.access == bindparam("after_access"),
        )
        .scalar_subquery()
    )
    .inline()
)


@dataclass(frozen=True, slots=True)
class Packed:
    change: Change
    entry: dict[str, object]
    roster: bytes | None
    size: int


def packed(change: Change) -> Packed:
    entry = change.entry
    state, roster = _pack(change.state), _pack(change.roster)
    row: dict[str, object] = {
        "table_id": change.table_id,
        "at": entry.at,
        "seat": entry.seat,
        "retry_key": entry.retry_key,
        "request_digest": entry.request_digest,
        "format": entry.format,
        "action": entry.action,
        "events": entry.events,
        "state": state,
        "stamp": entry.stamp,
        "landmark": change.landmark,
    }
    if after := change.after:
        row["of_table"] = change.table_id
        row["after_version"], row["after_access"], row["after_stamp"] = after
    else:
        row["version"] = entry.version
    size = sum(map(len, (entry.action, entry.events, state or b"", roster or b"")))
    return Packed(change, row, roster, size)


def slices(history: Iterable[Change]) -> Iterator[tuple[list[Packed], bool]]:
    """A few milliseconds of writing at a time, and whether that is the last."""
    rows: list[Packed] = []
    size = 0
    for change in history:
        if len(rows) == SLICE_ROWS or size > SLICE_BYTES:
            yield rows, False
            rows, size = [], 0
        rows.append(packed(change))
        size += rows[-1].size
    yield rows, True


def write(connection: Connection, statement: Insert, rows: Sequence[Packed]) -> None:
    connection.execute(statement, [row.entry for row in rows])
    for row in rows:
        change = row.change
        of_table = {"table_id": change.table_id}
        if row.roster is not None:
            mark = {"version": change.entry.version, "format": change.entry.format}
            roster = {"roster": row.roster, "edits": change.roster_edits}
            connection.execute(rosters.insert(), of_table | mark | roster)
        if change.title:
            update = tables.update().where(tables.c.id == change.table_id)
            connection.execute(update.values(name=change.title[0], summary=change.title[1]))
        if change.credential:
            connection.execute(credentials.insert(), of_table | asdict(change.credential))
        for keys in (credentials, seat_codes) if change.unseated else ():
            of_seats = (keys.c.table_id == change.table_id, keys.c.seat.in_(change.unseated))
            connection.execute(keys.delete().where(*of_seats))


def _pack(document: bytes | None) -> bytes | None:
    """Besides saving most of the space, this adds a checksum."""
    return None if document is None else zlib.compress(document, 1)


def unpack(document: bytes | None) -> bytes:
    try:
        return zlib.decompress(document or b"")
    except zlib.error:
        raise trouble("database_damaged") from None
