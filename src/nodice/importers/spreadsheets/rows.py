"""Characters from the rows of a table, wherever the rows came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import dropwhile, islice
from typing import NamedTuple

from nodice.character import Character
from nodice.importers.bounds import MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, too_large
from nodice.importers.draft import SCALES, Draft
from nodice.importers.lines import split_count
from nodice.importers.reading import Entry, bad_entry
from nodice.importers.spreadsheets import speeds
from nodice.importers.spreadsheets.columns import best_columns, find_columns
from nodice.importers.spreadsheets.export import read_shortcuts, unguarded
from nodice.importers.stats import NO_RESULT, is_blank, put_written
from nodice.text import quoted

HEADINGS = "Speed, DX, HT, HP, AC, Initiative or Count"

_HEADER_WITHIN = 30
_TEXTS = ("name", "notes", "shortcuts")
_NUMBER = re.compile(r"[-+−x×]?\d{1,3}([.,]\d{1,3})?( .*)?")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|average):?", re.IGNORECASE)
_ROWS_TO_JUDGE_BY = 3


class Formula(str):
    """A workbook's formula that has no result stored, as against text that looks like one."""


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

    @property
    def value_columns(self) -> set[int]:
        """The columns that hold numbers."""
        return {index for meaning, index in self.columns.items() if meaning not in _TEXTS}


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
    full = [header for header in headers if header.is_full]
    if with_values := next((header for header in full if header.value_columns), None):
        return with_values
    for header, row in zip(headers, top, strict=True):
        if header.is_full or ("name" in header.columns and header.position == 0 and not full):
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
    if _holds_table(rows[: header.position]):
        remark = f"The rows above this header are skipped. Head their columns {HEADINGS}."
        yield rows[header.position].place, partial(_report, remark)
    headers = [header]
    for index in range(header.position + 1, len(rows)):
        if (further := _header(index, rows[index])).is_full and _follows(
            further, headers[-1], rows
        ):
            headers.append(further)
    ends = [each.position for each in headers[1:]] + [len(rows)]
    for each, end in zip(headers, ends, strict=True):
        for remark in _remarks(rows[each.position].cells, each.columns):
            yield rows[each.position].place, partial(_report, remark)
        yield from _Table(each, rows[each.position + 1 : end], has_commas).entries()


def _holds_table(rows: Sequence[Row]) -> bool:
    """Whether what passes for titles has a heading for names, and numbers below it."""
    below = dropwhile(lambda row: "name" not in _header(0, row).columns, rows)
    return any(_NUMBER.fullmatch(cell) for row in below for cell in row.cells)


def _follows(further: Header, header: Header, rows: Sequence[Row]) -> bool:
    """Whether a row of headings is more than a character called "Enemy" with the note "HP"."""
    row, start = rows[further.position], further.position + 1
    return (
        row.cells == rows[header.position].cells
        or further.columns["name"] != header.columns["name"]
        or not header.value_columns.isdisjoint(further.columns.values())
        or any(
            _NUMBER.fullmatch(_cell(below, index))
            for below in rows[start : start + _ROWS_TO_JUDGE_BY]
            for index in further.value_columns
        )
    )


def _remarks(cells: Sequence[str], columns: dict[str, int]) -> Iterator[str]:
    """What a header has that is not read, and that its owner would miss."""
    if len(own := _first_table(cells)) < len(cells):
        name = quoted(cells[len(own)])
        yield f"Only the first {name} column is read. Put tables one below the other."
    elif len(columns) == 1 and sum(map(bool, cells)) > 1:
        yield f"Only names are read. Head the other columns {HEADINGS}."
    for meaning, (first, *others) in best_columns(own).items():
        if others and not (meaning == "any speed" and "speed" in columns):
            yield (
                f"{quoted(cells[first])} in column {first + 1} is read, and "
                f"{quoted(cells[others[0]])} in column {others[0] + 1} is not. "
                "Rename the one that you do not mean."
            )


def _first_table(cells: Sequence[str]) -> Sequence[str]:
    """The headings up to a second column of names, where a table beside this one starts."""
    first, *others = best_columns(cells).get("name", [0])
    beside = (index for index in others if index > first + 1 and cells[index] == cells[first])
    return cells[: next(beside, None)]


def _report(remark: str) -> Character:
    raise bad_entry(remark)


def _header(position: int, row: Row) -> Header:
    """A row with a number in it is no header, even if it is "Monster, 6"."""
    has_number = any(map(_NUMBER.fullmatch, row.cells))
    columns = {} if has_number else find_columns(_first_table(row.cells))
    return Header(position, columns, len(row.cells))


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


class _Table:
    def __init__(self, header: Header, body: Sequence[Row], has_commas: bool) -> None:
        # A comma within a value shifts the cells after it. Elsewhere, spare cells are remarks.
        self._width = header.width if has_commas else MAX_COLUMNS
        self._columns = columns = dict(header.columns)
        self._body = body
        if "any speed" in columns and "speed" not in columns:
            cells = [_cell(row, columns["any speed"]) for row in body]
            if not speeds.are_in_feet(cells, columns):
                columns["speed"] = columns.pop("any speed")

    def entries(self) -> Iterator[Entry]:
        return ((row.place, partial(self._character, row)) for row in self._body)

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
        if isinstance(cells["name"], Formula):
            raise bad_entry(f"The name {quoted(cells['name'])} {NO_RESULT}.")
        if "count" not in cells:
            cells["name"], cells["count"] = split_count(cells["name"])
        draft = Draft(unguarded(cells["name"]))
        for stat in SCALES:
            put_written(draft, stat, unguarded(cells.get(stat, "")))
        if "speed" not in cells and not is_blank(cells.get("any speed", "")):
            draft.leave_out(
                "speed",
                f"{quoted(cells['any speed'])} looks like a walking speed. If it is not, head "
                "the column “Basic Speed”",
            )
        draft.derive_speed()
        read_shortcuts(draft, unguarded(cells.get("shortcuts", "")))
        notes = cells.get("notes", "")
        if isinstance(notes, Formula):
            notes = f"The note {quoted(notes)} {NO_RESULT}."
        for note in unguarded(notes).split("\n", 100):
            draft.note(note)
        return draft.finish()
