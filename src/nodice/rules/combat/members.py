"""Changing creatures' members, and telling all that can be seen to follow."""

from collections.abc import Callable, Iterable, Sequence

from nodice.rules.base import OTHERS, Event, Events
from nodice.rules.combat.events import ConditionChanged, Looks, about
from nodice.rules.frozen import replace
from nodice.rules.games.registry import game_of
from nodice.rules.initiative.events import Changed
from nodice.rules.initiative.turns import joker_bonus
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.effects import Active
from nodice.rules.model.member import Member
from nodice.rules.model.targets import Target


def effects_on(board: AnyBoard, target: Target | None) -> list[Active]:
    """Its conditions and traits, and what its card of initiative gives."""
    if target is None:
        return []
    game, bonus = game_of(board), joker_bonus(board.fight, target.creature.id)
    held = game.effects_on(board, target)
    return [*held, Active(game.effects.all["joker"], bonus)] if bonus else held


def change(
    board: AnyBoard,
    found: Sequence[Target],
    how: Callable[[Target], Member],
    tell: Callable[[Target, Member], Event | None] | None = None,
    *,
    told: str = "",
) -> tuple[AnyBoard, Events]:
    """`tell` is given each as it was and as it has become. It covers the condition `told`."""
    game = game_of(board)
    changed: list[Target] = []
    events: list[Event] = []
    for target in found:
        member = game.settle(board, target.changed(how(target)))
        own = [event] if (event := tell and tell(target, member)) else []
        if member is not target.member and member != target.member:
            changed.append(target.changed(member))
            own += _seen_to_follow(board, target, member, told)
        events += [discreetly(each, target, member) for each in own]
    return targets.keep_members(board, changed), tuple(events)


def end(board: AnyBoard, target: Target, conditions: Sequence[str]) -> tuple[AnyBoard, Events]:
    if not conditions:
        return board, ()
    return change(board, [target], lambda each: each.member.without(*conditions))


def discreetly(event: Event, target: Target, after: Member) -> Event:
    """Only the GM hears of a foe's secret condition."""
    if not isinstance(event, ConditionChanged):
        return event
    held = after.condition(event.condition) or target.member.condition(event.condition)
    return replace(event, _audience=target.trusted) if held and held.secret else event


def _seen_to_follow(board: AnyBoard, target: Target, after: Member, told: str) -> Iterable[Event]:
    before = target.member
    if after.defeated != before.defeated and target.creature.is_group:
        yield Changed(**about(target), change="defeated" if after.defeated else "revived")
    if after.defeated:
        return
    for name in [each.name for each in before.conditions if not after.has(each.name)]:
        if name.casefold() != told.casefold():
            yield ConditionChanged(**about(target), condition=name, change="ended")
    for name in [each.name for each in after.conditions if not before.has(each.name)]:
        if name != told:
            yield ConditionChanged(**about(target), condition=name, change="added")
    shown = board.switches.show_wounds and not target.seat and not target.hidden
    looks = game_of(board).looks
    if shown and looks(after) != looks(before):
        yield Looks(**about(target, OTHERS), wounds=looks(after))
