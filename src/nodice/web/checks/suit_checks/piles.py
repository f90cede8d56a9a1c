"""Everyone's piles, and the GM's way to correct them."""

from typing import ClassVar

from nodice.cards import Card, Cards
from nodice.cards.french import SuitNames
from nodice.cards.names import card_name, suit_name
from nodice.messages import Text, _
from nodice.rules.checks.suit_checks.sentences import SKILLS
from nodice.rules.checks.suit_checks.state import PROFICIENCY
from nodice.rules.checks.suit_checks.view import PileView, View
from nodice.rules.frozen import frozen
from nodice.web.card_art import Face
from nodice.web.checks.suit_checks.faces import face, short_rank, suit_symbol
from nodice.web.parts import Fixed, Part
from nodice.web.scene import Scene


@frozen
class Felt(Part):
    template: ClassVar[str] = "suit-checks/felt.html"
    gm: bool
    waiting: bool
    offers_fight: bool


@frozen
class _OfPile(Part):
    seat: str
    name: Text
    pile: PileView
    suits: SuitNames


@frozen
class ShownPile(_OfPile):
    """`lit` is its card in the straight that has just been made."""

    template: ClassVar[str] = "suit-checks/pile.html"
    checked: bool
    away: bool
    lit: Cards

    @property
    def symbol(self) -> str | None:
        return self.pile.suit and suit_symbol(self.pile.suit, self.suits)

    @property
    def caption(self) -> list[Text]:
        suit = self.pile.suit
        if suit is None:
            return [_("The whole deck")]
        return [suit_name(suit, self.suits), _("away") if self.away else SKILLS[PROFICIENCY[suit]]]

    @property
    def faces(self) -> dict[Card, Face]:
        return {card: face(card, self.suits) for card in self.pile.discard[-1:] + self.pile.held}

    @property
    def held(self) -> dict[Card, str]:
        """By their ranks alone, which leaves the top discard in view."""
        return {card: short_rank(card, self.suits) for card in self.pile.held}

    @property
    def out(self) -> list[str]:
        """A player's discards, from which follows what is still to come."""
        return [short_rank(card, self.suits) for card in self.pile.discard if self.pile.suit]


@frozen
class MoveCardForm(_OfPile):
    template: ClassVar[str] = "suit-checks/move_card.html"

    @property
    def cards(self) -> dict[Card, Text]:
        held = {c: _("{card} (held)", card=card_name(c, self.suits)) for c in self.pile.held}
        return {**held, **{c: card_name(c, self.suits) for c in reversed(self.pile.discard)}}


def piles(scene: Scene, checks: View) -> dict[str, Part]:
    away = {seat.id for seat in scene.view.seats if seat.away}
    return {
        seat: ShownPile(
            seat=seat,
            name=scene.names.get(seat) or _("GM"),
            pile=pile,
            suits=checks.settings.suit_names,
            checked=checks.check is not None and checks.check.player == seat,
            away=seat in away,
            lit=tuple([top.card for top in checks.straight if top.seat == seat]),
        )
        for seat, pile in checks.piles.items()
    }


def overrides(scene: Scene, checks: View) -> dict[str, Part]:
    suits = checks.settings.suit_names
    return {"all": Fixed("suit-checks/override.html")} | {
        seat: MoveCardForm(seat=seat, name=scene.names.get(seat) or _("GM"), pile=pile, suits=suits)
        for seat, pile in checks.piles.items()
        if pile.discard or pile.held
    }
