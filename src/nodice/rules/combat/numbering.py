"""Orc 1, Orc 2, Orc 3: no number is given twice in a fight."""

import re

from nodice.rules.frozen import replace
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.member import Member

_TYPED_NUMBER = re.compile(r"(.+) ([0-9]{1,4})")


def to_be_numbered(member: Member) -> Member:
    return replace(member, number=1, provisional=True)


def numbered(board: AnyBoard) -> AnyBoard:
    """Give out the numbers that are due.

    A gap would give hidden creatures away, so theirs come last, and move up until they are seen.
    """
    creatures = board.creatures
    highest = dict(creatures.numbers) if board.fight.under_way else {}
    for creature in creatures.all:
        _note(creature, highest, typed_too=not creature.hidden)
    in_sight = [_number(each, highest) for each in creatures.all if not each.hidden]
    numbers = dict(highest)
    for creature in creatures.all:
        _note(creature, highest, typed_too=True)
    hidden = [_number(each, highest) for each in creatures.all if each.hidden]
    return replace(
        board, creatures=replace(creatures.changing(*in_sight, *hidden), numbers=numbers)
    )


def _note(creature: Creature, highest: dict[str, int], *, typed_too: bool) -> None:
    name = creature.stats.name.casefold()
    seen = [
        (name, each.number + each.count - 1)
        for each in creature.members
        if each.number and not each.provisional
    ]
    if typed_too and (typed := _TYPED_NUMBER.fullmatch(name)):
        seen.append((typed[1], int(typed[2])))
    for key, number in seen:
        highest[key] = max(number, highest.get(key, 0))


def _number(creature: Creature, highest: dict[str, int]) -> Creature:
    name, members = creature.stats.name.casefold(), list(creature.members)
    for index, member in enumerate(members):
        if member.provisional:
            last = highest.get(name, 0)
            members[index] = replace(member, number=last + 1, provisional=creature.hidden)
            highest[name] = last + member.count
    unchanged = tuple(members) == creature.members
    return creature if unchanged else replace(creature, members=tuple(members))


def in_use(board: AnyBoard, name: str, *, hidden: bool) -> list[Creature]:
    """Those of that name, leaving out any whom a newcomer in sight would give away."""
    named = (each for each in board.creatures.all if each.stats.name.casefold() == name.casefold())
    return [each for each in named if each.listed and (hidden or not each.hidden)]


def without_taken_number(board: AnyBoard, name: str, *, hidden: bool) -> str:
    """Of "Orc 2", only "Orc" is left if there is an Orc 2 already."""
    typed = _TYPED_NUMBER.fullmatch(name)
    if typed is None:
        return name
    members = (each for kin in in_use(board, typed[1], hidden=hidden) for each in kin.members)
    taken = any(each.number and 0 <= int(typed[2]) - each.number < each.count for each in members)
    return typed[1] if taken or in_use(board, name, hidden=hidden) else name


def as_one_of_several(creature: Creature) -> Creature:
    """A plain Orc becomes Orc 1 when a second comes, unless it is a player's."""
    if creature.members[0].number or creature.seat:
        return creature
    return replace(creature, members=tuple(map(to_be_numbered, creature.members)))
