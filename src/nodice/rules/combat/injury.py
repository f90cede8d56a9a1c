"""Wounds dealt and healed, and who is told what of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from nodice.rules.base import OTHERS, Event, Events
from nodice.rules.combat.events import ConditionChanged, Damaged, Looks, Wounds, about
from nodice.rules.games.registry import game_of
from nodice.rules.initiative.events import Changed
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.damage import Harm
from nodice.rules.model.member import Member
from nodice.rules.model.targets import Target


def wounds_of(member: Member) -> Wounds | None:
    if not member.missing or member.down == "dead":
        return None
    return "bloodied" if member.most and 2 * member.missing >= member.most else "hurt"


def change(
    board: AnyBoard,
    found: Sequence[Target],
    how: Callable[[Target], tuple[Member, Event | None]],
) -> tuple[AnyBoard, Events]:
    """Change each of the members, and tell of all that can be seen to follow."""
    changed: list[Target] = []
    events: list[Event] = []
    for target in found:
        member, event = how(target)
        events += [event] if event else []
        if member != target.member:
            changed.append(target.changed(member))
            events += _seen_to_follow(board, target, member)
    return targets.keep_members(board, changed), tuple(events)


def _seen_to_follow(board: AnyBoard, target: Target, after: Member) -> Iterable[Event]:
    before = target.member
    if after.defeated != before.defeated and target.creature.is_group:
        yield Changed(**about(target), change="defeated" if after.defeated else "revived")
    if after.defeated or before.hp == after.hp:
        return
    for condition in before.conditions:
        if not after.has(condition.name):
            yield ConditionChanged(**about(target), condition=condition.name, change="ended")
    shown = board.switches.show_wounds and not target.seat and not target.hidden
    if shown and wounds_of(after) != wounds_of(before):
        yield Looks(**about(target, OTHERS), wounds=wounds_of(after))


def strike(board: AnyBoard, struck: Sequence[tuple[Target, Harm]]) -> tuple[AnyBoard, Events]:
    harms = {target.id: harm for target, harm in struck}
    found = [target for target, _harm in struck]
    return change(board, found, lambda target: _injured(board, target, harms[target.id]))


def _injured(board: AnyBoard, target: Target, harm: Harm) -> tuple[Member, Damaged]:
    game, before = game_of(board), target.member
    parts = game.working(target.stats, harm)
    after = game.injure(target.creature, before, parts, harm)
    if not (board.fight.round and target.creature.listed):  # shock would never wear off
        after = replace(after, shock=0, new_shock=0)
    return after, Damaged(
        **about(target, target.trusted),
        hp=after.hp,
        max_hp=after.max_hp,
        temp_hp=after.temp_hp,
        health=game.health(after),
        was=game.health(before),
        parts=parts,
        taken=sum(part.taken for part in parts),
        absorbed=before.temp_hp - after.temp_hp,
        fatigue=after.fatigue - before.fatigue,
        failures=after.failures if after.failures > before.failures else 0,
        shock=after.shock if after.hp != before.hp else 0,
        owes=tuple(each.reason for each in after.owed[len(before.owed) :]),
        party=target.seat is not None,
    )
