"""Every question and every change that the database is put to. Each call is one transaction."""

import weakref
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, fields
from typing import Literal, Self

from sqlalchemy import Connection, Engine, bindparam, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from nodice.store.engines import connect, sqlite_file
from nodice.store.notifications import Notifications
from nodice.store.records import Change, Entry, Heading, Links, Revision, Snapshot
from nodice.store.schema import credentials, entries, rosters, seat_codes, tables
from nodice.store.troubles import explain, trouble
from nodice.store.upgrade import check_pages, upgrade

_IDS_A_QUERY = 500

_later = entries.alias("later")
_LATEST = (
    select(func.max(_later.c.version)).where(_later.c.table_id == tables.c.id).scalar_subquery()
).correlate(tables)
_REVISIONS = select(tables.c.id, _LATEST, tables.c.access).where(
    tables.c.id.in_(bindparam("ids", expanding=True))
)
_HEADINGS = (
    select(tables.c.id, tables.c.name, tables.c.summary, entries.c.version, entries.c.at)
    .join_from(
        tables, entries, (entries.c.table_id == tables.c.id) & (entries.c.version == _LATEST)
    )
    .order_by(entries.c.at.desc(), tables.c.id)
)
_ENTRIES = select(*(entries.c[field.name] for field in fields(Entry)))
_ADD_ENTRY = entries.insert()


class Store:
    """A database of tables. Calls block, may come from any thread, and may raise Trouble."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._notifications = Notifications(engine) if engine.name == "postgresql" else None

    @classmethod
    def open(cls, address: str, *, create: bool = True, check: bool = False) -> Self:
        """Open a path or URL and bring it up to date. `check` first looks for damage."""
        engine = connect(address, create=create)
        try:
            with _explained():
                if check:
                    check_pages(engine)
                upgrade(engine)
        except BaseException:
            engine.dispose()
            raise
        return cls(engine)

    def close(self) -> None:
        if self._notifications:
            self._notifications.close()
        self._engine.dispose()

    def __reduce__(self) -> tuple[Callable[[str], "Store"], tuple[str]]:
        """A store that is sent to a worker is opened there, for as long as it is used."""
        url = self._engine.url.render_as_string(hide_password=False)
        return _reopened, (str(sqlite_file(self._engine) or url),)

    def __str__(self) -> str:
        """Where the tables are, without any password."""
        return str(sqlite_file(self._engine) or "PostgreSQL")

    @property
    def shared(self) -> bool:
        """Whether other servers are to be expected on this database."""
        return self._notifications is not None

    def listen(self, changed: Callable[[str], object]) -> None:
        """Have `changed` called, from a thread, with the tables that other servers change."""
        if self._notifications:
            self._notifications.listen(changed)

    # Tables

    def create(self, links: Links, history: Sequence[Change]) -> None:
        """Add a table. Some change in `history` gives its title, and some its roster."""
        row = {"id": history[0].table_id, "name": "", "summary": "", "access": 0, **asdict(links)}
        with self.transaction() as connection:
            connection.execute(tables.insert(), row)
            _write(connection, history)

    def delete(self, table_id: str) -> bool:
        with self.transaction() as connection:
            self._announce(connection, [table_id])
            return connection.execute(tables.delete().where(tables.c.id == table_id)).rowcount > 0

    def headings(self, table_ids: Collection[str] | None = None) -> list[Heading]:
        """These tables, or all of them, with the one played last first."""
        query = _HEADINGS if table_ids is None else _HEADINGS.where(tables.c.id.in_(table_ids))
        with self.transaction() as connection:
            return [Heading(*row) for row in connection.execute(query)]

    def revisions(self, table_ids: Sequence[str]) -> dict[str, Revision]:
        """How far each has come. A table that does not exist is left out."""
        with self.transaction() as connection:
            return {
                table_id: Revision(version, access)
                for start in range(0, len(table_ids), _IDS_A_QUERY)
                for table_id, version, access in connection.execute(
                    _REVISIONS, {"ids": table_ids[start : start + _IDS_A_QUERY]}
                )
            }

    # History

    def append(self, changes: Sequence[Change]) -> list[bool]:
        """Store changes to different tables with one wait for the disk, and say which went in.

        A change stays out if its version or its retry key is taken, or its table is gone.
        """
        with self.transaction() as connection:
            try:
                # In one order everywhere, so that two servers never wait for each other.
                _write(connection, sorted(changes, key=lambda change: change.table_id))
            except IntegrityError:
                connection.rollback()
            else:
                self._announce(connection, [change.table_id for change in changes])
                return [True] * len(changes)
        if len(changes) == 1:
            return [False]
        half = len(changes) // 2
        return self.append(changes[:half]) + self.append(changes[half:])

    def entries(self, table_id: str, after: int, until: int) -> list[Entry]:
        """The entries with `after` < version <= `until`, in order."""
        query = _ENTRIES.where(
            entries.c.table_id == table_id, entries.c.version > after, entries.c.version <= until
        ).order_by(entries.c.version)
        with self.transaction() as connection:
            return [Entry(*row) for row in connection.execute(query)]

    def entry_with_key(self, table_id: str, retry_key: str) -> Entry | None:
        query = _ENTRIES.where(entries.c.table_id == table_id, entries.c.retry_key == retry_key)
        with self.transaction() as connection:
            row = connection.execute(query).first()
        return Entry(*row) if row else None

    def snapshot(self, table_id: str, version: int) -> Snapshot | None:
        roster = (
            select(rosters.c.roster)
            .where(rosters.c.table_id == table_id, rosters.c.version <= version)
            .order_by(rosters.c.version.desc())
            .limit(1)
            .scalar_subquery()
        )
        query = select(entries.c.state, roster, entries.c.format).where(
            entries.c.table_id == table_id,
            entries.c.version == version,
            entries.c.state.is_not(None),
        )
        with self.transaction() as connection:
            row = connection.execute(query).first()
        return Snapshot(_unpack(row[0]), _unpack(row[1]), row[2]) if row else None

    # Access

    def links(self, table_id: str) -> Links | None:
        query = select(tables.c.invite, tables.c.watch).where(tables.c.id == table_id)
        with self.transaction() as connection:
            row = connection.execute(query).first()
        return Links(*row) if row else None

    def table_of_invite(self, invite: str) -> str | None:
        with self.transaction() as connection:
            table_id: str | None = connection.scalar(
                select(tables.c.id).where(tables.c.invite == invite)
            )
        return table_id

    def replace_link(self, table_id: str, link: Literal["invite", "watch"], secret: str) -> None:
        with self.transaction() as connection:
            self.change_access(connection, table_id, **{link: secret})

    def seats_by_digest(self, table_id: str) -> dict[str, str]:
        query = select(credentials.c.digest, credentials.c.seat).where(
            credentials.c.table_id == table_id
        )
        with self.transaction() as connection:
            return {row.digest: row.seat for row in connection.execute(query)}

    def put_seat_code(self, table_id: str, seat: str, digest: str, expires_at: int) -> bool:
        """Give a seat a code in place of any that it had. False if there is no such table."""
        of_seat = (seat_codes.c.table_id == table_id, seat_codes.c.seat == seat)
        row = {"table_id": table_id, "seat": seat, "digest": digest, "expires_at": expires_at}
        with self.transaction() as connection:
            if found := self.change_access(connection, table_id):
                connection.execute(seat_codes.delete().where(*of_seat))
                connection.execute(seat_codes.insert(), row)
        return found

    def seat_of_code(self, table_id: str, digest: str, now: int) -> str | None:
        query = select(seat_codes.c.seat).where(
            seat_codes.c.table_id == table_id,
            seat_codes.c.digest == digest,
            seat_codes.c.expires_at > now,
        )
        with self.transaction() as connection:
            seat: str | None = connection.scalar(query)
        return seat

    def use_seat_code(self, table_id: str, digest: str, seat: str, token_digest: str) -> bool:
        """Swap a code for the seat's only token. False if someone else has just used the code."""
        code = (seat_codes.c.table_id == table_id, seat_codes.c.digest == digest)
        old_tokens = (credentials.c.table_id == table_id, credentials.c.seat == seat)
        new_token = {"table_id": table_id, "digest": token_digest, "seat": seat}
        with self.transaction() as connection:
            self.change_access(connection, table_id)
            if used := connection.execute(seat_codes.delete().where(*code)).rowcount > 0:
                connection.execute(credentials.delete().where(*old_tokens))
                connection.execute(credentials.insert(), new_token)
        return used

    def change_access(self, connection: Connection, table_id: str, **links: str) -> bool:
        """Count a change, which also makes any other change to this table's access wait."""
        self._announce(connection, [table_id])
        update = tables.update().where(tables.c.id == table_id)
        return connection.execute(update.values(access=tables.c.access + 1, **links)).rowcount > 0

    def _announce(self, connection: Connection, table_ids: Sequence[str]) -> None:
        if self._notifications:
            self._notifications.send(connection, table_ids)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with _explained(), self._engine.connect() as connection:
            yield connection
            connection.commit()


def _reopened(address: str) -> Store:
    engine = connect(address, create=False)
    store = Store(engine)
    weakref.finalize(store, engine.dispose)
    return store


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise explain(error) from error


def _write(connection: Connection, changes: Sequence[Change]) -> None:
    connection.execute(_ADD_ENTRY, [_entry_row(change) for change in changes])
    for change in changes:
        table_id = change.table_id
        if change.roster is not None:
            row = {"version": change.entry.version, "roster": _pack(change.roster)}
            connection.execute(rosters.insert(), {"table_id": table_id, **row})
        if change.title:
            update = tables.update().where(tables.c.id == table_id)
            connection.execute(update.values(name=change.title[0], summary=change.title[1]))
        if change.credential:
            row = asdict(change.credential)
            connection.execute(credentials.insert(), {"table_id": table_id, **row})
        for keys in (credentials, seat_codes) if change.unseated else ():
            of_seats = (keys.c.table_id == table_id, keys.c.seat.in_(change.unseated))
            connection.execute(keys.delete().where(*of_seats))


def _entry_row(change: Change) -> dict[str, object]:
    entry = change.entry
    return {
        "table_id": change.table_id,
        "version": entry.version,
        "at": entry.at,
        "seat": entry.seat,
        "retry_key": entry.retry_key,
        "request_digest": entry.request_digest,
        "format": entry.format,
        "action": entry.action,
        "events": entry.events,
        "state": None if change.state is None else _pack(change.state),
    }


def _pack(document: bytes) -> bytes:
    """Besides saving most of the space, this adds a checksum."""
    return zlib.compress(document, 1)


def _unpack(packed: bytes | None) -> bytes:
    try:
        return zlib.decompress(packed or b"")
    except zlib.error:
        raise trouble("database_damaged") from None
