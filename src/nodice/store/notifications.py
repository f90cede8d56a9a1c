"""Telling the other processes on a PostgreSQL database which tables have changed."""

import secrets
import threading
from collections.abc import Callable, Iterable

from sqlalchemy import Connection, Engine, text

_CHANNEL = "nodice"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', notice) FROM unnest(:notices ::text[]) AS notice")
_PATIENCE_SECONDS = 0.25


class Notifications:
    """These only bring news sooner. One that is lost is made up for by comparing revisions."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._sender = secrets.token_hex(6)
        self._closed = threading.Event()

    def send(self, connection: Connection, table_ids: Iterable[str]) -> None:
        """PostgreSQL delivers these when, and only if, the transaction commits."""
        connection.execute(_NOTIFY, {"notices": [f"{self._sender} {id_}" for id_ in table_ids]})

    def listen(self, changed: Callable[[str], object]) -> None:
        """Call `changed` with each table's id, from a thread, through any loss of connection."""
        threading.Thread(target=self._listen, args=(changed,), name="notices", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _listen(self, changed: Callable[[str], object]) -> None:
        import psycopg

        arguments, options = self._engine.dialect.create_connect_args(self._engine.url)
        while not self._closed.is_set():
            try:
                with psycopg.connect(*arguments, **options, autocommit=True) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    while not self._closed.is_set():
                        for notice in connection.notifies(timeout=_PATIENCE_SECONDS):
                            sender, _, table_id = notice.payload.partition(" ")
                            if sender != self._sender and not self._closed.is_set():
                                changed(table_id)
            except psycopg.Error:
                self._closed.wait(_PATIENCE_SECONDS)
