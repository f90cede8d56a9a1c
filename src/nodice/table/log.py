"""Events as a table keeps them: numbered, with their audience and the names that they need."""

from collections.abc import Iterable
from dataclasses import field
from functools import cached_property
from typing import Any, TypeAlias

import orjson

from nodice.messages import ENGLISH, language
from nodice.rules.base import EVERYONE, GM, OTHERS, Event, Restricted
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.components import COMPONENTS
from nodice.rules.frozen import frozen
from nodice.rules.wording import EventBook, Names, Words
from nodice.table.events import EVENTS, Afterthought
from nodice.table.state import TableState

EventJson: TypeAlias = dict[str, Any]
"""An event as the API and the library give it."""

COMMON_EVENTS = EventBook(EVENTS, *(component.events for component in COMPONENTS))


def book_of(system: str | None) -> EventBook:
    return SYSTEMS[system].events if system else COMMON_EVENTS


@frozen(slots=False)
class Logged:
    """`english` is the text that format 1 stored. It serves too where a name has been lost."""

    version: int  # first, as it tells two apart soonest
    event: Event
    audience: str
    names: Names = field(hash=False)
    english: Words | None = None

    def seen_by(self, seat: str) -> bool:
        if seat == GM:
            return self.audience != OTHERS
        return self.audience in (EVERYONE, OTHERS, seat)

    @property
    def secret(self) -> bool:
        return self.audience not in (EVERYONE, OTHERS)

    @property
    def system(self) -> str | None:
        """The system of checks that wrote it, if one did."""
        kind = type(self.event)
        return next((name for name, each in SYSTEMS.items() if kind in each.events.wordings), None)

    @property
    def words(self) -> Words:
        if self.english and language() is ENGLISH:
            return self.english
        return self._words

    @cached_property
    def _words(self) -> Words:
        try:
            return book_of(self.system).wordings[type(self.event)](self.event, self.names)
        except KeyError:
            if self.english is None:
                raise
            return self.english

    @property
    def data(self) -> EventJson:
        """For programs, in the reader's language."""
        fields, words = orjson.loads(orjson.dumps(self.event)), self.words
        data = {"type": self.event.type, "version": self.version, **fields}
        data["text"] = str(words.text)
        if words.headline:
            data["headline"] = str(words.headline)
        if self.secret:
            data["secret"] = True
        return data


def seen(events: Iterable[Logged], seat: str) -> list[EventJson]:
    return [event.data for event in events if event.seen_by(seat)]


@frozen
class Step:
    """One entry in a table's history: who did what, what happened, and the state after it."""

    state: TableState
    seat: str
    action: dict[str, Any]
    events: tuple[Logged, ...]


def is_landmark(events: Iterable[Logged]) -> bool:
    """Whether the journal or the list of sessions needs these. An afterthought may change one."""
    return any(
        each.event.journal or each.event.ends_session or isinstance(each.event, Afterthought)
        for each in events
    )


def written(events: Iterable[Event], version: int, names: Names) -> tuple[Logged, ...]:
    """The names go with them, so that a later change of name rewrites no history."""
    return tuple(
        [
            Logged(event=_bare(event), version=version, audience=event.audience, names=names)
            for event in events
        ]
    )


def _bare(event: Event) -> Event:
    return _bare(event.event) if isinstance(event, Restricted) else event
