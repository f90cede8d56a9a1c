"""The Tarot pack. Cards are spelled out, as in `Cavalier of Cups`, `XIV` and `Fool`."""

from nodice.cards import Card, Cards

FOOL: Card = "Fool"
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
TRUMPS: Cards = (FOOL, *("X" * (number // 10) + _UNITS[number % 10] for number in range(1, 22)))
"""Each trump stands at its number, the Fool at 0."""

BLACK_SUITS = ("Swords", "Staves")
RED_SUITS = ("Cups", "Coins")
COURT = ("Valet", "Cavalier", "Queen", "King")


def suit_cards(suit: str) -> Cards:
    """A suit from worst to best. In the red suits, low pips beat high ones."""
    pips = range(10, 0, -1) if suit in RED_SUITS else range(1, 11)
    return tuple(f"{rank} of {suit}" for rank in (*pips, *COURT))
