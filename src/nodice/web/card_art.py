"""Cards as SVG, with the number that matters large. The symbols are in `symbols.html`."""

from collections.abc import Callable
from functools import cached_property, lru_cache, wraps
from textwrap import wrap
from typing import Any, ParamSpec, TypeVar
from unicodedata import east_asian_width

from markupsafe import Markup, escape

from nodice.cards import Card, french, tarot
from nodice.cards.names import TAROT_SUITS, card_name
from nodice.messages import Text, _, language, pgettext
from nodice.rules.frozen import frozen

P = ParamSpec("P")
T = TypeVar("T")

EMBLEMS = {"K": "king", "Q": "queen", "J": "jack", "JOKER": "joker"}
_COURT_EMBLEMS = {"King": "king", "Queen": "queen", "Cavalier": "cavalier", "Valet": "jack"}
_INDICES = {
    "J": pgettext("corner of a Jack", "J"),
    "Q": pgettext("corner of a Queen", "Q"),
    "K": pgettext("corner of a King", "K"),
    "A": pgettext("corner of an Ace", "A"),
}
_COURTS = {
    "King": (_("King"), _INDICES["K"]),
    "Queen": (_("Queen"), _INDICES["Q"]),
    "Cavalier": (_("Cavalier"), pgettext("corner of a Cavalier", "C")),
    "Valet": (_("Valet"), pgettext("corner of a Valet", "V")),
}
_SUIT_OF_TAROT = {
    card: suit for suit in tarot.BLACK_SUITS + tarot.RED_SUITS for card in tarot.suit_cards(suit)
}
# The device's font may be a wide one.
_FITTED = Markup(' textLength="60" lengthAdjust="spacingAndGlyphs"')


def per_language(draw: Callable[P, T]) -> Callable[P, T]:
    """A cache for drawings that have words in them."""

    @lru_cache(maxsize=1024)
    def drawn(code: str, *given: Any, **named: Any) -> T:
        return draw(*given, **named)

    @wraps(draw)
    def in_readers_language(*given: P.args, **named: P.kwargs) -> T:
        arguments: tuple[Any, ...] = given
        return drawn(language().code, *arguments, **dict[str, Any](named))

    return in_readers_language


@frozen(slots=False)
class Face:
    """A card as it is drawn, and as it is spoken. In a template it stands for a labelled image."""

    name: Text
    drawing: Markup

    def __html__(self) -> Markup:
        return self._image

    @cached_property
    def _image(self) -> Markup:
        """Like the drawing, it is in the language of the reader for whom the face was made."""
        return Markup(
            f'<span class="card" role="img" aria-label="{escape(self.name)}">{self.drawing}</span>'
        )


def drawing(
    ink: str,
    index: Text,
    symbol: str,
    big: Text = "",
    emblem: str = "",
    lines: tuple[Text, ...] = (),
    size: str = "small",
) -> Markup:
    parts = [Markup('<use href="#{}"/>').format("picture" if emblem else "blank")]
    if index:
        parts.append(Markup('<text class="index" x="6" y="17">{}</text>').format(index))
    if symbol:
        parts.append(_symbol(symbol, 51, 5, 15))
    if emblem:
        parts.append(_symbol(emblem, *((20, 19, 32) if big or lines else (12, 26, 48))))
    if big:
        style, y = ("medium", 78) if emblem else ("big", 65)
        parts.append(Markup('<text class="{}" x="36" y="{}">{}</text>').format(style, y, big))
    top = 65 if emblem else 57 - 6 * len(lines)
    for row, line in enumerate(map(str, lines)):
        style = "verdict" if emblem and row == 0 else size
        text = Markup('<text class="{}" x="36" y="{}"{}>{}</text>')
        room = 6 if style == "verdict" else 9
        parts.append(text.format(style, top + 13 * row, _FITTED if len(line) > room else "", line))
    frame = Markup('<svg class="face {}" viewBox="0 0 72 88" aria-hidden="true">{}</svg>')
    return frame.format(ink, Markup().join(parts))


def _symbol(name: str, x: int, y: int, size: int) -> Markup:
    use = Markup('<use href="#{}" x="{}" y="{}" width="{size}" height="{size}"/>')
    return use.format(name, x, y, size=size)


def rank_index(rank: str) -> Text:
    """What is printed in a card's corner."""
    return _INDICES.get(rank, rank)


def french_drawing(card: Card, big: Text = "", lines: tuple[Text, ...] = ()) -> Markup:
    return drawing(*corner(card), big, EMBLEMS.get(french.rank(card), ""), lines)


@per_language
def ranked(card: Card) -> Face:
    """An initiative card: French, Tarot, or of the GM's own naming."""
    if card in french.JOKERS:
        return Face(card_name(card), french_drawing(card))
    if card in french.VALUE:
        return Face(card_name(card), french_drawing(card, rank_index(french.rank(card))))
    if card == tarot.FOOL:
        return Face(_("The Fool"), drawing("wild", _("Fool"), "", "0", "joker"))
    if card in tarot.TRUMPS:
        number = str(tarot.TRUMPS.index(card))
        return Face(_("Trump {number}", number=number), drawing("wild", card, "", number, "trump"))
    if suit := _SUIT_OF_TAROT.get(card):
        rank = card.partition(" ")[0]
        called, short = _COURTS.get(rank, (rank, rank))
        name = _("{rank} of {suit}", rank=called, suit=TAROT_SUITS[suit])
        return Face(name, drawing(*corner(card), short, _COURT_EMBLEMS.get(rank, "")))
    return Face(card, _own_card(card))


def corner(card: Card) -> tuple[str, Text, str]:
    """The ink, index and symbol by which a card of any deck is told from the others."""
    if card in french.JOKERS:
        return "wild", _("Joker"), ""
    if card in french.VALUE:
        ink = "red" if french.is_red(card) else "black"
        return ink, rank_index(french.rank(card)), french.suit(card)
    if suit := _SUIT_OF_TAROT.get(card):
        rank = card.partition(" ")[0]
        ink = "red" if suit in tarot.RED_SUITS else "black"
        return ink, _COURTS.get(rank, (rank, rank))[1], suit.lower()
    return "wild", _("Fool") if card == tarot.FOOL else card, ""


def _own_card(name: str) -> Markup:
    """A name of the GM's own, as large as fits."""
    width = sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in name)
    if width <= 2:
        return drawing("wild", "", "", name)
    if width <= 7:
        return drawing("wild", "", "", lines=(name,), size="medium" if width <= 4 else "verdict")
    return drawing("wild", "", "", lines=tuple(wrap(name, 10 * len(name) // width)[:4]))


BACK = Markup('<svg class="face" viewBox="0 0 72 88" aria-hidden="true"><use href="#back"/></svg>')
