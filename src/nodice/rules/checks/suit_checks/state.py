"""A game of suit checks, secrets and all."""

from typing import Annotated, Literal, TypeAlias

from annotated_types import Interval

from nodice.cards import Card, Cards, french
from nodice.cards.chance import Chance
from nodice.cards.french import Suit, SuitNames
from nodice.cards.piles import without
from nodice.errors import Illegal
from nodice.limits import Id, Note, Tally
from nodice.messages import _
from nodice.rules.frozen import frozen, replace

Skill: TypeAlias = Literal["strength", "dexterity", "intelligence", "charisma", "other"]
Difficulty: TypeAlias = Annotated[int, Interval(ge=-5, le=5)]
Phase: TypeAlias = Literal["before", "after"]
Straights: TypeAlias = Literal["numbers", "any", "off"]

PROFICIENCY: dict[Suit, Skill] = {
    "S": "strength",
    "C": "dexterity",
    "D": "intelligence",
    "H": "charisma",
}
SWISS_PACK: Cards = tuple(card for card in french.PACK if french.VALUE[card] >= 6)
SUIT_CARDS: dict[Suit, Cards] = {
    suit: tuple(card for card in SWISS_PACK if french.suit(card) == suit) for suit in french.SUITS
}
PICTURES = frozenset(card for card in SWISS_PACK if french.rank(card) in french.PICTURES)
PEEK_SIZE = 3


@frozen
class Settings:
    system: Literal["suit-checks"] = "suit-checks"
    gm_deck: Literal[36, 52] = 36
    suit_names: SuitNames = "french"
    straight: Straights = "numbers"

    @property
    def gm_cards(self) -> Cards:
        return SWISS_PACK if self.gm_deck == 36 else french.PACK

    def cards_of(self, suit: Suit | None) -> Cards:
        """All the cards of a player's suit, or with no suit the GM's."""
        return SUIT_CARDS[suit] if suit else self.gm_cards


@frozen
class Pile:
    """One seat's cards. Those `turned` for the flip in play are in none of the other piles."""

    suit: Suit | None
    draw: Cards
    discard: Cards = ()
    held: Cards = ()
    turned: Cards = ()

    def topped_up(self, count: int, chance: Chance, spent: Cards) -> "Pile":
        """With fewer than `count` to draw, the discards go underneath, but for those `spent`."""
        if len(self.draw) >= count or not self.discard:
            return self
        shuffled = chance.shuffle(without(self.discard, spent))
        staying = without(self.discard, shuffled)
        return Pile(self.suit, self.draw + shuffled, staying, self.held, self.turned)

    def turn(self, count: int, chance: Chance, spent: Cards = ()) -> "Pile":
        pile = self.topped_up(count, chance, spent)
        turned = self.turned + pile.draw[:count]
        return Pile(self.suit, pile.draw[count:], pile.discard, self.held, turned)

    def laid_down(self, counted: Card | None) -> "Pile":
        """The card that counted goes on top of the discard pile, and the others underneath."""
        top = (counted,) if counted else ()
        under = () if self.turned == top else without(self.turned, top)
        return Pile(self.suit, self.draw, under + self.discard + top, self.held)

    def picked_up(self) -> "Pile":
        """A picture that has counted is held, not discarded."""
        return Pile(self.suit, self.draw, self.discard[:-1], self.held + self.discard[-1:])

    def spend(self, card: Card) -> "Pile":
        held = without(self.held, (card,))
        return Pile(self.suit, self.draw, (card, *self.discard), held, self.turned)


@frozen
class Top:
    """The card that lies on top of a seat's discard pile."""

    seat: Id
    card: french.PackCard


@frozen
class Check:
    """`spent` lists the pictures that act on this flip. Those that were the player's own are also
    in `own_spent`, and stay out of any shuffle until the flip is over.

    Where several were called, `then` are those still to come, and `passed` and `failed` count those
    who went before.
    """

    player: Id
    skill: Skill
    difficulty: Difficulty = 0
    ties: Tally = 0
    phase: Phase = "before"
    spent: Cards = ()
    stakes: Note = ""
    then: tuple[Id, ...] = ()
    passed: Tally = 0
    failed: Tally = 0
    own_spent: Cards = ()


@frozen
class Catch:
    """An Ace has won `player` a check, and the GM has yet to note what it cost."""

    player: Id
    skill: Skill


@frozen
class Peek:
    """`seat` has spent a Diamond on the top of `target`'s draw pile, and has yet to put it back."""

    seat: Id
    card: Card
    target: Id
    shown_to_gm: bool


@frozen
class State:
    """`piles` is never changed in place. `waiting` are those who joined during the check.

    `straight` is what the last flip made, and `catches` are those since the last call.
    """

    settings: Settings
    piles: dict[Id, Pile]
    check: Check | None = None
    peek: Peek | None = None
    waiting: tuple[tuple[Id, Suit], ...] = ()
    straight: tuple[Top, ...] = ()
    catches: tuple[Catch, ...] = ()

    def moved_on(
        self,
        check: Check | None,
        piles: dict[Id, Pile],
        straight: tuple[Top, ...],
        catches: tuple[Catch, ...],
    ) -> "State":
        """The next step of a check. This is the simulator's inner loop, where `replace` shows."""
        return State(self.settings, piles, check, self.peek, self.waiting, straight, catches)

    def with_pile(self, seat: str, pile: Pile) -> "State":
        return replace(self, piles={**self.piles, seat: pile})

    def player_pile(self, seat: str) -> Pile:
        pile = self.piles.get(seat)
        if pile is None or pile.suit is None:
            raise Illegal("no_such_player", _("There is no such player with cards at this table."))
        return pile

    @property
    def paused(self) -> bool:
        return self.check is not None and self.check.phase == "after"
