"""What was read from a file, and what was not."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from nodice.character import Character
from nodice.errors import Malformed
from nodice.importers.bounds import MAX_ENTRIES, MAX_PARTS, MAX_SECONDS, too_large, too_many_entries

_MAX_PROBLEMS = 100

_Part = TypeVar("_Part")

# Where an entry stands, such as "Line 7", and how to read it.
Entry = tuple[str, Callable[[], Character]]


@dataclass(frozen=True, slots=True)
class Reading:
    """`format` is a name for people. Each of `problems` tells of something that was left out."""

    format: str
    characters: tuple[Character, ...]
    problems: tuple[str, ...] = ()


def gather(format: str, entries: Iterable[Entry]) -> Reading:
    """Read every entry. A bad one is reported, and the others are kept."""
    characters: list[Character] = []
    problems: list[str] = []
    deadline = time.thread_time() + MAX_SECONDS
    for number, (place, read) in enumerate(entries):
        if number == MAX_ENTRIES:
            raise too_many_entries()
        if time.thread_time() > deadline:
            raise too_large("This takes too long to read.")
        try:
            characters.append(read())
        except Malformed as refusal:
            problems.append(f"{place}: {refusal}")
    if not characters:
        raise nothing_to_read(problems[0] if problems else "There are no characters in this.")
    if len(problems) > _MAX_PROBLEMS:
        problems[_MAX_PROBLEMS:] = [f"And {len(problems) - _MAX_PROBLEMS:,} more."]
    return Reading(format, tuple(characters), tuple(problems))


def bounded(parts: Iterable[_Part]) -> Iterator[_Part]:
    """The parts of one entry, which is bad if it has far more of them than any real one."""
    for number, part in enumerate(parts):
        if number == MAX_PARTS:
            raise bad_entry(f"It has more than {MAX_PARTS:,} actions, skills, items or traits.")
        yield part


def nothing_to_read(detail: str) -> Malformed:
    return Malformed("nothing_to_read", detail)


def damaged(what: str) -> Malformed:
    return Malformed("damaged_file", f"{what} Save or export it again.")


def bad_entry(detail: str) -> Malformed:
    return Malformed("bad_entry", detail)
