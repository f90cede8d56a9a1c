"""The odds of a ranked draw, for any speeds and deck."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from typing import Annotated

from annotated_types import Interval, MaxLen

from nodice.errors import Malformed
from nodice.limits import MAX_COMBATANTS, Score, Speed
from nodice.messages import _
from nodice.odds.deal import Deal
from nodice.odds.estimates import Z_95
from nodice.odds.places import Places, exact_places, sampled_places
from nodice.rules.model.fight import AVERAGE
from nodice.rules.model.initiative import Settings, pack
from nodice.table import wire

EXACT_COMBATANTS = 60
EXACT_CARDS = 500
"""Enough for 31 different speeds."""
SAMPLED_DEALS = 10_000


@dataclass(frozen=True, slots=True)
class InitiativeOdds:
    """Each field but `packs` and `margin` has an entry for each speed, as they were given.

    `positions[i][p]` is the chance of place `p + 1`, with a joker's holder taken to go first.
    `static` is the place that speed and DX alone give; those who would draw lots share one.
    `margin` is 0 when the chances are exact, and else their largest 95% margin of error.
    """

    positions: Places
    cards: tuple[int, ...]
    static: tuple[int, ...]
    packs: int
    margin: float


@dataclass(frozen=True, slots=True)
class _Question:
    speeds: Annotated[tuple[Speed, ...], MaxLen(MAX_COMBATANTS)]
    dx: tuple[Score | None, ...] = ()
    packs: Annotated[int, Interval(ge=1, le=20)] = 1


def initiative_odds(
    speeds: Iterable[float],
    deck: str | Sequence[str | Sequence[str]] = "standard",
    *,
    dx: Iterable[int | None] = (),
    packs: int = 1,
    top_trump: int = 21,
) -> InitiativeOdds:
    """Each combatant's chance of each place. A group has one hand, so its speed is given once.

    `deck` and `top_trump` are as at a table. `packs` is the fewest to shuffle together. Beyond 60
    combatants or 500 cards dealt, the chances are estimated from 10,000 deals.
    """
    return odds_of(read_deal(speeds, deck, dx, packs, top_trump))


def read_deal(speeds: object, deck: object, dx: object, packs: int, top_trump: int) -> Deal:
    asked = wire.read(
        _Question, wire.cleaned({"speeds": _listed(speeds), "dx": _listed(dx), "packs": packs})
    )
    settings = wire.read(Settings, wire.cleaned({"deck": deck, "top_trump": top_trump}))
    if not asked.speeds:
        raise Malformed(
            "no_speeds", _("Give the combatants' speeds, as in: 5.25 5.5 6 6.25"), field="speeds"
        )
    if asked.dx and len(asked.dx) != len(asked.speeds):
        raise Malformed("bad_request", _("Give one DX for each speed, or none at all."))
    scores = [AVERAGE if each is None else each for each in asked.dx or [None] * len(asked.speeds)]
    standings = list(zip(asked.speeds, scores, strict=True))
    return Deal.of(standings, pack(settings.deck, settings.top_trump), asked.packs)


def odds_of(deal: Deal) -> InitiativeOdds:
    if len(deal.hands) <= EXACT_COMBATANTS and sum(deal.hands) <= EXACT_CARDS:
        positions, margin = exact_places(deal), 0.0
    else:
        positions = sampled_places(deal, SAMPLED_DEALS, "places")
        margin = Z_95 * sqrt(max(p * (1 - p) for row in positions for p in row) / SAMPLED_DEALS)
    starts = {index: places.start for same, places in deal.holders() for index in same}
    ahead = [starts[index] for index in range(len(starts))]
    cards, static = tuple([deal.hands[n] for n in ahead]), tuple([n + 1 for n in ahead])
    return InitiativeOdds(positions, cards, static, deal.packs, margin)


def _listed(values: object) -> object:
    """Enough of the values to tell if they are too many. Anything else is left to be refused."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return values
    return list(islice(values, MAX_COMBATANTS + 1))
