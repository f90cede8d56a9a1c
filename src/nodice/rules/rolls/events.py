"""What can happen with dice."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.rules.base import EVERYONE, Event
from nodice.rules.dice import RolledTerm
from nodice.rules.wording import EventBook, Names, Words

EVENTS = EventBook()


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


@EVENTS.worded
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
