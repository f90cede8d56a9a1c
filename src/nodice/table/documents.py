"""A table as it is stored. Reading one runs no rules, so no later rule can rewrite it."""

from dataclasses import fields, replace

import orjson
from pydantic import ValidationError

from nodice.errors import Malformed
from nodice.rules.base import require
from nodice.rules.initiative import system as initiative
from nodice.rules.systems import system_of
from nodice.table.state import Roster, TableState
from nodice.table.wire import adapter
from nodice.text import quoted

FORMAT = 1

_STORED = tuple(field.name for field in fields(TableState) if field.name != "roster")


def dump_state(state: TableState) -> bytes:
    """Without the roster, which is large, seldom changes and is stored apart."""
    return orjson.dumps({name: getattr(state, name) for name in _STORED})


def dump_roster(roster: Roster) -> bytes:
    return orjson.dumps(roster)


def load_state(state_json: bytes | str, roster_json: bytes | str) -> TableState:
    try:
        state: TableState = adapter(TableState).validate_json(state_json, strict=True)
        return replace(state, roster=adapter(Roster).validate_json(roster_json, strict=True))
    except ValidationError as error:
        names = [step for step in error.errors()[0]["loc"] if isinstance(step, str)]
        where = quoted(names[-1]) if names else "its state"
        raise Malformed("bad_state", f"This table is damaged: {where} cannot be read.") from None


def audit(state: TableState) -> None:
    """Refuse a state unless every card is there exactly once and every reference holds."""
    players, game = state.players, state.game
    require(len(players) == len(state.seats), "two seats have one id")
    require(
        all(
            seat[0] == "p" and seat[1:].isdecimal() and int(seat[1:]) <= state.seats_made
            for seat in players
        ),
        "a seat has an id that was never given out",
    )
    require(state.undo_to is None or 0 < state.undo_to < state.version, "its undo leads nowhere")
    if game.checks:
        system_of(game.checks).audit(game.checks, players)
    initiative.audit(game.fight, players)
    sheets = state.roster.sheets
    require(len({sheet.id for sheet in sheets}) == len(sheets), "two characters have one id")
    given = [sheet.seat for sheet in sheets if sheet.seat]
    require(len(given) == len(players.keys() & given), "a character belongs to no player")
