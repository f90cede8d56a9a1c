"""In Savage Worlds, acting on another card than the one that was dealt."""

from typing import ClassVar

from nodice.cards import french
from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import Actor, Events, Objection
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative import turns
from nodice.rules.initiative.events import changed, drew
from nodice.rules.initiative.methods import Savage, method_of
from nodice.rules.initiative.targeting import OnCombatant
from nodice.rules.model.fight import Combatant, Draw, Fight


@frozen
class _BeforeTheRound(OnCombatant):
    by = "either"

    @classmethod
    def possible(cls, fight: Fight) -> bool:
        dealt = method_of(fight).deals_each_round and not fight.settings.real_pack
        return dealt and fight.opening

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        own = self.combatant in state.ids_run_by(actor.seat)
        return ("round", f"cards of {self.combatant}") if own else ("round",)


def acting_on(fight: Fight, combatant: Combatant, draw: Draw) -> tuple[Fight, Events]:
    keeper = replace(combatant, draw=draw, placed=False, choosing=draw.best in french.JOKERS)
    others = replace(fight.without(keeper.id), choices=())
    fight, turn = turns.give_turn(others.inserting(turns.place_for(others, keeper), keeper))
    return fight, (*drew(keeper), *turn)


@frozen
class KeepCard(_BeforeTheRound):
    """Lets a combatant who drew several cards act on another than the best."""

    type: ClassVar[str] = "keep_card"
    card: Id

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        several = combatant.able and combatant.draw and len(combatant.draw.cards) > 1
        free = "hesitant" not in combatant.profile.edges
        if several and free and cls.possible(fight) and not combatant.acted:
            return None
        return "no_choice", _("There is no other card to keep, or the round has begun.")

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        if combatant.draw is None or self.card not in combatant.draw.cards:
            raise Illegal("card_not_drawn", _("Keep one of the cards that were drawn."))
        return acting_on(fight, combatant, replace(combatant.draw, best=self.card))


@frozen
class Redraw(_BeforeTheRound):
    """Draws one more card of initiative for a Benny. Bennies are not counted."""

    type: ClassVar[str] = "redraw"

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        if cls.possible(fight) and combatant.able and not combatant.acted:
            return None
        return "no_choice", _("A Benny buys a new card only before the round's first turn ends.")

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        assert combatant.draw
        shoe, draw = Savage().redraw(fight.shoe, combatant.draw, chance.of("initiative"))
        fight, events = acting_on(replace(fight, shoe=turns.bounded(shoe)), combatant, draw)
        return fight, (changed(combatant, "redrew"), *events)
