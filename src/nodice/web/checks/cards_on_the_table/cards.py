"""The face-up cards and the GM's hand, for the centre to pick from."""

from functools import lru_cache
from typing import ClassVar

from markupsafe import Markup

from nodice.cards import Card, Cards
from nodice.rules.checks.cards_on_the_table.settings import DECKS, Settings
from nodice.rules.checks.cards_on_the_table.values import NATURAL
from nodice.rules.checks.cards_on_the_table.view import GmView, View
from nodice.rules.frozen import frozen
from nodice.web.card_art import Face
from nodice.web.centre.pages import HAND, PACK, SPREAD, WAITING
from nodice.web.checks.cards_on_the_table import faces
from nodice.web.parts import Part
from nodice.web.real_pack.deck import Deck
from nodice.web.scene import Regions, Scene


@frozen
class Place(Part):
    """One of the table's, apart from the others, so that a roll sends one card and not twelve."""

    template: ClassVar[str] = "cards-on-the-table/place.html"
    card: Card | None
    settings: Settings
    playable: bool

    @property
    def face(self) -> Face | Markup | None:
        draw = faces.button if self.playable else faces.face
        return draw(self.card, self.settings) if self.card else None


def _whole_deck(settings: Settings, out: Cards, gm: bool) -> Deck:
    cards = DECKS[settings.deck_size]
    says = tuple([(card, faces.says(card, settings)) for card in cards])
    pictures = tuple([card for card in cards if card not in NATURAL])
    return Deck(cards, out, says, pictures, secret=gm)


def spread(scene: Scene) -> Regions:
    checks: View = scene.view.checks
    if checks.settings.real_pack:
        if not scene.watching:
            out = checks.scored + checks.resting
            yield PACK, scene.once(_whole_deck, checks.settings, out, scene.gm)
        return
    playable = not scene.watching and bool(scene.names)
    yield SPREAD, scene.once(_places, checks.table, checks.settings, playable)


_place = lru_cache(maxsize=512)(Place)
"""Pages tell fastest that a part is as it was if it is the very same."""


def _places(table: tuple[Card | None, ...], settings: Settings, playable: bool) -> dict[str, Place]:
    return {str(number): _place(card, settings, playable) for number, card in enumerate(table)}


@frozen
class Hand(Part):
    template: ClassVar[str] = "cards-on-the-table/hand.html"
    hand: Cards
    settings: Settings
    deck: int
    discards: int
    set_aside: int
    low: bool

    @property
    def cards(self) -> list[Markup]:
        lowest_first = sorted(self.hand, key=NATURAL.__getitem__)
        return [faces.button(card, self.settings) for card in lowest_first]


def hand(scene: Scene) -> Regions:
    checks: GmView = scene.view.checks
    if checks.settings.real_pack:
        return
    held = Hand(
        hand=checks.hand,
        settings=checks.settings,
        deck=checks.deck_count,
        discards=checks.discard_count,
        set_aside=len(checks.set_aside),
        low=checks.hand_low,
    )
    yield HAND, held


@frozen
class Tally(Part):
    """The death saves of one whose hit points are not kept, so that no healing would end them."""

    template: ClassVar[str] = "cards-on-the-table/tally.html"
    seat: str
    name: str
    successes: int
    failures: int
    can_clear: bool
    gm: bool


def tallies(scene: Scene) -> Regions:
    checks: View = scene.view.checks
    for each in checks.death_saves:
        uncounted = {row.seat: row.name for row in scene.view.creatures.party if row.hp is None}
        if each.player in uncounted:
            tally = Tally(
                seat=each.player,
                name=uncounted[each.player],
                successes=each.successes,
                failures=each.failures,
                can_clear=scene.gm or each.player == scene.seat,
                gm=scene.gm,
            )
            yield WAITING, {f"tally {each.player}": tally}
