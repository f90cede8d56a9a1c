"""A page of the history or the journal, evening by evening."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import ClassVar

from nodice.i18n import formats
from nodice.messages import Text, _
from nodice.rules.frozen import frozen
from nodice.table.events import Noted
from nodice.table.history import Line
from nodice.web.environment import render
from nodice.web.parts import Part

NOTHING_FOUND = _("Nothing was found.")
EMPTY_JOURNAL = _("Loot, levels, complications and the GM's notes will be listed here.")


@frozen
class Evening:
    session: int
    day: str
    lines: tuple[Line, ...]


@frozen
class PastPage(Part):
    """`before` is the version from which the next page goes back."""

    template: ClassVar[str] = "campaign/past.html"
    lines: Sequence[Line]
    before: int | None
    nothing: Text
    editable: bool

    @property
    def notes(self) -> set[int]:
        """The versions of those that the reader may change."""
        notes = (line.logged for line in self.lines if isinstance(line.logged.event, Noted))
        return {each.version for each in notes if self.editable}

    @property
    def evenings(self) -> list[Evening]:
        days = groupby(self.lines, lambda line: (line.session, formats.day(line.at)))
        return [Evening(session, day, tuple(lines)) for (session, day), lines in days]


def past_page(
    lines: Sequence[Line], before: int | None, nothing: Text, *, editable: bool = False
) -> str:
    return PastPage(lines=lines, before=before, nothing=nothing, editable=editable).drawn()


def session_options(times: Mapping[int, Sequence[int]]) -> str:
    """`times` are those of each session's play, by its number."""
    dates = {number: formats.days(each) for number, each in times.items()}
    return render("campaign/sessions.html", dates=dates)


def offer_to_end(session: int, played_at: int) -> str:
    return render("campaign/unfinished.html", session=session, played_at=played_at)
