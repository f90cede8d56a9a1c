"""The pictures that a player holds. Those that can be spent now are lit."""

from collections.abc import Iterable
from typing import ClassVar

from nodice.cards import Card, french
from nodice.cards.french import SuitNames
from nodice.cards.names import card_name
from nodice.messages import Text, _
from nodice.odds.suit_checks.live import LiveCheck
from nodice.rules.base import Offer
from nodice.rules.checks.suit_checks.pictures import SpendOffer
from nodice.rules.checks.suit_checks.sentences import ABILITIES
from nodice.rules.checks.suit_checks.view import CheckView, View
from nodice.rules.frozen import frozen
from nodice.table.views import GmView
from nodice.web.card_art import Face
from nodice.web.checks.suit_checks.faces import face
from nodice.web.parts import Part
from nodice.web.scene import Scene

_WHEN = {
    "J": _("Your check, before the flip"),
    "Q": _("Another's check, before the flip"),
    "K": _("Any check, after the flip"),
}


def timing(card: Card) -> Text:
    return _("Any time but after a flip") if french.suit(card) == "D" else _WHEN[french.rank(card)]


@frozen
class Picture:
    """`piles` are those that a Diamond reaches, and `success` the chance once it is spent."""

    card: Card
    suits: SuitNames
    ready: bool
    piles: tuple[tuple[str, str], ...]
    success: float | None

    @property
    def face(self) -> Face:
        return face(self.card, self.suits)

    @property
    def name(self) -> Text:
        return card_name(self.card, self.suits)

    @property
    def ability(self) -> Text:
        return ABILITIES[self.card]

    @property
    def when(self) -> Text:
        return _("Ready") if self.ready else timing(self.card)


@frozen
class Pictures(Part):
    """`by_proxy`: on the GM's page. `prompt` asks the holder to help whoever is `checking`."""

    template: ClassVar[str] = "suit-checks/pictures.html"
    owner: str
    name: str
    by_proxy: bool
    held: tuple[Picture, ...]
    checking: str | None
    prompt: Text | None


def held(scene: Scene, checks: View, odds: LiveCheck | None) -> dict[str, Part]:
    """A player sees all their own. The GM sees what those who are here could spend now."""
    view = scene.view
    offers = view.offers_as if isinstance(view, GmView) else {view.seat: view.offers}
    away = {seat.id for seat in view.seats if seat.away and scene.gm}
    found = {
        owner: _pictures(scene, checks, owner, offered, odds)
        for owner, offered in offers.items()
        if owner in checks.piles and owner not in away
    }
    return {f"pictures {owner}": part for owner, part in found.items() if part.held}


def _pictures(
    scene: Scene, checks: View, owner: str, offers: Iterable[Offer], odds: LiveCheck | None
) -> Pictures:
    offer = next((each for each in offers if isinstance(each, SpendOffer)), None)
    ready, reach = (offer.cards, offer.targets) if offer else ((), {})
    chances = odds.with_card if odds and scene.view.live_odds else {}
    check, prompt = checks.check, None
    helpful = [card for card in ready if check and _helps(card, owner, check, odds)]
    if check and helpful and not scene.gm:
        prompt = _("You can help {name}", name=scene.names[check.player])
    pictures = [
        Picture(
            card=card,
            suits=checks.settings.suit_names,
            ready=card in ready,
            piles=tuple([(seat, scene.names[seat]) for seat in reach.get(card, ())]),
            success=float(chances[card].success) if card in chances else None,
        )
        for card in dict.fromkeys((*helpful, *ready, *checks.piles[owner].held))
        if card in ready or not scene.gm
    ]
    return Pictures(
        owner=owner,
        name=scene.names[owner],
        by_proxy=scene.gm,
        held=tuple(pictures),
        checking=check.player if check else None,
        prompt=prompt,
    )


def _helps(card: Card, owner: str, check: CheckView, odds: LiveCheck | None) -> bool:
    """After the flip, a King is no help if the result would stay as it is."""
    futile = check.so_far and odds and odds.with_card.get(card) == odds.now
    return card in check.helpers.get(owner, ()) and not futile
