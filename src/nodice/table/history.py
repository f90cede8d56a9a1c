"""A table's past: where its sessions lie in the log, and each line with its day and its fate."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from nodice.table.events import Undone, WentBack
from nodice.table.log import Logged


@dataclass(frozen=True, slots=True)
class Session:
    """It has the versions with `after` < version <= `until`, and was last `played_at`."""

    number: int
    after: int
    until: int
    played_at: int


@dataclass(frozen=True, slots=True)
class Line:
    """`by` is the seat that acted, and `at` counts seconds since 1970."""

    logged: Logged
    by: str
    at: int
    session: int
    undone: bool
    retold: bool = False
    """It is the GM's fuller telling of what the others have heard too, and so no secret."""


@dataclass(frozen=True, slots=True)
class Outline:
    """What has to be known of the whole log, up to `version`, to read any part of it."""

    version: int = 0
    played_at: int = 0
    undone: frozenset[int] = frozenset()
    endings: tuple[tuple[int, int], ...] = ()
    """The version and the time at which each session ended."""

    def followed_by(self, events: Iterable[tuple[Logged, int]], version: int, at: int) -> "Outline":
        """`events` are the landmarks since, each with its time."""
        undone, endings = set(self.undone), list(self.endings)
        for logged, when in events:
            if isinstance(logged.event, Undone):
                undone.add(logged.event.undone)
            elif isinstance(logged.event, WentBack):
                undone.update(range(logged.event.to + 1, logged.version))
            elif logged.event.ends_session:
                endings.append((logged.version, when))
        kept = tuple(ending for ending in endings if ending[0] not in undone)
        return Outline(version=version, played_at=at, undone=frozenset(undone), endings=kept)

    @property
    def sessions(self) -> list[Session]:
        """The last is the one being played, unless nothing has happened in it yet."""
        ends = list(self.endings)
        if not ends or ends[-1][0] < self.version:
            ends.append((self.version, self.played_at))
        starts = [0, *(version for version, _at in ends)]
        return [
            Session(number=index + 1, after=starts[index], until=version, played_at=at)
            for index, (version, at) in enumerate(ends)
        ]

    def line(self, logged: Logged, by: str, at: int, *, retold: bool) -> Line:
        session = bisect_left(self.endings, (logged.version, 0)) + 1
        undone = logged.version in self.undone
        return Line(logged=logged, by=by, at=at, session=session, undone=undone, retold=retold)
