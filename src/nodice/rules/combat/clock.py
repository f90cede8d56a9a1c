"""What the passing of turns does to creatures: conditions run out, and rolls fall due."""

from collections.abc import Callable
from functools import partial

from nodice.cards.chance import Chance
from nodice.character import DamagePart, TurnPoint
from nodice.rules.base import GM, Events
from nodice.rules.caching import cached
from nodice.rules.combat import blows, healing, members, pools
from nodice.rules.combat.events import ConditionChanged
from nodice.rules.frozen import replace
from nodice.rules.games.game import stopping
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature, Creatures
from nodice.rules.model.damage import MAX_TARGETS, Blow, Victim
from nodice.rules.model.fight import Fight
from nodice.rules.model.member import A_MINUTE, Member, Timer
from nodice.rules.model.targets import Target

Tick = Callable[[Timer], Timer | None]
"""A timer as it is afterwards, or None once it has run out."""

_ASKED = "asked to roll"


def follow(was: Fight, board: AnyBoard, chance: Chance) -> tuple[AnyBoard, Events]:
    """An action ends at most one turn and one round, and begins at most one turn."""
    now = board.fight
    if now.deals != was.deals:
        board = _done_resting(board)
    if not now.round:
        return board, ()
    ticks: list[Tick] = []
    if now.deals != was.deals or not was.round:
        ticks.append(lambda timer: replace(timer, counted=0))
    if ended := _turn_ended(was, now):
        ticks.append(lambda timer: None if timer.of == ended and not timer.left else timer)
    if was.round and now.round > was.round:
        ticks.append(lambda timer: _round_ended(timer, was.round))
    if begun := now.current if now.turns != was.turns else None:
        ticks.append(lambda timer: _turn_began(timer, now))
    # What lasts until the end of this turn still hurts.
    board, events = _hurt(board, _standing(board, ended), "end")
    board, run_out = run_timers(board, *ticks)
    board, more = members.change(board, _standing(board, ended), lambda e: _end_turn(board, e))
    events += run_out + more
    if (acting := now.find(begun)) and acting.put_off == now.round:
        board, more = members.change(board, _standing(board, begun), partial(_resumed, board))
        return board, events + more
    board, hurt = _hurt(board, _standing(board, begun), "start")
    events += hurt
    for target in _standing(board, begun):
        board, more = _begin_turn(board, target, chance)
        events += more
    return board, events


def _standing(board: AnyBoard, id: str | None) -> list[Target]:
    creature = board.creatures.by_id.get(id or "")
    return [e for e in targets.members_of(creature) if not e.member.defeated] if creature else []


def _end_turn(board: AnyBoard, target: Target) -> Member:
    member = game_of(board).end_turn(board, target)
    again = (each.repeat for each in member.conditions if each.repeat)
    return member.owing(*(each for each in again if each not in member.owed))


def _begin_turn(board: AnyBoard, target: Target, chance: Chance) -> tuple[AnyBoard, Events]:
    board, healed = _regenerate(board, target)
    target = targets.now(board, target)
    member, recharges = pools.recharged(targets.kit_of(board, target.creature), target, chance)
    fresh = target.changed(member.afresh())
    board, begun = members.change(board, [target], lambda _target: _started(board, fresh))
    return board, healed + recharges + begun


def _regenerate(board: AnyBoard, target: Target) -> tuple[AnyBoard, Events]:
    events: Events = ()
    for each in game_of(board).effects_on(board, target):
        if not each.effect.heals:
            continue
        now = targets.now(board, target)
        awake = now.member.hp or each.effect.at_zero
        if now.member.missing and awake and stopping(each.name) not in now.member.lately:
            board, more = healing.restore(board, [now], each.level or 0)
            events += more
    return board, events


def _hurt(board: AnyBoard, found: list[Target], at: TurnPoint) -> tuple[AnyBoard, Events]:
    """Each effect's damage is rolled once for all of a group who have it."""
    bearers: dict[tuple[str, DamagePart], list[Victim]] = {}
    for target in found:
        for each in game_of(board).effects_on(board, target):
            if each.effect.hurts and each.effect.hurts_at == at:
                victims = bearers.setdefault((each.name, each.effect.hurts), [])
                victims += (Victim(one.id) for one in targets.one_by_one([target]))
    events: Events = ()
    for (name, hurts), victims in bearers.items():
        for first in range(0, len(victims), MAX_TARGETS):
            some = tuple(victims[first : first + MAX_TARGETS])
            board, more = blows.leave(
                board, Blow(seat=GM, targets=some, label=name, parts=(hurts,))
            )
            events += more
    return board, events


def _started(board: AnyBoard, target: Target) -> Member:
    """A roll counts as asked even if it was owed already."""
    game = game_of(board)
    asks = game.begin_turn(board, target.changed(replace(target.member, owed=()))).owed
    member = game.begin_turn(board, target)
    return member.noting(_ASKED) if asks else member


def _resumed(board: AnyBoard, target: Target) -> Member:
    """A turn that was put off has had its start. Only a roll that has fallen due since is asked."""
    member, anew = target.member, _started(board, target)
    if _ASKED not in member.lately:
        member = replace(member, owed=anew.owed, lately=anew.lately)
    return replace(member, tallies=anew.tallies)


def fight_ended(timer: Timer) -> Timer | None:
    """What has more than a minute left lasts until a rest, and counts on in the next fight."""
    return None if timer.left <= A_MINUTE else replace(timer, of=None, counted=0)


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
    kept = {c.name for each in creature.members for c in each.conditions if c.secret}
    for before, after in zip(creature.members, members, strict=True):
        for condition in before.conditions:
            if not after.has(condition.name):
                lost.setdefault(condition.name, []).append(before)
    return [
        ConditionChanged(
            _audience=GM if key in kept and not creature.seat else creature.audience,
            combatant=id,
            name=name,
            condition=key,
            change="ended",
        )
        for key, those in lost.items()
        for id, name in (
            [(creature.id, creature.name)]
            if len(those) == len(members)
            else [(creature.id_of(each), creature.name_of(each)) for each in those]
        )
    ]
