"""The words for the channel, in Discord's Markdown. A line always fits into one post."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence

from nodice.messages import Text, _
from nodice.table import SPECTATOR, Logged, Seat
from nodice.table.history import Line
from nodice.web.campaign.attendance import Attendance
from nodice.web.campaign.recap import story

POST_LENGTH = 2_000
BACKLOG_LENGTH = 20 * POST_LENGTH
# Each character may count twice: with its backslash, or as an emoji.
_LINE_WIDTH = POST_LENGTH // 2 - 10

# Styles, mentions, links, emoji by name, and what starts a heading, a quote or a list.
_MARKUP = re.compile(r"[\\*_~`|<\[\]@] | :(?=\S) | \.(?=\w+/) | ^[-+>\#]", re.VERBOSE)
_NUMBERED = re.compile(r"^(\d+)\.")


def lines_of(text: Text, mark: str = "") -> list[str]:
    """Whatever users have typed stays text. Only `mark` is markup."""
    pieces = textwrap.wrap(" ".join(str(text).split()), _LINE_WIDTH)
    return [mark + _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", piece)) for piece in pieces]


def greeting(table: str) -> str:
    words = _("From now on, No Dice posts here what happens at “{table}”.", table=table)
    return "\n".join(lines_of(words))


def invitation(table: str, link: str) -> list[str]:
    return [*lines_of(_("Take your seat at “{table}”:", table=table)), f"<{link}>"]


def news(
    lines: Iterable[Line], since: Callable[[int], Iterable[Line]], seats: Sequence[Seat]
) -> Iterator[str]:
    """For a recap, `since` gives the log from the start of a session on, and `seats` its end."""
    for line in _public(lines):
        if line.logged.event.ends_session and not line.undone:
            yield from _recap(line.session, list(_public(since(line.session))), seats)
        elif _is_worth_posting(line.logged):
            yield from lines_of(line.logged.words.text)


def _recap(session: int, since: Sequence[Line], seats: Sequence[Seat]) -> Iterator[str]:
    evening = (line for line in since if line.session == session)
    for mark, texts in story(evening, Attendance.before(since, seats), rolls=False):
        for text in texts:
            yield from lines_of(text, mark)


def _public(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for line in lines if line.logged.seen_by(SPECTATOR))


def _is_worth_posting(logged: Logged) -> bool:
    """Of the routine, only what changes the stage: a call, a turn, an undo."""
    return not logged.event.routine or logged.event.changes_scene or bool(logged.words.headline)


def bounded(backlog: Sequence[str]) -> list[str]:
    """Of too many lines the newest, after one that says so."""
    kept = _fitting(backlog[::-1], BACKLOG_LENGTH)
    if kept == len(backlog):
        return list(backlog)
    gap = _("Some of the game is left out here. The table's history has all of it.")
    return [*lines_of(gap, "-# "), *backlog[-kept:]]


def next_post(backlog: Sequence[str]) -> Sequence[str]:
    return backlog[: _fitting(backlog, POST_LENGTH) or 1]


def _fitting(lines: Sequence[str], room: int) -> int:
    """How many of the first lines fit. An emoji counts twice, to be on the safe side."""
    for count, line in enumerate(lines):
        room -= len(line.encode("utf-16-le")) // 2 + 1
        if room < 0:
            return count
    return len(lines)
