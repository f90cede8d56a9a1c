"""Conditions, added and removed one at a time so that two people's edits both count."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from annotated_types import Interval, MaxLen

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import Actor, Events
from nodice.rules.combat import injury
from nodice.rules.combat.actions import OnCreature, OnTargets
from nodice.rules.combat.events import ConditionChanged, ConditionsSet, about
from nodice.rules.games.registry import game_of
from nodice.rules.initiative.events import Subject
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.member import MAX_CONDITIONS, Condition, Member, Timer, TurnPoint
from nodice.rules.model.targets import Target


def _key(board: AnyBoard, typed: str) -> str:
    """One of the game's own, if that is what the actor's language calls it."""
    known, wanted = game_of(board).conditions, typed.casefold()
    return next((key for key, name in known.items() if str(name).casefold() == wanted), typed)


def _told_once(found: list[Target], target: Target) -> Subject | None:
    """What happens to a whole group is told once, of the group."""
    creature = target.creature
    fellows = [each for each in found if each.creature is creature]
    if sum(each.member.count for each in fellows) < creature.count:
        return about(target)
    whole: Subject = {**about(target), "combatant": creature.id, "name": creature.name}
    return whole if target is fellows[0] else None


@dataclass(frozen=True, slots=True)
class AddCondition(OnTargets):
    """It may last for `rounds` turns `of` a combatant: by default, of whoever has the turn."""

    type: ClassVar[str] = "add_condition"
    name: Id
    rounds: Annotated[int, Interval(ge=1, le=9_999)] | None = None
    of: Id | None = None
    at: TurnPoint = "start"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found = self.found(state, actor)
        condition = Condition(_key(state, self.name), self._timer(state, actor))

        def add(target: Target) -> tuple[Member, ConditionChanged | None]:
            others = target.member.without(condition.name).conditions
            if len(others) >= MAX_CONDITIONS:
                why = _("A creature can have at most {most} conditions.", most=MAX_CONDITIONS)
                raise Illegal("too_many_conditions", why, field="name")
            subject = _told_once(found, target)
            event = subject and ConditionChanged(
                **subject,
                condition=condition.name,
                change="added",
                rounds=self.rounds,
                at=self.at if self.rounds else None,
            )
            return target.member.with_conditions((*others, condition)), event or None

        return injury.change(state, found, add)

    def _timer(self, board: AnyBoard, actor: Actor) -> Timer | None:
        """Only turns that begin from now on count."""
        if self.rounds is None:
            return None
        fight = board.fight
        of = targets.find(board, actor, self.of).creature.id if self.of else fight.current
        combatant = fight.find(of)
        past = combatant and (combatant.begun or combatant.acted)
        return Timer(of=of, left=self.rounds, at=self.at, counted=fight.round if past else 0)


@dataclass(frozen=True, slots=True)
class RemoveCondition(OnTargets):
    """One that is gone already is no error: someone else may have been quicker."""

    type: ClassVar[str] = "remove_condition"
    name: Id

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found = self.found(state, actor)
        as_typed = any(each.member.has(self.name) for each in found)
        name = self.name if as_typed else _key(state, self.name)
        found = [each for each in found if each.member.has(name)]

        def remove(target: Target) -> tuple[Member, ConditionChanged | None]:
            subject = _told_once(found, target)
            event = subject and ConditionChanged(**subject, condition=name, change="removed")
            return target.member.without(name), event or None

        return injury.change(state, found, remove)


@dataclass(frozen=True, slots=True)
class SetConditions(OnCreature):
    """Those that stay keep their time."""

    type: ClassVar[str] = "set_conditions"
    by = "either"
    conditions: Annotated[tuple[Id, ...], MaxLen(MAX_CONDITIONS)] = ()

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found, names = self.members(state, actor), tuple(dict.fromkeys(self.conditions))

        def set_to(target: Target) -> tuple[Member, ConditionsSet | None]:
            held = {each.name: each for each in target.member.conditions}
            conditions = tuple(held.get(name, Condition(name)) for name in names)
            subject = _told_once(found, target)
            event = subject and ConditionsSet(**subject, conditions=names)
            return target.member.with_conditions(conditions), event or None

        return injury.change(state, found, set_to)
