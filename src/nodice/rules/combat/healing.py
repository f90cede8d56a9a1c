"""Healing, first aid and rests, and the GM's corrections to hit points and defeat."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from nodice.cards.chance import Chance
from nodice.errors import Illegal, Malformed
from nodice.limits import MAX_HIT_POINTS, HitPoints
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import EVERYONE, Actor, Events, Objection
from nodice.rules.caching import cached
from nodice.rules.combat import amounts, members, pools
from nodice.rules.combat.actions import OnCreature, OnTargets, Reach, TargetOffer, audience_for
from nodice.rules.combat.events import (
    Healed,
    HealingRolled,
    HitPointsChanged,
    Rested,
    Stabilised,
    about,
)
from nodice.rules.frozen import frozen, replace
from nodice.rules.games import death_saves
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Creature, Creatures
from nodice.rules.model.effects import Effect
from nodice.rules.model.member import Condition, Member, Restored
from nodice.rules.model.targets import Target

_NOT_DYING = ("not_dying", _("Only one who is dying can be made stable."))


def restore(
    board: AnyBoard, found: Sequence[Target], amount: int, pool: Restored = "hp"
) -> tuple[AnyBoard, Events]:
    game = game_of(board)
    pools = {each.id: game.healing(each) if pool == "hp" else pool for each in found}
    results = {
        each.id: game.restore(each, 0 if each.member.down == "dead" else amount, pools[each.id])
        for each in found
    }

    def tell(target: Target, after: Member) -> Healed:
        return Healed(
            **about(target, target.trusted),
            hp=after.hp,
            max_hp=after.max_hp,
            temp_hp=after.temp_hp,
            health=game.health(after),
            was=game.health(target.member),
            pool=pools[target.id],
            by=results[target.id][1],
        )

    return members.change(board, found, lambda each: results[each.id][0], tell)


def roll_healing(
    board: AnyBoard, seat: str, found: Sequence[Target], typed: str, pool: Restored, chance: Chance
) -> tuple[AnyBoard, Events]:
    formula, audience = amounts.read(board, typed, field="amount"), audience_for(found)
    if formula.label:
        raise amounts.not_understood(formula.label)
    terms = dice.roll(formula, dice.Cup(chance, seat, audience != EVERYONE))
    amount = amounts.bounded(dice.total(terms))
    board, events = restore(board, found, amount, pool)
    rolled = HealingRolled(
        _audience=audience,
        seat=seat,
        name=None,
        label="",
        targets=tuple(each.name for each in found),
        dice=formula.notation,
        terms=terms,
        total=amount,
    )
    return board, (rolled, *events) if formula.pools else events


@frozen
class Heal(OnTargets):
    """Heals the `targets`.

    With the switch `players_apply_damage`, a player may heal any of the party.
    """

    type: ClassVar[str] = "heal"
    amount: amounts.NumberOrDice
    """A number or dice, which may end in a word such as `temp`."""
    temporary: bool = False
    """They are temporary hit points."""
    fatigue: bool = False
    """It restores the fatigue points of GURPS."""

    @classmethod
    def reaches(cls, board: AnyBoard) -> Reach:
        return "party" if board.switches.players_apply_damage else "own"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        typed, words = amounts.with_words(str(self.amount), amounts.OF_HEALING)
        temporary, fatigue = self.temporary or "temp_hp" in words, self.fatigue or "fp" in words
        if temporary and fatigue:
            why = _("Heal fatigue or give temporary hit points, one at a time.")
            raise Malformed("bad_request", why, field="fatigue")
        pool: Restored = "temp_hp" if temporary else "fp" if fatigue else "hp"
        return roll_healing(state, actor.seat, self.found(state, actor), typed, pool, chance)


@frozen
class Stabilise(OnTargets):
    """Makes those of the `targets` who are dying stable, so that they make no more death saves."""

    type: ClassVar[str] = "stabilise"

    @classmethod
    def reaches(cls, board: AnyBoard) -> Reach:
        return Heal.reaches(board)

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if cls.offer(state, actor).targets else _NOT_DYING

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> TargetOffer:
        dying = {each.id for each in _dying(state.creatures) if each.seen_by(actor.seat)}
        within = Heal.offer(state, actor).targets if dying else ()
        return TargetOffer(cls.type, tuple([each for each in within if each in dying]))

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found = self.found(state, actor)
        return stabilise(state, [each for each in found if each.creature.seen_by(actor.seat)])


@cached
def _dying(creatures: Creatures) -> list[Creature]:
    return [each for each in creatures.all if any(m.down == "dying" for m in each.members)]


def stabilise(board: AnyBoard, found: Sequence[Target]) -> tuple[AnyBoard, Events]:
    dying = [each for each in found if each.member.down == "dying"]
    if not dying:
        raise Illegal(*_NOT_DYING)
    return members.change(
        board,
        dying,
        lambda e: replace(death_saves.cleared(e.member).excused("death_save"), down="stable"),
        lambda each, _after: Stabilised(**about(each)),
    )


@frozen
class Rest(BoardAction[Any]):
    """The party rests, which ends timed conditions.

    A short rest asks the wounded for their healing.
    """

    type: ClassVar[str] = "rest"
    kind: Literal["short", "long"]

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        everyone = (
            each for creature in state.creatures.all for each in targets.members_of(creature)
        )
        found = [each for each in everyone if each.member.down != "dead"]
        board, events = members.change(state, found, lambda each: self._rested(state, each))
        dying = tuple(e.name for e in found if e.member.down == "dying" and e.trusted == EVERYONE)
        return board, (Rested(kind=self.kind, dying=dying), *events)

    def _rested(self, board: AnyBoard, target: Target) -> Member:
        game, kit = game_of(board), targets.kit_of(board, target.creature)
        member = target.member
        if member.down == "dying":
            return member
        held = ((each, game.book(board).find(each.name)) for each in member.conditions)
        kept = (self._afterwards(board, each, effect or Effect(each.name)) for each, effect in held)
        member = member.with_conditions(tuple(filter(None, kept))).afresh()
        if self.kind == "short":
            member = pools.refilled(kit, member, ("short rest", "turn", "recharge"))
            return replace(member, resting=bool(target.seat and member.missing))
        member = game.settle(board, target.changed(pools.after_a_long_rest(kit, member)))
        # It gets up last, as it falls prone again for as long as it has no hit points.
        postures = {name for name, effect in game.book(board).all.items() if effect.voluntary}
        member = member.with_conditions(
            tuple(each for each in member.conditions if each.name not in postures)
        )
        # A foe that the GM has marked as defeated is not back in the fight by resting.
        return replace(
            game.rested(member), resting=False, defeated=member.defeated and not target.seat
        )

    def _afterwards(
        self, board: AnyBoard, condition: Condition, effect: Effect
    ) -> Condition | None:
        outlasted = effect.sustains and (self.kind == "long" or _is_idle(board, condition))
        if condition.timer or outlasted:
            return None
        if self.kind == "long" and effect.wears_off:
            level = (condition.level or 1) - 1
            return replace(condition, level=level) if level else None
        return condition


def _is_idle(board: AnyBoard, concentration: Condition) -> bool:
    """Its spell has left nothing on anyone that a rest would not end, as a Hunter's Mark has."""
    everyone = (each for creature in board.creatures.all for each in creature.members)
    held = (each for member in everyone for each in member.conditions if each != concentration)
    spell = concentration.spell
    return spell is not None and all(each.timer for each in held if each.spell == spell)


@frozen
class EndRest(BoardAction[Any]):
    """Ends the player's short rest, once they have spent all the Hit Dice that they mean to.

    Otherwise it lasts until they are unhurt or a fight begins.
    """

    type: ClassVar[str] = "end_rest"
    by = "player"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        own = state.creatures.by_player.get(actor.seat)
        return None if own and own.members[0].resting else ("no_change", _("You are not resting."))

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        own = targets.members_of(state.creatures.by_player[actor.seat])
        return members.change(state, own, lambda each: replace(each.member, resting=False))


@frozen
class ChangeHp(OnCreature):
    """Corrects the hit points of a combatant or a member, by a negative `amount` for a loss.

    Nothing lessens it, it calls for no save, and it defeats nobody.
    """

    type: ClassVar[str] = "change_hp"
    by = "either"
    amount: HitPoints

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        def tell(target: Target, after: Member) -> HitPointsChanged:
            return HitPointsChanged(
                **about(target, target.trusted),
                hp=after.hp or 0,
                by=(after.hp or 0) - (target.member.hp or 0),
                counts_down=after.max_hp is None,
            )

        return members.change(state, self.members(state, actor), self._on, tell)

    def _on(self, target: Target) -> Member:
        member = target.member
        if member.down != "dead":
            most = MAX_HIT_POINTS if member.max_hp is None else member.max_hp
            hp = max(-MAX_HIT_POINTS, min((member.hp or 0) + self.amount, most))
            member = replace(member, hp=hp, below_zero=0)
        return death_saves.cleared(member) if self.amount > 0 else member


@frozen
class Defeat(OnCreature):
    """Marks a combatant or a member as defeated, or revives it if `defeated` is false.

    One who was dead gets up with 1 hit point.
    """

    type: ClassVar[str] = "defeat"
    defeated: bool = True

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found = self.members(state, actor)
        if all(each.member.defeated == self.defeated for each in found):
            if self.defeated:
                raise Illegal("no_change", _("That combatant is defeated already."))
            raise Illegal("no_change", _("That combatant is standing already."))
        board, events = members.change(state, found, lambda each: self._on(each.member))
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
