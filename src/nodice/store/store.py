"""Every question and every change that the tables are put to."""

import time
from collections import OrderedDict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict

from sqlalchemy import ColumnElement, Connection, Engine, RowMapping, bindparam, func, select
from sqlalchemy.exc import IntegrityError

from nodice.store import rows
from nodice.store.packing import Base, unpack_alone, unpack_entry, unpack_state
from nodice.store.records import (
    Change,
    DamagedEntry,
    Entry,
    Heading,
    Links,
    Revision,
    RosterMark,
    Snapshot,
)
from nodice.store.schema import IS_LANDMARK, bases, credentials, entries, rosters, tables
from nodice.store.storage import Storage
from nodice.store.troubles import Corruption, Trouble, trouble

_IDS_A_QUERY = 500
_BASES_AT_HAND = 600
_PAUSE_SECONDS = 0.02
_ABANDONED_SECONDS = 24 * 3600

_SHOWN = tables.c.hidden_at.is_(None)
_later = entries.alias("later")
_LATEST = (
    select(func.max(_later.c.version)).where(_later.c.table_id == tables.c.id).scalar_subquery()
).correlate(tables)
_WITH_LATEST = tables.join(
    entries, (entries.c.table_id == tables.c.id) & (entries.c.version == _LATEST)
)
_REVISIONS = (
    select(tables.c.id, entries.c.version, tables.c.access, entries.c.stamp)
    .select_from(_WITH_LATEST)
    .where(tables.c.id.in_(bindparam("ids", expanding=True)), _SHOWN)
)
_HEADINGS = (
    select(tables.c.id, tables.c.name, tables.c.summary, entries.c.version, entries.c.at)
    .select_from(_WITH_LATEST)
    .where(_SHOWN)
    .order_by(entries.c.at.desc(), tables.c.id)
)
_ENTRIES = select(*entries.c[Entry._fields], entries.c.checksum).order_by(entries.c.version)
_WITH_BASE = entries.outerjoin(
    bases, (bases.c.table_id == entries.c.table_id) & (bases.c.version == entries.c.base)
)
_STATE = (
    select(entries.c.state, entries.c.format, entries.c.base, bases.c.state.label("base_state"))
    .select_from(_WITH_BASE)
    .where(
        entries.c.table_id == bindparam("table"),
        entries.c.version == bindparam("version"),
        entries.c.state.is_not(None),
    )
)


class Store(Storage):
    """A database of tables. Calls block, may come from any thread, and may raise Trouble.

    Each is one transaction, except that a long table is added and deleted a slice at a time, so
    that other tables' commits get between. It is hidden meanwhile.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        # By a table's id and the version and stamp of the entry that was last appended to it.
        self._bases: OrderedDict[tuple[str, int, int], Base] = OrderedDict()

    # Tables

    def create(self, links: Links, history: Iterable[Change]) -> None:
        """Add a table, unless `history` raises. Its changes give the title and the roster."""
        table = {"name": "", "summary": "", "access": 0, "hidden_at": int(time.time())}
        begun = None
        try:
            for some, last in rows.slices(history):
                table_id = some[0].change.table_id
                with self.transaction() as connection:
                    if not begun:
                        connection.execute(
                            tables.insert(), {"id": table_id, **table, **asdict(links)}
                        )
                    rows.write(connection, rows.ADD, some)
                    if last:
                        shown = tables.update().where(tables.c.id == table_id)
                        connection.execute(shown.values(hidden_at=None))
                begun = table_id
        except BaseException:
            if begun:
                with suppress(Trouble):
                    self._erase(begun)
            raise

    def delete(self, table_id: str, *, at_version: int | None = None) -> bool:
        """False if there is no such table, or if it has been played since `at_version`."""
        hide = tables.update().where(tables.c.id == table_id, _SHOWN)
        if at_version is not None:
            hide = hide.where(_LATEST.in_([at_version]))
        with self.transaction() as connection:
            if not connection.execute(hide.values(hidden_at=int(time.time()))).rowcount:
                return False
            self.change_access(connection, table_id)
        self._erase(table_id)
        return True

    def clear_leftovers(self) -> None:
        """Erase what a process that died was in the middle of adding or deleting."""
        query = select(tables.c.id).where(tables.c.hidden_at < time.time() - _ABANDONED_SECONDS)
        with self.reading() as connection:
            table_ids = connection.scalars(query).all()
        for table_id in table_ids:
            self._erase(table_id)

    def _erase(self, table_id: str) -> None:
        with self.reading() as connection:
            latest = connection.scalar(select(_LATEST).where(tables.c.id == table_id)) or 0
        for kept in range(latest - rows.SLICE_ROWS, 0, -rows.SLICE_ROWS):
            with self.transaction() as connection:
                for part in (entries, bases, rosters):
                    later = (part.c.table_id == table_id, part.c.version > kept)
                    connection.execute(part.delete().where(*later))
            time.sleep(_PAUSE_SECONDS)
        with self.transaction() as connection:
            connection.execute(tables.delete().where(tables.c.id == table_id))

    def headings(self, table_ids: Collection[str] | None = None) -> list[Heading]:
        """These tables, or all of them, with the one played last first."""
        query = _HEADINGS if table_ids is None else _HEADINGS.where(tables.c.id.in_(table_ids))
        with self.reading() as connection:
            return [Heading(*row) for row in connection.execute(query)]

    def revision(self, table_id: str) -> Revision | None:
        return self.revisions([table_id]).get(table_id)

    def revisions(self, table_ids: Sequence[str]) -> dict[str, Revision]:
        """How far each has come. A table that does not exist is left out."""
        with self.reading() as connection:
            return {
                table_id: Revision(*revision)
                for start in range(0, len(table_ids), _IDS_A_QUERY)
                for table_id, *revision in connection.execute(
                    _REVISIONS, {"ids": table_ids[start : start + _IDS_A_QUERY]}
                )
            }

    # History

    def append(self, changes: Sequence[Change]) -> list[bool]:
        """Store changes to different tables with one wait for the disk, and say which went in.

        A change stays out if its table is not at the revision `after`, or its retry key is taken.
        """
        # In one order everywhere, so that two servers never wait for each other.
        in_order = sorted(changes, key=lambda each: each.table_id)
        some = [rows.packed(each, self._base_before(each)) for each in in_order]
        with self.transaction() as connection:
            try:
                rows.write(connection, rows.APPEND, some)
            except IntegrityError:
                connection.rollback()
            else:
                self._announce(connection, [change.table_id for change in changes])
                self._keep_bases(some)
                return [True] * len(changes)
        if len(changes) == 1:
            return [False]
        half = len(changes) // 2
        return self.append(changes[:half]) + self.append(changes[half:])

    def _base_before(self, change: Change) -> Base | None:
        """The change goes in only after that very entry, so its base is sure to be there."""
        assert change.after
        version, _access, stamp = change.after
        if base := self._bases.pop((change.table_id, version, stamp), None):
            return base
        with self.reading() as connection:
            found = _state_row(connection, change.table_id, version)
        with suppress(Corruption):  # a new base takes the place of one that is damaged
            return _base_of(found) if found else None
        return None

    def _keep_bases(self, some: Iterable[rows.Packed]) -> None:
        for row in some:
            entry = row.change.entry
            if row.base:
                self._bases[row.change.table_id, entry.version, entry.stamp] = row.base
        while len(self._bases) > _BASES_AT_HAND:
            self._bases.popitem(last=False)

    def entries(self, table_id: str, after: int, until: int) -> list[Entry | DamagedEntry]:
        """The entries with `after` < version <= `until`, in order."""
        return self._entries(table_id, entries.c.version.between(after + 1, until))

    def landmarks(self, table_id: str, after: int, until: int) -> list[Entry | DamagedEntry]:
        version = entries.c.version
        return self._entries(table_id, IS_LANDMARK & (version > after) & (version <= until))

    def entry_with_key(self, table_id: str, retry_key: str) -> Entry | DamagedEntry | None:
        return next(iter(self._entries(table_id, entries.c.retry_key == retry_key)), None)

    def last_entry_by(self, table_id: str, seat: str) -> Entry | DamagedEntry | None:
        by_seat = (_later.c.table_id == table_id, _later.c.seat == seat)
        last = select(func.max(_later.c.version)).where(*by_seat).scalar_subquery()
        return next(iter(self._entries(table_id, entries.c.version == last)), None)

    def _entries(self, table_id: str, which: ColumnElement[bool]) -> list[Entry | DamagedEntry]:
        query = _ENTRIES.where(entries.c.table_id == table_id, which)
        with self.reading() as connection:
            return [_entry_of(row) for row in connection.execute(query).mappings()]

    def snapshot(self, table_id: str, version: int) -> Snapshot | None:
        mark = (
            select(rosters.c.version, rosters.c.edits, rosters.c.format)
            .where(rosters.c.table_id == table_id, rosters.c.version <= version)
            .order_by(rosters.c.version.desc())
            .limit(1)
        )
        with self.reading() as connection:
            found = _state_row(connection, table_id, version)
            roster = connection.execute(mark).first()
        if found is None:
            return None
        if roster is None:
            raise trouble("database_damaged")
        state = unpack_state(found["state"], _base_of(found))
        return Snapshot(state, found["format"], RosterMark(*roster))

    def roster(self, table_id: str, mark: RosterMark) -> list[bytes]:
        """A whole roster, and then each edit that leads from it to the one that is marked."""
        query = (
            select(rosters.c.roster, rosters.c.edits)
            .where(rosters.c.table_id == table_id, rosters.c.version <= mark.version)
            .order_by(rosters.c.version.desc())
            .limit(mark.edits + 1)
        )
        with self.reading() as connection:
            found = connection.execute(query).all()[::-1]
        if [row.edits for row in found] != list(range(mark.edits + 1)):
            raise trouble("database_damaged")
        return [unpack_alone(row.roster) for row in found]

    # Access

    def links(self, table_id: str) -> Links | None:
        query = select(tables.c.invite, tables.c.watch).where(tables.c.id == table_id, _SHOWN)
        with self.reading() as connection:
            row = connection.execute(query).first()
        return Links(*row) if row else None

    def table_of_invite(self, invite: str) -> str | None:
        with self.reading() as connection:
            table_id: str | None = connection.scalar(
                select(tables.c.id).where(tables.c.invite == invite, _SHOWN)
            )
        return table_id

    def seats_by_digest(self, table_id: str) -> dict[str, str]:
        query = select(credentials.c.digest, credentials.c.seat).where(
            credentials.c.table_id == table_id
        )
        with self.reading() as connection:
            return {row.digest: row.seat for row in connection.execute(query)}

    def change_access(self, connection: Connection, table_id: str) -> bool:
        """Count a change, which also makes any other change to this table's access wait."""
        self._announce(connection, [table_id])
        update = tables.update().where(tables.c.id == table_id)
        return connection.execute(update.values(access=tables.c.access + 1)).rowcount > 0


def _entry_of(row: RowMapping) -> Entry | DamagedEntry:
    try:
        return unpack_entry(row)
    except Corruption:
        at = row["at"] if type(row["at"]) is int and 0 <= row["at"] <= time.time() else 0
        return DamagedEntry(row["version"], at, row["stamp"])


def _state_row(connection: Connection, table_id: str, version: int) -> RowMapping | None:
    return connection.execute(_STATE, {"table": table_id, "version": version}).mappings().first()


def _base_of(row: RowMapping) -> Base | None:
    return Base.unpacked(row["base"], row["base_state"]) if row["base"] else None
