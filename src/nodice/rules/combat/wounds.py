"""Damage, healing and rests by hand, and defeat."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal

from annotated_types import Interval, MaxLen

from nodice.cards.chance import Chance
from nodice.character import DamagePart
from nodice.errors import Illegal
from nodice.limits import MAX_HIT_POINTS, HitPoints, Id, Score
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import EVERYONE, GM, Actor, Events
from nodice.rules.combat import amounts, injury
from nodice.rules.combat.actions import OnCreature, OnTargets, Reach
from nodice.rules.combat.events import (
    DamageRolled,
    Healed,
    HealingRolled,
    HitPointsChanged,
    Rested,
    about,
)
from nodice.rules.games.game import Game
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import MAX_TARGETS
from nodice.rules.model.damage import Harm
from nodice.rules.model.member import Member
from nodice.rules.model.targets import Target

Factor = Annotated[float, Interval(ge=0.01, le=1_000)]
Saved = Annotated[tuple[Id, ...], MaxLen(MAX_TARGETS)]


def _audience(found: list[Target]) -> str:
    """For a roll that was made for all of them."""
    return EVERYONE if all(target.trusted == EVERYONE for target in found) else GM


@dataclass(frozen=True, slots=True)
class Damage(OnTargets):
    """`amount` may be dice. `half` are those among the targets who saved."""

    type: ClassVar[str] = "damage"
    amount: amounts.NumberOrDice
    damage_type: Id | None = None
    critical: bool = False
    half: Saved = ()
    divisor: Factor | None = None
    dr: Score | None = None
    multiplier: Factor | None = None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found = self.found(state, actor)
        living = [each for each in found if each.member.down != "dead"] or found
        part = DamagePart(str(self.amount), self.damage_type)
        cup = dice.Cup(chance, actor.seat, secret=_audience(found) != EVERYONE)
        critical = self.critical and bool(amounts.read(state, part.dice, "amount").pools)
        parts = amounts.damage(state, [part], cup, critical=critical, field="amount")
        harm = Harm(
            parts=parts,
            critical=self.critical,
            divisor=self.divisor,
            dr=self.dr,
            multiplier=self.multiplier,
        )
        saved = targets.among(state, actor, self.half, found)
        struck = [(each, replace(harm, saved=each.id in saved)) for each in living]
        board, events = injury.strike(state, struck)
        if not any(term.dice for each in parts for term in each.terms):
            return board, events
        rolled = DamageRolled(
            _audience=_audience(found),
            seat=actor.seat,
            name=None,
            label="",
            targets=tuple(each.name for each in living),
            parts=parts,
            total=sum(each.amount for each in parts),
            critical=self.critical,
            by_raise=self.critical and game_of(state).rolls.raises,
        )
        return board, (rolled, *events)


@dataclass(frozen=True, slots=True)
class Heal(OnTargets):
    """Temporary hit points do not add up: the higher stays. `amount` may be dice."""

    type: ClassVar[str] = "heal"
    amount: amounts.NumberOrDice
    temporary: bool = False
    fatigue: bool = False

    @classmethod
    def reaches(cls, board: AnyBoard) -> Reach:
        return "party" if board.switches.players_apply_damage else "own"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found, game = self.found(state, actor), game_of(state)
        formula = amounts.read(state, str(self.amount), field="amount")
        terms = dice.roll(formula, dice.Cup(chance, actor.seat, _audience(found) != EVERYONE))
        amount = amounts.bounded(dice.total(terms))
        board, events = injury.change(state, found, lambda each: self._heal(game, each, amount))
        if not formula.pools:
            return board, events
        rolled = HealingRolled(
            _audience=_audience(found),
            seat=actor.seat,
            name=None,
            label="",
            targets=tuple(each.name for each in found),
            dice=formula.notation,
            terms=terms,
            total=amount,
        )
        return board, (rolled, *events)

    def _heal(self, game: Game, target: Target, amount: int) -> tuple[Member, Healed]:
        before = target.member
        amount = 0 if before.down == "dead" else amount
        pool: Literal["hp", "temp_hp", "fp"]
        if self.temporary:
            after = replace(before, temp_hp=max(before.temp_hp, amount))
            pool, by = "temp_hp", after.temp_hp - before.temp_hp
        elif self.fatigue:
            after = replace(before, fatigue=max(0, before.fatigue - amount))
            pool, by = "fp", before.fatigue - after.fatigue
        else:
            after = replace(game.heal(target.creature, before, amount), resting=False)
            pool, by = "hp", before.missing - after.missing
        return after, Healed(
            **about(target, target.trusted),
            hp=after.hp,
            max_hp=after.max_hp,
            temp_hp=after.temp_hp,
            health=game.health(after),
            was=game.health(before),
            pool=pool,
            by=by,
        )


@dataclass(frozen=True, slots=True)
class Rest(BoardAction[Any]):
    """A long rest serves anyone who is not dead. A short one asks the wounded for their healing."""

    type: ClassVar[str] = "rest"
    kind: Literal["short", "long"]

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found = [
            target
            for creature in state.creatures.all
            for target in targets.members_of(creature)
            if target.member.down != "dead"
        ]
        game = game_of(state)
        board = injury.change(state, found, lambda each: (self._rested(game, each), None))[0]
        return board, (Rested(kind=self.kind),)

    def _rested(self, game: Game, target: Target) -> Member:
        member = target.member
        if self.kind == "short":
            return replace(member, resting=bool(target.seat and member.missing))
        member = replace(member, temp_hp=0, fatigue=0, shock=0, new_shock=0, resting=False, owed=())
        return game.heal(target.creature, member, 2 * MAX_HIT_POINTS)


@dataclass(frozen=True, slots=True)
class ChangeHp(OnCreature):
    """The bare correction: nothing lessens it, it costs no save, and it defeats nobody."""

    type: ClassVar[str] = "change_hp"
    by = "either"
    amount: HitPoints

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        game = game_of(state)
        changed = [(each, *self._on(game, each)) for each in self.members(state, actor)]
        board = targets.keep_members(state, [each.changed(after) for each, after, _told in changed])
        return board, tuple(told for _each, _after, told in changed)

    def _on(self, game: Game, target: Target) -> tuple[Member, HitPointsChanged]:
        before = after = target.member
        if before.down != "dead":
            most = MAX_HIT_POINTS if before.max_hp is None else before.max_hp
            hp = max(-MAX_HIT_POINTS, min((before.hp or 0) + self.amount, most))
            after = game.settle(target.creature, replace(before, hp=hp))
        if self.amount > 0:
            after = replace(after, successes=0, failures=0)
        return after, HitPointsChanged(
            **about(target, target.trusted),
            hp=after.hp or 0,
            by=(after.hp or 0) - (before.hp or 0),
            counts_down=after.max_hp is None,
        )


@dataclass(frozen=True, slots=True)
class Defeat(OnCreature):
    """One who was dead gets up with 1 hit point."""

    type: ClassVar[str] = "defeat"
    defeated: bool = True

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found = self.members(state, actor)
        if all(each.member.defeated == self.defeated for each in found):
            if self.defeated:
                raise Illegal("no_change", _("That combatant is defeated already."))
            raise Illegal("no_change", _("That combatant is standing already."))
        board, events = injury.change(state, found, lambda each: (self._on(each.member), None))
        # The order tells of a whole combatant.
        creature = found[0].creature
        whole = board.creatures.by_id[creature.id].defeated != creature.defeated
        return board, () if whole and len(found) > 1 else events

    def _on(self, member: Member) -> Member:
        if self.defeated:
            return member.beaten()
        if member.down == "dead":
            member = replace(member, down=None, hp=max(1, member.hp or 0) if member.most else None)
        return replace(member, defeated=False)
