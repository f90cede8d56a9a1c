"""A page of the history or the journal, evening by evening."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from nodice.i18n import formats
from nodice.messages import Text, _
from nodice.table.history import Line, Session
from nodice.web.environment import render
from nodice.web.parts import Part

NOTHING_FOUND = _("Nothing was found.")
EMPTY_JOURNAL = _("Loot, levels, complications and the GM's notes will be listed here.")


@dataclass(frozen=True, slots=True)
class Evening:
    session: int
    day: str
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class PastPage(Part):
    """`before` is the version from which the next page goes back."""

    template: ClassVar[str] = "campaign/past.html"
    lines: Sequence[Line]
    before: int | None
    nothing: Text

    @property
    def evenings(self) -> list[Evening]:
        days = groupby(self.lines, lambda line: (line.session, formats.day(line.at)))
        return [Evening(session, day, tuple(lines)) for (session, day), lines in days]


def past_page(lines: Sequence[Line], before: int | None, nothing: Text) -> str:
    page = PastPage(lines=lines, before=before, nothing=nothing)
    return render(page.template, **page.variables())


def session_options(sessions: Sequence[Session]) -> str:
    return render("campaign/sessions.html", sessions=sessions)
