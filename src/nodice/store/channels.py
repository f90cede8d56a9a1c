"""The Discord channel of each table that has one, and how far its posts have come."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields
from typing import Literal

from sqlalchemy import Connection, exists, select

from nodice.store.schema import channels, entries
from nodice.store.store import Store

FAILURES_WORTH_TELLING = 3

State = Literal["off", "on", "failing", "gone"]


@dataclass(frozen=True, slots=True)
class Channel:
    webhook: str | None = field(repr=False)  # None once Discord has said that it is gone
    language: str
    version: int  # the events up to here are posted, or in the backlog
    backlog: str = ""  # the lines that have yet to be posted
    due_at: float = 0  # no server posts before then, in seconds since 1970
    failures: int = 0  # in a row


def state_of(channel: Channel | None) -> State:
    if channel is None:
        return "off"
    if channel.webhook is None:
        return "gone"
    return "failing" if channel.failures >= FAILURES_WORTH_TELLING else "on"


_CHANNEL = select(*(channels.c[each.name] for each in fields(Channel)))
_HAS_NEWS = exists().where(
    entries.c.table_id == channels.c.table_id, entries.c.version > channels.c.version
)


class Channels:
    """A change of state counts as one to the table's access, so the GM's page hears of it."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def due(self, now: float) -> list[str]:
        """The tables that may have something to post now."""
        query = select(channels.c.table_id).where(
            channels.c.webhook.is_not(None),
            channels.c.due_at <= now,
            (channels.c.backlog != "") | _HAS_NEWS,
        )
        with self._store.reading() as connection:
            return list(connection.scalars(query))

    def of(self, table_id: str) -> Channel | None:
        with self._store.reading() as connection:
            return _read(connection, table_id)

    def put(self, table_id: str, channel: Channel | None) -> None:
        with self._store.transaction() as connection:
            found = self._store.change_access(connection, table_id)
            connection.execute(channels.delete().where(channels.c.table_id == table_id))
            if found and channel:
                connection.execute(channels.insert(), {"table_id": table_id, **asdict(channel)})

    def change(self, table_id: str, edit: Callable[[Channel], Channel | None]) -> Channel | None:
        """Store what `edit` makes of the channel, if anything. Other servers wait meanwhile."""
        update = channels.update().where(channels.c.table_id == table_id)
        with self._store.transaction() as connection:
            connection.execute(update.values(version=channels.c.version))  # takes the lock
            before = _read(connection, table_id)
            if after := edit(before) if before else None:
                connection.execute(update.values(asdict(after)))
        if after and state_of(after) != state_of(before):
            # Apart, as `put` takes the two locks in the other order.
            with self._store.transaction() as connection:
                self._store.change_access(connection, table_id)
        return after


def _read(connection: Connection, table_id: str) -> Channel | None:
    row = connection.execute(_CHANNEL.where(channels.c.table_id == table_id)).first()
    return Channel(*row) if row else None
