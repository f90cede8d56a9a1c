"""The roster, which the GM alone is shown."""

from dataclasses import dataclass, field

from nodice.character import Character
from nodice.rules.board import AnyBoard
from nodice.rules.creatures.entrant import STATS
from nodice.rules.creatures.state import Creatures
from nodice.rules.memory import remembered
from nodice.rules.roster.state import Roster, Sheet


@dataclass(frozen=True, slots=True, kw_only=True)
class RosterEntry(Character):
    """Only a character who is in play lists its shortcuts, which keeps a long roster light."""

    id: str
    seat: str | None
    _sheet: Character = field(repr=False)

    @property
    def sheet(self) -> Character:
        """The whole character, for a page's form. It is not sent to programs."""
        return self._sheet


def view(board: AnyBoard) -> tuple[RosterEntry, ...]:
    return _entries(board.roster, _fighting(board.creatures))


@remembered
def _fighting(creatures: Creatures) -> frozenset[str | None]:
    return frozenset(each.character for each in creatures.all if each.listed and each.character)


@remembered
def _entries(roster: Roster, fighting: frozenset[str | None]) -> tuple[RosterEntry, ...]:
    return tuple([_entry(each, bool(each.seat) or each.id in fighting) for each in roster.sheets])


@remembered
def _entry(sheet: Sheet, in_play: bool) -> RosterEntry:
    values = {name: getattr(sheet.character, name) for name in STATS}
    if not in_play:
        values["shortcuts"] = ()
    return RosterEntry(id=sheet.id, seat=sheet.seat, _sheet=sheet.character, **values)
