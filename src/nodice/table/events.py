"""What happens at a table outside its games: seats, dice, the roster and undo."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.rules.base import Event
from nodice.rules.wording import EventBook, Names, Words

EVENTS = EventBook()


@dataclass(frozen=True, slots=True)
class Opened(Event):
    type: ClassVar[str] = "opened"
    name: str
    playing: str
    seeded: bool


@EVENTS.worded
def _opened(event: Opened, names: Names) -> Words:
    seeded = " It has a seed, so its shuffles can be foreseen." * event.seeded
    return Words(f"The table is open: {event.playing}.{seeded}")


@dataclass(frozen=True, slots=True)
class Joined(Event):
    type: ClassVar[str] = "joined"
    seat: str
    name: str


@EVENTS.worded
def _joined(event: Joined, names: Names) -> Words:
    return Words(f"{event.name} sits down.")


@dataclass(frozen=True, slots=True)
class Left(Event):
    type: ClassVar[str] = "left"
    seat: str
    name: str


@EVENTS.worded
def _left(event: Left, names: Names) -> Words:
    return Words(f"{event.name} leaves the table.")


@dataclass(frozen=True, slots=True)
class Renamed(Event):
    """`seat` is None for the table itself."""

    type: ClassVar[str] = "renamed"
    seat: str | None
    was: str
    name: str


@EVENTS.worded
def _renamed(event: Renamed, names: Names) -> Words:
    return Words(f"{event.was if event.seat else 'The table'} is now called {event.name}.")


@dataclass(frozen=True, slots=True)
class Undone(Event):
    """Names only the version, since the action itself may have been secret."""

    type: ClassVar[str] = "undone"
    undone: int


@EVENTS.worded
def _undone(event: Undone, names: Names) -> Words:
    return Words("The GM takes back an action.", "Taken back")


@dataclass(frozen=True, slots=True)
class LiveOddsSet(Event):
    type: ClassVar[str] = "live_odds"
    on: bool


@EVENTS.worded
def _live_odds(event: LiveOddsSet, names: Names) -> Words:
    return Words(f"Live odds are {'on' if event.on else 'off'}.")
