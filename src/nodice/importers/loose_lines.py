"""Lines that were typed below a pasted stat block, as in `Goblin x4`."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nodice.character import Character
from nodice.errors import Malformed
from nodice.importers import lines

_SENTENCE_END = (".", "!", "?", ".)", '."', ".”")
_GOES_ON = (",", ";", "-", ":")
# A label, a sentence that ends within the line, the rest of a sum, or a row of scores.
_OF_A_BLOCK = re.compile(r": |(?:[^\W\d]{3}|\))\. [A-Z]|^[(+-]|^\d+ ?\(|^[\d\W]+$")
_MOST_LINES = 500


class Line(NamedTuple):
    number: int
    text: str


class LooseLine(NamedTuple):
    """One with no `combatants` may be a name, but just as well a heading or a page's footer."""

    line: Line
    combatants: tuple[Character, ...]


def at_end(
    block: Sequence[Line], has_label: Callable[[str], object], method: str | None
) -> list[LooseLine]:
    """Those that follow the block's last sentence or labelled value."""
    start = len(block)
    while start > max(0, len(block) - _MOST_LINES) and _is_loose(block[start - 1].text, has_label):
        start -= 1
    loose = [LooseLine(line, _combatants(line.text, method)) for line in block[start:]]
    last = block[start - 1].text if start else "."
    if last.endswith(_GOES_ON):
        return loose[1:]
    # A last sentence that lacks its full stop may run on for several lines.
    while loose and not (last.endswith(_SENTENCE_END) or has_label(last) or loose[0].combatants):
        del loose[0]
    return loose


def _is_loose(text: str, has_label: Callable[[str], object]) -> bool:
    ends_openly = not text.endswith(_SENTENCE_END + _GOES_ON)
    return ends_openly and not _OF_A_BLOCK.search(text) and not has_label(text)


def _combatants(text: str, method: str | None) -> tuple[Character, ...]:
    try:
        reading = lines.read([text], method)
    except Malformed:
        return ()
    is_sure = not reading.problems and any(map(_has_values, reading.characters))
    return reading.characters if is_sure else ()


def _has_values(typed: Character) -> bool:
    """A bare whole number, or a count that is in doubt, could be the number of a page."""
    in_quarters = typed.speed is not None and typed.speed % 1 > 0
    plain = Character(typed.name, typed.count if typed.notes else 1, typed.speed, notes=typed.notes)
    return in_quarters or typed != plain
