"""What each held picture does."""

from nodice.cards import Card
from nodice.rules.frozen import frozen


@frozen
class Boost:
    """A bonus to the player's value, or more cards for the player or the GM to turn."""

    bonus: int = 0
    player_cards: int = 0
    gm_cards: int = 0


BOOSTS: dict[Card, Boost] = {
    "JS": Boost(bonus=1),
    "QS": Boost(bonus=1),
    "KS": Boost(bonus=2),
    "JC": Boost(player_cards=1),
    "QC": Boost(player_cards=1),
    "KC": Boost(player_cards=1),
    "JH": Boost(gm_cards=1),
    "QH": Boost(gm_cards=2),
    "KH": Boost(gm_cards=1),
}
"""The Diamonds are not here: they reorder a pile instead."""

RESCUES = frozenset({"KS", "KC", "KH"})
"""The pictures that are spent after the flip."""
