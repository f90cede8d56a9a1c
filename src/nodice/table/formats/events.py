"""Events as they are stored: fields and names, and no words."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import orjson
from pydantic import ValidationError

from nodice.cards.french import SuitNames
from nodice.rules.base import Event
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.frozen import frozen
from nodice.rules.wording import Names, Words
from nodice.table.formats.documents import reading, validated
from nodice.table.formats.upgrade import upgrade
from nodice.table.log import Logged, book_of


@frozen
class English:
    text: str
    headline: str | None = None


@frozen
class StoredEvent:
    """`data` has the event's `type`, `version` and fields. Only format 1 left any `english`."""

    audience: str
    data: dict[str, Any]
    system: str | None = None
    names: dict[str, str] | None = None
    suits: SuitNames = "french"
    english: English | None = None


def dump_events(events: Iterable[Logged]) -> bytes:
    return orjson.dumps([_stored(each) for each in events])


def _stored(logged: Logged) -> dict[str, Any]:
    fields = orjson.dumps(logged.event)
    data = {"type": logged.event.type, "version": logged.version, **orjson.loads(fields)}
    stored: dict[str, Any] = {"audience": logged.audience, "data": data}
    if logged.system:
        stored["system"] = logged.system
    if logged.english:
        return stored | {"english": logged.english}
    seats = logged.names.seats.items()
    if names := {seat: name for seat, name in seats if f'"{seat}"'.encode() in fields}:
        stored["names"] = names
    if logged.names.suits != "french":
        stored["suits"] = logged.names.suits
    return stored


def load_events(stored: bytes, from_format: int, today: Names) -> list[Logged]:
    """Events of format 1 kept no names, so they borrow those of `today`."""
    with reading():
        return [
            _logged(validated(StoredEvent, upgrade("event", each, from_format)), today)
            for each in orjson.loads(stored)
        ]


def _logged(stored: StoredEvent, today: Names) -> Logged:
    english, version = stored.english, stored.data["version"]
    if type(version) is not int:
        raise ValueError(version)
    return Logged(
        event=_event(stored),
        version=version,
        audience=stored.audience,
        names=today if english else Names(stored.names or {}, stored.suits),
        english=Words(english.text, english.headline) if english else None,
    )


def _event(stored: StoredEvent) -> Event:
    """It is read as an event of the system that wrote it, whatever the table plays now."""
    fields = {**stored.data, "_audience": stored.audience}  # some have that as a field
    systems = (*SYSTEMS, None) if stored.english and not stored.system else (stored.system,)
    *others, last = [
        kind for each in systems for kind in _by_type(each).get(stored.data["type"], ())
    ]
    for kind in others:
        with suppress(ValidationError):
            return validated(kind, fields)
    return validated(last, fields)


@cache
def _by_type(system: str | None) -> dict[str, list[type[Event]]]:
    found: dict[str, list[type[Event]]] = {}
    for kind in book_of(system).wordings:
        found.setdefault(kind.type, []).append(kind)
    return found
