"""The roster, which the GM alone is shown."""

from dataclasses import field

from nodice.character import Character
from nodice.rules.caching import cached
from nodice.rules.frozen import frozen
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creatures
from nodice.rules.model.entrant import KIT, STATS
from nodice.rules.model.roster import Roster, Sheet


@frozen(kw_only=True)
class RosterEntry(Character):
    """Only a character who is in play lists its kit, which keeps a long roster light."""

    id: str
    seat: str | None
    _sheet: Sheet = field(repr=False)

    @property
    def sheet(self) -> Character:
        """The whole character, for a page's form. It is not sent to programs."""
        return self._sheet.character

    @property
    def by_hand(self) -> tuple[str, ...]:
        return tuple(each.name for each in self._sheet.by_hand)


@frozen
class Foe:
    """A line of a saved encounter."""

    name: str
    count: int
    hidden: bool


@cached
def prepared(roster: Roster) -> dict[str, tuple[Foe, ...]]:
    return {
        each.name: tuple(Foe(name=f.name, count=f.count, hidden=f.hidden) for f in each.foes)
        for each in roster.encounters
    }


def view(board: AnyBoard) -> tuple[RosterEntry, ...]:
    return _entries(board.roster, _fighting(board.creatures))


@cached
def _fighting(creatures: Creatures) -> frozenset[str | None]:
    return frozenset(each.character for each in creatures.all if each.listed and each.character)


@cached
def _entries(roster: Roster, fighting: frozenset[str | None]) -> tuple[RosterEntry, ...]:
    return tuple([_entry(each, bool(each.seat) or each.id in fighting) for each in roster.sheets])


@cached
def _entry(sheet: Sheet, in_play: bool) -> RosterEntry:
    values = {name: getattr(sheet.character, name) for name in STATS}
    if not in_play:
        values |= dict.fromkeys(KIT, ())
    return RosterEntry(id=sheet.id, seat=sheet.seat, _sheet=sheet, **values)
