"""Typed lines. What is read one way but could be meant another gets a note."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from unicodedata import normalize

from nodice.errors import Malformed
from nodice.importers import unread_text
from nodice.importers.bounds import MAX_ENTRIES
from nodice.importers.imported import Entry, Imported, bad_entry, gather, line_number, problem_at
from nodice.importers.lines.entry import Setting, read_entry
from nodice.importers.lines.lists import Item, items
from nodice.importers.lines.values import MAX_LINE, SEPARATORS
from nodice.importers.stats import plain_times
from nodice.messages import _
from nodice.text import tidy

_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)]) ")
_HEADING = re.compile(
    r"^(?:enemies|foes|monsters|players|party|n?pcs|gegner|feinde|spieler|helden):(?: |$)(?!\d+$)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:^|[,;&] ?| [au]nd )([^\d,; ][^\d,;]{0,60}?) (\d{1,2})(?![.,]?\d)")
_ROW_NUMBER = re.compile(r"\d{1,3}(?= [^\W\d_])")
_FEWEST_NUMBERED_ROWS = 3


def read(lines: Sequence[str], method: str | None) -> Imported:
    """`method` is the table's method of initiative, where that is known."""
    typed = (
        (number, _cleaned(line))
        for number, line in enumerate(lines, 1)
        if not _is_filler(line.strip(f"{SEPARATORS}\t\xa0"), is_first=number == 1)
    )
    kept = dict(islice(((number, line) for number, line in typed if line), MAX_ENTRIES + 1))
    if _are_numbered_rows(list(kept.values())):
        kept = {number: line.partition(" ")[2] for number, line in kept.items()}
    setting = Setting(method, _counted_up(list(kept.values())))
    return gather(_("Typed lines"), _entries(kept, setting))


def _entries(lines: dict[int, str], setting: Setting) -> Iterator[Entry]:
    for number, line in lines.items():
        try:
            found = _items(line)
        except Malformed as refusal:
            yield problem_at(line_number(number), refusal.message)
        else:
            yield from ((line_number(number), partial(read_entry, it, setting)) for it in found)


def _items(line: str) -> list[Item]:
    unread_text.refuse_line(line[:MAX_LINE])
    if len(line) > MAX_LINE:
        raise bad_entry(_("This is too long for one line."))
    return items(line)


def _is_filler(line: str, is_first: bool) -> bool:
    """An empty line, a rule, a comment, or the heading of a list of names."""
    is_heading = is_first and line.lower() in ("name", "names", "namen")
    return is_heading or not line.strip("-_*").strip() or line.startswith(("# ", "## "))


def _cleaned(line: str) -> str:
    cells = re.sub(r"\t\s*", " | ", line.strip()[: 10 * MAX_LINE])
    return _HEADING.sub("", _BULLET.sub("", tidy(normalize("NFC", plain_times(cells)))))


def _are_numbered_rows(lines: Sequence[str]) -> bool:
    """`1 Ada`, `2 Bo`, `3 Cy` are not six people."""
    numbers = [found and int(found[0]) for found in map(_ROW_NUMBER.match, lines)]
    counts_up = numbers == list(range(1, len(lines) + 1)) and len(lines) >= _FEWEST_NUMBERED_ROWS
    return counts_up and not all(re.search(r"s\b", line) for line in lines[1:])


def _counted_up(lines: Sequence[str]) -> set[str]:
    """The names that come as `Guard 1` and `Guard 2`."""
    numbers = defaultdict(set)
    for line in lines:
        for name, number in _NUMBERED.findall(line[:MAX_LINE]):
            numbers[name.casefold()].add(int(number))
    return {name for name, found in numbers.items() if {1, 2} <= found}
