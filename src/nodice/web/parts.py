"""A part decides what a piece of a page shows, and its template lays that out."""

from collections import OrderedDict
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar

from nodice.messages import language
from nodice.web.environment import render


@dataclass(frozen=True, slots=True)
class Part:
    """Its fields and properties are its template's variables.

    Equal parts are drawn once in each language, for whoever sees them. So fields hold no more than
    is shown, as tuples rather than lists or dicts, and work is left to properties, which run only
    when the part is drawn. A field can be another part: `{{ field }}` draws it in place.
    """

    template: ClassVar[str]

    def variables(self) -> dict[str, Any]:
        kind: type = type(self)
        return {name: getattr(self, name) for name in _names(kind)}

    def drawn(self) -> str:
        """Afresh, and for this reader alone."""
        return render(self.template, **self.variables()).strip()

    def __html__(self) -> str:
        return _drawn.html(self)


@dataclass(frozen=True, slots=True)
class Loose(Part):
    """A template that has no presenter yet."""

    template: str  # type: ignore[misc]
    context: dict[str, Any]

    def variables(self) -> dict[str, Any]:
        return self.context


@cache
def _names(kind: type) -> tuple[str, ...]:
    computed = [name for name in dir(kind) if isinstance(getattr(kind, name), property)]
    return (*[field.name for field in fields(kind)], *computed)


class _Drawn:
    """The HTML of the parts that were drawn last, up to a number of characters."""

    # Stands for the memory of the part itself.
    _OVERHEAD = 500

    def __init__(self, room: int) -> None:
        self._room = room
        self._html: OrderedDict[tuple[str, Part], str] = OrderedDict()

    def html(self, part: Part) -> str:
        key = language().code, part
        try:
            html = self._html.pop(key, None)
        except TypeError:  # A field cannot be hashed, so the drawing cannot be shared.
            return part.drawn()
        if html is None:
            html = part.drawn()
            self._room -= len(html) + self._OVERHEAD
        self._html[key] = html
        while self._room < 0:
            self._room += len(self._html.popitem(last=False)[1]) + self._OVERHEAD
        return html


_drawn = _Drawn(room=2_000_000)
