"""Cards as SVG, with the number that matters large. The symbols are in `symbols.html`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, wraps
from textwrap import wrap
from typing import Any, ParamSpec, TypeVar
from unicodedata import east_asian_width

from markupsafe import Markup

from nodice.cards import Card, french, tarot
from nodice.cards.names import card_name
from nodice.messages import Text, _, language, pgettext
from nodice.rules.checks.cards_on_the_table import values
from nodice.rules.checks.cards_on_the_table.settings import Settings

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
_TAROT_NAMES = {
    "Swords": _("Swords"),
    "Staves": _("Staves"),
    "Cups": _("Cups"),
    "Coins": _("Coins"),
}
_TAROT_SUITS = {
    card: suit for suit in tarot.BLACK_SUITS + tarot.RED_SUITS for card in tarot.suit_cards(suit)
}
_REWARDS = {(1, 0): "+1 XP", (0, 1): "+1 treasure", (1, 1): "XP, treasure", (0, 0): "at a cost"}
# The device's font may be a wide one.
_FITTED = Markup(' textLength="60" lengthAdjust="spacingAndGlyphs"')
_VERDICTS = {"success_at_cost": "Success", "failure": "Fail", "critical_failure": "Fumble"}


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


@dataclass(frozen=True, slots=True)
class Face:
    """A card as it is drawn, and as it is spoken. In a template it stands for a labelled image."""

    name: Text
    drawing: Markup

    def __html__(self) -> Markup:
        return Markup('<span class="card" role="img" aria-label="{}">{}</span>').format(
            self.name, self.drawing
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
        parts.append(text.format(style, top + 13 * row, _FITTED if len(line) > 9 else "", line))
    frame = Markup('<svg class="face {}" viewBox="0 0 72 88" aria-hidden="true">{}</svg>')
    return frame.format(ink, Markup().join(parts))


def _symbol(name: str, x: int, y: int, size: int) -> Markup:
    use = Markup('<use href="#{}" x="{}" y="{}" width="{size}" height="{size}"/>')
    return use.format(name, x, y, size=size)


def rank_index(rank: str) -> Text:
    """What is printed in a card's corner."""
    return _INDICES.get(rank, rank)


def french_drawing(card: Card, big: Text = "", lines: tuple[Text, ...] = ()) -> Markup:
    rank = french.rank(card)
    ink = "wild" if card in french.JOKERS else "red" if french.is_red(card) else "black"
    index = _("Joker") if card in french.JOKERS else rank_index(rank)
    return drawing(ink, index, french.suit(card), big, EMBLEMS.get(rank, ""), lines)


def _meaning(card: Card, settings: Settings) -> tuple[str, str]:
    """What a face card does in Cards on the Table, in two short lines."""
    face = values.face(card, settings)
    return _VERDICTS[face.outcome], _REWARDS[face.experience, face.treasure]


@per_language
def d20(card: Card, settings: Settings) -> Face:
    """A card of Cards on the Table."""
    if natural := values.NATURAL.get(card):
        return Face(f"{french.name(card)}, rolls {natural}", french_drawing(card, str(natural)))
    lines = _meaning(card, settings)
    return Face(f"{french.name(card)}: {', '.join(lines)}", french_drawing(card, lines=lines))


@per_language
def d20_button(card: Card, settings: Settings) -> Markup:
    """The same card, to be picked. Its data is what `forecast.js` looks ahead with."""
    face = d20(card, settings)
    does = Markup('data-natural="{}"').format(values.NATURAL.get(card))
    if card not in values.NATURAL:
        says, precedence = ", ".join(_meaning(card, settings)), values.precedence(card, settings)
        does = Markup('data-says="{}" data-precedence="{}"').format(says, precedence)
    return Markup(
        '<button type="button" class="card" data-card="{0}" data-key="{0}" data-glide="{0}"'
        ' data-from="deck" data-name="{1}" aria-label="{2}" aria-pressed="false" {3}>'
        '{4}<span class="badge" data-own></span></button>'
    ).format(card, french.name(card), face.name, does, face.drawing)


_OPTIONS = {
    card: f'<option value="{card}" data-key="{card}">{french.name(card)}</option>'
    for card in french.PACK + french.JOKERS
}


def options(cards: Iterable[Card | None]) -> Markup:
    """For a `select`."""
    return Markup("".join([_OPTIONS[card] for card in cards if card]))


@per_language
def valued(card: Card, names: french.SuitNames) -> Face:
    """A card of suit checks, in the French or the Swiss pattern."""
    rank, value = french.rank(card), str(french.VALUE[card])
    name = french.name(card, names) + ("" if rank == value else f", {value}")
    if names == "french":
        return Face(name, french_drawing(card, value))
    index = rank if rank == value else french.rank_name(rank, names)[0]
    symbol = suit_symbol(french.suit(card), names)
    return Face(name, drawing(symbol, index, symbol, value, EMBLEMS.get(rank, "")))


def suit_symbol(suit: str, names: french.SuitNames) -> str:
    return suit if names == "french" else french.SUIT_NAMES[names][suit].lower()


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
    if suit := _TAROT_SUITS.get(card):
        rank = card.partition(" ")[0]
        emblem, ink = _COURT_EMBLEMS.get(rank, ""), "red" if suit in tarot.RED_SUITS else "black"
        called, short = _COURTS.get(rank, (rank, rank))
        name = _("{rank} of {suit}", rank=called, suit=_TAROT_NAMES[suit])
        return Face(name, drawing(ink, short, suit.lower(), short, emblem))
    return Face(card, _own_card(card))


def _own_card(name: str) -> Markup:
    """A name of the GM's own, as large as fits."""
    width = sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in name)
    if width <= 2:
        return drawing("wild", "", "", name)
    if width <= 7:
        return drawing("wild", "", "", lines=(name,), size="medium" if width <= 4 else "verdict")
    return drawing("wild", "", "", lines=tuple(wrap(name, 10 * len(name) // width)[:4]))


BACK = Markup('<svg class="face" viewBox="0 0 72 88" aria-hidden="true"><use href="#back"/></svg>')
