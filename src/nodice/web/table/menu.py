"""The menu: the table's name, its seats, and what a reader sets for their own device."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.web.parts import Part
from nodice.web.scene import MENU, Regions, Scene


@dataclass(frozen=True, slots=True)
class SeatRow:
    id: str
    name: str
    connected: bool
    away: bool

    @property
    def tools(self) -> str:
        return seat_tools(self.id)


@dataclass(frozen=True, slots=True)
class Seats(Part):
    template: ClassVar[str] = "table/seats.html"
    name: str
    live_odds: bool
    seats: tuple[SeatRow, ...]


@dataclass(frozen=True, slots=True)
class OwnSeat(Part):
    template: ClassVar[str] = "table/own_seat.html"
    name: str
    players: tuple[str, ...]


def seat_tools(seat: str) -> str:
    """The region for the buttons beside a player's name."""
    return f"seat {seat}"


def regions(scene: Scene) -> Regions:
    view = scene.view
    if MENU not in scene.opened:
        return
    if scene.gm:
        rows = [
            SeatRow(
                id=each.id, name=each.name, connected=each.id in scene.connected, away=each.away
            )
            for each in view.seats
        ]
        yield MENU, Seats(view.name, view.live_odds, tuple(rows))
    elif scene.seat in scene.names:
        yield MENU, OwnSeat(scene.names[scene.seat], tuple(scene.names.values()))
