"""OpenDocument spreadsheets, in which one element may stand for a million rows."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from nodice.importers.bounds import MAX_COLUMNS
from nodice.importers.spreadsheets.cells import Uncalculated
from nodice.importers.spreadsheets.package import Package
from nodice.importers.stats import DATE
from nodice.messages import _

FORMAT = _("OpenDocument spreadsheet")


def sheets(package: Package) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Each visible sheet's name, and its rows with their numbers."""
    content = package.xml("content.xml")
    hidden = {
        style.get("name", "")
        for style in content.iterfind("automatic-styles/style")
        if style.find("table-properties[@display='false']") is not None
    }
    for table in content.iterfind("body/spreadsheet/table"):
        if table.get("style-name") not in hidden:
            yield table.get("name", ""), _rows(table)


def _rows(table: Element) -> Iterator[tuple[int, list[str]]]:
    number = 1
    for row in table.iter("table-row"):
        repeats = _repeats(row, "rows")
        if cells := _cells(row):
            yield from ((number + repeat, cells) for repeat in range(repeats))
        number += repeats


def _cells(row: Element) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row:
        end = min(column + _repeats(cell, "columns"), MAX_COLUMNS)
        if text := _text(cell):
            cells += [""] * (column - len(cells)) + [text] * (end - column)
        column = end
    return cells


def _repeats(element: Element, of: str) -> int:
    written = element.get(f"number-{of}-repeated", "")
    return int(written) if written.isdecimal() and len(written) < 20 else 1


def _text(cell: Element) -> str:
    if cell.get("value-type") in ("date", "time"):
        return DATE
    if "formula" in cell.attrib and "value-type" not in cell.attrib and cell.find("p") is None:
        return Uncalculated(cell.attrib["formula"].removeprefix("of:"))
    shown = "\n".join(map(_words, cell.iterfind("p"))).strip()
    is_error = shown.startswith(("#", "Err:"))
    return shown if is_error else cell.get("value") or shown


def _words(element: Element) -> str:
    if element.tag in ("s", "tab", "line-break"):
        return " "
    return (element.text or "") + "".join(_words(child) + (child.tail or "") for child in element)
