"""How much may be asked in how long."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address

from starlette.types import Scope

from nodice.messages import Text, _, sentences
from nodice.service import TooMany

MAX_SOCKETS = 10_000
MAX_SOCKETS_AN_ADDRESS = 2_000
_FORGET_EVERY_SECONDS = 60


class Allowance:
    """A token bucket for each asker: `burst` at once, and `per_second` from then on."""

    def __init__(
        self,
        burst: int,
        per_second: float,
        complaint: Text,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._interval = 1 / per_second
        self._window = burst * self._interval
        self._complaint = complaint
        self._clock = clock
        self._full_at: dict[Hashable, float] = {}
        self._forget_at = 0.0

    def spend(self, asker: Hashable) -> None:
        now = self._clock()
        if now >= self._forget_at:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            self._forget_at = now + _FORGET_EVERY_SECONDS
        full_at = max(self._full_at.get(asker, now), now) + self._interval
        if full_at - now > self._window + self._interval / 2:
            raise TooMany("too_fast", sentences(self._complaint, _("Wait a moment and try again.")))
        self._full_at[asker] = full_at


class Rates:
    """Those by address leave room for a whole club, or a convention hall, behind one router."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._requests = Allowance(10_000, 300, _("Too many requests from your network."))
        self._tables = Allowance(200, 0.2, _("Too many new tables from your network."))
        self._heavy = Allowance(100, 0.1, _("Too many uploads and downloads from your network."))
        self._odds = Allowance(200, 2, _("Too many questions about odds from your network."))
        self._actions = Allowance(300, 20, _("Too many actions from this seat."))
        self._seat_requests = Allowance(30, 0.2, _("Too many have asked for a seat just now."))
        self._discord = Allowance(30, 0.1, _("Too many test messages and invites for Discord."))
        self._sockets: Counter[str] = Counter()
        self._socket_count = 0

    def request(self, scope: Scope) -> None:
        self._spend(self._requests, address_of(scope))

    def new_table(self, scope: Scope) -> None:
        self._spend(self._tables, address_of(scope))

    def heavy_work(self, scope: Scope) -> None:
        """For a long upload, or a download of a whole campaign."""
        self._spend(self._heavy, address_of(scope))

    def odds(self, scope: Scope) -> None:
        self._spend(self._odds, address_of(scope))

    def seat_request(self, scope: Scope) -> None:
        self._spend(self._seat_requests, address_of(scope))

    def discord(self, scope: Scope) -> None:
        """Discord shuts out a server that keeps trying webhooks which do not exist."""
        self._spend(self._discord, address_of(scope))

    def action(self, table_id: str, seat: str) -> None:
        self._spend(self._actions, (table_id, seat))

    @contextmanager
    def socket(self, scope: Scope) -> Iterator[None]:
        address = address_of(scope)
        crowded = self._enabled and self._sockets[address] >= MAX_SOCKETS_AN_ADDRESS
        if crowded or self._socket_count >= MAX_SOCKETS:
            raise TooMany(
                "too_many_sockets", _("Too many pages are open. Close some and try again.")
            )
        self._sockets[address] += 1
        self._socket_count += 1
        try:
            yield
        finally:
            self._socket_count -= 1
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    def _spend(self, allowance: Allowance, asker: Hashable) -> None:
        if self._enabled:
            allowance.spend(asker)


def address_of(scope: Scope) -> str:
    """Who is asking. With IPv6 that is a /64, as one household has so many addresses."""
    host: str = (scope.get("client") or ("",))[0]
    if ":" not in host:
        return host
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address.packed[:8].hex())
