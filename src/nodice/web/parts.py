"""A part decides what a piece of a page shows, and its template lays that out."""

from dataclasses import dataclass, fields
from functools import cache
from typing import ClassVar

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

    def variables(self) -> dict[str, object]:
        kind: type = type(self)
        return {name: getattr(self, name) for name in _names(kind)}

    def drawn(self) -> str:
        """Afresh, and for this reader alone."""
        return render(self.template, **self.variables()).strip()

    def __html__(self) -> str:
        return _drawn.html(self)


@cache
def _names(kind: type) -> tuple[str, ...]:
    computed = [name for name in dir(kind) if isinstance(getattr(kind, name), property)]
    return (*[field.name for field in fields(kind)], *computed)


class _Drawn:
    """The HTML of the parts that were wanted lately.

    When the newer half has used up its room, the older half is forgotten. Unlike a queue by last
    use, this hashes a part only once.
    """

    # Stands for the memory of the part itself.
    _OVERHEAD = 500

    def __init__(self, room: int) -> None:
        self._room = self._left = room // 2
        self._newer: dict[tuple[str, Part], str] = {}
        self._older: dict[tuple[str, Part], str] = {}

    def html(self, part: Part) -> str:
        key = language().code, part
        try:
            html = self._newer.get(key)
        except TypeError:  # A field cannot be hashed, so the drawing cannot be shared.
            return part.drawn()
        if html is None:
            html = self._older.get(key) or part.drawn()
            if self._left < 0:
                self._older, self._newer, self._left = self._newer, {}, self._room
            self._newer[key] = html
            self._left -= len(html) + self._OVERHEAD
        return html


_drawn = _Drawn(room=1_000_000)
