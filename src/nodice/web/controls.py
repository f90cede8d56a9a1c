"""Parts that any feature can use."""

from collections.abc import Mapping
from typing import ClassVar, Self

from nodice.messages import Text
from nodice.rules.frozen import frozen
from nodice.web.parts import Part


@frozen
class Button(Part):
    """It takes one action."""

    template: ClassVar[str] = "table/button.html"
    words: Text
    action: tuple[tuple[str, object], ...]
    style: str = ""

    @classmethod
    def of(
        cls, words: Text, action: str, fields: Mapping[str, object] | None = None, style: str = ""
    ) -> Self:
        return cls(words, (("type", action), *(fields or {}).items()), style)


@frozen
class Opener(Part):
    """A button that opens a dialog."""

    template: ClassVar[str] = "table/opener.html"
    words: Text
    dialog: str
    style: str = ""


@frozen
class Plain(Part):
    """A result that is only words."""

    template: ClassVar[str] = "table/plain.html"
    headline: Text
    text: Text
    news: Part | None = None
