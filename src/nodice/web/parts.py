"""A part decides what a piece of a page shows, and its template lays that out."""

from dataclasses import fields
from functools import cache, lru_cache
from typing import ClassVar

from nodice.messages import language
from nodice.rules.frozen import frozen
from nodice.web.environment import render


@frozen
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
        try:
            return _drawn(self, language().code)
        except TypeError:  # A field cannot be hashed, so the drawing cannot be shared.
            return self.drawn()


@frozen
class Fixed(Part):
    """A part that has nothing to decide, and so needs no class of its own."""

    template: str  # type: ignore[misc]


@cache
def _names(kind: type) -> tuple[str, ...]:
    computed = [name for name in dir(kind) if isinstance(getattr(kind, name), property)]
    return (*[field.name for field in fields(kind)], *computed)


@lru_cache(maxsize=1024)
def _drawn(part: Part, language: str) -> str:
    return part.drawn()
