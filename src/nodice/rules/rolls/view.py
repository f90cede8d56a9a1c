"""What each seat is shown of the dice, beyond their events."""

from dataclasses import dataclass

from nodice.rules.board import AnyBoard


@dataclass(frozen=True, slots=True)
class View:
    pass


def view(board: AnyBoard, seat: str) -> View:
    return View()
