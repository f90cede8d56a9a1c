"""Excel workbooks. Only the cells that exist are visited, however far apart they lie."""

import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from nodice.importers.bounds import MAX_COLUMNS
from nodice.importers.spreadsheets.cells import Formula
from nodice.importers.spreadsheets.package import Package, broken, whole_number
from nodice.importers.stats import DATE
from nodice.messages import _

FORMAT = _("Excel workbook")

_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_COLUMN = re.compile("[A-Z]{1,3}")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


def matches(package: Package) -> bool:
    return "xl/workbook.xml" in package.members


def sheets(package: Package) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Each visible sheet's name, and its rows with their numbers."""
    relations = package.xml("xl/_rels/workbook.xml.rels")
    targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    workbook = package.xml("xl/workbook.xml")
    cells = _Cells(package, workbook)
    for sheet in workbook.iterfind("sheets/sheet"):
        if sheet.get("state", "visible") == "visible":
            path = posixpath.normpath(posixpath.join("/xl", targets.get(sheet.get("id"), "")[:999]))
            yield sheet.get("name", ""), cells.rows(package.xml(path.lstrip("/")))


class _Cells:
    def __init__(self, package: Package, workbook: Element) -> None:
        # Some programs store 0 for every formula, and ask the spreadsheet to work them all out.
        self._zeros_are_results = not any(
            each.get("fullCalcOnLoad") in ("1", "true") for each in workbook.iterfind("calcPr")
        )
        self._strings = [_rich_text(entry) for entry in package.xml("xl/sharedStrings.xml")]
        styles = package.xml("xl/styles.xml")
        dates = _DATE_FORMATS | {
            whole_number(format.get("numFmtId"), -1)
            for format in styles.iterfind("numFmts/numFmt")
            if re.search("[dmyh]", _LITERALS.sub("", format.get("formatCode", "")[:255].lower()))
        }
        self._date_styles = {
            str(index)
            for index, style in enumerate(styles.iterfind("cellXfs/xf"))
            if whole_number(style.get("numFmtId"), 0) in dates
        }

    def rows(self, sheet: Element) -> Iterator[tuple[int, list[str]]]:
        number = 0
        for row in sheet.iterfind("sheetData/row"):
            number = whole_number(row.get("r"), number + 1)
            texts: dict[int, str] = {}
            column = -1
            for cell in row.iterfind("c"):
                column = _column(cell.get("r", ""), column + 1)
                if column < MAX_COLUMNS and (text := self._text(cell)):
                    texts[column] = text
            if texts:
                yield number, [texts.get(index, "") for index in range(max(texts) + 1)]

    def _text(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v", "").strip()
        if kind == "inlineStr":
            return "".join(map(_rich_text, cell.iterfind("is")))
        if cell.find("f") is not None and not self._has_result(cell, value):
            return Formula(f"={cell.findtext('f') or '…'}")
        if not value:
            return ""
        if kind == "s":
            if (index := whole_number(value, len(self._strings))) >= len(self._strings):
                raise broken()
            return self._strings[index]
        if kind == "b":
            return "FALSE" if value == "0" else "TRUE"
        if kind == "d" or (kind == "n" and cell.get("s", "0") in self._date_styles):
            return DATE
        return _shortest(value) if kind == "n" else value

    def _has_result(self, cell: Element, value: str) -> bool:
        is_empty_text = cell.get("t") == "str" and cell.find("v") is not None
        return (value != "0" or self._zeros_are_results) if value else is_empty_text


def _column(reference: str, default: int) -> int:
    if not (letters := _COLUMN.match(reference)):
        return default
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[0][::-1])) - 1


def _rich_text(entry: Element) -> str:
    text = "".join(part.text or "" for path in ("t", "r/t") for part in entry.iterfind(path))
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text).strip()


def _shortest(number: str) -> str:
    """Excel stores 5.1 as 5.0999999999999996."""
    try:
        return f"{float(number):.15g}"
    except ValueError:
        raise broken() from None
