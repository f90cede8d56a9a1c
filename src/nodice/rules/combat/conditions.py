"""Conditions, added and removed one at a time so that two people's edits both count."""

import math
import re
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.character import Grant, Rounds, TurnPoint, Until
from nodice.errors import Illegal, Malformed
from nodice.limits import Id, Score
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import Actor, Events, Objection, replaces_d20
from nodice.rules.caching import cached
from nodice.rules.combat import healing, members
from nodice.rules.combat.actions import OnTargets
from nodice.rules.combat.events import ConditionChanged, EffectDefined, about
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import game_of
from nodice.rules.initiative.events import Subject
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import MAX_EFFECTS, Creatures
from nodice.rules.model.effects import Effect
from nodice.rules.model.member import MAX_CONDITIONS, Condition, Member, Owed, Timer
from nodice.rules.model.targets import Target

NO_SUCH_EFFECT = ("no_such_effect", _("There is no effect of that name."))
_STABLE = ("stable", "stabilised", "stabilized", "stabil")
_TO_SAVE = 5
"""The rounds that it may well take to pass a save."""
_WITH_A_NUMBER = re.compile(r"(.+?)\s+([1-9][0-9]{0,3})")


def give(
    board: AnyBoard,
    found: Sequence[Target],
    grant: Grant,
    *,
    of: str | None = None,
    spell: str | None = None,
    repeat: Owed | None = None,
) -> tuple[AnyBoard, Events]:
    """Its rounds are the turns `of` a combatant: by default, of whoever has the turn."""
    game = game_of(board)
    effect = game.book(board).find(grant.name) or Effect(grant.name)
    name, found = effect.name, [targets.now(board, each) for each in found]
    if grant.rounds is None and effect.rounds:
        grant = replace(grant, rounds=effect.rounds, at=effect.at, own_turns=True)
    immune = [each for each in found if is_spared(board, each, replace(grant, name=name))]
    found = [each for each in found if each not in immune]

    def add(target: Target) -> Member:
        whose = target.creature.id if grant.own_turns else of or board.fight.current
        timer = _timer(board, grant, whose)
        level = _level(effect, grant, target.member.condition(name))
        again = repeat and replace(repeat, to_end=name, or_else=grant.worsens_to)
        kept_up_by = None if effect.voluntary else spell  # nobody gets up as a spell ends
        held = Condition(name, timer, level, kept_up_by, again, effect.secret, grant.until)
        return target.member.with_condition(held)

    def tell(target: Target, after: Member) -> ConditionChanged | None:
        subject, held = _told_once(found, target), after.condition(name)
        return subject and ConditionChanged(
            **subject,
            condition=name,
            change="added" if held else "barred",
            rounds=grant.rounds,
            at=grant.at if grant.rounds else None,
            level=held.level if held else None,
        )

    board, events = members.change(board, found, add, tell, told=name)
    spared = (about(each, each.trusted) for each in immune)
    return board, (
        *events,
        *(ConditionChanged(**e, condition=name, change="immune") for e in spared),
    )


def is_spared(board: AnyBoard, target: Target, grant: Grant) -> bool:
    game = game_of(board)
    traits = [each.name for each in game.effects_on(board, target) if each.effect.kind == "trait"]
    names = filter(None, (grant.name, grant.spares))
    return grant.spares in traits or any(game.is_immune(board, target, name) for name in names)


def has_for_longer(board: AnyBoard, target: Target, grant: Grant) -> bool:
    """Whether it has that condition already, from a cause that the `grant` would cut short."""
    held = target.member.condition(grant.name)
    if not held or held.level or grant.level or grant.worsens_to:
        return False
    if held.spell not in _spells_alive(board):
        return False
    left = _likely_rounds(held.timer.left if held.timer else None, bool(held.repeat), held.until)
    worsens = bool(held.repeat and held.repeat.or_else)
    return worsens or left > _likely_rounds(grant.rounds, grant.repeat, grant.until)


def _likely_rounds(most: int | None, repeat: bool, until: Until | None) -> float:
    """What a hit can end is soon over, and what a save can end seldom runs its time."""
    return min(math.inf if most is None else most, 1 if until else _TO_SAVE if repeat else math.inf)


def _level(effect: Effect, grant: Grant, held: Condition | None) -> int | None:
    """One whose levels run up to a `most` goes up by one when it is given again."""
    if grant.level is None and effect.most:
        return min(effect.most, (held.level or 1) + 1) if held else effect.level
    return grant.level


def _timer(board: AnyBoard, grant: Grant, of: str | None) -> Timer | None:
    """Only turns that begin from now on count."""
    if grant.rounds is None:
        return None
    combatant = board.fight.find(of)
    past = combatant and (combatant.begun or combatant.acted)
    return Timer(of=of, left=grant.rounds, at=grant.at, counted=board.fight.round if past else 0)


def _told_once(found: Sequence[Target], target: Target) -> Subject | None:
    """What happens to a whole group is told once, of the group."""
    creature = target.creature
    fellows = [each for each in found if each.creature is creature]
    if sum(each.member.count for each in fellows) < creature.count:
        return about(target)
    whole: Subject = {**about(target), "combatant": creature.id, "name": creature.name}
    return whole if target is fellows[0] else None


@cached
def _kept_up(creatures: Creatures) -> list[Target]:
    return [
        Target(creature, member)
        for creature in creatures.all
        for member in creature.members
        if member.conditions and any(each.spell for each in member.conditions)
    ]


def _spells_alive(board: AnyBoard) -> set[str | None]:
    """With None, for what no spell keeps up."""
    if not (sustaining := game_of(board).book(board).sustaining):
        return {None}
    casters = (each.member for each in _kept_up(board.creatures) if not each.member.defeated)
    held = (each.condition(sustaining.name) for each in casters)
    return {None, *(each.spell for each in held if each)}


def end_lost_spells(board: AnyBoard) -> tuple[AnyBoard, Events]:
    """What a spell gave ends on everyone when its caster's concentration does."""
    if not (bearers := _kept_up(board.creatures)):
        return board, ()
    alive = _spells_alive(board)
    return members.change(
        board,
        [each for each in bearers if any(c.spell not in alive for c in each.member.conditions)],
        lambda e: e.member.with_conditions(
            tuple(c for c in e.member.conditions if c.spell in alive)
        ),
    )


@frozen
class AddCondition(OnTargets):
    """Gives the `targets` a condition.

    A number after the name of one of the game's own is its `level`, or its `rounds` if it has no
    levels.
    """

    type: ClassVar[str] = "add_condition"
    name: Id
    level: Score | None = None
    rounds: Rounds | None = None
    """It lasts for so many turns `of` a combatant, and ends `at` the start or the end of the last.
    """
    of: Id | None = None
    at: TurnPoint = "start"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found, grant = self.found(state, actor), self._grant(state)
        if grant.name.casefold() in _STABLE and any(each.member.down == "dying" for each in found):
            return healing.stabilise(state, found)
        if any(len(each.member.without(grant.name).conditions) >= MAX_CONDITIONS for each in found):
            why = _("A creature can have at most {most} conditions.", most=MAX_CONDITIONS)
            raise Illegal("too_many_conditions", why, field="name")
        of = targets.find(state, actor, self.of).creature.id if self.of else None
        return give(state, found, grant, of=of)

    def _grant(self, board: AnyBoard) -> Grant:
        book, rounds = game_of(board).book(board), self.rounds
        meant, numbered = book.meant(self.name), _WITH_A_NUMBER.fullmatch(self.name)
        if not (meant or rounds) and numbered and (meant := book.meant(numbered[1])):
            rounds = int(numbered[2])
        effect = meant.effect if meant else Effect(self.name)
        level = meant.level if meant and self.name[-1].isdigit() else None
        level = level if self.level is None else self.level
        if level is not None and not (effect.level and 1 <= level <= (effect.most or level)):
            raise Malformed("bad_effect", _("That condition has no such level."), field="level")
        return Grant(effect.name, level=level, rounds=rounds, at=self.at)


@frozen
class RemoveCondition(OnTargets):
    """Ends a condition.

    One that is gone already is no error, as another seat may have been quicker.
    """

    type: ClassVar[str] = "remove_condition"
    name: Id

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found, meant = self.found(state, actor), game_of(state).book(state).meant(self.name)
        as_typed = any(each.member.has(self.name) for each in found)
        name = meant.name if meant and not as_typed else self.name
        found = [each for each in found if each.member.has(name)]

        def tell(target: Target, after: Member) -> ConditionChanged | None:
            if after.has(name):
                why = _("{name} has another condition that brings this one.", name=target.name)
                raise Illegal("no_change", why)
            subject = _told_once(found, target)
            return subject and ConditionChanged(**subject, condition=name, change="removed")

        return members.change(state, found, lambda each: each.member.without(name), tell, told=name)


def _with_effects(board: AnyBoard, but: str, *more: Effect) -> AnyBoard:
    own = (each for each in board.creatures.effects if each.name.casefold() != but.casefold())
    return replace(board, creatures=replace(board.creatures, effects=(*own, *more)))


@frozen
class DefineEffect(Effect, BoardAction[Any]):
    """Makes an effect of the GM's own, in place of any of that name, even the game's."""

    type: ClassVar[str] = "define_effect"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        effect = Effect(**{field.name: getattr(self, field.name) for field in fields(Effect)})
        check_dice(effect)
        for change in () if replaces_d20(state.checks) else effect.changes:
            game_of(state).dice.check_mode(change.mode, "changes")
        for tag in (tag for change in effect.changes for tag in change.to):
            if not game_of(state).knows_tag(tag):
                why = _("No roll or number is called “{tag}”.", tag=tag)
                raise Malformed("bad_effect", why, field="changes")
        board = _with_effects(state, self.name, effect)
        if len(board.creatures.effects) > MAX_EFFECTS:
            raise Illegal("bad_effect", _("Keep at most {most} effects.", most=MAX_EFFECTS))
        return board, (EffectDefined(name=self.name, kept=True),)


def check_dice(effect: Effect) -> None:
    for change in effect.changes:
        if change.dice:
            dice.parse(change.dice.replace("{level}", str(effect.level)), field="changes")
    if effect.hurts and not dice.is_roll(effect.hurts.dice, gurps=True):
        dice.parse(effect.hurts.dice, field="hurts")


@frozen
class ForgetEffect(BoardAction[Any]):
    """Deletes one of the GM's effects. Whoever has it keeps a condition that does nothing."""

    type: ClassVar[str] = "forget_effect"
    name: Id

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if state.creatures.effects else NO_SUCH_EFFECT

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        board = _with_effects(state, self.name)
        if board.creatures.effects == state.creatures.effects:
            raise Illegal(*NO_SUCH_EFFECT, field="name")
        return board, (EffectDefined(name=self.name, kept=False),)
