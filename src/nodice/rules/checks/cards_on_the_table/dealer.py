"""Moving cards between the piles."""

from nodice.cards import Card, Cards
from nodice.cards.chance import Chance
from nodice.cards.piles import draw, without
from nodice.errors import Illegal
from nodice.messages import _, ngettext
from nodice.rules.checks.cards_on_the_table.events import Place
from nodice.rules.checks.cards_on_the_table.settings import DECKS, Settings
from nodice.rules.checks.cards_on_the_table.state import Piles
from nodice.rules.checks.cards_on_the_table.values import KING, NATURAL, face

_FEWEST_TO_PICK_FROM = 2


class Dealer:
    """A working copy of the piles for one action, or for a whole simulated session."""

    def __init__(self, piles: Piles, settings: Settings, chance: Chance) -> None:
        self.settings = settings
        self.chance = chance
        self.table = list(piles.table)
        self.deck = piles.deck
        self.discard = piles.discard
        self.hand = piles.hand
        self.scored = piles.scored
        self.resting = piles.resting
        self.committed = piles.committed
        self.set_aside = piles.set_aside
        self._secret: Cards = ()

    def refill(self) -> None:
        """Fill the table's empty places, as far as there are cards. Every action ends so."""
        if self._secret and None in self.table:
            self._keep_secrets_off_the_table()
        self._secret = ()
        self._fill()
        if self.set_aside and len(self.table) - self.table.count(None) < _FEWEST_TO_PICK_FROM:
            self.discard, self.set_aside = self.discard + self.set_aside, ()
            self._fill()

    def finish(self) -> Piles:
        self.refill()
        return Piles(
            table=tuple(self.table),
            deck=self.deck,
            discard=self.discard,
            hand=self.hand,
            scored=self.scored,
            resting=self.resting,
            committed=self.committed,
            set_aside=self.set_aside,
        )

    def _fill(self) -> None:
        while None in self.table and (self.deck or self.discard):
            self.table[self.table.index(None)] = self.draw()

    def _keep_secrets_off_the_table(self) -> None:
        """The other cards fill the table first. If they are too few, the secret ones wait."""
        secret = tuple([card for card in self.deck + self.discard if card in self._secret])
        self.deck, self.discard = without(self.deck, secret), without(self.discard, secret)
        self._fill()
        if None in self.table:
            self.set_aside += secret
        else:
            self.discard += secret

    def discard_played(self, cards: Cards, *, secret: bool) -> None:
        """The GM's cards, once they are read."""
        self.discard += cards
        if secret:
            self._secret += cards

    def draw(self) -> Card:
        (card,), self.deck, self.discard = draw(1, self.deck, self.discard, self.chance)
        return card

    def draw_numbers(self, count: int) -> Cards:
        """The next number cards. The others wait meanwhile, so none comes up twice."""
        numbers: Cards = ()
        passed: Cards = ()
        while len(numbers) < count:
            if self.set_aside and not (self.deck or self.discard):
                self.discard, self.set_aside = self.set_aside[:1], self.set_aside[1:]
            card = self.draw()
            if card in NATURAL:
                numbers += (card,)
            else:
                passed += (card,)
        self.discard += passed
        return numbers

    def may_pick(self, *, gm: bool) -> Cards:
        return self.hand if gm else tuple(filter(None, self.table))

    def gm_picks(self, needed: int, spent: int = 0) -> int:
        """How many cards the GM names, after `spent` others. The rest are drawn blind."""
        return min(needed, len(self.hand) - spent)

    def take_from_table(self, cards: Cards) -> None:
        for card in cards:
            if card not in self.table:
                gone = _("That card is not on the table. Pick another.")
                raise Illegal("card_not_on_table", gone)
            self.table[self.table.index(card)] = None

    def check_hand(self, cards: Cards, needed: int) -> None:
        """A GM with too few cards has to play all that the hand has."""
        check_picks(cards, self.gm_picks(needed))
        if any(card not in self.hand for card in cards):
            raise Illegal("card_not_in_hand", _("That card is not in the GM's hand."))

    def take_from_hand(self, cards: Cards, needed: int) -> Cards:
        """The cards named, and as many more as are needed, drawn blind."""
        self.hand = without(self.hand, cards)
        return cards if len(cards) == needed else cards + self.draw_numbers(needed - len(cards))

    def give_to_gm(self, card: Card) -> None:
        if len(self.hand) < self.settings.hand_limit:
            self.hand += (card,)
        else:
            self.discard += (card,)

    def put_away(self, cards: Cards, used: Card) -> None:
        """Send each card of a player's roll where it belongs."""
        for card in cards:
            match place_for(card, used, self.settings):
                case "hand":
                    self.give_to_gm(card)
                case "scored":
                    self.scored += (card,)
                case "resting":
                    self.resting += (card,)
                case _:
                    self.discard += (card,)

    def start_scene(self) -> None:
        self.discard += self.resting + self.set_aside
        self.resting = self.set_aside = ()

    def withdraw_contest(self) -> None:
        for card in self.committed:
            self.give_to_gm(card)
        self.committed = ()


def place_for(card: Card, used: Card, settings: Settings) -> Place:
    """Where a card goes after a player's roll, in which `used` counted."""
    if card in NATURAL:
        return "hand"
    if card != used:
        return "discard"
    if face(card, settings) is not KING:
        return "scored"
    return "resting" if settings.kings_rest else "discard"


def check_picks(cards: Cards, needed: int) -> None:
    if len(cards) != needed:
        advice = ngettext("Pick {count} card.", "Pick {count} cards.", needed)
        raise Illegal("wrong_number_of_cards", advice)
    if needed > 1 and len(set(cards)) < needed:
        raise Illegal("same_card_twice", _("Pick different cards."))


def set_up(settings: Settings, chance: Chance) -> Piles:
    deck = chance.shuffle(DECKS[settings.deck_size])
    size = settings.table_size
    dealer = Dealer(Piles(table=deck[:size], deck=deck[size:]), settings, chance)
    dealer.hand = dealer.draw_numbers(settings.starting_hand)
    return dealer.finish()
