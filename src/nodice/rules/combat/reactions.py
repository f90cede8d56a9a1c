"""Hits and failed saves that wait for their victim's answer: a defence, or a reaction."""

from collections.abc import Iterable

from nodice.character import Shortcut
from nodice.errors import Illegal
from nodice.messages import _
from nodice.rules.combat import pools
from nodice.rules.frozen import replace
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.effects import Active, Factor, comes_to, factors
from nodice.rules.model.rolls import MAX_THREATS, Threat
from nodice.rules.model.targets import Target

REACTED = "reaction"


def with_threats(board: AnyBoard, threats: Iterable[Threat]) -> AnyBoard:
    if (threats := tuple(threats)) == board.rolls.threats:
        return board
    return replace(board, rolls=replace(board.rolls, threats=threats))


def threaten(board: AnyBoard, threat: Threat) -> AnyBoard:
    threats = board.rolls.threats
    if threat.blows and sum(e.seat == threat.seat for e in threats if e.blows) >= MAX_THREATS:
        raise Illegal("too_many", _("Too many of your attacks are waiting for a defence."))
    number = 1 + max((each.number for each in threats if each.victim == threat.victim), default=0)
    return with_threats(board, (*threats, replace(threat, number=number)))


def threatened(board: AnyBoard, seat: str | None = None) -> list[tuple[Target, Threat]]:
    """Each creature that has something to answer, with the first. A `seat` gets those it runs."""
    first = {each.victim: each for each in reversed(board.rolls.threats)}
    found = ((targets.lookup(board, victim), threat) for victim, threat in reversed(first.items()))
    return [(v, threat) for v, threat in found if v and (seat is None or v.creature.run_by(seat))]


def doing(board: AnyBoard, reaction: Shortcut, threat: Threat) -> list[Factor]:
    """What a reaction would do to the threat."""
    book = game_of(board).book(board)
    given = ((book.find(each.name), each.level) for each in reaction.gives)
    tags = {"hit", "armour", "" if threat.ranged else "armour in melee"}
    held = (Active(effect, level or effect.level) for effect, level in given if effect)
    return factors(held, tags if threat.blows else {"failed save"})


def averts(found: list[Factor], threat: Threat) -> bool:
    armoured = threat.margin is not None and sum(each.add for each in found) > threat.margin
    return armoured or comes_to("succeeds", found)


def open_to(board: AnyBoard, victim: Target, threat: Threat) -> list[Shortcut]:
    """The victim's reactions that could matter. Turning a failed save takes none of its time."""
    kit, member = targets.kit_of(board, victim.creature), victim.member
    known = [each for each in kit.shortcuts if each.takes == "reaction" and each.gives]
    if known and threat.blows:
        busy = REACTED in member.lately and targets.in_fight(board, victim.creature)
        known = [] if busy or game_of(board).is_helpless(board, victim) else known
    return [
        each
        for each in known
        if pools.payable(kit, member, each) != []
        and (averts(found := doing(board, each, threat), threat) or any(f.halves for f in found))
    ]
