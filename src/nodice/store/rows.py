"""Changes as rows. They are made before a transaction begins, which keeps its lock short."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, Insert, bindparam, select

from nodice.store.packing import Base, pack_entry, pack_state
from nodice.store.records import Change
from nodice.store.schema import bases, credentials, entries, rosters, seat_codes, tables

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
    base: Base | None
    size: int


def packed(change: Change, base: Base | None) -> Packed:
    """`base` is that of the table's entry before this one."""
    row = pack_entry(change.entry)
    row |= {"table_id": change.table_id, "landmark": change.landmark, "state": None, "base": None}
    if change.state is not None:
        row["state"], base = pack_state(change.state, change.entry.version, base)
        row["base"] = base.version
    if after := change.after:
        del row["version"]
        row["of_table"] = change.table_id
        row["after_version"], row["after_access"], row["after_stamp"] = after
    size = sum(map(len, (row["action"], row["events"], row["state"] or b"", change.roster or b"")))
    return Packed(change, row, base, size)


def slices(history: Iterable[Change]) -> Iterator[tuple[list[Packed], bool]]:
    """A few milliseconds of writing at a time, and whether that is the last."""
    rows: list[Packed] = []
    size, base = 0, None
    for change in history:
        if len(rows) == SLICE_ROWS or size > SLICE_BYTES:
            yield rows, False
            rows, size = [], 0
        rows.append(packed(change, base))
        size, base = size + rows[-1].size, rows[-1].base
    yield rows, True


def write(connection: Connection, statement: Insert, rows: Sequence[Packed]) -> None:
    connection.execute(statement, [row.entry for row in rows])
    for row in rows:
        change = row.change
        of_table = {"table_id": change.table_id}
        if row.base and row.base.version == change.entry.version:
            base = {"version": row.base.version, "state": row.base.packed}
            connection.execute(bases.insert(), of_table | base)
        if change.roster is not None:
            mark = {"version": change.entry.version, "format": change.entry.format}
            roster = {"roster": change.roster, "edits": change.roster_edits}
            connection.execute(rosters.insert(), of_table | mark | roster)
        if change.title:
            update = tables.update().where(tables.c.id == change.table_id)
            connection.execute(update.values(name=change.title[0], summary=change.title[1]))
        if change.credential:
            connection.execute(credentials.insert(), of_table | asdict(change.credential))
        for keys in (credentials, seat_codes) if change.unseated else ():
            of_seats = (keys.c.table_id == change.table_id, keys.c.seat.in_(change.unseated))
            connection.execute(keys.delete().where(*of_seats))
