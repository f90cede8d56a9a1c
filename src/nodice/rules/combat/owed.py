"""Rolls that creatures owe, whatever the cause, and what comes of each once it is made."""

from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.character import Grant
from nodice.errors import Forbidden, Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import GM, GM_ONLY, Actor, Events, Offer
from nodice.rules.caching import cached
from nodice.rules.combat import amounts, blows, conditions, members, reactions
from nodice.rules.combat.events import RollSettled, WoundsCancelled, about
from nodice.rules.frozen import frozen, replace
from nodice.rules.games import death_saves
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Creatures
from nodice.rules.model.effects import factors, names_of
from nodice.rules.model.member import Member
from nodice.rules.model.rolls import Outcome, Threat
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import BARE, Due, Verdict

NOT_OWED = ("not_owed", _("That roll is not due."))


def due(board: AnyBoard, seat: str | None = None) -> list[Due]:
    """Those that `seat` rolls, or else everyone's. A save that may yet be turned comes first."""
    found = _due(board.creatures)
    if not found:
        return found
    held_up = {each.victim for each in board.rolls.threats if not each.blows}
    return [
        each
        for each in found
        if seat in (None, each.target.runner)
        and not (each.owed.reason == "save" and each.target.id in held_up)
    ]


@cached
def _due(creatures: Creatures) -> list[Due]:
    own = [
        Due(Target(creature, member), owed)
        for creature in creatures.all
        for member in creature.members
        if member.owed and creature.in_play
        for owed in member.owed
    ]
    return own + [
        Due(target, blows.save_against(creatures, blow), blow)
        for blow in creatures.blows
        for target in blows.still_to_save(creatures, blow)
    ]


def first(board: AnyBoard, actor: Actor, reason: str, creature: str | None) -> Due:
    """Of the `creature`, or else of any whose rolls the seat makes."""
    named = targets.run(board, actor, creature) if creature else None
    for each in due(board, None if named else actor.seat):
        if each.owed.reason == reason and (named is None or _same(named, each.target)):
            return replace(each, target=named or each.target)
    raise Illegal(*NOT_OWED)


def _same(one: Target, crowd: Target) -> bool:
    among = 0 <= one.member.key - crowd.member.key < crowd.member.count
    return one.creature.id == crowd.creature.id and among


def topics(board: AnyBoard, seat: str, reason: str, *creatures: str | None) -> tuple[str, ...]:
    """For `Action.about`: each moves on when such a roll is made."""
    found = (targets.lookup(board, each) for each in creatures)
    return tuple(
        f"owed {each.id} {reason}" for each in found if each and each.creature.run_by(seat)
    )


def tags(board: AnyBoard, owing: Due) -> set[str]:
    """What an effect can call this roll."""
    owed = owing.owed
    own = game_of(board).dice.tags("save", f"{owed.ability} save", BARE) if owed.ability else set()
    damage = amounts.kinds(board, owing.blow.parts) if owing.blow else []
    against = (*owed.against, *(kind for kind, _divisor in damage if kind))
    return own | {owed.reason, *(f"save against {each}" for each in against)}


def settle(board: AnyBoard, owing: Due, verdict: Verdict) -> tuple[AnyBoard, Events]:
    """A failed save waits if its maker could still turn it into a success."""
    target = targets.now(board, owing.target)
    if owing.owed.reason == "save" and not verdict.succeeded:
        threat = Threat(seat=GM, victim=target.id, secret=True)
        if reactions.open_to(board, target, threat):
            return reactions.threaten(board, threat), ()
    return settle_for_good(board, owing, verdict)


def settle_for_good(board: AnyBoard, owing: Due, verdict: Verdict) -> tuple[AnyBoard, Events]:
    target, owed, passed = targets.now(board, owing.target), owing.owed, verdict.succeeded
    if owing.blow:
        blow = next(each for each in board.creatures.blows if each.id == owing.blow.id)
        victims = tuple(replace(e, saved=passed) if e.id == target.id else e for e in blow.targets)
        board = blows.with_blow(board, blow.id, replace(blow, targets=victims))
        failed = [(target, each) for each in victims if each.id == target.id and not passed]
        return blows.give(board, blow, failed)

    def outcome(target: Target) -> Member:
        rest = list(target.member.owed)
        rest.remove(owed)
        member = replace(target.member, owed=tuple(rest))
        if ended := owed.to_end if passed or owed.or_else else owed.to_keep:
            member = member.without(ended)
        if owed.to_live and not member.hp:
            hp = 0 if any(each.to_live for each in rest) else 1  # each hit has to be survived
            member = replace(member, hp=hp) if passed else member.killed()
        return game_of(board).after_owed(target.changed(member), owed, verdict)

    def tell(target: Target, after: Member) -> WoundsCancelled | None:
        harm = game_of(board).harm(target, after)
        if (by := -harm.get("new_wounds", 0)) <= 0:
            return None
        subject = about(target, target.trusted)
        return WoundsCancelled(**subject, by=by, wound_count=harm["wound_count"])

    board, events = members.change(board, [target], outcome, tell)
    if owed.or_else and not passed:
        board, worse = conditions.give(board, [target], Grant(owed.or_else))
        events += worse
    return board, events


def death_save(
    board: AnyBoard, target: Target, outcome: Outcome | None
) -> tuple[AnyBoard, death_saves.Tally, Events]:
    """Count one, whether it was owed or not. The caller tells of the tally."""
    target = targets.now(board, target)
    member, tally = death_saves.counted(target.member.excused("death_save"), outcome)
    board, events = members.change(board, [target], lambda _target: member)
    return board, tally, events


def fail_the_helpless(board: AnyBoard) -> tuple[AnyBoard, Events]:
    """A save that fails by itself takes no card and no tap."""
    events: Events = ()
    for owing in due(board):
        held = game_of(board).conditions_on(board, owing.target) if owing.owed.ability else []
        failing = [
            e for e in factors(held, tags(board, owing) if held else ()) if e.result == "fails"
        ]
        if failing and any(
            e.owed == owing.owed and e.target.id == owing.target.id for e in due(board)
        ):
            subject, reason = about(owing.target, owing.audience), owing.owed.reason
            told = RollSettled(**subject, reason=reason, success=False, effects=names_of(failing))
            board, settled = settle(board, owing, Verdict(outcome="failure"))
            events += (told, *settled)
    return board, events


@frozen
class OwedOffer(Offer):
    creatures: tuple[str, ...]


@frozen
class SettleRoll(BoardAction[Any]):
    """Says how an owed roll came out, in place of making it.

    With no `success`, the GM waives it, which counts as a success. A roll that is optional, such as
    a Soak, is declined in that way, and whoever owes it may do so too.
    """

    type: ClassVar[str] = "settle_roll"
    by = "either"
    creature: Id
    reason: Id
    success: bool | None = None

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> OwedOffer | None:
        rolls = due(state, None if actor.seat == GM else actor.seat)
        owing = tuple(dict.fromkeys(each.target.id for each in rolls))
        return OwedOffer(cls.type, owing) if owing else None

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return topics(state, actor.seat, self.reason, self.creature)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        owing = first(state, actor, self.reason, self.creature)
        if self.success is None and not (actor.by_gm or owing.owed.optional):
            raise Forbidden(*GM_ONLY)
        declined = self.success is None and owing.owed.optional
        failed = declined or self.success is False
        verdict, status = Verdict(outcome="failure" if failed else "success"), None
        if self.reason == "death_save" and self.success is not None:
            board, tally, events = death_save(state, owing.target, verdict.outcome)
            status = tally.status
        else:
            board, events = settle(state, owing, verdict)
        subject = about(owing.target, owing.audience)
        told = RollSettled(
            **subject, reason=self.reason, success=self.success, status=status, declined=declined
        )
        return board, (told, *events)
