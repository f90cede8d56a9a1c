"""An export as a file of JSON that anyone may have written, read a part at a time."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from nodice.service.parsing import check_depth, not_an_object, not_json

_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


class Source:
    """The file may be UTF-8, or the UTF-16 that PowerShell's `>` writes."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def fields(self, *names: str) -> dict[str, Any]:
        """Those of the outermost object's fields that it has."""
        import ijson  # only workers and commands read exports

        with self._from_the_start() as text:
            if next(ijson.basic_parse(text))[0] != "start_map":
                raise not_an_object()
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
        encoding = _ENCODINGS.get(start[:2])
        try:
            yield codecs.EncodedFile(self._file, "utf-8", encoding) if encoding else self._file
        except (ijson.JSONError, UnicodeError, OverflowError):
            raise not_json() from None
