"""Views as JSON. Most of a view is the very same as in another seat's, or as in the last."""

from dataclasses import fields

import orjson

from nodice.table import TableView
from nodice.table.views import GmView

_NAMES = {kind: [field.name for field in fields(kind)] for kind in (TableView, GmView)}
_LARGE = ("seats", "checks", "initiative", "creatures", "rolls", "character", "roster")


class Pieces:
    """The JSON of the large pieces of one table's views, as of the last two versions."""

    def __init__(self) -> None:
        self._version = 0
        # A piece is kept beside its JSON, so that no other can get its id.
        self._newer: dict[int, tuple[object, orjson.Fragment]] = {}
        self._older: dict[int, tuple[object, orjson.Fragment]] = {}

    def of(self, view: TableView) -> dict[str, object]:
        """`view`, for orjson."""
        if view.version != self._version:
            self._version, self._older, self._newer = view.version, self._newer, {}
        shown = {name: getattr(view, name) for name in _NAMES[type(view)]}
        for name in _LARGE:
            if piece := shown.get(name):
                known = self._newer.get(id(piece)) or self._older.get(id(piece))
                # As text, since orjson's bytes take up 4 KB however short they are.
                known = known or (piece, orjson.Fragment(orjson.dumps(piece).decode()))
                self._newer[id(piece)], shown[name] = known, known[1]
        return shown
