"""Damage that waits. It ends by being applied or dismissed, or else with a line in the log."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeAlias

from nodice.character import DamagePart, Trait
from nodice.rules.base import EVERYONE, GM, Events
from nodice.rules.caching import cached
from nodice.rules.combat import conditions
from nodice.rules.combat.events import DamageDismissed
from nodice.rules.frozen import replace
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creatures
from nodice.rules.model.damage import MAX_BLOWS, MAX_PARTS, Blow, Victim
from nodice.rules.model.effects import Active, factors, names_of
from nodice.rules.model.member import MAX_AGAINST, Owed
from nodice.rules.model.targets import Target

Stage: TypeAlias = Literal["saves", "ready", "confirm"]


def stage_of(creatures: Creatures, blow: Blow) -> Stage:
    if blow.rolled is not None:
        return "confirm"
    return "saves" if still_to_save(creatures, blow) else "ready"


@cached
def reached(creatures: Creatures, blow: Blow) -> list[tuple[Target, Victim]]:
    """Those of its targets who are still there."""
    found = ((targets.kept(creatures, each.id), each) for each in blow.targets)
    return [(target, victim) for target, victim in found if target]


def harmed(creatures: Creatures, blow: Blow) -> list[tuple[Target, Victim]]:
    """Those who take any of it."""
    return [each for each in reached(creatures, blow) if blow.half or not each[1].saved]


def still_to_save(creatures: Creatures, blow: Blow) -> list[Target]:
    waiting = [targets.kept(creatures, each.id) for each in blow.targets if each.saved is None]
    return [each for each in waiting if each and not each.member.defeated]


def guards(board: AnyBoard, target: Target) -> list[Trait]:
    """Its traits that could change damage to it, and are not worked out."""
    return [each for each in targets.kit_of(board, target.creature).traits if each.guards]


def save_against(creatures: Creatures, blow: Blow) -> Owed:
    attacker = targets.kept(creatures, blow.attacker)
    in_sight = not attacker.hidden if attacker else blow.attacker is None
    magic = ("magic",) if "magical" in blow.properties else ()
    given = (name for each in blow.gives for name in (each.name, each.spares) if name)
    return Owed(
        "save",
        dc=blow.dc,
        ability=blow.save,
        cause=blow.label if in_sight else "",
        against=tuple(dict.fromkeys((*magic, *given)))[:MAX_AGAINST],
        hide_dc=blow.seat == GM,
    )


def with_bonuses(blow: Blow, held: Iterable[Active], *tags: str) -> Blow:
    """With what the attacker's effects add to its damage."""
    if not (found := factors(held, {"damage", *tags})):
        return blow
    more = (DamagePart(each.dice, blow.parts[0].type) for each in found if each.dice and blow.parts)
    parts, bonus = (*blow.parts, *more)[:MAX_PARTS], sum(each.add for each in found)
    return replace(
        blow, parts=parts, bonus=max(-999, min(bonus, 999)), effects=names_of(found)[:30]
    )


def new_id(board: AnyBoard, seat: str) -> tuple[AnyBoard, str]:
    struck = board.creatures.blows_struck
    number = struck.get(seat, 0) + 1
    creatures = replace(board.creatures, blows_struck=struck | {seat: number})
    return replace(board, creatures=creatures), f"{seat}-{number}"


def leave(board: AnyBoard, blow: Blow) -> tuple[AnyBoard, Events]:
    """What it gives with no save is given at once. The rest waits, and the oldest make room."""
    asks = blow.save and not blow.saves_later
    board, events = give(board, blow, [] if asks else reached(board.creatures, blow))
    if not (blow.parts or asks or blow.hit):
        return board, events
    oldest = [each.id for each in board.creatures.blows if each.seat == blow.seat][: 1 - MAX_BLOWS]
    board, lapsed = lapse(board, lambda each: each.id in oldest)
    board, id = new_id(board, blow.seat)
    blows = (*board.creatures.blows, replace(blow, id=id, turn=board.fight.turns))
    return _with_blows(board, blows), events + lapsed


def give(
    board: AnyBoard, blow: Blow, struck: Sequence[tuple[Target, Victim]]
) -> tuple[AnyBoard, Events]:
    """The conditions that a blow brings."""
    found = [target for target, _victim in struck if not target.member.defeated]
    events: Events = ()
    for grant in blow.gives if found else ():
        giver = targets.lookup(board, blow.attacker)
        board, given = conditions.give(
            board,
            [each for each in found if not conditions.has_for_longer(board, each, grant)],
            grant,
            of=giver.creature.id if giver else None,
            spell=blow.spell,
            repeat=save_against(board.creatures, blow) if grant.repeat and blow.save else None,
        )
        events += given
    return board, events


def _with_blows(board: AnyBoard, blows: Iterable[Blow]) -> AnyBoard:
    return replace(board, creatures=replace(board.creatures, blows=tuple(blows)))


def with_blow(board: AnyBoard, id: str, blow: Blow | None) -> AnyBoard:
    return _with_blows(
        board, filter(None, (blow if e.id == id else e for e in board.creatures.blows))
    )


def told(board: AnyBoard, blow: Blow) -> dict[str, Any]:
    """The fields of an event about it. A foe's dice are among its numbers, and the GM's alone."""
    attacker = targets.lookup(board, blow.attacker)
    audience = GM if blow.seat == GM else attacker.audience if attacker else EVERYONE
    found = (target for target, _victim in reached(board.creatures, blow))
    return {
        "_audience": audience,
        "seat": blow.seat,
        "name": attacker.name if attacker else None,
        "label": blow.label,
        "targets": tuple(each.name for each in found if audience == GM or not each.hidden),
    }


def lapse(board: AnyBoard, which: Callable[[Blow], object]) -> tuple[AnyBoard, Events]:
    if not (gone := [each for each in board.creatures.blows if which(each)]):
        return board, ()
    events = tuple(DamageDismissed(**told(board, each), lapsed=True) for each in gone)
    return _with_blows(board, (each for each in board.creatures.blows if each not in gone)), events


def without_spent(board: AnyBoard) -> tuple[AnyBoard, Events]:
    """Drop those that can do no more: their targets are gone, or the saves have settled all."""
    creatures = board.creatures
    if not creatures.blows:
        return board, ()
    board, events = lapse(board, lambda each: each.targets and not reached(creatures, each))
    blows = tuple(
        each
        for each in board.creatures.blows
        if not each.save
        or still_to_save(creatures, each)
        or (each.parts and harmed(creatures, each))
    )
    return board if blows == board.creatures.blows else _with_blows(board, blows), events
