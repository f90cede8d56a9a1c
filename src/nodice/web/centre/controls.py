"""What the centre is made of: rows of buttons, and boxes to type in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import orjson

from nodice.messages import Text
from nodice.rules.frozen import frozen, replace
from nodice.web.parts import Part

_PHONE_ROW = 340
_PADDING, _LETTER = 30, 9.6
"""In pixels, roughly."""


@frozen
class Option:
    """A button. It `acts`, changes the `draft`, or `opens` a sheet. A `roomy` one is not on phones.

    `act` and `draft` are JSON. `choice` is remembered once the action has been taken.
    """

    key: str
    words: Text
    note: Text = ""
    act: str = ""
    draft: str = ""
    opens: str = ""
    choice: str = ""
    pressed: bool | None = None
    style: str = ""
    roomy: bool = False
    label: Text = ""

    @property
    def width(self) -> float:
        """The note goes under the words, in smaller type."""
        return _PADDING + _LETTER * max(len(str(self.words)), 0.75 * len(str(self.note)))


def json(value: Mapping[str, Any]) -> str:
    return orjson.dumps(value).decode()


def change(**said: Any) -> str:
    return json(said)


def fitted(
    options: Sequence[Option],
    wanted: Iterable[int],
    more: Option,
    *,
    rows: int,
    most: int,
    rest: bool,
) -> tuple[Option, ...]:
    """As many as fit on a phone, and all elsewhere. `more` leads to those and to any `rest`.

    `wanted` has their places, the most wanted first. They keep their own order, so that none moves
    when another is chosen.
    """
    shown: dict[int, Option] = {}
    on_phones: list[int] = []
    widths, last_width = [each.width for each in options], more.width
    for place in wanted:
        trial = [*(widths[each] for each in sorted([*on_phones, place])), last_width]
        full = len(on_phones) < len(shown) or len(on_phones) >= most or _rows(trial) > rows
        roomy = full and bool(on_phones) and not options[place].pressed
        shown[place] = replace(options[place], roomy=roomy)
        on_phones += [] if roomy else [place]
    more = more if rest else replace(more, style=f"{more.style} cramped")
    last = [more] if rest or len(on_phones) < len(options) else []
    return (*(shown[place] for place in sorted(shown)), *last)


def _rows(widths: Iterable[float]) -> int:
    rows, left = 0, 0.0
    for width in widths:
        rows, left = (rows, left) if width <= left else (rows + 1, _PHONE_ROW + 6)
        left -= width
    return rows


@frozen
class Row(Part):
    """In a sheet it has a `heading`."""

    template: ClassVar[str] = "centre/row.html"
    label: Text
    options: tuple[Option, ...]
    style: str = ""
    heading: bool = False


@frozen
class Field:
    """A box, or with `options` a list. Unless `always` there, it shows once it is filled in."""

    name: str
    label: Text
    hint: Text = ""
    options: tuple[tuple[str, Text], ...] = ()
    always: bool = False
    numeric: bool = True


@frozen
class Fields(Part):
    template: ClassVar[str] = "centre/fields.html"
    fields: tuple[Field, ...]


@frozen
class Lines(Part):
    """Sentences, each perhaps with a remark."""

    template: ClassVar[str] = "centre/lines.html"
    lines: tuple[tuple[Text, Text], ...]
    style: str = ""
