"""Who was at the table on each evening, worked out from the log."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from nodice.table import Seat
from nodice.table.events import AwaySet, Joined, Left, Renamed
from nodice.table.history import Line


@dataclass(slots=True)
class Attendance:
    """The seats at one point of the log. `played` has those that have played in what was read."""

    names: dict[str, str] = field(default_factory=dict)
    away: set[str] = field(default_factory=set)
    left: set[str] = field(default_factory=set)
    played: set[str] = field(default_factory=set)

    @classmethod
    def before(cls, lines: Iterable[Line], today: Sequence[Seat]) -> "Attendance":
        """As it was before `lines`, which reach to the present."""
        names = {seat.id: seat.name for seat in today}
        away = {seat.id for seat in today if seat.away}
        events = (line.logged.event for line in lines)
        changes = [each for each in events if isinstance(each, Joined | Left | Renamed | AwaySet)]
        for event in reversed(changes):
            match event:
                case Joined():
                    names.pop(event.seat, None)
                case Left():
                    names[event.seat] = event.name
                case Renamed(seat=str(seat)):
                    names[seat] = event.was
                case AwaySet():
                    away = away - {event.seat} if event.away else away | {event.seat}
        return cls(names=names, away=away)

    def through(self, evening: Iterable[Line]) -> list[str]:
        """Go on to an evening's end, and name those who were there for any of its play."""
        present: set[str] = set()
        for line in evening:
            match event := line.logged.event:
                case Joined(seat=seat, name=name) | Renamed(seat=str(seat), name=name):
                    self.names[seat] = name
                case Left():
                    self.left.add(event.seat)
                case AwaySet():
                    self.away = self.away | {event.seat} if event.away else self.away - {event.seat}
            if line.is_play:
                present |= self._here()
                self.played |= {line.by, getattr(event, "seat", ""), getattr(event, "player", "")}
        present = (present or self._here()) - self.strangers
        return [name for seat, name in self.names.items() if seat in present]

    @property
    def strangers(self) -> set[str]:
        """Those who have gone without ever playing."""
        return self.left - self.played

    def _here(self) -> set[str]:
        return self.names.keys() - self.away - self.left
