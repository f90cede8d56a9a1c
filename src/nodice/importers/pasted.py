"""Stat blocks that were copied from a book, a web page or a Markdown document."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple, Protocol

from nodice.character import Character
from nodice.importers import loose_lines
from nodice.importers.bounds import MAX_BLOCK_LINES, MAX_BLOCK_TEXT
from nodice.importers.dnd5e import obsidian
from nodice.importers.dnd5e import pasted as dnd5e
from nodice.importers.draft import MAX_NOTES
from nodice.importers.gurps import pasted as gurps
from nodice.importers.imported import Entry, Imported, gather, line_number, problem_at
from nodice.importers.loose_lines import Line, LooseLine
from nodice.messages import Message, _, listed, ngettext
from nodice.rules.model.entrant import block_named, overlaid
from nodice.text import plain_signs, quoted, tidy

_MAX_LINE = 8_000
_MAX_LINES_IN_BLOCK = 600
_MAX_QUOTED = 5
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

    def has_label(self, line: str, /) -> object: ...

    def read(self, heading: Sequence[str], lines: Sequence[str], name: str, /) -> Character: ...


_GAMES: tuple[_Game, ...] = (dnd5e, gurps)


class _Block(NamedTuple):
    """`above` counts the lines of the text that come before the first block's name."""

    place: int
    read: Callable[[], Character]
    loose: list[LooseLine]
    above: int = 0


def read(rows: list[str], default_name: str, method: str | None) -> Imported | None:
    """Read every block in the text, and the lines typed below. None if there is no block."""
    if len(rows) > MAX_BLOCK_LINES or sum(map(len, rows)) > MAX_BLOCK_TEXT:
        return None
    if spans := list(obsidian.spans(rows)):
        blocks = _in_a_note(rows, spans, default_name, method)
        return _with_typed_values(gather(obsidian.FORMAT, _entries(blocks)))
    plain = _plain_lines(rows, 0, len(rows))
    by_game = {game: _unflattened(game, plain) for game in _GAMES}
    found = {game: list(game.find([each.text for each in own])) for game, own in by_game.items()}
    if not any(found.values()):
        return None
    game, *others = (each for each in _GAMES if found[each])
    blocks = _blocks(game, by_game[game], found[game], default_name, method)
    mixed = _("This stat block is of another game. Add it by itself.")
    left_out = (
        problem_at(line_number(by_game[other][start].number), mixed)
        for other in others
        for start, _values in found[other]
    )
    return _with_typed_values(gather(game.FORMAT, chain(_entries(blocks), left_out)))


def _with_typed_values(found: Imported) -> Imported:
    """`Kiln Hound x2` below that block means the block, and no third hound."""
    blocks = [each for each in found.characters if each.shortcuts]
    typed = {each.name for each in found.characters if not each.shortcuts}
    meant = {name: block for name in typed if (block := block_named(blocks, name))}
    replaced = {block.name for block in meant.values()}
    characters = []
    for each in found.characters:
        if not each.shortcuts and each.name in meant:
            characters.append(replace(overlaid(meant[each.name], each), count=each.count))
        elif each.name not in replaced:
            characters.append(each)
    return replace(found, characters=tuple(characters))


def _plain_lines(rows: list[str], start: int, end: int) -> list[Line]:
    numbered = (Line(index + 1, _plain(rows[index])) for index in range(start, end))
    return [line for line in numbered if line.text.strip(":-=`~ ")]


def _plain(row: str) -> str:
    """Without Markdown, HTML or the marks of the Homebrewery."""
    shown = obsidian.without_rollers(plain_signs(row[:_MAX_LINE]).replace("\xad", ""))
    unmarked = _MARKUP.sub(" ", shown)
    return tidy(re.sub(r"[*_]++|\\(?=\W)", "", _LINK_TEXT.sub(r"\1", unmarked)))


def _unflattened(game: _Game, plain: list[Line]) -> list[Line]:
    return [Line(number, text) for number, row in plain for text in game.unflattened(row)]


def _blocks(
    game: _Game,
    lines: list[Line],
    found: list[tuple[int, int]],
    default_name: str,
    method: str | None,
) -> Iterator[_Block]:
    texts = [line.text for line in lines]
    ends = [*(start for start, _values in found[1:]), len(lines)]
    for index, ((start, values), end) in enumerate(zip(found, ends, strict=True)):
        body = lines[values : max(end, values + 1)]
        loose = loose_lines.at_end(body, game.has_label, method)
        typed = {each.line for each in loose if each.combatants}
        own = [line.text for line in body[:_MAX_LINES_IN_BLOCK] if line not in typed]
        block = partial(game.read, texts[start:values], own, default_name)
        yield _Block(lines[start].number, block, loose, above=0 if index else start)


def _in_a_note(
    rows: list[str], spans: list[range], default_name: str, method: str | None
) -> Iterator[_Block]:
    """Below each block is the rest of Obsidian's note, whose headings are no loss."""
    ends = [*(span.start - 1 for span in spans[1:]), len(rows)]
    for span, end in zip(spans, ends, strict=True):
        below = _plain_lines(rows, span.stop, end)
        below = [line for line in below if not rows[line.number - 1].startswith("#")]
        loose = loose_lines.at_end(below, dnd5e.has_label, method)
        yield _Block(span.start + 1, partial(obsidian.read, rows, span, default_name), loose)


def _entries(blocks: Iterable[_Block]) -> Iterator[Entry]:
    for block in blocks:
        yield line_number(block.place), partial(_with_notes, block)
        for line, combatants in block.loose:
            yield from ((line_number(line.number), partial(replace, each)) for each in combatants)


def _with_notes(block: _Block) -> Character:
    character, notes = block.read(), []
    if block.above:
        notes.append(
            ngettext(
                "The line above its name is not read.",
                "The {count} lines above its name are not read.",
                block.above,
            )
        )
    if unread := [quoted(line.text) for line, combatants in block.loose if not combatants]:
        notes.append(
            _(
                "Not read below it: {lines}. Add a combatant that has no values by itself.",
                lines=listed(unread[:_MAX_QUOTED] + ["…"] * (len(unread) > _MAX_QUOTED), "comma"),
            )
        )
    kept = character.notes[: MAX_NOTES - len(notes)]
    return replace(character, notes=(*kept, *map(str, notes)))
