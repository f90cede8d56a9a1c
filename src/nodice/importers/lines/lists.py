"""Several combatants on one line: `3 goblins, 2 orcs and an ogre`, `Ada 5; Bo 6`."""

import re
from typing import NamedTuple

from nodice import monsters
from nodice.errors import Malformed
from nodice.importers.lines.values import SEPARATORS, damage_types, ends_with_defence, take_values
from nodice.messages import Message, _
from nodice.text import plain_signs, quoted

_AND = "and|und|&"
# What is in brackets or quotes is skipped, and so is a decimal comma.
_BREAK = re.compile(
    rf'\([^()]*\)|"[^"]*"|(?P<gap>(?:;|(?<!\d),|,(?!\d)) ?(?:(?:{_AND}) )?'
    rf"| (?:{_AND}|/) | \+ (?=\d+ [^\W\d]{{3}}))"
)
_ONE_BY_ONE = re.compile(rf"(?<=\D )1(?:(?:, |,? (?:{_AND}) )\d{{1,2}})+(?= [^\W\d]| \+|$)")
_EPITHET = re.compile(r"(?:the|der|die|das|jr|sr)\b", re.IGNORECASE)
_STARTS_WITH_COUNT = re.compile(r"(?:\d+ ?[x×]?|an?|eine?) \D")


class Item(NamedTuple):
    text: str
    doubt: Message | None = None


def items(line: str) -> list[Item]:
    """The line's entries. A piece that has no name holds values of the entry before it."""
    line = _ONE_BY_ONE.sub(_as_count, line)
    starts, ends = [0], []
    gaps = [gap for gap in _BREAK.finditer(plain_signs(line)) if gap["gap"]]
    for gap, end in zip(gaps, [*(each.start() for each in gaps), len(line)][1:], strict=True):
        before, piece = line[starts[-1] : gap.start()], line[gap.end() : end]
        if _has_name(piece) and not _is_another_type(before, piece):
            ends.append(gap.start())
            starts.append(gap.end())
    pieces = [line[start:end] for start, end in zip(starts, [*ends, len(line)], strict=True)]
    if len(pieces) == 1 or monsters.find(_name(line)):
        return [Item(line)]
    is_sure = len(pieces) > 2 or ";" in line or all(map(monsters.find, pieces))
    if is_sure or any(map(_stands_alone, pieces)) or _has_values(pieces[0]):
        return [Item(piece) for piece in pieces]
    return _one_or_two(line, *pieces)


def _one_or_two(line: str, first: str, second: str) -> list[Item]:
    """`Ada, Bo` is more often two than one, and `Smith, John 5.5` more often one than two."""
    if second[0].islower() and not first[:1].islower():
        return [Item(line)]
    if _has_values(second):
        doubt = _(
            "{text} is taken for one name. If they are two, give each a line.",
            text=quoted(_name(line)),
        )
        return [Item(line, doubt)]
    doubt = _("{text} is taken for two. If it is one name, put it in quotes.", text=quoted(line))
    return [Item(first), Item(second, doubt)]


def _as_count(numbers: re.Match[str]) -> str:
    """`Guard 1, 2 and 3` is three of them."""
    found = [int(each) for each in re.findall(r"\d+", numbers[0])]
    return f"x{len(found)}" if found == list(range(1, len(found) + 1)) else numbers[0]


def _name(piece: str) -> str:
    try:
        return take_values(f" {plain_signs(piece)}", {}).strip(SEPARATORS)
    except Malformed:
        return piece


def _has_name(piece: str) -> bool:
    name = _name(piece)
    is_more_of_the_last = damage_types(name) or _EPITHET.match(name)
    return bool(re.search(r"[^\W\d_]", name)) and not is_more_of_the_last


def _is_another_type(before: str, piece: str) -> bool:
    """In `Imp resists fire and sonic`, a type that is not known must not become a combatant."""
    name = _name(piece)
    is_alike = name.isalpha() and name.islower() == before.rpartition(" ")[2].islower()
    return is_alike and ends_with_defence(before) and not monsters.find(name)


def _has_values(piece: str) -> bool:
    return _name(piece) != plain_signs(piece).strip(SEPARATORS)


def _stands_alone(piece: str) -> bool:
    return bool(_STARTS_WITH_COUNT.match(piece))
