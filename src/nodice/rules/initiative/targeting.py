"""Actions that are done to one combatant."""

from dataclasses import dataclass

from nodice.cards.chance import Chance
from nodice.errors import Forbidden, Illegal
from nodice.limits import Id
from nodice.rules.base import Action, Actor, Events, Objection, Offer, refuse
from nodice.rules.initiative.state import Combatant, Fight

NOT_DEALT = ("not_dealt", "No fight is under way. Deal initiative first.")


class FightAction(Action[Fight]):
    __slots__ = ()
    works_on = "fight"


@dataclass(frozen=True, slots=True)
class CombatantOffer(Offer):
    combatants: tuple[str, ...]


def combatant_of(fight: Fight, combatant: str, seat: str) -> Combatant:
    """One whom this seat runs. A hidden one is answered exactly as one that does not exist."""
    found = fight.find(combatant)
    if found is None or not found.seen_by(seat):
        raise Illegal("no_such_combatant", "There is no such combatant in the fight.")
    if not found.run_by(seat):
        raise Forbidden("not_yours", "That combatant is not yours.")
    return found


@dataclass(frozen=True, slots=True)
class OnCombatant(FightAction):
    combatant: Id

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        """The gate for one combatant, behind both offers and refusals."""
        return None

    @classmethod
    def offer(cls, state: Fight, actor: Actor) -> CombatantOffer | None:
        seat = actor.seat
        fit = [c.id for c in state.order if c.run_by(seat) and not cls.unfit(state, c, seat)]
        return CombatantOffer(cls.type, tuple(fit)) if fit else None

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        combatant = combatant_of(state, self.combatant, actor.seat)
        refuse(self.unfit(state, combatant, actor.seat))
        return self.apply_to(combatant, state, actor, chance)

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        raise NotImplementedError
