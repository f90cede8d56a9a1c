"""The cards that a seat is offered, and those that it names."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from nodice.limits import Id
from nodice.rules.base import CardOffer
from nodice.rules.caching import cached
from nodice.rules.checks.cards_on_the_table.spending import table_picks
from nodice.rules.checks.cards_on_the_table.state import State
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED, Mode

MAX_GROUP = 50
Picks = Annotated[tuple[Id, ...], MaxLen(2 * MAX_GROUP)]


@dataclass(frozen=True, slots=True)
class PickOffer(CardOffer):
    picks: dict[Mode, int]
    """How many of the cards to name, in each mode."""


@cached
def table_offer(state: State, action: str) -> PickOffer:
    piles = state.piles
    picks = {mode: table_picks(piles, state.settings, mode) for mode in CARDS_NEEDED}
    return PickOffer(type=action, cards=tuple(filter(None, piles.table)), picks=picks)


def hand_offer(action: str, state: State) -> PickOffer:
    hand = state.piles.hand
    picks = {mode: min(needed, len(hand)) for mode, needed in CARDS_NEEDED.items()}
    return PickOffer(type=action, cards=hand, picks=picks)
