"""What can happen to the roster."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from nodice.rules.base import GM, Event, GmEvent
from nodice.rules.wording import EventBook, Names, Words
from nodice.text import counted

EVENTS = EventBook()


RosterChange: TypeAlias = Literal["removed", "saved", "deleted"]


@dataclass(frozen=True, slots=True)
class CharactersAdded(GmEvent):
    type: ClassVar[str] = "characters_added"
    characters: tuple[str, ...]


@EVENTS.worded
def _characters_added(event: CharactersAdded, names: Names) -> Words:
    return Words(f"The roster gains {counted(len(event.characters), 'character')}.")


@dataclass(frozen=True, slots=True)
class RosterChanged(GmEvent):
    type: ClassVar[str] = "roster"
    change: RosterChange
    name: str


@EVENTS.worded
def _roster_changed(event: RosterChanged, names: Names) -> Words:
    if event.change == "removed":
        return Words(f"{event.name} is taken off the roster.")
    return Words(f"The encounter {event.name} is {event.change}.")


@dataclass(frozen=True, slots=True)
class SheetChanged(Event):
    type: ClassVar[str] = "sheet"
    seat: str | None
    name: str
    change: Literal["given", "shortcuts"]

    @property
    def audience(self) -> str:
        return self.seat or GM


@EVENTS.worded
def _sheet_changed(event: SheetChanged, names: Names) -> Words:
    if event.change == "shortcuts":
        return Words(f"The shortcuts of {event.name} are changed.")
    return Words(f"{names.seat(event.seat or GM)} plays {event.name}.")
