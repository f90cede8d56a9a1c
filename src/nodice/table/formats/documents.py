"""States and rosters as they are stored. Reading one runs no rules, so no rule can rewrite it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Any, TypeVar, cast

import orjson
from pydantic import ValidationError

from nodice.errors import Malformed, Refusal
from nodice.messages import _
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.frozen import replace
from nodice.rules.model.board import Board
from nodice.rules.model.roster import Roster
from nodice.table.formats.stored_creatures import lean
from nodice.table.formats.upgrade import FORMAT, Document, upgrade
from nodice.table.state import TableState
from nodice.table.wire import adapter
from nodice.text import quoted

T = TypeVar("T")

_OF_THE_TABLE = tuple(field.name for field in fields(TableState) if field.name != "earlier")
_OF_THE_BOARD = tuple(field.name for field in fields(Board) if field.name != "roster")


def stored_state(state: TableState) -> Document:
    """Without the roster, which is large, seldom changes and is stored apart."""
    board = {name: getattr(state.board, name) for name in _OF_THE_BOARD}
    return {name: getattr(state, name) for name in _OF_THE_TABLE} | {
        "board": board | lean(state.board)
    }


def dump_state(state: TableState) -> bytes:
    return orjson.dumps(stored_state(state))


def dump_roster(roster: Roster) -> bytes:
    """A sheet at a time, as no other thread can run during one call of orjson."""
    sheets = [orjson.Fragment(orjson.dumps(sheet)) for sheet in roster.sheets]
    return orjson.dumps(replace(roster, sheets=cast(Any, sheets)))


def load_roster(stored: bytes | str, from_format: int = FORMAT) -> Roster:
    with reading():
        return validated(Roster, upgrade("roster", orjson.loads(stored), from_format))


def load_state(stored: bytes | str, roster: Roster, from_format: int = FORMAT) -> TableState:
    with reading():
        state = validated(TableState, upgrade("state", orjson.loads(stored), from_format))
        board = replace(state.board, checks=_checks(state.board.checks), roster=roster)
        aside = {name: _checks(each) for name, each in state.campaign.set_aside.items()}
        return replace(state, board=board, earlier=None).with_campaign(set_aside=aside)


def _checks(document: Document | None) -> Any:
    """Only its system knows the shape of a state of checks."""
    if document is None:
        return None
    return validated(SYSTEMS[document["settings"]["system"]].state, document)


def validated(kind: type[T], document: object) -> T:
    return cast(T, adapter(cast(Any, kind)).validate_json(orjson.dumps(document), strict=True))


@contextmanager
def reading() -> Iterator[None]:
    """Anyone can edit a stored document, so it may have any shape at all."""
    try:
        yield
    except Refusal:
        raise
    except ValidationError as error:
        names = [step for step in error.errors()[0]["loc"] if isinstance(step, str)]
        raise _unreadable(names[-1] if names else None) from None
    except (LookupError, TypeError, ValueError, AttributeError, AssertionError):
        raise _unreadable(None) from None


def _unreadable(field: str | None) -> Malformed:
    if field is None:
        return Malformed("bad_state", _("This table is damaged: a part of it cannot be read."))
    why = _("This table is damaged: {field} cannot be read.", field=quoted(field))
    return Malformed("bad_state", why)
