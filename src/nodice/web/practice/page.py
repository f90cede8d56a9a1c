"""The page around the screens of a practice table."""

from typing import ClassVar, NamedTuple

from nodice.messages import Text
from nodice.rules.frozen import frozen
from nodice.web.parts import Part


class Screen(NamedTuple):
    """`html` is a seat's whole page, which knows its table by that `key`."""

    seat: str
    name: Text
    key: str
    html: str


@frozen
class PracticePage(Part):
    """The GM's screen is the first."""

    template: ClassVar[str] = "practice/page.html"
    screens: tuple[Screen, ...]
