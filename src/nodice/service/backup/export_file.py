"""An export as a file of JSON that anyone may have written, read a part at a time."""

import codecs
import json
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import IO, Any

from nodice.messages import _
from nodice.service.parsing import MAX_DEPTH, too_deep
from nodice.service.refusals import Unreadable

_LONGEST_KEY = 200
_DEEPER = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


class ExportFile:
    """In any of JSON's encodings, since PowerShell's `>` writes UTF-16."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._encoding = json.detect_encoding(file.read(4))
        self._check_shape()

    def fields(self, *names: str) -> dict[str, Any]:
        """Those of the outermost object's fields that it has."""
        missing = object()
        found = {name: next(self._values(name), missing) for name in names}
        return {name: value for name, value in found.items() if value is not missing}

    def items(self, name: str) -> Iterator[Any]:
        """The items of one of those fields."""
        return self._values(f"{name}.item")

    def _check_shape(self) -> None:
        """To find a field, ijson spells out the path to every value, so no path may be long."""
        import ijson  # only workers and commands read exports

        depth = 0
        with self._from_the_start() as text:
            for kind, value in ijson.basic_parse(text, use_float=True):
                if (depth == 0 and kind != "start_map") or (
                    kind == "map_key" and len(value) > _LONGEST_KEY
                ):
                    raise _no_export()
                depth += _DEEPER.get(kind, 0)
                if depth > MAX_DEPTH:
                    raise too_deep()

    def _values(self, path: str) -> Iterator[Any]:
        import ijson

        with self._from_the_start() as text:
            yield from ijson.items(text, path, use_float=True)

    @contextmanager
    def _from_the_start(self) -> Iterator[SimpleNamespace]:
        import ijson

        self._file.seek(0)
        try:
            # Only its `read`, or ijson would call the `readinto` of the file underneath.
            yield SimpleNamespace(read=codecs.EncodedFile(self._file, "utf-8", self._encoding).read)
        except (ijson.JSONError, UnicodeError, OverflowError):
            raise _no_export() from None


def _no_export() -> Unreadable:
    why = _("This is not JSON that No Dice has exported, or it has been cut short.")
    return Unreadable("bad_json", why)
