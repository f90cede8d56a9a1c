"""What happens at a table outside its games: seats, dice, the roster and undo."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from nodice.rules.base import EVERYONE, GM, Event, GmEvent
from nodice.rules.dice import RolledTerm
from nodice.rules.wording import Names, Words, describe
from nodice.text import counted

RosterChange: TypeAlias = Literal["removed", "saved", "deleted"]


@dataclass(frozen=True, slots=True)
class Opened(Event):
    type: ClassVar[str] = "opened"
    name: str
    playing: str
    seeded: bool


@describe.register
def _opened(event: Opened, names: Names) -> Words:
    seeded = " It has a seed, so its shuffles can be foreseen." * event.seeded
    return Words(f"The table is open: {event.playing}.{seeded}")


@dataclass(frozen=True, slots=True)
class Joined(Event):
    type: ClassVar[str] = "joined"
    seat: str
    name: str


@describe.register
def _joined(event: Joined, names: Names) -> Words:
    return Words(f"{event.name} sits down.")


@dataclass(frozen=True, slots=True)
class Left(Event):
    type: ClassVar[str] = "left"
    seat: str
    name: str


@describe.register
def _left(event: Left, names: Names) -> Words:
    return Words(f"{event.name} leaves the table.")


@dataclass(frozen=True, slots=True)
class Renamed(Event):
    """`seat` is None for the table itself."""

    type: ClassVar[str] = "renamed"
    seat: str | None
    was: str
    name: str


@describe.register
def _renamed(event: Renamed, names: Names) -> Words:
    return Words(f"{event.was if event.seat else 'The table'} is now called {event.name}.")


@dataclass(frozen=True, slots=True)
class Undone(Event):
    """Names only the version, since the action itself may have been secret."""

    type: ClassVar[str] = "undone"
    undone: int


@describe.register
def _undone(event: Undone, names: Names) -> Words:
    return Words("The GM takes back an action.", "Taken back")


@dataclass(frozen=True, slots=True)
class LiveOddsSet(Event):
    type: ClassVar[str] = "live_odds"
    on: bool


@describe.register
def _live_odds(event: LiveOddsSet, names: Names) -> Words:
    return Words(f"Live odds are {'on' if event.on else 'off'}.")


@dataclass(frozen=True, slots=True)
class DiceRolled(Event):
    """A player's secret roll is shared with the GM."""

    type: ClassVar[str] = "dice"
    seat: str
    dice: str
    label: str
    terms: tuple[RolledTerm, ...]
    total: int
    secret: bool

    @property
    def audience(self) -> str:
        return self.seat if self.secret else EVERYONE


@describe.register
def _dice(event: DiceRolled, names: Names) -> Words:
    working = " ".join(f"{'−' if t.sign < 0 else '+'} {_term(t)}" for t in event.terms)
    purpose = f" for {event.label}" if event.label else ""
    return Words(
        f"{names.seat(event.seat)} {'secretly ' * event.secret}rolls {event.dice}{purpose}:"
        f" {working.removeprefix('+ ')} = {event.total}.",
        str(event.total),
    )


def _term(term: RolledTerm) -> str:
    faces = ", ".join(str(die.face) if die.kept else f"{die.face} dropped" for die in term.dice)
    return f"{f'[{faces}]' if faces else term.value} {term.label}".strip()


@dataclass(frozen=True, slots=True)
class CharactersAdded(GmEvent):
    type: ClassVar[str] = "characters_added"
    characters: tuple[str, ...]


@describe.register
def _characters_added(event: CharactersAdded, names: Names) -> Words:
    return Words(f"The roster gains {counted(len(event.characters), 'character')}.")


@dataclass(frozen=True, slots=True)
class RosterChanged(GmEvent):
    type: ClassVar[str] = "roster"
    change: RosterChange
    name: str


@describe.register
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


@describe.register
def _sheet_changed(event: SheetChanged, names: Names) -> Words:
    if event.change == "shortcuts":
        return Words(f"The shortcuts of {event.name} are changed.")
    return Words(f"{names.seat(event.seat or GM)} plays {event.name}.")
