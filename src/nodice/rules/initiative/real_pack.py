"""Initiative from a real pack: No Dice says how many cards to draw, and is told the best."""

import math
from collections.abc import Sequence
from typing import ClassVar

from nodice.cards import Cards, french
from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Objection
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative import turns
from nodice.rules.initiative.methods import draw_lot, method_of
from nodice.rules.initiative.other_cards import acting_on
from nodice.rules.initiative.rounds import placed_by
from nodice.rules.initiative.targeting import CombatantOffer, OnCombatant, no_round
from nodice.rules.model.fight import Combatant, Draw, Fight
from nodice.text import quoted


def packs_for(fight: Fight, drawing: Sequence[Combatant]) -> int:
    """How many whole packs it takes to give these combatants their cards."""
    if not fight.settings.names_cards:
        return 0
    cards = sum(each.draws for each in drawing if each.draw or not each.out)
    return math.ceil(cards / len(method_of(fight).pack(fight).cards))


@frozen
class NameOffer(CombatantOffer):
    cards: Cards


@frozen(slots=False)  # or `super()` would not work
class NameCard(OnCombatant):
    """Says which card counts for a combatant who drew from a real pack.

    Two may name the same card, because a refusal could give away the card of a hidden combatant.
    """

    type: ClassVar[str] = "name_card"
    by = "either"
    card: Id

    @classmethod
    def possible(cls, fight: Fight) -> bool:
        return fight.settings.names_cards

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        if not cls.possible(fight):
            return "no_real_pack", _("At this table, no initiative card is named.")
        each_round = method_of(fight).deals_each_round
        if combatant.out or (combatant.holding and each_round):
            return "no_card_due", _("That combatant draws no card now.")
        benny = each_round and fight.opening and not combatant.acted
        if seat != GM and combatant.draw and not (no_round(fight) or benny):
            return "already_placed", _("The round has begun. Ask the GM to change your card.")
        return None

    @classmethod
    def offer(cls, state: Fight, actor: Actor) -> NameOffer | None:
        found = super().offer(state, actor)
        if found is None:
            return None
        cards = tuple(dict.fromkeys(method_of(state).pack(state).cards))
        return NameOffer(cls.type, found.combatants, cards)

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        return ("cards called for",)

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        if self.card not in method_of(fight).pack(fight).level:
            why = _("This deck has no card {card}.", card=quoted(self.card))
            raise Illegal("card_not_in_deck", why, "card")
        was = combatant.draw
        draw = Draw(was.lot if was else draw_lot(chance), (self.card,), self.card)
        fight = _noted(fight, was.cards if was else (), self.card)
        if no_round(fight):
            return placed_by(fight, combatant, draw)
        if was and was.best in french.JOKERS:
            combatant = replace(combatant, fate=False)
        holder = turns.with_draw(fight, combatant, draw)
        if was and fight.opening and not (combatant.acted or combatant.holding):
            return acting_on(fight, holder, draw)
        return placed_by(fight, replace(holder, draw=was), draw)


def _noted(fight: Fight, mistaken: Cards, card: str) -> Fight:
    """A joker calls for a shuffle after the round, even if its holder has left by then."""
    named = (*(each for each in fight.shoe.dealt if each not in (*mistaken, card)), card)
    return replace(fight, shoe=replace(fight.shoe, dealt=named))
