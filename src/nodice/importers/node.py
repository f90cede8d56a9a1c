"""JSON from other programs, in which anything may be missing or of the wrong type."""

import json
import re
from collections.abc import Iterator
from typing import Any

from nodice.errors import Malformed
from nodice.importers.bounds import (
    MAX_ENTRIES,
    MAX_JSON_VALUES,
    too_deep,
    too_large,
    too_many_entries,
)
from nodice.importers.draft import Unknown
from nodice.importers.imported import bounded, damaged
from nodice.messages import _
from nodice.text import quoted, read_number

_NEXT = re.compile(r"\S")
_LARGEST = 1e12


class Node:
    """A place in a document. Looking further never fails: it gives an empty place."""

    __slots__ = ("value",)

    def __init__(self, value: Any = None) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Node":
        """Follow keys with dots between them."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __iter__(self) -> Iterator["Node"]:
        """The parts of an entry."""
        return bounded(self.members())

    def __bool__(self) -> bool:
        return bool(self.value)

    def members(self) -> Iterator["Node"]:
        """The members of a list, or the values of an object, however many."""
        if isinstance(self.value, dict):
            return map(Node, self.value.values())
        return map(Node, self.value if isinstance(self.value, list) else ())

    def items(self) -> Iterator[tuple[str, "Node"]]:
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return ((key, Node(value)) for key, value in pairs)

    def keys(self) -> set[str]:
        return set(self.value) if isinstance(self.value, dict) else set()

    @property
    def given(self) -> bool:
        """Whether there is a value here. Zero is one."""
        return self.value is not None and self.value != ""

    @property
    def first(self) -> "Node":
        return next(self.members(), Node())

    @property
    def text(self) -> str:
        if isinstance(self.value, float):
            return f"{self.value:.15g}"
        return str(self.value).strip() if type(self.value) in (str, int) else ""

    @property
    def code(self) -> int | None:
        """A number that names something, such as an id. None if there is no such number."""
        return int(self.text) if self.text.isdecimal() and len(self.text) < 20 else None

    def number(self, default: float | None = None) -> float:
        """The number here, even if it is written as text. Raises Unknown if there is none."""
        if not self.given:
            if default is None:
                raise Unknown(_("That is not in the file."))
            return default
        if isinstance(self.value, int | float) and abs(self.value) < _LARGEST:
            return self.value
        try:
            return read_number(self.text[:100])
        except Malformed:
            raise Unknown(_("{text} is not a number.", text=quoted(self.text or "…"))) from None

    def unpacked(self) -> "Node":
        """Some programs store JSON within a string."""
        return parse_json(self.value).first if isinstance(self.value, str) else self


def parse_json(text: str) -> Node:
    """A list of the documents in the text: one, or one a line as in a Foundry pack."""
    # Commas in strings count too, even escaped, since a string may be unpacked in its turn.
    if sum(map(text.count, (",", "[", "{", "\\u002", "\\u005", "\\u007"))) > MAX_JSON_VALUES:
        raise too_large(_("This has more than {most} values.", most=MAX_JSON_VALUES))
    decoder = json.JSONDecoder(strict=False)
    documents: list[Any] = []
    position = 0
    try:
        while (start := _NEXT.search(text, position)) and len(documents) <= MAX_ENTRIES:
            document, position = decoder.raw_decode(text, start.start())
            documents.append(document)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        broken = _("This JSON is broken or cut short at line {line}.", line=str(error.lineno))
        raise damaged(broken) from None
    except ValueError:
        raise damaged(_("This JSON is broken or cut short.")) from None
    if start:
        raise too_many_entries()
    return Node(documents)
