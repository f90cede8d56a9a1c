"""Excel workbooks, through openpyxl."""

import io
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from nodice.errors import Malformed
from nodice.importers.bounds import MAX_COLUMNS, MAX_SECONDS, too_slow
from nodice.importers.spreadsheets.cells import Uncalculated
from nodice.importers.spreadsheets.package import Package, broken
from nodice.importers.stats import DATE
from nodice.messages import _

FORMAT = _("Excel workbook")
WORKBOOK = "xl/workbook.xml"

_LAST_ROW = 1_048_576

warnings.filterwarnings("ignore", module="openpyxl")  # It tells of all that it could not save.


def sheets(package: Package) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Each visible sheet's name, and its rows with their numbers."""
    # Some programs store 0 for every formula, and ask the spreadsheet to work them all out.
    settings = package.xml(WORKBOOK).iterfind("calcPr")
    is_stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in settings)
    file = _TimedFile(package.checked_copy())
    with _refusing_faults():
        results = load_workbook(file, read_only=True, keep_links=False, data_only=True)
        formulas = load_workbook(file, read_only=True, keep_links=False)
    for sheet, typed in zip(results.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            yield sheet.title, _rows(sheet, typed, is_stale)


class _TimedFile(io.BytesIO):
    """A small workbook can have one part read again for each of its sheets."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._deadline = time.thread_time() + MAX_SECONDS

    def read(self, size: int | None = -1, /) -> bytes:
        if time.thread_time() > self._deadline:
            raise too_slow()
        return super().read(size)


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except Malformed:
        raise
    except Exception:  # openpyxl lets errors of every kind through on a broken file.
        raise broken() from None


def _rows(results: Any, formulas: Any, is_stale: bool) -> Iterator[tuple[int, list[str]]]:
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # The size that a sheet claims can be too small, or vast.
    both = zip(*(sheet.iter_rows(max_row=_LAST_ROW) for sheet in (results, formulas)), strict=True)
    with _refusing_faults():
        for number, (row, typed) in enumerate(both, 1):
            if row:
                cells = zip(row[:MAX_COLUMNS], typed, strict=False)
                texts = [_text(*cell, is_stale) for cell in cells]
                while texts and not texts[-1]:
                    texts.pop()
                if texts:
                    yield number, texts


def _text(cell: Any, typed: Any, is_stale: bool) -> str:
    value = cell.value
    has_result = cell.data_type == "str" if value is None else not (is_stale and value == 0)
    if typed.data_type == "f" and not has_result:
        return Uncalculated(typed.value if isinstance(typed.value, str) else "=…")
    if cell.data_type == "d":
        return DATE
    if isinstance(value, float):
        return f"{value:.15g}"  # Excel stores 5.1 as 5.0999999999999996.
    return "" if value is None else unescape(str(value)).strip()
