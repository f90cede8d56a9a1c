"""Stat blocks that were copied from a book, a web page or a Markdown document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from nodice.character import Character
from nodice.importers.bounds import MAX_BLOCK_LINES, MAX_BLOCK_TEXT
from nodice.importers.dnd5e import obsidian
from nodice.importers.dnd5e import pasted as dnd5e
from nodice.importers.gurps import pasted as gurps
from nodice.importers.reading import Entry, Reading, gather, line_number
from nodice.messages import Message, ngettext
from nodice.text import plain_signs, tidy

_MAX_LINE = 8_000
_MAX_LINES_IN_BLOCK = 600
_MARKUP = re.compile(
    r"\{\{[\w,:#=-]*+|\}\}|</?\w{1,10}+(?: [^<>]{0,200})?/?>|\\(?:page|column)\w*|!\[[^\]]{0,200}\]"
    r"|(?<=\])\([^()\s]{0,300}\)|\[\[(?:[^\]|]{0,200}\|)?|\]\]|::|&nbsp;"
    r"|\||^[\s>]*+(?:[-+•] (?!\d)|#++)?"
)
_LINK_TEXT = re.compile(r"\[([^\][\d]{1,60})\]")


class _Game(Protocol):
    FORMAT: Message

    def unflattened(self, line: str, /) -> list[str]: ...

    def find(self, lines: Sequence[str], /) -> Iterator[tuple[int, int]]: ...

    def read(self, heading: Sequence[str], lines: Sequence[str], name: str, /) -> Character: ...


_GAMES: tuple[_Game, ...] = (dnd5e, gurps)


def read(rows: list[str], default_name: str) -> Reading | None:
    """Read every block in the text, or return None if there is none."""
    if len(rows) > MAX_BLOCK_LINES or sum(map(len, rows)) > MAX_BLOCK_TEXT:
        return None
    if blocks := list(obsidian.entries(rows, default_name)):
        return gather(obsidian.FORMAT, blocks)
    plain = [
        (number, line) for number, line in enumerate(map(_plain, rows), 1) if line.strip(":-=` ")
    ]
    for game in _GAMES:
        numbered = [(number, line) for number, row in plain for line in game.unflattened(row)]
        if entries := list(_entries(game, numbered, default_name)):
            return gather(game.FORMAT, entries)
    return None


def _plain(row: str) -> str:
    """Without Markdown, HTML or the marks of the Homebrewery."""
    unmarked = _MARKUP.sub(" ", plain_signs(row[:_MAX_LINE]).replace("\xad", ""))
    return tidy(re.sub(r"[*_]++|\\(?=\W)", "", _LINK_TEXT.sub(r"\1", unmarked)))


def _entries(game: _Game, numbered: list[tuple[int, str]], default_name: str) -> Iterator[Entry]:
    lines = [line for number, line in numbered]
    found = list(game.find(lines))
    ends = [*(start for start, values in found[1:]), len(lines)]
    for index, ((start, values), end) in enumerate(zip(found, ends, strict=False)):
        own = lines[values : min(max(end, values + 1), values + _MAX_LINES_IN_BLOCK)]
        block = partial(game.read, lines[start:values], own, default_name)
        yield line_number(numbered[start][0]), partial(_noted, block, 0 if index else start)


def _noted(block: "partial[Character]", skipped: int) -> Character:
    character = block()
    if not skipped:
        return character
    note = ngettext(
        "The line above its name is not read.",
        "The {count} lines above its name are not read.",
        skipped,
    )
    return replace(character, notes=(*character.notes[:19], str(note)))
