"""Events as they are kept: worded, numbered, and with their audience fixed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import orjson

from nodice.rules.base import EVERYONE, GM, Event
from nodice.rules.checks.registry import system_of
from nodice.rules.wording import Names, describe
from nodice.table.state import TableState


@dataclass(frozen=True, slots=True)
class Logged:
    audience: str
    data: dict[str, Any]

    def seen_by(self, seat: str) -> bool:
        return seat == GM or self.audience in (EVERYONE, seat)


def seen(events: Iterable[Logged], seat: str) -> list[dict[str, Any]]:
    return [event.data for event in events if event.seen_by(seat)]


@dataclass(frozen=True, slots=True)
class Step:
    """One entry in a table's history: who did what, what happened, and the state after it."""

    state: TableState
    seat: str
    action: dict[str, Any]
    events: tuple[Logged, ...]


@dataclass(frozen=True, slots=True)
class Restricted(Event):
    """An event that fewer may see than usual."""

    event: Event
    to: str

    @property
    def audience(self) -> str:
        return self.to if self.event.audience == EVERYONE else self.event.audience


def written(events: Iterable[Event], state: TableState) -> tuple[Logged, ...]:
    """The words are kept too, so that a later change of name or wording rewrites no history."""
    seats = {seat.id: seat.name for seat in state.seats}
    checks = state.game.checks
    names = Names(seats, system_of(checks).suit_names(checks)) if checks else Names(seats)
    return tuple([_logged(event, state.version, names) for event in events])


def _logged(event: Event, version: int, names: Names) -> Logged:
    audience = event.audience
    if isinstance(event, Restricted):
        event = event.event
    words = describe(event, names)
    data = {"type": event.type, "version": version, **orjson.loads(orjson.dumps(event))}
    data["text"] = words.text
    if words.headline:
        data["headline"] = words.headline
    if audience != EVERYONE:
        data["secret"] = True
    return Logged(audience, data)
