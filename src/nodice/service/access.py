"""The way to a seat: by the invite, by a seat's code, or by asking the GM for it."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVarTuple

import orjson

from nodice.errors import Forbidden, Illegal
from nodice.messages import _
from nodice.service.open_table import OpenTable
from nodice.service.refusals import NotFound, TooMany, no_table
from nodice.service.tokens import digest, new_link_secret, new_token, token_for
from nodice.service.visit import Visit
from nodice.store import Entry, Links, Store, trouble
from nodice.store.access import Access, SeatRequest
from nodice.table import GM, join
from nodice.table.seats import Leave, check_name_is_free

REQUEST_SECONDS = 15 * 60
MAX_REQUESTS = 40
SEAT_CODE_SECONDS = 7 * 24 * 3600
KEEPING = "also."
"""Starts a seat's code that signs no other device out. It is part of what is hashed."""

Answer = Literal["waiting", "approved", "declined"]
Args = TypeVarTuple("Args")


@dataclass(frozen=True, slots=True)
class Seated:
    """A seat with its new token, which is not stored."""

    table_id: str
    seat: str
    token: str


@dataclass(frozen=True, slots=True)
class Waiting:
    """A request for a seat. Its `number` is on both screens, so that the GM can check who asks."""

    id: str
    seat: str
    name: str
    device: str
    number: int


class Entrance:
    """What can be done at a table without a seat. A `key` makes a request safe to repeat."""

    def __init__(self, table: OpenTable) -> None:
        self._table = table
        self._database = table.database
        self._store = table.database.store
        self._access = Access(self._store, table.id)

    @property
    def names(self) -> Mapping[str, str]:
        """The players', by seat."""
        return {seat.id: seat.name for seat in self._table.state.seats}

    async def has_left(self, seat: str) -> bool:
        """Whether a seat that is gone was given up, rather than removed by the GM."""
        last = await self._database.read(self._store.last_entry_by, self._table.id, seat)
        return isinstance(last, Entry) and orjson.loads(last.action).get("type") == Leave.type

    async def join(self, request: Mapping[str, Any], key: str | None, *, unique: bool) -> Seated:
        """Seat a new player. `request` has the invite, a name and perhaps a suit."""
        table, player = self._table, dict(request)
        invite, token = player.pop("invite", None), token_for(key, "join", table.id)
        async with table.lock:
            while not (seat := table.seat_of(digest(token))):
                self._check_invite(invite)
                step = join(table.state, player)
                if unique:
                    check_name_is_free(step.state.seat(step.seat).name, table.state.seats)
                if not await table.commit(step, token=token) and not await table.catch_up():
                    raise trouble("database_damaged")
        return Seated(table.id, seat, token)

    async def seat_of_code(self, code: str, holding: str | None) -> str:
        """`holding` is the seat whose token the code's use would overwrite."""
        seat = await self._database.read(self._access.seat_of_code, digest(code), int(time.time()))
        if not seat or not self._table.has_seat(seat):
            raise _bad_code()
        if holding == GM != seat:
            words = _("This browser has the GM's seat. Open the link on the player's device.")
            raise Illegal("seat_would_be_lost", words)
        return seat

    async def claim(self, code: str, holding: str | None) -> Seated:
        seat, token, table_id = await self.seat_of_code(code, holding), new_token(), self._table.id
        swap, alone = (digest(code), seat, digest(token)), not code.startswith(KEEPING)
        if not await self._database.write(self._access.use_code, *swap, alone):
            raise _bad_code()
        await self._table.refresh()
        return Seated(table_id, seat, token)

    async def ask(
        self, invite: object, seat: object, *, device: str, key: str | None, instead_of: str | None
    ) -> tuple[Seated, Waiting]:
        """Ask for a player's seat. The token holds it once the GM approves.

        `instead_of` is the token of an earlier request from the same browser, which ends.
        """
        self._check_invite(invite)
        if not isinstance(seat, str) or seat not in self.names:
            raise _unknown_seat()
        token, now = token_for(key, "ask", self._table.id, seat), int(time.time())
        request = SeatRequest(digest(token), seat, device, now + REQUEST_SECONDS)
        asked = Seated(self._table.id, seat, token), self._waiting(request)
        if self._table.seat_of(request.digest):
            return asked
        add = self._access.add_request
        if not await self._database.write(
            add, request, digest(instead_of or ""), now, MAX_REQUESTS
        ):
            raise TooMany(
                "too_many_requests", _("Too many are waiting for the GM. Try again soon.")
            )
        await self._table.refresh()
        return asked

    async def request_of(self, token: str | None) -> Waiting | None:
        request = (await self._requests()).get(digest(token)) if token else None
        return self._waiting(request) if request else None

    async def answer_to(self, request_id: str) -> Answer:
        """One that has run out, or was never made, counts as declined."""
        if request_id in await self._requests():
            return "waiting"
        await self._table.refresh()  # it may have been approved this very moment
        return "approved" if self._table.seat_of(request_id) else "declined"

    async def seat_host(self) -> Seated:
        """One more token for the GM's seat. It is for the caller to see that this is the host."""
        token = new_token()
        await self._change(self._access.add_token, GM, digest(token))
        return Seated(self._table.id, GM, token)

    async def _requests(self) -> dict[str, SeatRequest]:
        requests = await self._database.read(self._access.requests, int(time.time()))
        return {each.digest: each for each in requests if self._table.has_seat(each.seat)}

    async def _change(self, work: Callable[[*Args], object], *args: *Args) -> None:
        await self._database.write(work, *args)
        await self._table.refresh()

    def _waiting(self, request: SeatRequest) -> Waiting:
        return Waiting(
            id=request.digest,
            seat=request.seat,
            name=self.names[request.seat],
            device=request.device,
            number=10 + int(request.digest, 16) % 90,
        )

    def _check_invite(self, invite: object) -> None:
        if not isinstance(invite, str) or digest(invite) != digest(self._table.links.invite):
            raise Forbidden("bad_invite", _("This invite is wrong or old. Ask the GM again."))


class Doorkeeper(Entrance):
    """What the GM can do besides."""

    def __init__(self, visit: Visit) -> None:
        visit.check_gm()
        super().__init__(visit.table)

    @property
    def self_played(self) -> list[str]:
        """The players' seats, but for those that have only ever been played by the GM."""
        return [s.id for s in self._table.state.seats if s.device or self.devices(s.id)]

    def devices(self, seat: str) -> int:
        return self._table.devices(seat)

    async def waiting(self) -> list[Waiting]:
        return [self._waiting(request) for request in (await self._requests()).values()]

    async def approve(self, request_id: str) -> None:
        if request := (await self._requests()).get(request_id):
            await self._change(self._access.approve, request)
        elif not self._table.seat_of(request_id):
            raise NotFound("no_request", _("That request has been withdrawn, or has run out."))

    async def decline(self, request_id: str) -> None:
        if request_id in await self._requests():
            await self._change(self._access.drop_requests, request_id)

    async def replace_link(self, link: Literal["invite", "watch"]) -> Links:
        """Whoever was asking for a seat with the old invite is declined."""
        await self._change(self._access.replace_link, link, new_link_secret())
        if link == "invite":
            await self._change(self._access.drop_requests)
        return self._table.links

    async def seat_code(self, seat: str, *, keep: bool) -> str:
        self._check_seat(seat)
        return await self._database.write(issue_seat_code, self._store, self._table.id, seat, keep)

    async def sign_others_out(self, seat: str, own_token: str) -> None:
        """The seat keeps its newest device, or the asker's own if that is one of them."""
        self._check_seat(seat)
        await self._change(self._access.keep_one_token, seat, digest(own_token))

    def _check_seat(self, seat: str) -> None:
        if not self._table.has_seat(seat):
            raise _unknown_seat()


def issue_seat_code(store: Store, table_id: str, seat: str, keep: bool = False) -> str:
    """A code that gives `seat` to whoever uses it first. It ends the seat's earlier code.

    Its use signs the seat's other devices out, unless `keep`.
    """
    code = (KEEPING if keep else "") + new_link_secret()
    expires_at = int(time.time()) + SEAT_CODE_SECONDS
    if not Access(store, table_id).put_code(seat, digest(code), expires_at):
        raise no_table()
    return code


def _bad_code() -> Forbidden:
    return Forbidden("bad_seat_code", _("This link is used up or old. Ask for a new one."))


def _unknown_seat() -> NotFound:
    return NotFound("unknown_seat", _("There is no such seat at this table."))
