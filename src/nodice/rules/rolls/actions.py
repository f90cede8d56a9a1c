"""The other dice, and the Fate point that rolls them again."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Id, Label, Note
from nodice.rules import dice
from nodice.rules.base import GM, Actor, Events, Restricted
from nodice.rules.board import AnyBoard, BoardAction
from nodice.rules.initiative.events import changed
from nodice.rules.initiative.targeting import CombatantOffer, combatant_of
from nodice.rules.rolls.events import DiceRolled
from nodice.rules.rolls.state import LastRoll


def _roll(roll: LastRoll, chance: Chance) -> DiceRolled:
    terms = dice.roll(roll.dice, chance)
    return DiceRolled(roll.seat, roll.dice, roll.label, terms, dice.total(terms), roll.secret)


@dataclass(frozen=True, slots=True)
class RollDice(BoardAction[Any]):
    type: ClassVar[str] = "roll_dice"
    by = "either"
    dice: Note
    label: Label = ""
    secret: bool = False

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        roll = LastRoll(actor.seat, self.dice, self.label, self.secret)
        others = tuple(
            other
            for other in state.rolls.last
            if other.seat != roll.seat and other.seat in (GM, *actor.players)
        )
        rolls = replace(state.rolls, last=(*others, roll))
        return replace(state, rolls=rolls), (_roll(roll, chance),)


@dataclass(frozen=True, slots=True)
class SpendFate(BoardAction[Any]):
    """Rolls the owner's last dice again. Without `reroll`, the point goes on real dice."""

    type: ClassVar[str] = "spend_fate"
    by = "either"
    combatant: Id
    reroll: bool = True

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer | None:
        lucky = [c.id for c in state.fight.order if c.fate and c.run_by(actor.seat)]
        return CombatantOffer(cls.type, tuple(lucky)) if lucky else None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        combatant = combatant_of(state.fight, self.combatant, actor.seat)
        if not combatant.fate:
            raise Illegal("no_fate_point", "That combatant has no Fate point.")
        events: Events = (changed(combatant, "spent_fate"),)
        owner = combatant.profile.seat or GM
        for roll in state.rolls.last:
            if self.reroll and roll.seat == owner:
                events += (Restricted(_roll(roll, chance), combatant.audience),)
        fight = state.fight.with_combatant(replace(combatant, fate=False))
        return replace(state, fight=fight), events
