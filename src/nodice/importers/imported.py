"""What was read from a file, and what was not."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from nodice.character import Character
from nodice.errors import Malformed
from nodice.importers.bounds import MAX_ENTRIES, MAX_PARTS, MAX_SECONDS, too_many_entries, too_slow
from nodice.messages import Message, Text, _, ngettext, sentences

_MAX_PROBLEMS = 100

_Part = TypeVar("_Part")

# Where an entry stands, such as "Line 7", and how to read it.
Entry = tuple[Message, Callable[[], Character]]


@dataclass(frozen=True, slots=True)
class Imported:
    """`format` is a name for people. Each of `problems` tells of something left out or in doubt.

    These, and the characters' notes, are worded for whoever had the file read.
    """

    format: str
    characters: tuple[Character, ...]
    problems: tuple[str, ...] = ()


def gather(format: Text, entries: Iterable[Entry]) -> Imported:
    """Read every entry. A bad one is reported, and the others are kept."""
    characters: list[Character] = []
    problems: list[Message] = []
    deadline = time.thread_time() + MAX_SECONDS
    for number, (place, read) in enumerate(entries):
        if number == MAX_ENTRIES:
            raise too_many_entries()
        if time.thread_time() > deadline:
            raise too_slow()
        try:
            characters.append(read())
        except Malformed as refusal:
            problems.append(_("{place}: {problem}", place=place, problem=refusal.message))
    if not characters:
        raise nothing_to_read(problems[0] if problems else _("There are no characters in this."))
    if len(problems) > _MAX_PROBLEMS:
        more = len(problems) - _MAX_PROBLEMS
        problems[-more:] = [ngettext("And {count} more.", "And {count} more.", more)]
    return Imported(str(format), tuple(characters), tuple(map(str, problems)))


def line_number(number: int) -> Message:
    return _("Line {number}", number=str(number))


def bounded(parts: Iterable[_Part]) -> Iterator[_Part]:
    """The parts of one entry, which is bad if it has far more of them than any real one."""
    for number, part in enumerate(parts):
        if number == MAX_PARTS:
            raise bad_entry(
                _("It has more than {most} actions, skills, items or traits.", most=MAX_PARTS)
            )
        yield part


def nothing_to_read(detail: Text) -> Malformed:
    return Malformed("nothing_to_read", detail)


def damaged(what: Message) -> Malformed:
    return Malformed("damaged_file", sentences(what, _("Save or export it again.")))


def bad_entry(detail: Text) -> Malformed:
    return Malformed("bad_entry", detail)


def problem_at(place: Message, problem: Text) -> Entry:
    """Stands in for an entry, to have something told at its place."""

    def read() -> Character:
        raise bad_entry(problem)

    return place, read
