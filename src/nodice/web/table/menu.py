"""The menu: the table's name, its seats, and what a reader sets for their own device."""

from typing import ClassVar

from nodice.messages import Message, _
from nodice.rules.frozen import frozen
from nodice.web.parts import Part
from nodice.web.scene import MENU, Regions, Scene


@frozen
class SeatRow:
    id: str
    name: str
    connected: bool
    away: bool

    @property
    def tools(self) -> str:
        return seat_tools(self.id)

    @property
    def presence(self) -> str:
        return "away" if self.away else "connected" if self.connected else "unconnected"

    @property
    def presence_words(self) -> Message:
        if self.away:
            return _("Away tonight")
        return _("Connected") if self.connected else _("Not connected")


@frozen
class Seats(Part):
    template: ClassVar[str] = "table/seats.html"
    name: str
    live_odds: bool
    seats: tuple[SeatRow, ...]
    practice: bool


@frozen
class OwnSeat(Part):
    template: ClassVar[str] = "table/own_seat.html"
    name: str
    away: bool
    players: tuple[str, ...]


def seat_tools(seat: str) -> str:
    """The region for the buttons beside a player's name."""
    return f"seat {seat}"


def seat_rows(scene: Scene) -> tuple[SeatRow, ...]:
    return tuple(
        [
            SeatRow(
                id=each.id, name=each.name, connected=each.id in scene.connected, away=each.away
            )
            for each in scene.view.seats
        ]
    )


def regions(scene: Scene) -> Regions:
    if MENU not in scene.opened:
        return
    if scene.gm:
        yield MENU, Seats(scene.view.name, scene.view.live_odds, seat_rows(scene), scene.practice)
    for seat in seat_rows(scene):
        if seat.id == scene.seat:
            yield MENU, OwnSeat(seat.name, seat.away, tuple(scene.names.values()))
