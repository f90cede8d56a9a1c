"""Workbooks: every visible sheet that has a header row."""

from itertools import chain, groupby, islice

from nodice.importers import unread
from nodice.importers.bounds import too_large
from nodice.importers.reading import Reading, gather, nothing_to_read
from nodice.importers.spreadsheets import ods, xlsx
from nodice.importers.spreadsheets.package import Package
from nodice.importers.spreadsheets.rows import HEADINGS, Row, entries, filled, find_header
from nodice.text import quoted

_MAX_SHEETS = 200


def read(data: bytes) -> Reading:
    package = Package(data)
    kind = xlsx if xlsx.matches(package) else ods
    sheets = list(islice(kind.sheets(package), _MAX_SHEETS + 1))
    if not sheets:
        raise unread.archive(package.members)
    if len(sheets) > _MAX_SHEETS:
        raise too_large(f"This workbook has more than {_MAX_SHEETS} sheets.")
    labels = [f"Sheet {quoted(name)}, row" if len(sheets) > 1 else "Row" for name, _ in sheets]
    every_row = (
        Row(f"{labels[index]} {number}", cells, index)
        for index, (_, rows) in enumerate(sheets)
        for number, cells in rows
    )
    tables = [list(rows) for _, rows in groupby(filled(every_row), key=lambda row: row.sheet)]
    found = [entries(rows, header) for rows in tables if (header := find_header(rows))]
    if not found:
        raise nothing_to_read(
            f"No sheet has a header row. Add one with “Name”, and any of {HEADINGS}."
        )
    return gather(kind.FORMAT, chain.from_iterable(found))
