"""The three things that can happen to a table: it opens, someone joins, someone acts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from nodice.cards.chance import Chance
from nodice.errors import Forbidden, Malformed
from nodice.limits import Label, Note
from nodice.rules.base import GM, SPECTATOR, Actor, Events, check_role, refuse
from nodice.rules.checks.registry import DEFAULT_SYSTEM, SYSTEMS, ChecksState
from nodice.rules.initiative.settings import Settings as InitiativeSettings
from nodice.rules.initiative.state import Fight
from nodice.table import wire
from nodice.table.actions import Undo, action_named, carry_out
from nodice.table.events import Opened, Undone
from nodice.table.log import Step, written
from nodice.table.seats import Arrival, reseat
from nodice.table.state import SEED, Game, TableState, initiative_by_cards
from nodice.text import listed


@dataclass(frozen=True, slots=True)
class Setup:
    """A request for a table, apart from its `checks`, whose fields depend on the system."""

    name: Label = ""
    initiative: InitiativeSettings = field(default_factory=InitiativeSettings)
    seed: Note | None = None
    live_odds: bool = True


def create(body: Mapping[str, Any], secret: str) -> Step:
    fields = wire.cleaned(body)
    wanted = fields.pop("checks", {})
    if type(fields.get("seed")) is int:
        fields["seed"] = str(fields["seed"])
    setup = wire.read(Setup, fields)
    seeded = setup.seed is not None
    chance = Chance(f"{SEED}{setup.seed}" if seeded else secret)
    checks = None if wanted is None else _start(wanted, chance)
    by_cards = initiative_by_cards(checks, setup.initiative.method)
    game = Game(checks, Fight(setup.initiative, by_cards), chance.draws, live_odds=setup.live_odds)
    state = TableState(setup.name or "Game night", chance.secret, seeded, game)
    events = written([Opened(state.name, state.summary, seeded)], state)
    return Step(state, GM, {"type": "create"}, events)


def _start(wanted: object, chance: Chance) -> ChecksState:
    name = wanted.get("system", DEFAULT_SYSTEM) if isinstance(wanted, dict) else None
    if not (isinstance(wanted, dict) and isinstance(name, str) and name in SYSTEMS):
        names = listed([f"“{name}”" for name in SYSTEMS], "or")
        raise Malformed("bad_settings", f"“checks” must be null, or have the “system” {names}.")
    system = SYSTEMS[name]
    checks: ChecksState = system.start(wire.read(system.settings, wanted), chance)
    return checks


def join(state: TableState, body: Mapping[str, Any]) -> Step:
    fields = wire.cleaned(body)
    chance = Chance(state.secret, state.game.draws)
    after, events = wire.read(Arrival, fields).sit(state, chance, device=True)
    return _step(
        after, after.seats[-1].id, {"type": "join", **fields}, events, chance, state.undo_to
    )


def wants_earlier(state: TableState, seat: str, body: object) -> bool:
    """Whether `act` needs the state as it was at version `state.undo_to`."""
    undo = isinstance(body, Mapping) and body.get("type") == Undo.type
    return undo and seat == GM and state.undo_to is not None


def act(
    state: TableState, seat: str, body: Mapping[str, Any], earlier: TableState | None = None
) -> Step:
    request = wire.cleaned(body)
    fields = dict(request)
    actor = _actor(state, seat, fields.pop("as", None))
    fields.pop("type", None)
    # As it was sent, not tidied: `wants_earlier` must agree on what is an undo.
    kind = action_named(body.get("type"), state)
    check_role(kind, actor.seat)
    action = wire.read(kind, fields)
    if kind is Undo:
        refuse(Undo.objection(state, actor))
        assert earlier
        return _undo(state, earlier, request)
    chance = Chance(state.secret, state.game.draws)
    after, events = carry_out(action, state, actor, chance)
    undo_to = state.version if kind.undoable else state.undo_to
    return _step(after, seat, request, events, chance, undo_to)


def _actor(state: TableState, seat: str, acting_as: object) -> Actor:
    players = tuple([each.id for each in state.seats])
    if seat not in (GM, SPECTATOR, *players):
        raise Forbidden("not_seated", "You no longer have a seat at this table.")
    if acting_as is None or (acting_as == seat == GM):
        return Actor(seat, players, seat == GM)
    if seat != GM:
        raise Forbidden("gm_only", "Only the GM can act for a player.")
    actor = Actor(str(acting_as), players, by_gm=True)
    actor.check_player(actor.seat)
    return actor


def _undo(state: TableState, earlier: TableState, request: dict[str, Any]) -> Step:
    """Whoever is seated now stays seated, so the earlier game is fitted to them."""
    chance = Chance(state.secret, earlier.game.draws)
    roster = state.roster if state.roster == earlier.roster else earlier.roster
    after, events = reseat(replace(state, game=earlier.game, roster=roster), chance, at_once=True)
    events = (Undone(earlier.version + 1), *events)
    return _step(after, GM, request, events, chance, earlier.undo_to)


def _step(
    state: TableState,
    seat: str,
    action: dict[str, Any],
    events: Events,
    chance: Chance,
    undo_to: int | None,
) -> Step:
    game = state.game
    if game.draws != chance.draws:
        game = replace(game, draws=chance.draws)
    state = replace(state, game=game, version=state.version + 1, undo_to=undo_to)
    return Step(state, seat, action, written(events, state))
