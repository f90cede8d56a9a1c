"""Checking an export, and making a new table of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NotRequired, TypeVar, cast

import orjson
from annotated_types import Interval, MaxLen
from pydantic import ConfigDict, FailFast, StringConstraints, ValidationError, with_config
from typing_extensions import TypedDict

from nodice.errors import Malformed
from nodice.messages import Message, _
from nodice.rules.wording import Names
from nodice.service.backup.export_file import ExportFile
from nodice.service.backup.exporting import KIND, UNDO_DEPTH
from nodice.service.serialization import title_of
from nodice.service.tokens import new_links, new_table_id
from nodice.store import Change, Credential, Entry, Links, Store, pack_alone
from nodice.table import (
    FORMAT,
    Logged,
    TableState,
    audit,
    audit_event,
    dump_events,
    dump_roster,
    dump_state,
    is_landmark,
    load_events,
    load_roster,
    load_state,
)
from nodice.table.wire import adapter
from nodice.text import quoted

T = TypeVar("T")

MAX_STATE = 8_000_000

_Word = Annotated[str, StringConstraints(pattern=r"^[ -~]{0,200}$")]


@with_config(ConfigDict(strict=True))
class _Line(TypedDict):
    version: int
    at: Annotated[int, Interval(ge=0, le=2**34)]
    seat: _Word
    action: dict[str, Any]
    events: list[Any]


@with_config(ConfigDict(strict=True))
class _Moment(TypedDict):
    state: dict[str, Any]
    roster: NotRequired[Any]  # left out where it is that of the moment listed before


@with_config(ConfigDict(strict=True))
class _Head(TypedDict):
    format: Annotated[int, Interval(ge=1)]
    state: dict[str, Any]
    roster: Any
    earlier: Annotated[list[_Moment], MaxLen(UNDO_DEPTH), FailFast()]


def import_table(
    store: Store, path: Path, links: Links | None = None, gm: Credential | None = None
) -> str:
    """Make a table from an export, and give its id. It is seen only once all of it is checked."""
    table_id = new_table_id()
    with path.open("rb") as file:
        store.create(links or new_links(), _history(ExportFile(file), table_id, gm))
    return table_id


def _history(source: ExportFile, table_id: str, gm: Credential | None) -> Iterator[Change]:
    format, states = _head(source)
    latest = states[max(states)]
    names, roster, version = latest.names, None, 0
    for version, document in enumerate(source.items("log"), 1):
        state = states.get(version)
        new_roster = None
        if state and state.roster is not roster:
            roster, new_roster = state.roster, pack_alone(dump_roster(state.roster))
        line, events = _line(document, version, format, names)
        yield Change(
            table_id=table_id,
            entry=Entry(
                version=version,
                at=line["at"],
                seat=line["seat"],
                action=orjson.dumps(line["action"]),
                events=dump_events(events),
                format=FORMAT,
            ),
            state=dump_state(state) if state else None,
            roster=new_roster,
            landmark=is_landmark(events),
            title=title_of(latest) if state is latest else None,
            credential=gm if state is latest else None,
        )
    if version != latest.version:
        raise _broken(_("The export is damaged: its log does not end where the table stands."))


def _head(source: ExportFile) -> tuple[int, dict[int, TableState]]:
    heading = source.fields("kind", "format")
    if heading.get("kind") != KIND:
        raise _broken(_("This is not a table exported from No Dice."))
    if isinstance(heading.get("format"), int) and heading["format"] > FORMAT:
        why = _("This export is from a newer No Dice. Upgrade first.")
        raise Malformed("backup_too_new", why)
    head = _checked(_Head, heading | source.fields("state", "roster", "earlier"), "")
    now: _Moment = {"state": head["state"], "roster": head["roster"]}
    return head["format"], _states([now, *head["earlier"]], head["format"])


def _states(moments: list[_Moment], format: int) -> dict[int, TableState]:
    states: dict[int, TableState] = {}
    later = None
    for moment in moments:
        state_json = orjson.dumps(moment["state"])
        if len(state_json) > MAX_STATE:
            raise _broken(_("The export is damaged: it holds more than any table can."))
        with _in_backup():
            if later and "roster" not in moment:
                roster = later.roster
            else:
                roster = load_roster(orjson.dumps(moment["roster"]), format)
            state = load_state(state_json, roster, format)
            audit(state, later)
        if later and later.undo_to != state.version:
            raise _broken(_("The export is damaged: its earlier states are out of order."))
        later = states[state.version] = state
    return states


def _line(document: object, version: int, format: int, names: Names) -> tuple[_Line, list[Logged]]:
    line = _checked(_Line, document, f"log.{version}")
    with _in_backup():
        events = load_events(orjson.dumps(line["events"]), format, names)
        for event in events:
            audit_event(event)
    if {line["version"], *(event.version for event in events)} != {version}:
        why = _(
            "The export is damaged: line {number} of its log is out of order.", number=str(version)
        )
        raise _broken(why)
    return line, events


def _checked(kind: type[T], document: object, where: str) -> T:
    try:
        return cast(T, adapter(cast(Any, kind)).validate_python(document))
    except ValidationError as error:
        place = quoted(".".join(map(str, (where, *error.errors()[0]["loc"]))).lstrip("."))
        raise _broken(_("The export is damaged: it is wrong at {place}.", place=place)) from None


@contextmanager
def _in_backup() -> Iterator[None]:
    try:
        yield
    except Malformed as refusal:
        raise Malformed("bad_backup", refusal.message) from None


def _broken(why: Message) -> Malformed:
    return Malformed("bad_backup", why)
