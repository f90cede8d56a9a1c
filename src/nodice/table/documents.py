"""A table as it is stored. Reading one runs no rules, so no later rule can rewrite it."""

import math
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from typing import Any

import orjson
from pydantic import ValidationError

from nodice.errors import Malformed
from nodice.limits import MAX_NUMBER
from nodice.rules import dice
from nodice.rules.base import Event, require
from nodice.rules.checks.registry import SYSTEMS, system_of
from nodice.rules.initiative import system as initiative
from nodice.table.log import Logged
from nodice.table.state import SEED, Roster, TableState, initiative_by_cards
from nodice.table.wire import adapter
from nodice.text import quoted, tidy

FORMAT = 1

_STORED = tuple(field.name for field in fields(TableState) if field.name != "roster")


def dump_state(state: TableState) -> bytes:
    """Without the roster, which is large, seldom changes and is stored apart."""
    return orjson.dumps(_stored(state))


def _stored(state: TableState) -> dict[str, object]:
    return {name: getattr(state, name) for name in _STORED}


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


def audit(state: TableState, audited: TableState | None = None) -> None:
    """Refuse a state unless every card is there exactly once and every reference holds.

    A roster that it shares with a state already `audited` is not gone through again.
    """
    players, game = state.players, state.game
    _audit_values(_stored(state))
    require(len(players) == len(state.seats), "two seats have one id")
    require(
        all(
            seat[0] == "p" and seat[1:].isdecimal() and int(seat[1:]) <= state.seats_made
            for seat in players
        ),
        "a seat has an id that was never given out",
    )
    require(state.seeded == state.secret.startswith(SEED), "it hides that it has a seed")
    require(state.version > 0, "it was never opened")
    require(state.undo_to is None or 0 < state.undo_to < state.version, "its undo leads nowhere")
    if game.checks:
        system_of(game.checks).audit(game.checks, players)
    require(
        game.fight.by_cards == initiative_by_cards(game.checks, game.fight.settings.method),
        "its initiative does not fit its checks",
    )
    initiative.audit(game.fight, players)
    require(all(dice.is_roll(roll.dice) for roll in game.last_rolls), "a roll cannot be repeated")
    given = [sheet.seat for sheet in state.roster.sheets if sheet.seat]
    require(len(given) == len(players.keys() & given), "a character belongs to no player")
    if audited is None or audited.roster is not state.roster:
        _audit_roster(state.roster)


def audit_event(event: Logged, state: TableState) -> None:
    """Refuse a logged event unless it has all that its type promises to those who show it."""
    data = event.data
    document = orjson.dumps({**data, "_audience": event.audience})  # some have it as a field
    system = state.game.checks.settings.system if state.game.checks else None
    for kind in _event_kinds(system).get(data["type"], ()):
        with suppress(ValidationError):
            adapter(kind).validate_json(document, strict=True)
            return
    require(False, f"the log has a {quoted(data['type'])} event that cannot be read")


@cache
def _event_kinds(system: str | None) -> dict[str, list[Any]]:
    """The events that can happen at a table: all but those in another system's folder."""
    others = tuple(
        other.settings.__module__.rpartition(".")[0]
        for other in SYSTEMS.values()
        if other.name != system
    )
    found: dict[str, list[Any]] = {}
    kinds = Event.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
        if hasattr(kind, "type") and not kind.__module__.startswith(others):
            found.setdefault(kind.type, []).append(kind)
    return found


def _audit_roster(roster: Roster) -> None:
    _audit_values(roster)
    sheets = roster.sheets
    require(len({sheet.id for sheet in sheets}) == len(sheets), "two characters have one id")
    require(
        all(foe.seat is None for encounter in roster.encounters for foe in encounter.foes),
        "an encounter holds a player",
    )


def _audit_values(document: object) -> None:
    """Every text is safe to print, and every number can be stored and counted on from."""
    try:
        values = [orjson.loads(orjson.dumps(document))]
    except orjson.JSONEncodeError:
        values = [math.inf]
    texts = set()
    for value in values:
        if isinstance(value, str):
            texts.add(value)
        elif isinstance(value, dict | list):
            values.extend(value.values() if isinstance(value, dict) else value)
        elif value:
            require(abs(value) <= MAX_NUMBER, "a number is too large")
    require(all(tidy(text) == text.strip() for text in texts), "a text is not one printable line")
