"""Rolls that creatures owe, whatever the cause, and what comes of each once it is made.

Cards and dice make the roll, tell of it, and bring its outcome here.
"""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.character import shortcut_for
from nodice.errors import Forbidden, Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import GM, GM_ONLY, Actor, Events, Offer
from nodice.rules.caching import cached
from nodice.rules.combat import injury
from nodice.rules.combat.events import ConditionChanged, RollSettled, about
from nodice.rules.games.dnd5e import death_saves
from nodice.rules.games.dnd5e.death_saves import Tally
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Blow, Creatures, Struck
from nodice.rules.model.fight import AVERAGE
from nodice.rules.model.member import Owed, Reason
from nodice.rules.model.roster import Roster
from nodice.rules.model.targets import Target

NOT_OWED = ("not_owed", _("That roll is not due."))


@dataclass(frozen=True, slots=True)
class Due:
    """A save against `dc`, or else a roll of 3d6 at or under `level`. `modifier` adds to either."""

    creature: str
    name: str
    seat: str | None
    reason: Reason
    ability: str | None
    dc: int | None
    modifier: int
    level: int | None
    label: str
    hide_dc: bool
    audience: str


def due(board: AnyBoard, seat: str | None) -> tuple[Due, ...]:
    """With their true numbers: those that `seat` rolls, or with None everyone's."""
    found = _due(board.creatures, board.roster)
    if seat is None or not found:
        return found
    return tuple([each for each in found if (each.seat or GM) == seat])


@cached
def _due(creatures: Creatures, roster: Roster) -> tuple[Due, ...]:
    for_wounds = (
        _due_from(roster, target, owed, hide_dc=not target.seat)
        for creature in creatures.all
        if creature.in_play
        for target in targets.members_of(creature)
        for owed in target.member.owed
    )
    saves = (
        _due_from(
            roster,
            target,
            Owed("save", dc=blow.dc, ability=blow.save),
            hide_dc=blow.seat == GM,
            label=blow.label if _in_sight(creatures, blow) else "",
        )
        for blow in creatures.blows
        for target in still_to_save(creatures, blow)
    )
    return (*for_wounds, *saves)


def _in_sight(creatures: Creatures, blow: Blow) -> bool:
    attacker = targets.kept(creatures, blow.attacker)
    return not attacker.hidden if attacker else blow.attacker is None


def still_to_save(creatures: Creatures, blow: Blow) -> list[Target]:
    waiting = (targets.kept(creatures, each.id) for each in blow.targets if each.saved is None)
    return [each for each in waiting if each and not each.member.defeated]


def _due_from(roster: Roster, target: Target, owed: Owed, *, hide_dc: bool, label: str = "") -> Due:
    shortcuts = targets.shortcuts_on(roster, target.creature) if owed.ability else ()
    save = shortcut_for(shortcuts, owed.ability or "", "save")
    ht = AVERAGE if target.stats.ht is None else target.stats.ht
    return Due(
        creature=target.id,
        name=target.name,
        seat=target.seat,
        reason=owed.reason,
        ability=owed.ability,
        dc=owed.dc,
        modifier=save.modifier if save else owed.modifier,
        level=ht if owed.dc is None and owed.ability is None else None,
        label=label,
        hide_dc=hide_dc,
        # That a foe rolls for its wounds would tell how deep they are.
        audience=target.audience if owed.reason == "save" else target.trusted,
    )


def topic(creature: str, reason: str) -> str:
    """For `Action.about`: it moves on when such a roll is made."""
    return f"owed {creature} {reason}"


def answer(
    board: AnyBoard, actor: Actor, *, creature: str, reason: Reason, success: bool
) -> tuple[AnyBoard, Events]:
    """Settle the first such roll that the creature owes."""
    target = targets.run(board, actor, creature)
    if reason == "save":
        return _saved(board, target, success=success), ()
    owed = next((each for each in target.member.owed if each.reason == reason), None)
    if owed is None:
        raise Illegal(*NOT_OWED)
    rest = list(target.member.owed)
    rest.remove(owed)
    member, event = replace(target.member, owed=tuple(rest)), None
    if owed.to_keep and not success:
        member = member.without(owed.to_keep)
        event = ConditionChanged(**about(target), condition=owed.to_keep, change="ended")
    return injury.change(board, [target], lambda _target: (member, event))


def _saved(board: AnyBoard, target: Target, *, success: bool) -> AnyBoard:
    waiting, blows = Struck(target.id, saved=None), board.creatures.blows
    blow = next((each for each in blows if waiting in each.targets), None)
    if blow is None:
        raise Illegal(*NOT_OWED)
    struck = (Struck(each.id, success) if each == waiting else each for each in blow.targets)
    after = replace(blow, targets=tuple(struck))
    blows = tuple(after if each is blow else each for each in blows)
    return replace(board, creatures=replace(board.creatures, blows=blows))


def death_save(
    board: AnyBoard,
    actor: Actor,
    *,
    creature: str,
    successes: int = 0,
    failures: int = 0,
    revived: bool = False,
) -> tuple[AnyBoard, Tally, Events]:
    """Count one, whether it was owed or not. The caller tells of the tally."""
    target = targets.run(board, actor, creature)
    unburdened = target.member.excused("death_save")
    member, tally = death_saves.counted(unburdened, successes, failures, revived=revived)
    board, events = injury.change(board, [target], lambda _target: (member, None))
    return board, tally, events


def clear_tally(board: AnyBoard, seat: str) -> AnyBoard:
    creature = board.creatures.by_player[seat]
    members = tuple(replace(each, successes=0, failures=0) for each in creature.members)
    return targets.keep(board, replace(creature, members=members))


@dataclass(frozen=True, slots=True)
class OwedOffer(Offer):
    creatures: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SettleRoll(BoardAction[Any]):
    """For a roll with real dice. With no `success`, the GM waives it, which counts as one."""

    type: ClassVar[str] = "settle_roll"
    by = "either"
    creature: Id
    reason: Reason
    success: bool | None = None

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> OwedOffer | None:
        rolls = due(state, None if actor.seat == GM else actor.seat)
        owing = tuple(dict.fromkeys(each.creature for each in rolls))
        return OwedOffer(cls.type, owing) if owing else None

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return (topic(self.creature, self.reason),) if self._may_ask(state, actor) else ()

    def _may_ask(self, board: AnyBoard, actor: Actor) -> bool:
        target = targets.lookup(board, self.creature)
        return bool(target and target.creature.run_by(actor.seat))

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        if self.success is None and not actor.by_gm:
            raise Forbidden(*GM_ONLY)
        target = targets.run(state, actor, self.creature)
        passed, status = self.success is not False, None
        board, events = answer(state, actor, creature=target.id, reason=self.reason, success=passed)
        if self.reason == "death_save" and self.success is not None:
            board, tally, events = death_save(
                board, actor, creature=target.id, successes=passed, failures=not passed
            )
            status = tally.status
        subject = about(target, target.audience if self.reason == "save" else target.trusted)
        told = RollSettled(**subject, reason=self.reason, success=self.success, status=status)
        return board, (told, *events)
