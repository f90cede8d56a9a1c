"""Workbooks: every visible sheet that has a header row."""

from itertools import chain, groupby, islice

from nodice.importers import unread
from nodice.importers.bounds import too_large
from nodice.importers.imported import Imported, gather, nothing_to_read
from nodice.importers.spreadsheets import ods, xlsx
from nodice.importers.spreadsheets.cells import Row
from nodice.importers.spreadsheets.package import Package
from nodice.importers.spreadsheets.rows import HEADINGS, entries, filled, find_header
from nodice.messages import Message, _, sentences
from nodice.text import quoted

_MAX_SHEETS = 200


def read(data: bytes) -> Imported:
    package = Package(data)
    kind = xlsx if xlsx.WORKBOOK in package.members else ods
    sheets = list(islice(kind.sheets(package), _MAX_SHEETS + 1))
    if not sheets:
        raise unread.archive(package.members)
    if len(sheets) > _MAX_SHEETS:
        raise too_large(_("This workbook has more than {most} sheets.", most=_MAX_SHEETS))
    every_row = (
        Row(_place(name if len(sheets) > 1 else None, number), cells, index)
        for index, (name, rows) in enumerate(sheets)
        for number, cells in rows
    )
    tables = [list(rows) for sheet, rows in groupby(filled(every_row), key=lambda row: row.sheet)]
    found = [entries(rows, header) for rows in tables if (header := find_header(rows))]
    if not found:
        raise nothing_to_read(sentences(_("No sheet has a header row."), HEADINGS))
    return gather(kind.FORMAT, chain.from_iterable(found))


def _place(sheet: str | None, number: int) -> Message:
    if sheet is None:
        return _("Row {number}", number=str(number))
    return _("Sheet {name}, row {number}", name=quoted(sheet), number=str(number))
