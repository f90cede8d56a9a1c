"""A seat's devices, and the codes and requests by which another becomes one."""

from dataclasses import asdict, dataclass, fields
from typing import Literal

from sqlalchemy import ColumnElement, Executable, Insert, Table, func, select

from nodice.store.schema import credentials, seat_codes, seat_requests, tables
from nodice.store.store import Store


@dataclass(frozen=True, slots=True)
class SeatRequest:
    """A token, known by its digest, that will hold `seat` if the GM says so."""

    digest: str
    seat: str
    device: str
    expires_at: int  # seconds since 1970


class Access:
    """For one table. Each change counts as one to its access, so every server hears of it."""

    def __init__(self, store: Store, table_id: str) -> None:
        self._store = store
        self._table_id = table_id

    def requests(self, now: int) -> list[SeatRequest]:
        """Those that are waiting, the oldest first."""
        query = (
            select(*(seat_requests.c[field.name] for field in fields(SeatRequest)))
            .where(self._ours(seat_requests), seat_requests.c.expires_at > now)
            .order_by(seat_requests.c.expires_at, seat_requests.c.digest)
        )
        with self._store.reading() as connection:
            return [SeatRequest(*row) for row in connection.execute(query)]

    def add_request(self, request: SeatRequest, withdrawn: str, now: int, most: int) -> bool:
        """False if `most` are waiting already, apart from the one that is `withdrawn`."""
        digests, ours = (request.digest, withdrawn), self._ours(seat_requests)
        over = seat_requests.c.digest.in_(digests) | (seat_requests.c.expires_at <= now)
        with self._store.transaction() as connection:
            if not self._store.change_access(connection, self._table_id):
                return False
            connection.execute(seat_requests.delete().where(ours, over))
            if connection.execute(select(func.count()).where(ours)).scalar_one() >= most:
                return False
            connection.execute(self._insert(seat_requests, **asdict(request)))
        return True

    def drop_requests(self, digest: str | None = None) -> None:
        """That one, or all."""
        which = [seat_requests.c.digest == digest] if digest else []
        self._change(seat_requests.delete().where(self._ours(seat_requests), *which))

    def approve(self, request: SeatRequest) -> None:
        self._swap(seat_requests, request.digest, request.seat, request.digest)

    def replace_link(self, link: Literal["invite", "watch"], secret: str) -> None:
        self._change(tables.update().where(tables.c.id == self._table_id).values({link: secret}))

    def put_code(self, seat: str, digest: str, expires_at: int) -> bool:
        """Give a seat a code in place of any that it had. False if there is no such table."""
        return self._change(
            seat_codes.delete().where(self._ours(seat_codes), seat_codes.c.seat == seat),
            self._insert(seat_codes, seat=seat, digest=digest, expires_at=expires_at),
        )

    def seat_of_code(self, digest: str, now: int) -> str | None:
        query = select(seat_codes.c.seat).where(
            self._ours(seat_codes), seat_codes.c.digest == digest, seat_codes.c.expires_at > now
        )
        with self._store.reading() as connection:
            seat: str | None = connection.scalar(query)
        return seat

    def use_code(self, code_digest: str, seat: str, token_digest: str, alone: bool) -> bool:
        """Swap a code for a token, which `alone` ends the seat's others.

        False if someone else has just used the code.
        """
        return self._swap(seat_codes, code_digest, seat, token_digest, alone=alone)

    def add_token(self, seat: str, digest: str) -> None:
        self._change(self._new_token(seat, digest))

    def keep_one_token(self, seat: str, preferred: str) -> None:
        """End a seat's tokens, but for `preferred` if it is one of them, and else the newest."""
        of_seat = self._tokens_of(seat)
        order = ((credentials.c.digest == preferred).desc(), credentials.c.serial.desc())
        with self._store.transaction() as connection:
            self._store.change_access(connection, self._table_id)
            kept = connection.scalar(select(credentials.c.digest).where(*of_seat).order_by(*order))
            connection.execute(credentials.delete().where(*of_seat, credentials.c.digest != kept))

    def _swap(
        self, source: Table, digest: str, seat: str, token_digest: str, *, alone: bool = False
    ) -> bool:
        spend = source.delete().where(self._ours(source), source.c.digest == digest)
        with self._store.transaction() as connection:
            self._store.change_access(connection, self._table_id)
            if not connection.execute(spend).rowcount:
                return False
            if alone:
                connection.execute(credentials.delete().where(*self._tokens_of(seat)))
            connection.execute(self._new_token(seat, token_digest))
        return True

    def _change(self, *statements: Executable) -> bool:
        """False if there is no such table."""
        with self._store.transaction() as connection:
            if found := self._store.change_access(connection, self._table_id):
                for statement in statements:
                    connection.execute(statement)
        return found

    def _new_token(self, seat: str, digest: str) -> Insert:
        serial = select(tables.c.access).where(tables.c.id == self._table_id).scalar_subquery()
        return self._insert(credentials, digest=digest, seat=seat, serial=serial)

    def _tokens_of(self, seat: str) -> tuple[ColumnElement[bool], ...]:
        return self._ours(credentials), credentials.c.seat == seat

    def _ours(self, table: Table) -> ColumnElement[bool]:
        return table.c.table_id == self._table_id

    def _insert(self, table: Table, **values: object) -> Insert:
        return table.insert().values(table_id=self._table_id, **values)
