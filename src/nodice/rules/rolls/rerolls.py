"""Spending a Fate point to roll the last dice again."""

from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import EVERYONE, Actor, Events
from nodice.rules.combat import damage_rolls, fate
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative.events import changed
from nodice.rules.initiative.targeting import CombatantOffer, combatant_of
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.rolls import throws


@frozen
class Reroll:
    """What a Fate point would roll again. `label` is a shortcut, a defence or typed dice."""

    combatant: str
    label: str
    damage: bool


@frozen
class FateOffer(CombatantOffer):
    """`rerolls` are those among the `combatants` who have dice to roll again."""

    rerolls: tuple[str, ...]
    rolls: tuple[Reroll, ...]


@frozen
class SpendFate(BoardAction[Any]):
    """Spends a combatant's Fate point to roll their last dice again, damage included."""

    type: ClassVar[str] = "spend_fate"
    by = "either"
    combatant: Id
    reroll: bool = True
    """If false, the point is only spent, as when real dice are rolled again."""

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> FateOffer | None:
        lucky = [each for each in state.fight.run_by(actor.seat) if each.fate]
        found = ((each.id, fate.last_of(state, each)) for each in lucky)
        rolls = [Reroll(id, e.label or e.dice or "", e.blow is not None) for id, e in found if e]
        ids, rerolls = tuple(each.id for each in lucky), tuple(each.combatant for each in rolls)
        return FateOffer(cls.type, ids, rerolls, tuple(rolls)) if lucky else None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        holder = combatant_of(state.fight, self.combatant, actor.seat)
        if not holder.fate:
            raise Illegal("no_fate_point", _("That combatant has no Fate point."))
        board = replace(state, fight=state.fight.with_combatant(replace(holder, fate=False)))
        spent = changed(holder, "spent_fate")
        if not self.reroll:
            return board, (spent,)
        if not (last := fate.last_of(state, holder)):
            why = _("There are no dice to roll again, so the Fate point is kept.")
            raise Illegal("nothing_to_reroll", why)
        board, hidden = fate.taken_back(board, last), holder.audience != EVERYONE
        if last.blow:
            waits = any(each.id == last.blow.id for each in last.added.blows)
            board, events = damage_rolls.land(board, last.blow, chance, waits=waits)
        elif last.request:
            board, events = throws.make(board, replace(actor, seat=last.seat), last.request, chance)
        else:
            board, events = throws.make_typed(
                board, replace(last, secret=last.secret or hidden), chance
            )
        return board, (spent, *events)
