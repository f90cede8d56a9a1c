"""Actions that are done to one combatant."""

from nodice.cards.chance import Chance
from nodice.errors import Forbidden, Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import Action, Actor, Events, Objection, Offer, refuse
from nodice.rules.frozen import frozen
from nodice.rules.model.fight import NO_SUCH_COMBATANT, NOT_YOURS, Combatant, Fight

NOT_DEALT = ("not_dealt", _("No fight is under way. Deal initiative first."))
CARDS_AWAITED = ("cards_awaited", _("The round begins once the cards have been named."))


def no_round(fight: Fight) -> Objection:
    if not fight.round:
        return NOT_DEALT
    return CARDS_AWAITED if fight.gathering else None


class FightAction(Action[Fight]):
    __slots__ = ()
    works_on = "fight"


@frozen
class CombatantOffer(Offer):
    """An offer with the `combatants` that it can be done to."""

    combatants: tuple[str, ...]


def combatant_of(fight: Fight, combatant: str, seat: str) -> Combatant:
    """One whom this seat runs. A hidden one is answered exactly as one that does not exist."""
    found = fight.find(combatant)
    if found is None or not found.seen_by(seat):
        raise Illegal(*NO_SUCH_COMBATANT)
    if not found.run_by(seat):
        raise Forbidden(*NOT_YOURS)
    return found


@frozen
class OnCombatant(FightAction):
    combatant: Id

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        """The gate for one combatant, behind both offers and refusals."""
        return None

    @classmethod
    def possible(cls, fight: Fight) -> bool:
        """False if nobody at all can be fit, which saves asking each of a long order."""
        return True

    @classmethod
    def offer(cls, state: Fight, actor: Actor) -> CombatantOffer | None:
        seat = actor.seat
        own = state.run_by(seat) if cls.possible(state) else ()
        fit = [each.id for each in own if not cls.unfit(state, each, seat)]
        return CombatantOffer(cls.type, tuple(fit)) if fit else None

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        combatant = combatant_of(state, self.combatant, actor.seat)
        refuse(self.unfit(state, combatant, actor.seat))
        return self.apply_to(combatant, state, actor, chance)

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        raise NotImplementedError
