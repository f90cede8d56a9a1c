"""What comes before and after the roll of an attack, whether a card or dice make it."""

from dataclasses import dataclass, replace

from nodice.character import DamagePart, Shortcut
from nodice.errors import Illegal
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM, Actor
from nodice.rules.combat import amounts
from nodice.rules.games.registry import game_of
from nodice.rules.initiative.turns import joker_bonus
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import MAX_BLOWS, Aim, Armour, Blow, Creature, Struck
from nodice.rules.model.targets import Target

NO_SUCH_SHORTCUT = ("no_such_shortcut", _("There is no shortcut of that name."))


@dataclass(frozen=True, slots=True)
class Attack:
    """`shown_ac` is what a public event may say of the true `ac`."""

    seat: str
    attacker: Target | None
    victim: Target | None
    shortcut: Shortcut | None
    ac: int | None
    shown_ac: int | None
    audience: str


def acting(board: AnyBoard, actor: Actor, named: str | None) -> Target | None:
    """The creature that is `named`, or else the one that the seat has at hand."""
    if named:
        return targets.run(board, actor, named)
    creature = at_hand(board, actor)
    return targets.leader(creature) if creature else None


def at_hand(board: AnyBoard, actor: Actor) -> Creature | None:
    """The seat's creature whose turn it is, or else a player's character."""
    current = board.creatures.by_id.get(board.fight.current or "")
    if current and (current.seat or GM) == actor.seat:
        return current
    return targets.own(board, actor, actor.seat) if actor.seat in actor.players else None


def shortcut_named(board: AnyBoard, attacker: Target | None, name: str | None) -> Shortcut | None:
    if name is None:
        return None
    for shortcut in targets.shortcuts_of(board, attacker.creature) if attacker else ():
        if shortcut.name == name:
            return shortcut
    raise Illegal(*NO_SUCH_SHORTCUT, field="shortcut")


def aim(
    board: AnyBoard,
    actor: Actor,
    *,
    against: str | None,
    attacker: str | None = None,
    shortcut: str | None = None,
) -> Attack:
    """An attack `against` nobody in particular still leaves its damage to be rolled."""
    victim = targets.find(board, actor, against) if against else None
    by, ac = acting(board, actor, attacker), victim.stats.ac if victim else None
    audiences = {each.audience for each in (victim, by) if each} - {EVERYONE}
    open_ac = (victim and victim.seat) or board.switches.open_armour
    return Attack(
        seat=actor.seat,
        attacker=by,
        victim=victim,
        shortcut=shortcut_named(board, by, shortcut),
        ac=ac,
        shown_ac=ac if open_ac else None,
        audience=GM if len(audiences) > 1 else next(iter(audiences), EVERYONE),
    )


def defences(board: AnyBoard, target: Target) -> dict[str, int]:
    return game_of(board).defences(target.creature, target.member)


def land(
    board: AnyBoard,
    attack: Attack,
    *,
    hit: bool,
    critical: bool = False,
    total: int | None = None,
    damage: str | None = None,
) -> AnyBoard:
    """Remember weapon and foe, learn from an open `total`, and leave a hit's damage waiting."""
    victim, attacker, shortcut = attack.victim, attack.attacker, attack.shortcut
    if victim:
        known = _as_it_is(board, victim)
        telling = attack.seat != GM and attack.audience == EVERYONE and attack.ac is not None
        if telling and total is not None and not victim.seat:
            known = replace(known, learnt=_learnt(known.learnt, total, hit=hit))
        board = targets.keep(board, known)
    if attacker:
        last = Aim(
            shortcut=shortcut.name if shortcut else None, against=victim.id if victim else None
        )
        board = targets.keep(board, replace(_as_it_is(board, attacker), aim=last))
    parts = amounts.parts_of(shortcut)
    if damage:
        amounts.read(board, damage, "damage")
        parts = (DamagePart(damage, parts[0].type if parts else None), *parts[1:])
    blow = Blow(
        id="new",
        seat=attack.seat,
        targets=(Struck(victim.id),) if victim else (),
        label=shortcut.name if shortcut else "",
        parts=parts,
        critical=critical,
    )
    board = _without_old_hits(board, attack.seat)
    return leave(board, blow, attacker) if hit and (victim or parts) else board


def _as_it_is(board: AnyBoard, target: Target) -> Creature:
    return board.creatures.by_id.get(target.creature.id, target.creature)


def _learnt(known: Armour, total: int, *, hit: bool) -> Armour:
    """Where an AC has changed, the newer lesson holds."""
    hits, misses = known.hits, known.misses
    if hit:
        misses = misses if misses is not None and misses < total else None
        return Armour(hits=total if hits is None else min(hits, total), misses=misses)
    hits = hits if hits is not None and hits > total else None
    return Armour(hits=hits, misses=total if misses is None else max(misses, total))


def _without_old_hits(board: AnyBoard, seat: str) -> AnyBoard:
    """A hit that was never rolled for lapses when its seat attacks on a later turn."""
    blows = tuple(
        each
        for each in board.creatures.blows
        if each.seat != seat or each.turn == board.fight.turns or each.rolled or each.save
    )
    return replace(board, creatures=replace(board.creatures, blows=blows))


def leave(board: AnyBoard, blow: Blow, attacker: Target | None) -> AnyBoard:
    """Put a new blow among those that wait. A seat's oldest make room for it."""
    creatures, seat = board.creatures, blow.seat
    number = creatures.blows_struck.get(seat, 0) + 1
    blow = replace(
        blow,
        id=f"{seat}-{number}",
        attacker=attacker.id if attacker else None,
        bonus=joker_bonus(board.fight, attacker.creature.id) if attacker else 0,
        turn=board.fight.turns,
    )
    oldest = [each for each in creatures.blows if each.seat == seat][: 1 - MAX_BLOWS]
    blows = (*(each for each in creatures.blows if each not in oldest), blow)
    struck = creatures.blows_struck | {seat: number}
    return replace(board, creatures=replace(creatures, blows=blows, blows_struck=struck))
