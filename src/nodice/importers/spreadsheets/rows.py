"""Find the headers among rows, and the table that each of them heads."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, islice

from nodice.importers.bounds import MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, too_large
from nodice.importers.imported import Entry, problem_at
from nodice.importers.spreadsheets.cells import Header, Row
from nodice.importers.spreadsheets.columns import best_columns, find_columns, foreign_headings
from nodice.importers.spreadsheets.table import CharacterRows
from nodice.messages import Message, _, listed, sentences
from nodice.text import quoted

HEADINGS = _("The headings are Name, Speed, DX, HT, HP, AC, Initiative and Count.")

_HEADER_WITHIN = 30
_NUMBER = re.compile(r"[-+−x×]?\d{1,3}([.,]\d{1,3})?( .*)?")
_ROWS_TO_JUDGE_BY = 3


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that are not empty, up to the bounds."""
    cells = size = 0
    for number, row in enumerate(rows):
        cells += len(row.cells)
        size += sum(map(len, row.cells))  # In a workbook, any number of cells can share one text.
        if number == MAX_ROWS or cells > MAX_CELLS or size > MAX_FILE_BYTES:
            raise too_large(
                _(
                    "This has more than {rows} rows or {cells} cells.",
                    rows=MAX_ROWS,
                    cells=MAX_CELLS,
                )
            )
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
            return header._replace(columns={"name": first, **header.columns}, is_guess=True)
    return None


def entries(rows: Sequence[Row], header: Header, *, has_commas: bool = False) -> Iterator[Entry]:
    """An entry for each row. A further header row starts a further table."""
    if is_on_its_side(rows, header):
        rows = _turned(rows[header.position :], header.columns["name"])
        # Not `_header`, since a heading further down may begin with a number.
        header = Header(0, find_columns(_first_table(rows[0].cells)), len(rows[0].cells))
    if _holds_table(rows[: header.position]):
        remark = sentences(_("The rows above this header are skipped."), HEADINGS)
        yield problem_at(rows[header.position].place, remark)
    headers = [header]
    for index in range(header.position + 1, len(rows)):
        further = _header(index, rows[index])
        if further.is_full and _follows(further, headers[-1], rows):
            headers.append(further)
    ends = [each.position for each in headers[1:]] + [len(rows)]
    for each, end in zip(headers, ends, strict=True):
        top = rows[each.position]
        if other := _no_roster(top.cells, each.columns):
            yield problem_at(top.place, other)
            continue
        yield from (problem_at(top.place, remark) for remark in _remarks(top.cells, each.columns))
        yield from CharacterRows(each, rows[each.position + 1 : end], has_commas).entries()


def is_on_its_side(rows: Sequence[Row], header: Header) -> bool:
    """Whether the headings run down from "Name", with a character in each column."""
    below = rows[header.position : header.position + _HEADER_WITHIN]
    downwards = _header(
        0, below[0]._replace(cells=[row.cell(header.columns["name"]) for row in below])
    )
    return not header.value_columns and downwards.is_full and len(downwards.value_columns) > 1


def _turned(rows: Sequence[Row], first: int) -> list[Row]:
    columns = (
        Row(_("Column {number}", number=index + 1), [row.cell(index) for row in rows[:MAX_COLUMNS]])
        for index in range(first, max(len(row.cells) for row in rows))
    )
    return list(filled(columns))


def _no_roster(cells: Sequence[str], columns: dict[str, int]) -> Message | None:
    """Goods, spells and people have names too, but nothing that a fight needs."""
    if columns.keys() <= {"name", "count", "notes"} and (foreign := foreign_headings(cells)):
        return _(
            "With {headings}, this table looks like a list of something other than characters.",
            headings=listed(map(quoted, foreign[:3])),
        )
    return None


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
            _NUMBER.fullmatch(below.cell(index))
            for below in rows[start : start + _ROWS_TO_JUDGE_BY]
            for index in further.value_columns
        )
    )


def _remarks(cells: Sequence[str], columns: dict[str, int]) -> Iterator[Message]:
    """What a header has that is not read, and that its owner would miss."""
    if len(own := _first_table(cells)) < len(cells):
        name = quoted(cells[len(own)])
        yield _("Only the first {name} column is read. Put tables one below the other.", name=name)
    elif len(columns) == 1 and sum(map(bool, cells)) > 1:
        yield sentences(_("Only names are read: the other columns are not known."), HEADINGS)
    for meaning, (first, *others) in best_columns(own).items():
        if others and not (meaning == "any speed" and "speed" in columns):
            yield _(
                "{first} in column {read} is read, and {second} in column {skipped} is not. "
                "Rename the one that you do not mean.",
                first=quoted(cells[first]),
                read=first + 1,
                second=quoted(cells[others[0]]),
                skipped=others[0] + 1,
            )


def _first_table(cells: Sequence[str]) -> Sequence[str]:
    """The headings up to a second column of names, where a table beside this one starts."""
    first, *others = best_columns(cells).get("name", [0])
    beside = (index for index in others if index > first + 1 and cells[index] == cells[first])
    return cells[: next(beside, None)]


def _header(position: int, row: Row) -> Header:
    """A row with a number in it is no header, even if it is "Monster, 6"."""
    has_number = any(map(_NUMBER.fullmatch, row.cells))
    columns = {} if has_number else find_columns(_first_table(row.cells))
    return Header(position, columns, len(row.cells))
