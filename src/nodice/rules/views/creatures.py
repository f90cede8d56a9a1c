"""What each seat is shown of the party, and of all that waits to be rolled or applied."""

from dataclasses import dataclass, replace

from nodice.character import DamagePart, Shortcut
from nodice.rules.base import GM, Actor, extended
from nodice.rules.caching import cached
from nodice.rules.combat import attacks, blows, owed
from nodice.rules.combat.owed import Due
from nodice.rules.dice import RolledDamage
from nodice.rules.games.game import Game
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Aim, Blow, Creature, Creatures, Struck, Switches
from nodice.rules.model.damage import Harm, Taken
from nodice.rules.model.fight import Edge
from nodice.rules.model.roster import Roster
from nodice.rules.model.targets import Target
from nodice.rules.views import bodies
from nodice.rules.views.bodies import CountedBody


@dataclass(frozen=True)
class Hero(CountedBody):
    """A player's character, whether it is `listed` in the order or not."""

    seat: str
    listed: bool
    resting: bool


@dataclass(frozen=True, slots=True)
class Pace:
    """What decides the place of a player's own character."""

    speed: float
    speed_assumed: bool
    dx: int | None
    ht: int | None
    initiative: int
    edges: tuple[Edge, ...]


@dataclass(frozen=True, slots=True)
class Victim:
    id: str
    name: str
    saved: bool | None


@dataclass(frozen=True, slots=True)
class GmVictim(Victim):
    """`taken` and `parts` are what the damage would come to, once it has been rolled."""

    dr: int | None
    taken: int | None
    parts: tuple[Taken, ...]


@dataclass(frozen=True, slots=True)
class BlowView:
    id: str
    seat: str
    label: str
    attacker: str | None
    dice: str
    parts: tuple[DamagePart, ...]
    critical: bool
    save: str | None
    dc: int | None
    half: bool
    stage: blows.Stage
    rolled: tuple[RolledDamage, ...] | None
    targets: tuple[GmVictim | Victim, ...]


@dataclass(frozen=True, slots=True)
class View:
    """`aim` and `at_hand` are those of the seat's creature on turn, or else of its character."""

    switches: Switches
    party: tuple[Hero, ...]
    pace: Pace | None
    owed: tuple[Due, ...]
    blows: tuple[BlowView, ...]
    aim: Aim | None
    aims: dict[str, Aim]
    """For the GM, who may play for them: each player's `aim`."""
    at_hand: tuple[Shortcut, ...]
    kits: dict[str, tuple[Shortcut, ...]]


def party(board: AnyBoard, gm: Actor) -> list[tuple[Creature, Hero]]:
    """The same for every seat, but for who is hidden."""
    game, own = game_of(board), (targets.own(board, gm, seat) for seat in gm.players)
    return [(each, _hero(each, game, board.switches)) for each in own]


def view(board: AnyBoard, actor: Actor, heroes: list[tuple[Creature, Hero]]) -> View:
    seat, creatures = actor.seat, board.creatures
    acting = attacks.at_hand(board, actor)
    own = next((creature for creature, hero in heroes if hero.seat == seat), None)
    due = owed.due(board, None if seat == GM else seat)
    return View(
        switches=board.switches,
        party=tuple([hero for creature, hero in heroes if targets.known_to(board, creature, seat)]),
        pace=_pace(own) if own else None,
        owed=tuple([replace(d, dc=None) if d.hide_dc and seat != GM else d for d in due]),
        blows=tuple([_blow(board, b, seat) for b in creatures.blows if seat in (GM, b.seat)]),
        aim=_aim(board, acting, seat) if acting else None,
        aims=_aims(board, heroes) if seat == GM else {},
        at_hand=targets.shortcuts_of(board, acting) if acting else (),
        kits=_kits(creatures, board.roster) if seat == GM else {},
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


def _aim(board: AnyBoard, creature: Creature, seat: str) -> Aim | None:
    """When the foe has fallen, the next of its group stands in for it."""
    if creature.aim is None:
        return None
    foe = targets.lookup(board, creature.aim.against)
    if foe and foe.member.defeated:
        foe = targets.leader(foe.creature)
    there = foe and not foe.member.defeated and foe.creature.seen_by(seat)
    return Aim(shortcut=creature.aim.shortcut, against=foe.id if foe and there else None)


def _aims(board: AnyBoard, heroes: list[tuple[Creature, Hero]]) -> dict[str, Aim]:
    found = {hero.seat: _aim(board, creature, hero.seat) for creature, hero in heroes}
    return {seat: aim for seat, aim in found.items() if aim}


@cached
def _kits(creatures: Creatures, roster: Roster) -> dict[str, tuple[Shortcut, ...]]:
    owners = {bodies.kit_of(each): each for each in creatures.all if each.listed}
    return {kit: targets.shortcuts_on(roster, each) for kit, each in owners.items() if kit}


def _blow(board: AnyBoard, blow: Blow, seat: str) -> BlowView:
    attacker = targets.lookup(board, blow.attacker)
    reached = blows.reached(board.creatures, blow)
    return BlowView(
        id=blow.id,
        seat=blow.seat,
        label=blow.label,
        attacker=attacker.name if attacker and attacker.creature.seen_by(seat) else None,
        dice=" + ".join(part.dice for part in blow.parts),
        parts=blow.parts,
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


def _victim(board: AnyBoard, blow: Blow, target: Target, struck: Struck, seat: str) -> Victim:
    victim = Victim(id=target.id, name=target.name, saved=struck.saved)
    if seat != GM:
        return victim
    spared = struck.saved and not blow.half
    harm = Harm(parts=() if spared else blow.rolled or (), saved=bool(struck.saved))
    parts = game_of(board).working(target.stats, harm)
    taken = None if blow.rolled is None else sum(part.taken for part in parts)
    return extended(victim, GmVictim, dr=target.stats.dr, taken=taken, parts=parts)
