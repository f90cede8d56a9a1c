"""CSV, TSV, cells pasted from a spreadsheet, and Markdown tables."""

import csv
import io
import re
from collections.abc import Iterator

from nodice.importers.bounds import MAX_COLUMNS
from nodice.importers.reading import Reading, damaged, gather
from nodice.importers.tables.rows import Row, entries, filled, find_header

_FORMATS = {",": "CSV", "\t": "Tab-separated cells", ";": "CSV", "|": "Table"}
_SAMPLE = 100_000
_RULE = re.compile(r":?-{3,}:?")


def read(text: str) -> Reading | None:
    """Read a table, or return None if the text has no header row."""
    headers = {
        delimiter: header
        for delimiter in _FORMATS
        if (header := find_header(filled(_rows(text[:_SAMPLE], delimiter))))
    }
    if not headers:
        return None
    delimiter = max(headers, key=lambda delimiter: len(headers[delimiter].columns))
    rows = list(filled(_rows(text, delimiter)))
    return gather(_FORMATS[delimiter], entries(rows, headers[delimiter]))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw[:MAX_COLUMNS]]
            if not (delimiter == "|" and all(_RULE.fullmatch(cell) for cell in cells if cell)):
                yield Row(f"Line {line}", cells)
            line = reader.line_num + 1
    except csv.Error:
        raise damaged(f"Line {line} has a cell that is too long, or an open quote.") from None
