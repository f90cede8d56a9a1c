"""An export as a file of JSON that anyone may have written, read a part at a time."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from nodice.messages import _
from nodice.service.parsing import check_depth
from nodice.service.refusals import Unreadable


class _FromUtf16:
    def __init__(self, file: IO[bytes]) -> None:
        self._text = codecs.getreader("utf-16")(file)

    def read(self, size: int) -> bytes:
        return self._text.read(size).encode()


class Source:
    """The file may be UTF-8, or the UTF-16 that PowerShell's `>` writes."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def fields(self, *names: str) -> dict[str, Any]:
        """Those of the outermost object's fields that it has."""
        import ijson  # only workers and commands read exports

        with self._from_the_start() as text:
            if next(ijson.basic_parse(text))[0] != "start_map":
                raise _no_export()
        missing = object()
        found = {name: next(self._values(name), missing) for name in names}
        return {name: value for name, value in found.items() if value is not missing}

    def items(self, name: str) -> Iterator[Any]:
        """The items of a list. To come to their end is to have read the whole file."""
        return self._values(f"{name}.item")

    def _values(self, path: str) -> Iterator[Any]:
        import ijson

        with self._from_the_start() as text:
            for value in ijson.items(text, path, use_float=True):
                check_depth(value)
                yield value

    @contextmanager
    def _from_the_start(self) -> Iterator[Any]:
        import ijson

        self._file.seek(0)
        start = self._file.read(len(codecs.BOM_UTF8))
        self._file.seek(len(start) if start == codecs.BOM_UTF8 else 0)
        wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            yield _FromUtf16(self._file) if wide else self._file
        except (ijson.JSONError, UnicodeError, OverflowError):
            raise _no_export() from None


def _no_export() -> Unreadable:
    why = _("This is not JSON that No Dice has exported, or it has been cut short.")
    return Unreadable("bad_json", why)
