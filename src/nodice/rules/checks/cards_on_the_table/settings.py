"""The length of play, the two published alternatives and the house switches."""

from typing import Annotated, Literal, TypeAlias

from annotated_types import Interval

from nodice.cards import Cards, french
from nodice.cards.piles import without
from nodice.errors import Malformed
from nodice.messages import _
from nodice.rules.frozen import frozen

DeckSize: TypeAlias = Literal[26, 50, 52, 54]

DECKS: dict[DeckSize, Cards] = {
    26: tuple(card for card in french.PACK if french.suit(card) in ("S", "H")),
    50: without(french.PACK, ("KC", "QC")),
    52: french.PACK,
    54: french.PACK + french.JOKERS,
}
_LONGEST_SESSION = 8


@frozen
class Settings:
    system: Literal["cards-on-the-table"] = "cards-on-the-table"
    hours: Annotated[float, Interval(gt=0, le=1_000)] = 4
    deck: DeckSize | None = None
    treasure: bool = True
    experience: bool = True
    secret_hand: bool = True
    table_size: Annotated[int, Interval(ge=2)] = 12
    starting_hand: Annotated[int, Interval(ge=0)] = 5
    hand_limit: Annotated[int, Interval(ge=0)] = 12
    experience_per_level: Annotated[int, Interval(ge=1, le=1_000)] = 10
    blind_disadvantage: bool = False
    kings_rest: bool = False
    starting_level: Annotated[int, Interval(ge=1, le=999)] = 1
    initiative_cards: bool = True
    real_pack: bool = False

    @property
    def sessions(self) -> int:
        """The fewest equal sessions that are each under eight hours."""
        return 1 if self.deck else int(self.hours // _LONGEST_SESSION) + 1

    @property
    def deck_size(self) -> DeckSize:
        if self.deck:
            return self.deck
        hours = self.hours / self.sessions
        if hours <= 2:
            return 26
        return 50 if hours < 4 else 52 if hours < 6 else 54

    def check(self) -> None:
        """Refuse sizes with which a player or the GM could be left with nothing to roll."""
        numbers = 20 if self.deck_size == 26 else 40
        if max(self.table_size, self.hand_limit) > numbers - 4:
            field = "table_size" if self.table_size > numbers - 4 else "hand_limit"
            fault = _(
                "With a deck of {size} cards, the table and the GM's hand can each hold at most"
                " {most}.",
                size=self.deck_size,
                most=numbers - 4,
            )
        elif self.starting_hand > self.hand_limit:
            field = "starting_hand"
            fault = _("The GM's starting hand cannot be larger than the hand limit.")
        elif self.table_size + self.starting_hand > numbers:
            field = "starting_hand"
            fault = _(
                "With a deck of {size} cards, the table and the starting hand can hold at most"
                " {most} together.",
                size=self.deck_size,
                most=numbers,
            )
        else:
            return
        raise Malformed("bad_settings", fault, field)
