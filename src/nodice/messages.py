"""Sentences that are put into a reader's language only when they are shown.

A message is one whole sentence with named blanks: `_("{name} holds.", name=name)`. It is never
glued to another, since no two languages glue alike. `str` words it for whoever is reading.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from html import escape
from typing import Literal, TypeAlias

Joiner: TypeAlias = Literal["and", "or", "comma", "space"]


class Language:
    """English, in which the source is written. `nodice.i18n` has the others."""

    code = "en"
    name = "English"

    def translate(self, text: str, plural: str | None, count: int, context: str | None) -> str:
        return text if plural is None or count == 1 else plural

    def join(self, items: list[str], joiner: Literal["and", "or"]) -> str:
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {joiner} {items[-1]}"

    def number(self, number: float) -> str:
        """As it would be typed: `5.75`, `1000`."""
        return f"{number:g}"

    def whole_number(self, number: int) -> str:
        """As it is read: `10,000`."""
        return f"{number:,}"


ENGLISH = Language()
_reading = ContextVar("language", default=ENGLISH)
language = _reading.get
"""The language of whoever is reading now."""


@contextmanager
def reading_in(wanted: Language) -> Iterator[None]:
    token = _reading.set(wanted)
    try:
        yield
    finally:
        _reading.reset(token)


class Message:
    """Words that can be compared, hashed and sent to another process, in no language yet."""

    __slots__ = ()

    def __str__(self) -> str:
        return self._worded(str)

    def __html__(self) -> str:
        """In a template, a blank may be markup. All else is text."""
        return self._worded(_as_html)

    def _worded(self, show: Callable[[object], str]) -> str:
        raise NotImplementedError


Text: TypeAlias = str | Message
"""Something to show: a user's own words, or ours."""


@dataclass(slots=True, unsafe_hash=True)  # never changed, but quicker to make than a frozen one
class _Sentence(Message):
    text: str
    blanks: tuple[tuple[str, object], ...]
    plural: str | None = None
    count: int = 1
    context: str | None = None

    def _worded(self, show: Callable[[object], str]) -> str:
        reader = language()
        text = show(reader.translate(self.text, self.plural, self.count, self.context))
        if not self.blanks:
            return text
        return text.format_map({name: _filled(value, reader, show) for name, value in self.blanks})


def _filled(value: object, reader: Language, show: Callable[[object], str]) -> str:
    """A number is a quantity. One that only names something, such as a port, is given as text."""
    if isinstance(value, float):
        return reader.number(value)
    if isinstance(value, int) and abs(value) >= 1_000:
        return reader.whole_number(value)
    return show(value)


@dataclass(slots=True, unsafe_hash=True)
class _Joined(Message):
    items: tuple[object, ...]
    joiner: Joiner

    def _worded(self, show: Callable[[object], str]) -> str:
        items = [show(item) for item in self.items]
        if self.joiner == "and" or self.joiner == "or":
            return language().join(items, self.joiner)
        return (", " if self.joiner == "comma" else " ").join(items)


def _as_html(value: object) -> str:
    return str(value.__html__()) if hasattr(value, "__html__") else escape(str(value))


def _(text: str, /, **blanks: object) -> Message:
    return _Sentence(text, tuple(blanks.items()))


def ngettext(one: str, many: str, count: int, /, **blanks: object) -> Message:
    """`count` chooses the form, and fills the blank of that name."""
    return _Sentence(one, (("count", count), *blanks.items()), many, count)


def pgettext(context: str, text: str, /, **blanks: object) -> Message:
    """`context` tells apart the meanings of a short text, such as "Save"."""
    return _Sentence(text, tuple(blanks.items()), context=context)


def from_data(context: str, text: str) -> Message:
    """A text of one of our data files, from which the catalogues take it as they do the others."""
    return _Sentence(text, (), context=context)


def listed(items: Iterable[object], joiner: Joiner = "and") -> Message:
    """`a`, `a and b`, `a, b and c`."""
    return _Joined(tuple(items), joiner)


def sentences(*whole: Text | None) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    return _Joined(tuple(filter(None, whole)), "space")
