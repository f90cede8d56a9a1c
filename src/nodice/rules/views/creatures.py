"""What each seat is shown of the party, and of all that waits to be rolled or applied."""

from dataclasses import field

from nodice.character import Character, DamagePart, Edge, Pool, Property, Shortcut, Trait
from nodice.rules.base import GM, Actor, extended
from nodice.rules.caching import cached
from nodice.rules.combat import blows, owed
from nodice.rules.dice import RolledDamage
from nodice.rules.frozen import frozen
from nodice.rules.games.game import Game
from nodice.rules.games.registry import game_of
from nodice.rules.model import damage, targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Aim, Creature, Switches
from nodice.rules.model.damage import Blow, Taken
from nodice.rules.model.effects import Effect
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Due
from nodice.rules.rolls.preparing import rolls_of
from nodice.rules.views import bodies
from nodice.rules.views.bodies import CountedBody


@frozen(slots=False)
class Hero(CountedBody):
    """A player's character, whether it is `listed` in the order or not.

    Another player's appears once it has been in play.
    """

    seat: str
    listed: bool
    resting: bool


@frozen
class Pace:
    """What decides the place of a player's own character."""

    speed: float
    speed_assumed: bool
    dx: int | None
    ht: int | None
    initiative: int
    edges: tuple[Edge, ...]


@frozen
class OwedRoll:
    """A roll that a creature owes: a save against `dc`, or else a roll at a `level`.

    A player sees those of their own creatures, and the GM all.
    """

    creature: str
    name: str
    seat: str | None
    reason: str
    """Such as `save`, `death_save`, `concentration`, `major_wound`, `consciousness` or `death`."""
    ability: str | None
    dc: int | None
    modifier: int
    """The sheet's."""
    level: int | None
    label: str
    hide_dc: bool
    audience: str
    optional: bool


@frozen
class Victim:
    id: str
    name: str
    saved: bool | None


@frozen
class GmVictim(Victim):
    """`taken` and `parts` are what the damage would come to, once it has been rolled."""

    dr: int | None
    taken: int | None
    parts: tuple[Taken, ...]
    guards: tuple[Trait, ...]
    """Its traits that could change the damage, and are not worked out."""


@frozen
class BlowView:
    """Damage that waits for `roll_damage`."""

    id: str
    seat: str
    label: str
    attacker: str | None
    dice: str
    parts: tuple[DamagePart, ...]
    properties: tuple[Property, ...]
    bonus: int
    effects: tuple[str, ...]
    location: str | None
    critical: bool
    save: str | None
    dc: int | None
    half: bool
    stage: blows.Stage
    """It waits for `saves`, is `ready` to be rolled, or is rolled and waits to be confirmed."""
    rolled: tuple[RolledDamage, ...] | None
    targets: tuple[GmVictim | Victim, ...]


@frozen
class Stock:
    """A creature's pools and traits. `spent` is by member, and then by pool."""

    pools: tuple[Pool, ...] = ()
    traits: tuple[Trait, ...] = ()
    spent: dict[str, dict[str, int]] = field(default_factory=dict, hash=False)


@frozen
class View:
    """The party, and what waits to be rolled.

    `aim` and `at_hand` are those of the seat's creature whose turn it is, or else of its character.
    """

    switches: Switches
    party: tuple[Hero, ...]
    pace: Pace | None
    owed: tuple[OwedRoll, ...]
    blows: tuple[BlowView, ...]
    aim: Aim | None
    aims: dict[str, Aim]
    """For the GM, who may play for them: each player's `aim`."""
    at_hand: tuple[Shortcut, ...]
    kits: dict[str, tuple[Shortcut, ...]]
    stocks: dict[str, Stock]
    """Of those in the order whom the seat may act for, where they have any."""
    effects: tuple[Effect, ...]
    """For the GM: their own."""


def party(board: AnyBoard, gm: Actor) -> list[tuple[Creature, Hero]]:
    """The same for every seat, but for who is hidden."""
    game, own = game_of(board), (targets.own(board, gm, seat) for seat in gm.players)
    return [(each, _hero(each, game, board.switches)) for each in own]


def view(board: AnyBoard, actor: Actor, heroes: list[tuple[Creature, Hero]]) -> View:
    seat, creatures = actor.seat, board.creatures
    acting = targets.at_hand(board, actor)
    own = next((creature for creature, hero in heroes if hero.seat == seat), None)
    due = owed.due(board, None if seat == GM else seat)
    return View(
        switches=board.switches,
        party=tuple([hero for creature, hero in heroes if targets.known_to(board, creature, seat)]),
        pace=_pace(own) if own else None,
        owed=tuple([_owed(board, each, seat) for each in due]),
        blows=tuple([blow_of(board, b, seat) for b in creatures.blows if seat in (GM, b.seat)]),
        aim=aim_of(board, acting, seat) if acting else None,
        aims=_aims(board, heroes) if seat == GM else {},
        at_hand=targets.kit_of(board, acting).shortcuts if acting else (),
        kits=_kits(board) if seat == GM else {},
        stocks=_stocks(board, seat),
        effects=creatures.effects if seat == GM else (),
    )


def _owed(board: AnyBoard, due: Due, seat: str) -> OwedRoll:
    target, owing = due.target, due.owed
    sheet = game_of(board).dice.owed(rolls_of(board, target.creature), target.stats, owing)
    return OwedRoll(
        creature=target.id,
        name=target.name,
        seat=target.seat,
        reason=owing.reason,
        ability=owing.ability,
        dc=None if due.hide_dc and seat != GM else owing.dc,
        modifier=sheet.modifier + owing.modifier,
        level=sheet.level,
        label=owing.cause,
        hide_dc=due.hide_dc,
        audience=due.audience,
        optional=owing.optional,
    )


@cached
def _hero(creature: Creature, game: Game, switches: Switches) -> Hero:
    whole = bodies.shown(creature, False, game, switches).whole
    resting = creature.members[0].resting
    return extended(whole, Hero, seat=creature.seat, listed=creature.listed, resting=resting)


@cached
def _pace(creature: Creature) -> Pace:
    profile = creature.profile
    return Pace(
        speed=profile.basic_speed,
        speed_assumed=profile.speed_assumed,
        dx=profile.dx,
        ht=profile.ht,
        initiative=profile.initiative,
        edges=profile.edges,
    )


def aim_of(board: AnyBoard, creature: Creature, seat: str) -> Aim | None:
    """When the foe has fallen, the next of its group stands in for it."""
    if creature.aim is None:
        return None
    foe = targets.lookup(board, creature.aim.against)
    if foe and foe.member.defeated:
        foe = targets.leader(foe.creature)
    there = foe and not foe.member.defeated and foe.creature.seen_by(seat)
    return Aim(shortcut=creature.aim.shortcut, against=foe.id if foe and there else None)


def _aims(board: AnyBoard, heroes: list[tuple[Creature, Hero]]) -> dict[str, Aim]:
    found = {hero.seat: aim_of(board, creature, hero.seat) for creature, hero in heroes}
    return {seat: aim for seat, aim in found.items() if aim}


def _kits(board: AnyBoard) -> dict[str, tuple[Shortcut, ...]]:
    owners = {bodies.kit_key(each): each for each in board.creatures.all if each.listed}
    return {kit: targets.kit_of(board, each).shortcuts for kit, each in owners.items() if kit}


def _stocks(board: AnyBoard, seat: str) -> dict[str, Stock]:
    kits = ((each, targets.kit_of(board, each)) for each in targets.listed_for(board, seat))
    return {each.id: _stock(each, kit) for each, kit in kits if kit.pools or kit.traits}


@cached
def _stock(creature: Creature, kit: Character) -> Stock:
    spent = {creature.id_of(each): each.spent for each in creature.members if each.spent}
    return Stock(pools=kit.pools, traits=kit.traits, spent=spent)


def blow_of(board: AnyBoard, blow: Blow, seat: str) -> BlowView:
    attacker = targets.lookup(board, blow.attacker)
    reached = blows.reached(board.creatures, blow)
    return BlowView(
        id=blow.id,
        seat=blow.seat,
        label=blow.label,
        attacker=attacker.name if attacker and attacker.creature.seen_by(seat) else None,
        dice=" + ".join(part.dice for part in blow.parts),
        parts=blow.parts,
        properties=blow.properties,
        bonus=blow.bonus,
        effects=blow.effects,
        location=blow.location,
        critical=blow.critical,
        save=blow.save,
        dc=blow.dc,
        half=blow.half,
        stage=blows.stage_of(board.creatures, blow),
        rolled=blow.rolled,
        targets=tuple(
            _victim(board, blow, target, struck, seat)
            for target, struck in reached
            if target.creature.seen_by(seat)
        ),
    )


def _victim(
    board: AnyBoard, blow: Blow, target: Target, struck: damage.Victim, seat: str
) -> Victim:
    victim = Victim(id=target.id, name=target.name, saved=struck.saved)
    if seat != GM:
        return victim
    spared = struck.saved and not blow.half
    parts = () if spared else game_of(board).working(board, target, blow, struck)
    taken = None if blow.rolled is None else sum(part.taken for part in parts)
    guards = tuple(blows.guards(board, target))
    dr = game_of(board).armour(target, blow)
    return extended(victim, GmVictim, dr=dr, taken=taken, parts=parts, guards=guards)
