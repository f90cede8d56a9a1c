"""Characters from the rows of a table, wherever the rows came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from nodice.character import Character
from nodice.importers.bounds import MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, too_large
from nodice.importers.draft import SCALES, Draft
from nodice.importers.reading import Entry, bad_entry
from nodice.importers.stats import DISTANCE, put_written
from nodice.importers.tables.columns import find_columns
from nodice.importers.tables.export import read_shortcuts, unguarded
from nodice.text import quoted

HEADINGS = "Speed, DX, HT, HP, AC, Initiative or Count"

_HEADER_WITHIN = 30
_NUMBER = re.compile(r"[-+−x×]?\d{1,3}([.,]\d{1,3})?( .*)?")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|average):?", re.IGNORECASE)
_WHOLE = re.compile(r"\d{1,4}")


class Row(NamedTuple):
    place: str
    cells: Sequence[str]
    sheet: int = 0
    fault: str = ""


class Header(NamedTuple):
    position: int
    columns: dict[str, int]
    width: int

    @property
    def is_full(self) -> bool:
        return "name" in self.columns and len(self.columns) > 1


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that are not empty, up to the bounds."""
    cells = size = 0
    for number, row in enumerate(rows):
        cells += len(row.cells)
        size += sum(map(len, row.cells))  # In a workbook, any number of cells can share one text.
        if number == MAX_ROWS or cells > MAX_CELLS or size > MAX_FILE_BYTES:
            raise too_large(f"This has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
        if any(row.cells):
            yield row


def find_header(rows: Iterable[Row]) -> Header | None:
    """The first row that names several columns, or else the nearest thing to one."""
    top = list(islice(rows, _HEADER_WITHIN))
    headers = [_header(*numbered) for numbered in enumerate(top)]
    if full := next((header for header in headers if header.is_full), None):
        return full
    for header, row in zip(headers, top, strict=True):
        if "name" in header.columns and header.position == 0:
            return header
        # The names stand before the values, under an empty corner or a word in another language.
        before = min(header.columns.values(), default=0) - 1
        values = header.columns.keys() - {"name", "notes"}
        if before >= 0 and len(values) >= (2 if any(row.cells[: before + 1]) else 1):
            first = next((index for index in range(before) if row.cells[index]), before)
            return header._replace(columns={"name": first, **header.columns})
    return None


def entries(rows: Sequence[Row], header: Header, *, has_commas: bool = False) -> Iterator[Entry]:
    """An entry for each row. A further header row starts a further table."""
    further = (_header(index, rows[index]) for index in range(header.position + 1, len(rows)))
    headers = [header, *(each for each in further if each.is_full)]
    ends = [each.position for each in headers[1:]] + [len(rows)]
    for each, end in zip(headers, ends, strict=True):
        if remark := _remark(rows[each.position], each.columns):
            yield rows[each.position].place, partial(_report, remark)
        yield from _Table(each, rows[each.position + 1 : end], has_commas).entries()


def _remark(row: Row, columns: dict[str, int]) -> str:
    """What a header has that is not read, and that its owner would miss."""
    if (name := row.cells[columns["name"]]) and row.cells.count(name) > 1:
        return f"Only the first {quoted(name)} column is read. Put tables one below the other."
    if len(columns) == 1 and sum(map(bool, row.cells)) > 1:
        return f"Only names are read. Head the other columns {HEADINGS}."
    return ""


def _report(remark: str) -> Character:
    raise bad_entry(remark)


def _header(position: int, row: Row) -> Header:
    """A row with a number in it is no header, even if it is "Monster, 6"."""
    columns = {} if any(map(_NUMBER.fullmatch, row.cells)) else find_columns(row.cells)
    return Header(position, columns, len(row.cells))


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


class _Table:
    def __init__(self, header: Header, body: Sequence[Row], has_commas: bool) -> None:
        # A comma within a value shifts the cells after it. Elsewhere, spare cells are remarks.
        self._width = header.width if has_commas else MAX_COLUMNS
        self._columns = columns = dict(header.columns)
        self._body = body
        if "any speed" in columns and "speed" not in columns and not self._speeds_are_in_feet():
            columns["speed"] = columns.pop("any speed")

    def entries(self) -> Iterator[Entry]:
        return ((row.place, partial(self._character, row)) for row in self._body)

    def _speeds_are_in_feet(self) -> bool:
        """Whether the column "Speed" holds the 25, 30 and 40 of D&D."""
        cells = [_cell(row, self._columns["any speed"])[:100] for row in self._body]
        speeds = [int(cell) for cell in cells if _WHOLE.fullmatch(cell)]
        if "ht" in self._columns or max(speeds, default=0) < 20:
            return False
        if "ac" in self._columns or any(DISTANCE.search(cell) for cell in cells):
            return True
        return all(speed % 5 == 0 for speed in speeds) and len(speeds) == sum(map(bool, cells))

    def _character(self, row: Row) -> Character:
        cells = {meaning: _cell(row, index) for meaning, index in self._columns.items()}
        if row.fault:
            raise bad_entry(row.fault)
        if any(row.cells[self._width :]):
            raise bad_entry(
                "This has more cells than the header. Put quotes around a name or a number "
                "that has a comma in it."
            )
        if _TOTAL.fullmatch(cells["name"]) and "shortcuts" not in cells:
            raise bad_entry(f"{quoted(cells['name'])} is taken for a sum, not a character.")
        draft = Draft(unguarded(cells["name"]))
        for stat in SCALES:
            put_written(draft, stat, unguarded(cells.get(stat, "")))
        if cells.get("any speed") and "speed" not in cells:
            draft.leave_out(
                "speed",
                f"{quoted(cells['any speed'])} looks like a walking speed. If it is not, head "
                "the column “Basic Speed”",
            )
        draft.derive_speed()
        read_shortcuts(draft, unguarded(cells.get("shortcuts", "")))
        for note in unguarded(cells.get("notes", "")).split("\n", 100):
            draft.note(note)
        return draft.finish()
