"""The rows of a table, wherever they came from."""

from collections.abc import Sequence
from typing import NamedTuple

from nodice.character import DEFENCES
from nodice.messages import Message

_TEXTS = ("name", "notes", "shortcuts", "hp dice", "condition immunities", *DEFENCES)


class Uncalculated(str):
    """A workbook's formula that has no result stored, as against text that looks like one."""


class Row(NamedTuple):
    place: Message
    cells: Sequence[str]
    sheet: int = 0
    fault: Message | None = None

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Header(NamedTuple):
    """`is_guess` if no heading says "Name", so that the names' column is told by its place."""

    position: int
    columns: dict[str, int]
    width: int
    is_guess: bool = False

    @property
    def is_full(self) -> bool:
        return "name" in self.columns and len(self.columns) > 1

    @property
    def value_columns(self) -> set[int]:
        """The columns that hold numbers."""
        return {index for meaning, index in self.columns.items() if meaning not in _TEXTS}
