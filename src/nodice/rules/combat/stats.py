"""Giving a creature other numbers, or another size, with its wounds kept."""

from dataclasses import replace

from nodice.cards.chance import Chance
from nodice.character import Character
from nodice.rules import dice
from nodice.rules.base import GM
from nodice.rules.combat import amounts
from nodice.rules.combat.numbering import to_be_numbered
from nodice.rules.games.registry import game_of
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import CROWD, MAX_MEMBERS, Creature, too_mixed
from nodice.rules.model.member import Member


def with_stats(board: AnyBoard, creature: Creature, stats: Character, chance: Chance) -> Creature:
    members, before = creature.members, creature.stats
    if (stats.hp, stats.hp_dice) != (before.hp, before.hp_dice):
        members = tuple(member.with_maximum(stats.hp) for member in members)
    if stats.name != before.name:
        alone = (replace(members[0], number=None, provisional=False),)
        members = tuple(map(to_be_numbered, members)) if creature.is_group else alone
        creature = replace(creature, nameless=False)
    return settled(
        board, _with_rolled_hp(board, replace(creature, stats=stats, members=members), chance)
    )


def settled(board: AnyBoard, creature: Creature) -> Creature:
    game = game_of(board)
    return replace(
        creature, members=tuple(game.settle(creature, each) for each in creature.members)
    )


def _with_rolled_hp(board: AnyBoard, creature: Creature, chance: Chance) -> Creature:
    """Each member rolls for itself, except that a crowd shares one roll."""
    if creature.stats.hp is not None or not creature.stats.hp_dice:
        return creature
    formula = amounts.read(board, creature.stats.hp_dice, "hp")
    cup = dice.Cup(chance, f"{GM} hp", secret=True)
    members = tuple(
        each.with_maximum(max(1, amounts.bounded(dice.total(dice.roll(formula, cup)))))
        if each.max_hp is None
        else each
        for each in creature.members
    )
    return replace(creature, members=members)


def new_members(stats: Character, count: int, after: int = 0) -> tuple[Member, ...]:
    one = Member(key=after + 1, hp=stats.hp, max_hp=stats.hp)
    if count == 1 and not after:
        return (one,)
    if count > CROWD:
        return (replace(to_be_numbered(one), count=count),)
    return tuple(replace(to_be_numbered(one), key=one.key + skip) for skip in range(count))


def divided(
    members: tuple[Member, ...], count: int
) -> tuple[tuple[Member, ...], tuple[Member, ...]]:
    """The first `count` of them, and the rest."""
    first: list[Member] = []
    rest: list[Member] = []
    for member in members:
        taken = min(count, member.count)
        first += [member.part(0, taken)] if taken else []
        rest += [member.part(taken, member.count - taken)] if taken < member.count else []
        count -= taken
    return tuple(first), tuple(rest)


def resized(creature: Creature, count: int) -> Creature:
    """A group that shrinks loses its defeated first, and then its last."""
    members = creature.members
    if count <= creature.count:
        kept = divided(tuple(sorted(members, key=lambda each: each.defeated)), count)[0]
        return replace(creature, members=tuple(sorted(kept, key=lambda each: each.key)))
    last = members[-1].key + members[-1].count - 1
    members = tuple(each if each.number else to_be_numbered(each) for each in members)
    members += new_members(creature.stats, count - creature.count, after=last)
    if len(members) > MAX_MEMBERS:
        raise too_mixed()
    return replace(creature, members=members)
