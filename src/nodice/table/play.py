"""The three things that can happen to a table: it opens, someone joins, someone acts."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from nodice.cards.chance import Chance
from nodice.errors import Forbidden
from nodice.limits import Id, Label, Note, Tally
from nodice.messages import _
from nodice.rules.base import GM, SPECTATOR, Action, Actor, Events, check_role
from nodice.rules.checks.registry import system_of
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import check_game
from nodice.rules.model.board import AnyBoard, Board
from nodice.rules.model.creatures import Switches
from nodice.rules.model.fight import Fight
from nodice.rules.model.initiative import Settings as InitiativeSettings
from nodice.table import lateness, wire
from nodice.table.actions import action_named, carry_out, piece_for
from nodice.table.events import Opened
from nodice.table.log import Step, written
from nodice.table.seats import Arrival
from nodice.table.settings import system_wanted
from nodice.table.state import SEED, Campaign, Drawn, TableState, initiative_by_cards
from nodice.table.undo import Undo, audience_of

_GAME_OF_METHOD: dict[str, str] = {"d20": "dnd5e", "savage": "savage-worlds"}


@frozen
class Setup:
    """A request for a table. It also has `checks`: the settings of one system, or null for none."""

    name: Label = ""
    game: Id | None = None
    initiative: InitiativeSettings = field(default_factory=InitiativeSettings)
    switches: Switches = Switches()
    seed: Note | None = None
    live_odds: bool = True


@frozen
class _Seen:
    seen: Tally


def create(body: Mapping[str, Any], secret: str) -> Step:
    fields = wire.cleaned(body)
    wanted = fields.pop("checks", {})
    if type(fields.get("seed")) is int:
        fields["seed"] = str(fields["seed"])
    setup = wire.read(Setup, fields)
    chance = Chance(secret, streams={}) if setup.seed is None else Chance(f"{SEED}{setup.seed}")
    checks = None if wanted is None else _start(wanted, chance)
    method = setup.initiative.method
    usual = system_of(checks).usual_game if checks else _GAME_OF_METHOD.get(method, "gurps")
    fight = Fight(settings=setup.initiative, by_cards=initiative_by_cards(checks, method))
    state = TableState(
        name=setup.name or str(_("Game night")),
        secret=chance.secret,
        board=Board(
            game=check_game(setup.game or usual),
            checks=checks,
            fight=fight,
            switches=setup.switches,
        ),
        campaign=Campaign(live_odds=setup.live_odds),
        drawn=Drawn(chance.draws, chance.streams),
    )
    opened = Opened(
        name=state.name,
        playing=state.summary,
        seeded=state.seeded,
        system=state.system.name if state.system else None,
        method=method,
    )
    return Step(state, GM, {"type": "create"}, written([opened], state.version, state.names))


def _start(wanted: Any, chance: Chance) -> Any:
    system = system_wanted(wanted)
    return system.start(wire.read(system.settings, wanted), chance)


def join(state: TableState, body: Mapping[str, Any]) -> Step:
    fields, chance = wire.cleaned(body), state.chance()
    after, events = wire.read(Arrival, fields).sit(state, chance, device=True)
    return _step(state, after, after.seats[-1].id, {"type": "join", **fields}, events, chance)


def wants_earlier(state: TableState, seat: str, body: object) -> bool:
    """Whether `act` needs the state as it was at version `state.undo_to`."""
    undo = isinstance(body, Mapping) and body.get("type") == Undo.type
    return undo and seat == GM and state.undo_to is not None


def act(
    state: TableState, seat: str, body: Mapping[str, Any], earlier: TableState | None = None
) -> Step:
    request = wire.cleaned(body)
    # As it was sent, not tidied: `wants_earlier` must agree on what is an undo.
    action, actor = read_action(state, seat, request | {"type": body.get("type")})
    if (seen := request.get("seen")) is not None:
        topics = action.about(piece_for(action, state), actor)
        lateness.check_in_time(state, topics, wire.read(_Seen, {"seen": seen}).seen)
    chance = state.chance()
    given = replace(state, earlier=earlier) if earlier else state
    after, events = carry_out(action, given, actor, chance)
    if action.undoable:
        after = replace(after, undo_to=state.version, undo_audience=audience_of(events))
    return _step(state, after, seat, request, events, chance)


def read_action(
    state: TableState, seat: str, request: Mapping[str, Any], lacking: str = ""
) -> tuple[Action[Any], Actor]:
    """`lacking` names a list that may be left out."""
    actor = actor_for(state, seat, request.get("as"))
    kind = action_named(request.get("type"), state)
    check_role(kind, actor.seat)
    fields = {name: each for name, each in request.items() if name not in ("type", "as", "seen")}
    if lacking in getattr(kind, "__dataclass_fields__", ()):
        fields.setdefault(lacking, [])
    return wire.read(kind, fields), actor


def actor_for(state: TableState, seat: str, acting_as: object) -> Actor:
    if seat not in (GM, SPECTATOR) and seat not in state.players:
        raise Forbidden("not_seated", _("You no longer have a seat at this table."))
    if acting_as is None or (acting_as == seat == GM):
        return state.actor(seat, by_gm=seat == GM)
    if seat != GM:
        raise Forbidden("gm_only", _("Only the GM can act for a player."))
    actor = state.actor(str(acting_as), by_gm=True)
    actor.check_player(actor.seat)
    return actor


def _step(
    before: TableState,
    after: TableState,
    seat: str,
    action: dict[str, Any],
    events: Events,
    chance: Chance,
) -> Step:
    version = before.version + 1
    state = replace(
        after,
        version=version,
        drawn=Drawn(chance.draws, chance.streams),
        moved=lateness.moved_on(before, after, version),
        cleared_at=version if _hides_someone(before.board, after.board) else before.cleared_at,
        earlier=None,
    )
    names = state.names
    if len(after.seats) < len(before.seats):
        names = replace(names, seats=before.names.seats)
    return Step(state, seat, action, written(events, version, names))


def _hides_someone(before: AnyBoard, after: AnyBoard) -> bool:
    if after.creatures is before.creatures:
        return False
    in_sight = {each.id for each in before.creatures.all if not each.hidden}
    return any(each.hidden and each.id in in_sight for each in after.creatures.all)
