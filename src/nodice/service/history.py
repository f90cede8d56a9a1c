"""Reading a table's past from the store. All but `past_of` block, and are fit for a worker."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from weakref import WeakKeyDictionary

from nodice import workers
from nodice.rules.base import OTHERS
from nodice.rules.wording import Names
from nodice.service.open_table import OpenTable
from nodice.service.serialization import events_of
from nodice.service.visit import Visit
from nodice.store import DamagedEntry, Entry, Store
from nodice.table import SPECTATOR, EventJson
from nodice.table.history import Line, Outline, Session
from nodice.text import folded

VERSIONS_A_PAGE = 500
LINES_A_PAGE = 60
_SLICE = 50
_GLANCE = 10
_JOURNAL_SLICE = 1_000
_WORTH_A_WORKER = 2_000

_pasts: WeakKeyDictionary[OpenTable, tuple[int, "Past"]] = WeakKeyDictionary()
"""Each with its table's `setbacks`, as a database that is put back has another past."""


@dataclass(frozen=True, slots=True)
class Past:
    """A table's log as one seat may read it."""

    table_id: str
    seat: str
    names: Names
    outline: Outline = field(default_factory=Outline)
    dates: Mapping[Session, list[int]] = field(default_factory=dict)
    """The `times` of the sessions that have ended. No undo reaches one without reopening it."""

    def brought_up(self, store: Store, version: int) -> "Past":
        entries = store.landmarks(self.table_id, self.outline.version, version)
        outline = self.outline.followed_by(events_of(entries, self.names), version)
        past = replace(self, outline=outline)
        ended = outline.sessions[: len(outline.endings)]
        return replace(past, dates={session: past.times(store, session) for session in ended})

    def _lines(self, entries: Iterable[Entry | DamagedEntry]) -> Iterator[Line]:
        for entry in entries:
            events = events_of([entry], self.names)
            retold = {each.event.type for each in events if each.audience == OTHERS}
            for logged in map(self.outline.hindsight.read, events):
                if logged.seen_by(self.seat):
                    open_too = logged.event.type in retold
                    yield self.outline.line(logged, entry.seat, entry.at, retold=open_too)

    def lines(self, store: Store, after: int = 0, until: int | None = None) -> Iterator[Line]:
        """Oldest first, with no more than a page in memory."""
        until = self.outline.version if until is None else until
        for start in range(after, until, VERSIONS_A_PAGE):
            end = min(start + VERSIONS_A_PAGE, until)
            yield from self._lines(store.entries(self.table_id, start, end))

    def forward(self, store: Store, after: int, text: str) -> tuple[list[EventJson], int | None]:
        """A page that is empty only at the end, and the `after` that gives the next."""
        latest = self.outline.version
        events: list[EventJson] = []
        while after < latest and not events:
            until = min(after + VERSIONS_A_PAGE, latest)
            lines = _holding(text, self.lines(store, after, until))
            events, after = [line.logged.data for line in lines], until
        return events, after if after < latest else None

    def backward(
        self, store: Store, after: int, until: int, text: str
    ) -> tuple[list[Line], int | None]:
        """A page, the newest first, and the `until` that gives the next."""
        found: list[Line] = []
        while until > after and len(found) < LINES_A_PAGE:
            start = max(after, until - _SLICE)
            found += list(_holding(text, self.lines(store, start, until)))[::-1]
            until = start
        return found, until if until > after else None

    def journal(self, store: Store, until: int) -> tuple[list[Line], int | None]:
        """As `backward`, of what the campaign remembers."""
        found: list[Line] = []
        while until > 0 and len(found) < LINES_A_PAGE:
            start = max(0, until - _JOURNAL_SLICE)
            lines = self._lines(store.landmarks(self.table_id, start, until))
            found += [line for line in lines if line.logged.event.journal and not line.undone][::-1]
            until = start
        return found, until or None

    def play(self, store: Store, session: Session) -> list[Line]:
        """The first and the last line of play in a session, or nothing. Each is near its end."""
        starts = range(session.after, session.until, _GLANCE)

        def glances(order: Iterable[int]) -> Iterator[list[Line]]:
            for start in order:
                lines = self.lines(store, start, min(start + _GLANCE, session.until))
                if found := [line for line in lines if line.is_play]:
                    yield found

        first = next(glances(starts), None)
        return [first[0], next(glances(reversed(starts)))[-1]] if first else []

    def times(self, store: Store, session: Session) -> list[int]:
        """When a session's play began and ended. One without play goes by its last entry."""
        if session in self.dates:
            return self.dates[session]
        dated = self.play(store, session)
        last = () if dated else store.entries(self.table_id, session.until - 1, session.until)
        return [line.at for line in dated] + [entry.at for entry in last]

    def since(self, store: Store, evenings: int) -> Session:
        """Where the last so many `evenings` of play begin. With 0 it is the first session."""
        sessions = self.outline.sessions
        if not evenings:
            return sessions[0]
        played = (session for session in reversed(sessions) if self.play(store, session))
        return [sessions[-1], *islice(played, evenings)][-1]


def _holding(text: str, lines: Iterable[Line]) -> Iterable[Line]:
    """The lines that have every word of `text`, in any order."""
    words = folded(text).split()
    if not words:
        return lines
    worded = ((line, folded(str(line.logged.words.text))) for line in lines)
    return (line for line, said in worded if all(word in said for word in words))


async def past_of(visit: Visit, seat: str | None = None) -> Past:
    """A table's past is kept while it is open, so that only what is new is ever read."""
    table = visit.table
    state, database, setbacks = table.state, table.database, table.setbacks
    made_after, past = _pasts.get(table, (None, None))
    if past is None or made_after != setbacks:
        past = Past(table_id=table.id, seat=SPECTATOR, names=Names({}))
    if unread := max(0, state.version - past.outline.version):
        run = workers.run if unread > _WORTH_A_WORKER else database.read
        past = await run(past.brought_up, database.store, state.version)
        _pasts[table] = setbacks, past
    return replace(past, seat=seat or visit.seat, names=state.names)
