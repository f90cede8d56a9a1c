"""What the passing of turns does to creatures: conditions run out, shock fades, rolls fall due."""

from collections.abc import Callable
from dataclasses import replace

from nodice.rules.base import Events
from nodice.rules.caching import cached
from nodice.rules.combat.events import ConditionChanged
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature, Creatures
from nodice.rules.model.fight import Fight
from nodice.rules.model.member import Member, Timer

Tick = Callable[[Timer], Timer | None]
"""A timer as it is afterwards, or None once it has run out."""


def follow(was: Fight, board: AnyBoard) -> tuple[AnyBoard, Events]:
    """An action ends at most one turn and one round, and begins at most one turn."""
    now, game = board.fight, game_of(board)
    if now.deals != was.deals:
        board = _done_resting(board)
    if not now.round:
        return board, ()
    ticks: list[Tick] = []
    if now.deals != was.deals or not was.round:
        ticks.append(lambda timer: replace(timer, counted=0))
    if ended := _turn_ended(was, now):
        board = _each_member(board, ended, game.end_turn)
        ticks.append(lambda timer: None if timer.of == ended and not timer.left else timer)
    if was.round and now.round > was.round:
        ticks.append(lambda timer: _round_ended(timer, was.round))
    if now.current and now.turns != was.turns:
        board = _each_member(board, now.current, game.begin_turn)
        ticks.append(lambda timer: _turn_began(timer, now))
    return run_timers(board, *ticks)


def _done_resting(board: AnyBoard) -> AnyBoard:
    party = (each for each in board.creatures.all if each.seat)
    resting = [each for c in party for each in targets.members_of(c) if each.member.resting]
    return targets.keep_members(
        board, [t.changed(replace(t.member, resting=False)) for t in resting]
    )


def _turn_ended(was: Fight, now: Fight) -> str | None:
    """A turn that is held or interrupted has not ended."""
    if was.current is None or (was.current == now.current and was.turns == now.turns):
        return None
    left = now.find(was.current)
    over = not left or not left.able or (not left.holding and (left.acted or now.round > was.round))
    return was.current if over else None


def _round_ended(timer: Timer, number: int) -> Timer | None:
    """The round stands in for a turn that it did not have, as of someone who has gone."""
    left = timer.left if timer.counted == number else timer.left - 1
    return replace(timer, left=left, counted=number) if left > 0 else None


def _turn_began(timer: Timer, fight: Fight) -> Timer | None:
    """A turn that begins again, after a joker's choice, counts once."""
    if timer.of != fight.current or timer.counted == fight.round:
        return timer
    if timer.left <= (timer.at == "start"):
        return None
    return replace(timer, left=timer.left - 1, counted=fight.round)


def _each_member(board: AnyBoard, id: str, step: Callable[[Member], Member]) -> AnyBoard:
    creature = board.creatures.by_id.get(id)
    if creature is None:
        return board
    members = tuple(each if each.defeated else step(each) for each in creature.members)
    if members == creature.members:
        return board
    return targets.keep(board, replace(creature, members=members))


@cached
def _timed(creatures: Creatures) -> list[Creature]:
    return [
        creature
        for creature in creatures.all
        if any(each.timer for member in creature.members for each in member.conditions)
    ]


def run_timers(board: AnyBoard, *ticks: Tick) -> tuple[AnyBoard, Events]:
    changed, events = [], []
    for creature in _timed(board.creatures):
        members = tuple(_ticked(member, ticks) for member in creature.members)
        if members != creature.members:
            changed.append(replace(creature, members=members))
            events += _run_out(creature, members)
    return targets.keep(board, *changed), tuple(events)


def _ticked(member: Member, ticks: tuple[Tick, ...]) -> Member:
    kept = []
    for condition in member.conditions:
        timer = condition.timer
        for tick in ticks:
            timer = timer and tick(timer)
        if timer or not condition.timer:
            kept.append(replace(condition, timer=timer))
    return member.with_conditions(tuple(kept))


def _run_out(creature: Creature, members: tuple[Member, ...]) -> list[ConditionChanged]:
    """What ends for a whole group is told once."""
    lost: dict[str, list[Member]] = {}
    for before, after in zip(creature.members, members, strict=True):
        for condition in before.conditions:
            if not after.has(condition.name):
                lost.setdefault(condition.name, []).append(before)
    return [
        ConditionChanged(
            _audience=creature.audience, combatant=id, name=name, condition=key, change="ended"
        )
        for key, those in lost.items()
        for id, name in (
            [(creature.id, creature.name)]
            if len(those) == len(members)
            else [(creature.id_of(each), creature.name_of(each)) for each in those]
        )
    ]
