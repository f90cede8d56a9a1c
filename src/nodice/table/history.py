"""A table's past: where its sessions lie in the log, and each line with its day and its fate."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import field
from itertools import pairwise

from nodice.rules.frozen import frozen
from nodice.table.hindsight import Hindsight
from nodice.table.log import Logged


@frozen
class Session:
    """It has the versions with `after` < version <= `until`."""

    number: int
    after: int
    until: int


@frozen
class Line:
    """`by` is the seat that acted, and `at` counts seconds since 1970."""

    logged: Logged
    by: str
    at: int
    session: int
    undone: bool
    """So is a note that has been deleted."""
    retold: bool = False
    """It is the GM's fuller telling of what the others have heard too, and so no secret."""

    @property
    def is_play(self) -> bool:
        """Only open play counts, so that every seat has the same dates."""
        return self.logged.event.is_play and not self.undone and not self.logged.secret


@frozen
class Outline:
    """What has to be known of the whole log, up to `version`, to read any part of it."""

    version: int = 0
    hindsight: Hindsight = field(default_factory=Hindsight)
    endings: tuple[int, ...] = ()
    """The version at which each session ended."""

    def followed_by(self, landmarks: Sequence[Logged], version: int) -> "Outline":
        hindsight = self.hindsight.followed_by(landmarks)
        endings = {*self.endings, *(each.version for each in landmarks if each.event.ends_session)}
        kept = tuple(sorted(endings - hindsight.undone))
        return Outline(version=version, hindsight=hindsight, endings=kept)

    @property
    def sessions(self) -> list[Session]:
        """The last is the one being played, unless nothing has happened in it yet."""
        bounds = pairwise(sorted({0, *self.endings, self.version}))
        return [
            Session(number=number, after=after, until=until)
            for number, (after, until) in enumerate(bounds, 1)
        ]

    def line(self, logged: Logged, by: str, at: int, *, retold: bool) -> Line:
        session = bisect_left(self.endings, logged.version) + 1
        undone = self.hindsight.struck(logged)
        return Line(logged=logged, by=by, at=at, session=session, undone=undone, retold=retold)
