"""Whether what came from outside is something that play could have reached."""

import math

import orjson

from nodice.limits import MAX_NUMBER
from nodice.rules.base import require
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.components import COMPONENTS
from nodice.table.formats.documents import reading, stored_state
from nodice.table.log import Logged
from nodice.table.settings import changed
from nodice.table.state import TableState, initiative_by_cards
from nodice.text import tidy


def audit(state: TableState, audited: TableState | None = None) -> None:
    """Refuse a state unless every card is there exactly once and every reference holds.

    A roster that it shares with a state already `audited` is not gone through again.
    """
    players, board = state.players, state.board
    _audit_values(stored_state(state))
    if audited is None or audited.roster is not state.roster:
        _audit_values(state.roster)
    require(len(players) == len(state.seats), "two seats have one id")
    require(
        all(
            seat[0] == "p" and seat[1:].isdecimal() and int(seat[1:]) <= state.seats_made
            for seat in players
        ),
        "a seat has an id that was never given out",
    )
    require(state.version > 0, "it was never opened")
    require(state.undo_to is None or 0 < state.undo_to < state.version, "its undo leads nowhere")
    require(max(state.moved.values(), default=0) <= state.version, "it remembers the future")
    _audit_rules(state)
    require(
        board.fight.by_cards == initiative_by_cards(board.checks, board.fight.settings.method),
        "its initiative does not fit its checks",
    )
    for component in COMPONENTS:
        component.audit(board, players)


def _audit_rules(state: TableState) -> None:
    """Of the systems in play and set aside, and of the changes that wait."""
    campaign, systems = state.campaign, state.checks_by_system
    require(
        len(systems) == len(campaign.set_aside) + bool(state.system)
        and all(checks and checks.settings.system == name for name, checks in systems.items())
        and campaign.next_session.keys() <= systems.keys(),
        "a system of checks is out of place",
    )
    changed(state.board.fight.settings, campaign.next_fight)
    for name, checks in systems.items():
        SYSTEMS[name].audit(checks, state.players)
        if waiting := campaign.next_session.get(name):
            SYSTEMS[name].check(changed(checks.settings, waiting))


def audit_event(event: Logged) -> None:
    """Refuse an event that cannot be put into words."""
    with reading():
        require(event.data["text"], "the log has an empty line")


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
