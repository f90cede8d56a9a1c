"""CSV, TSV, cells pasted from a spreadsheet, Markdown tables, and columns set apart by spaces."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from nodice.importers.bounds import MAX_COLUMNS
from nodice.importers.imported import Imported, damaged, gather, line_number, nothing_to_read
from nodice.importers.spreadsheets.cells import Header, Row
from nodice.importers.spreadsheets.columns import find_columns
from nodice.importers.spreadsheets.rows import entries, filled, find_header, is_on_its_side
from nodice.messages import Text, _

_MAX_LINES_IN_ROW = 500
_MAX_STRAY_QUOTES = 1_000
_ROWS_TO_JUDGE_BY = 60
_RULE = re.compile(r":?-+:?")
_HEADING = re.compile(r"(?:basic|hit|armou?r|max) \S+|\S+", re.IGNORECASE)


def read(lines: Sequence[str], *, guess: bool) -> Imported | None:
    """Read a table, or return None if there is no header row.

    Without `guess`, the row must head both names and values, as no line of a stat block does.
    """
    ways: list[tuple[Text, Callable[[], Iterator[Row]]]] = [
        ("CSV", partial(_rows, lines, ",")),
        (_("CSV with semicolons"), partial(_rows, lines, ";")),
        (_("Tab-separated cells"), partial(_rows, lines, "\t")),
        (_("Markdown table"), partial(_rows, lines, "|")),
        (_("Columns of text"), partial(_spaced_rows, lines)),
    ]
    found = [
        (header, format, rows)
        for format, rows in ways
        if (header := find_header(filled(rows())))
        and header.width > 1
        and (guess or _is_sure(header, rows()))
    ]
    if not found:
        if guess and any(_lacks_only_names(rows()) for format, rows in ways):
            raise nothing_to_read(_("This table has no names. Head a column “Name”."))
        return None
    header, format, rows = max(found, key=lambda way: len(way[0].columns))
    return gather(format, entries(list(filled(rows())), header, has_commas=format == "CSV"))


def _is_sure(header: Header, rows: Iterator[Row]) -> bool:
    if header.is_full and not header.is_guess:
        return True
    return is_on_its_side(list(islice(filled(rows), _ROWS_TO_JUDGE_BY)), header)


def _lacks_only_names(rows: Iterator[Row]) -> bool:
    first = next(filled(rows), None)
    return first is not None and len(find_columns(first.cells).keys() - {"name"}) > 1


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    split = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    start = strays = 0
    while start < len(lines):
        end = min(start + _MAX_LINES_IN_ROW, len(lines))
        reader = split((f"{lines[index]}\n" for index in range(start, end)), strict=True)
        try:
            raw, length, fault = next(reader), reader.line_num, None
        except csv.Error:
            # Read the line by itself, so that an open quote does not swallow the rows below.
            if (strays := strays + reader.line_num) > _MAX_STRAY_QUOTES + len(lines):
                raise damaged(_("This table has many quotes that are never closed.")) from None
            raw, length = next(split([f"{lines[start]}\n"])), 1
            fault = _("A quote is never closed.") if raw[-1].endswith("\n") else None
        cells = [cell.strip() for cell in raw[:MAX_COLUMNS]]
        if not (delimiter == "|" and all(_RULE.fullmatch(cell) for cell in cells if cell)):
            yield Row(line_number(start + 1), cells, fault=fault)
        start += length


def _spaced_rows(lines: Sequence[str]) -> Iterator[Row]:
    """Only the name can have spaces, so it must come first and every heading must be known."""
    numbered = ((line_number(number), line) for number, line in enumerate(lines, 1) if line.strip())
    place, first = next(numbered, (line_number(1), ""))
    headings = _HEADING.findall(first)[:MAX_COLUMNS]
    columns = find_columns(headings)
    if columns.get("name") == 0 and len(columns) == len(headings):
        yield Row(place, headings)
        for place, line in numbered:
            cells = line.strip().rsplit(maxsplit=len(headings) - 1)
            is_short = 1 < len(cells) < len(headings)
            fault = _("A value is missing: write - for it.") if is_short else None
            yield Row(place, cells, fault=fault)
