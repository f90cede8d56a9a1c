"""Everything on the sheets that a simulated fight does not play."""

from collections.abc import Iterator
from dataclasses import replace

from nodice.character import Character, Shortcut
from nodice.odds.fights import moves
from nodice.odds.fights.position import foes_of, party_of
from nodice.rules.base import GM
from nodice.rules.combat import pools, reactions
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.damage import Blow
from nodice.rules.model.rolls import Threat

_THREATS = (Threat(seat=GM, victim=GM, blows=(Blow(seat=GM),)), Threat(seat=GM, victim=GM))
"""A hit, and a failed save."""


def left_out(board: AnyBoard) -> tuple[str, ...]:
    """One line for each creature or kind that has any: `Ada: Bless, Action Surge`."""
    creatures = (*party_of(board), *foes_of(board))
    found = ((each.stats.name, list(dict.fromkeys(_unplayed(board, each)))) for each in creatures)
    return tuple(dict.fromkeys(f"{name}: {', '.join(names)}" for name, names in found if names))


def _unplayed(board: AnyBoard, creature: Creature) -> Iterator[str]:
    kit, book = targets.kit_of(board, creature), game_of(board).book(board)
    usable = [each for each in kit.shortcuts if each.kind not in ("check", "save")]
    played = [each for each in usable if _is_played(board, creature, kit, each)]
    paying = {pool.name for each in played for pool in pools.sources(kit, each) or ()}
    of_a_rest = {each.name for each in kit.pools if each.back == "hit dice"}
    for shortcut in usable:
        if not (shortcut in played or shortcut.pool in of_a_rest or shortcut.repeats):
            yield shortcut.name
    yield from (each.name for each in kit.pools if each.name not in paying | of_a_rest)
    for trait in kit.traits:
        known = book.of_traits(replace(kit, traits=(trait,)))
        off = (e for e in known if e.effect.optional and e.name not in creature.switched)
        as_a_shortcut = any(each.name == trait.name for each in played)
        if not (known or as_a_shortcut) or any(not moves.only_helps(e.effect) for e in off):
            yield trait.name
    for member in creature.members:
        for condition in member.conditions:
            if not (effect := book.find(condition.name)) or effect.note:
                yield condition.name
    yield from (each.removesuffix(".") for each in kit.notes)


def _is_played(board: AnyBoard, creature: Creature, kit: Character, shortcut: Shortcut) -> bool:
    if shortcut.takes == "reaction":
        return any(reactions.doing(board, shortcut, each) for each in _THREATS)
    if shortcut.kind == "extra":
        return not shortcut.gives or moves.boosts(board, shortcut)
    heals = bool(creature.seat) and moves.heals(kit, shortcut)
    return heals or moves.harms(shortcut) or moves.boosts(board, shortcut)
