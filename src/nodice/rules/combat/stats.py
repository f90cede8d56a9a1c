"""Giving a creature other numbers, another size or another game, with its wounds kept."""

from nodice.cards.chance import Chance
from nodice.character import Character
from nodice.limits import MAX_HIT_POINTS
from nodice.rules import dice
from nodice.rules.base import GM, Events
from nodice.rules.combat import amounts, blows
from nodice.rules.combat.numbering import to_be_numbered
from nodice.rules.frozen import replace
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import CROWD, MAX_MEMBERS, Creature, too_mixed
from nodice.rules.model.member import Member
from nodice.rules.model.targets import Target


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
    members = (game_of(board).settle(board, each) for each in targets.members_of(creature))
    return replace(creature, members=tuple(members))


def after_the_fight(board: AnyBoard, creature: Creature) -> Creature:
    """Without what lasts only for as long as it has turns."""
    members = (game_of(board).end_fight(e).afresh() for e in creature.members)
    return settled(board, replace(creature, members=tuple(members)))


def with_game(board: AnyBoard, game: str) -> tuple[AnyBoard, Events]:
    """Wounds stay, and are read by the new rules. What the old ones had called for is dropped."""
    board, events = blows.lapse(board, lambda _blow: True)
    old, board = game_of(board), replace(board, game=game)

    def fitted(target: Target) -> Member:
        member = replace(old.end_fight(target.member), owed=())
        if member.hp is not None:
            member = replace(member, hp=max(-MAX_HIT_POINTS, member.hp - member.below_zero))
        after = game_of(board).fit(board, target.changed(member))
        return replace(
            after, below_zero=min(max(0, (after.hp or 0) - (member.hp or 0)), MAX_HIT_POINTS)
        )

    everyone = (each for creature in board.creatures.all for each in targets.members_of(creature))
    return targets.keep_members(board, [each.changed(fitted(each)) for each in everyone]), events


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
