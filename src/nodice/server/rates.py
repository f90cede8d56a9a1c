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
        def by_address(burst: int, per_second: float, complaint: Text) -> Callable[[Scope], None]:
            allowance = Allowance(burst, per_second, complaint)
            return lambda scope: allowance.spend(address_of(scope)) if enabled else None

        self.request = by_address(10_000, 300, _("Too many requests from your network."))
        self.new_table = by_address(200, 0.2, _("Too many new tables from your network."))
        self.heavy_work = by_address(
            100, 0.1, _("Too many uploads and downloads from your network.")
        )
        self.odds = by_address(200, 2, _("Too many questions about odds from your network."))
        self.seat_request = by_address(30, 0.2, _("Too many have asked for a seat just now."))
        # Discord shuts out a server that keeps trying webhooks which do not exist.
        self.discord = by_address(30, 0.1, _("Too many test messages and invites for Discord."))
        self._enabled = enabled
        self._actions = Allowance(300, 20, _("Too many actions from this seat."))
        self._sockets: Counter[str] = Counter()

    def action(self, table_id: str, seat: str) -> None:
        if self._enabled:
            self._actions.spend((table_id, seat))

    @contextmanager
    def socket(self, scope: Scope) -> Iterator[None]:
        address = address_of(scope)
        crowded = self._enabled and self._sockets[address] >= MAX_SOCKETS_AN_ADDRESS
        if crowded or self._sockets.total() >= MAX_SOCKETS:
            raise TooMany(
                "too_many_sockets", _("Too many pages are open. Close some and try again.")
            )
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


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
