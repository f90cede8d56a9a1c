"""The group handles a real pack, and names each card that is played."""

from nodice.cards import Cards
from nodice.cards.chance import Chance
from nodice.cards.names import card_name
from nodice.cards.piles import without
from nodice.errors import Illegal
from nodice.messages import _
from nodice.rules.base import Objection
from nodice.rules.checks.cards_on_the_table.dealer import Dealer, check_picks
from nodice.rules.checks.cards_on_the_table.settings import DECKS
from nodice.rules.checks.cards_on_the_table.state import Piles, State
from nodice.rules.checks.cards_on_the_table.values import NATURAL
from nodice.text import quoted

UNSEEN = Piles(table=(), deck=())
_NO_CHANCE = Chance("nothing is drawn")


class RealDealer(Dealer):
    """Any card may be on the table or in the hand, unless it is known to lie elsewhere.

    The GM's side of a contest is secret, so a player who names one of its cards is not stopped.
    """

    def may_pick(self, *, gm: bool) -> Cards:
        cards = without(DECKS[self.settings.deck_size], self.scored + self.resting)
        return tuple([card for card in cards if card in NATURAL]) if gm else cards

    def gm_picks(self, needed: int, spent: int = 0) -> int:
        return needed

    def take_from_table(self, cards: Cards) -> None:
        for card in cards:
            if card not in DECKS[self.settings.deck_size]:
                raise Illegal(
                    "card_not_in_deck", _("This deck has no card {card}.", card=quoted(card))
                )
            if card in self.scored:
                why = _("{card}: that card lies in the score pile.", card=card_name(card))
                raise Illegal("card_set_aside", why)
            if card in self.resting:
                why = _("{card}: that card rests until the next scene.", card=card_name(card))
                raise Illegal("card_set_aside", why)

    def check_hand(self, cards: Cards, needed: int) -> None:
        """A group so large that it uses up the number cards can come to one of them again."""
        if len(cards) != needed or needed <= len(self.may_pick(gm=True)):
            check_picks(cards, needed)
        self.take_from_table(cards)
        if any(card not in NATURAL for card in cards):
            why = _("The GM plays only number cards. Discard any other, and draw again.")
            raise Illegal("card_not_in_hand", why)

    def take_from_hand(self, cards: Cards, needed: int) -> Cards:
        return cards

    def finish(self) -> Piles:
        return Piles((), (), scored=self.scored, resting=self.resting, committed=self.committed)


def dealer_of(state: State, chance: Chance = _NO_CHANCE) -> Dealer:
    """With no `chance`, it is only to be asked what may be picked."""
    return (RealDealer if state.settings.real_pack else Dealer)(state.piles, state.settings, chance)


def in_other_hands(state: State) -> Objection:
    if state.settings.real_pack:
        return "real_pack", _("This table plays with a real pack. Move the cards themselves.")
    return None
