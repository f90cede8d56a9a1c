"""What the seats are told when a table changes."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import fields
from itertools import islice

import orjson

from nodice.errors import Refusal
from nodice.messages import _, language
from nodice.rules.base import EVERYONE, OTHERS
from nodice.service.refusals import TooMany
from nodice.table import GM, Logged, TableView, Views
from nodice.table.views import GmView

LOG_ON_A_PAGE = 30
MAX_UPDATES_BEHIND = 64


_NAMES = {kind: [field.name for field in fields(kind)] for kind in (TableView, GmView)}
_LARGE = ("seats", "prompts", "checks", "initiative", "creatures", "rolls", "character", "roster")


class SharedJson:
    """The JSON of the large pieces of one table's views, as of the last two versions.

    Most of a view is the very same as in another seat's, or as in the last.
    """

    def __init__(self) -> None:
        self._version = 0
        # A piece is kept beside its JSON, so that no other can get its id.
        self._newer: dict[int, tuple[object, orjson.Fragment]] = {}
        self._older: dict[int, tuple[object, orjson.Fragment]] = {}

    def of(self, view: TableView) -> dict[str, object]:
        """`view`, for orjson."""
        if view.version != self._version:
            self._version, self._older, self._newer = view.version, self._newer, {}
        shown = {name: getattr(view, name) for name in _NAMES[type(view)]}
        for name in _LARGE:
            if piece := shown.get(name):
                known = self._newer.get(id(piece)) or self._older.get(id(piece))
                # As text, since orjson's bytes take up 4 KB however short they are.
                known = known or (piece, orjson.Fragment(orjson.dumps(piece).decode()))
                self._newer[id(piece)], shown[name] = known, known[1]
        return shown


class Update:
    """A table at one version and the events that led there, to be read one seat at a time."""

    def __init__(
        self,
        views: Views,
        events: Sequence[Logged],
        recent: Sequence[Logged] = (),
        shared: SharedJson | None = None,
    ) -> None:
        self.version = views.version
        self.views = views
        self._events = events
        self._recent = recent
        self._audiences = {each.audience for each in recent}
        self._shared = shared or SharedJson()
        self._worded: dict[str, list[orjson.Fragment]] = {}
        self._messages: dict[tuple[str, str], bytes] = {}

    def view(self, seat: str) -> TableView:
        return self.views.of(seat)

    def events(self, seat: str) -> list[orjson.Fragment]:
        """Those that `seat` may see. Each is worded once in a language, for all who do."""
        code = language().code
        if code not in self._worded:
            self._worded[code] = [orjson.Fragment(orjson.dumps(e.data)) for e in self._events]
        worded = zip(self._events, self._worded[code], strict=True)
        return [json for each, json in worded if each.seen_by(seat)]

    def log(self, seat: str) -> Sequence[Logged]:
        """The latest events that `seat` may see, the newest last."""
        if self._audiences == {EVERYONE}:
            return self._recent[-LOG_ON_A_PAGE:]
        newest = (each for each in reversed(self._recent) if each.seen_by(seat))
        return list(islice(newest, LOG_ON_A_PAGE))[::-1]

    def tellings(self, seat: str) -> list[Logged]:
        """For the GM, the `log` with the others' shorter tellings among it, if there are any."""
        if seat != GM or OTHERS not in self._audiences or not (log := self.log(seat)):
            return []
        return [each for each in self._recent if each.version >= log[0].version]

    def message(self, seat: str) -> bytes:
        """`{"version", "events", "view"}`, made once for all of a seat's requests and sockets."""
        reader = seat, language().code
        if reader not in self._messages:
            view = self._shared.of(self.view(seat))
            self._messages[reader] = orjson.dumps(
                {"version": self.version, "events": self.events(seat), "view": view}
            )
        return self._messages[reader]


class Feed:
    """The updates that one socket has yet to be sent. Adding to it never waits."""

    def __init__(self, seat: str, token_digest: str, now: Callable[[], Update]) -> None:
        self.seat = seat
        self.token_digest = token_digest
        self._updates: deque[Update] = deque()
        self._now = now
        self._ending: Refusal | None = None
        self._stirred = asyncio.Event()

    def put(self, update: Update) -> None:
        if self._ending:
            return
        if len(self._updates) < MAX_UPDATES_BEHIND:
            self._updates.append(update)
            self._stirred.set()
        else:
            self._updates.clear()
            self.end(TooMany("too_slow", _("This connection fell too far behind. Connect again.")))

    def nudge(self) -> None:
        """Have the socket look again, although the table has not changed."""
        if not self._updates:
            self.put(self._now())

    def end(self, reason: Refusal) -> None:
        self._ending = self._ending or reason
        self._stirred.set()

    async def next(self) -> Update:
        """Wait for an update. After the last one, raise the reason why there are no more."""
        while not self._updates:
            if self._ending:
                raise self._ending
            self._stirred.clear()
            await self._stirred.wait()
        return self._updates.popleft()
