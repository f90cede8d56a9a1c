"""Each combatant's chance of each place in a ranked draw.

Take one combatant, and a set of rivals. All of the set act later exactly when, for some rank, no
higher card is in any of their hands, and the first card of that rank in the line of hands is the
combatant's own. That depends only on how many cards the rivals before and after them hold.

By inclusion-exclusion, the sum over all sets of that chance times (x − 1) ** size is a polynomial
whose coefficient of x ** k is the chance that exactly k rivals act later. With x a large enough
power of two, a polynomial is one integer, and its coefficients are the digits.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb, lcm
from random import Random
from typing import TypeAlias

from nodice.odds.deal import Deal

Places: TypeAlias = tuple[tuple[Fraction, ...], ...]
"""A row for each combatant as they were given, and a column for each place."""

_Sets: TypeAlias = dict[int, Counter[int]]
"""By the cards that they hold, how many sets of rivals there are of each size."""


def exact_places(deal: Deal) -> Places:
    cards, hands = deal.cards, deal.hands
    starts = list(accumulate(hands, initial=0))
    ranks = [(above, equal, cards - above) for above, equal in deal.ranks()]
    layouts = [comb(cards, above) * comb(rest, equal) for above, equal, rest in ranks]
    whole = lcm(*layouts)
    digit = whole.bit_length()

    # By rank and by a number of cards: the ways for the rank to miss them, and for higher ranks to.
    rank_misses = [_misses(equal, rest, starts[-1]) for _, equal, rest in ranks]
    higher_miss = [
        [ways * (whole // layout) for ways in _misses(above, cards, starts[-1])]
        for (above, _, _), layout in zip(ranks, layouts, strict=True)
    ]

    rows = []
    for hand, sets_before in reversed(list(zip(hands, _sets_before(hands), strict=False))):
        by_size = [0] * len(hands)
        for held, sizes in sets_before.items():
            all_later = sum(
                (misses[held] - misses[held + hand]) * higher[held + hand]
                for misses, higher in zip(rank_misses, higher_miss, strict=True)
            )
            for size, sets in sizes.items():
                by_size[size] += sets * all_later
        later = 0
        for term in reversed(by_size):
            later = (later << digit) - later + term
        rows.append([later >> digit * k & (1 << digit) - 1 for k in reversed(range(len(hands)))])
        # This hand comes after all that are left, and may or may not be in their sets.
        higher_miss = [
            [out + (within << digit) - within for out, within in zip(row, row[hand:], strict=False)]
            for row in higher_miss
        ]
    return _shared(deal, rows[::-1], whole)


def _misses(marked: int, cards: int, most: int) -> list[int]:
    """The ways to lay out the `marked` among the `cards`, with none in the first 0, 1, … `most`."""
    return [comb(cards - first, marked) if first <= cards else 0 for first in range(most + 1)]


def _sets_before(hands: Sequence[int]) -> Iterator[_Sets]:
    sets: _Sets = {0: Counter([0])}
    for hand in hands:
        yield sets
        grown = {held: sizes.copy() for held, sizes in sets.items()}
        for held, sizes in sets.items():
            joined = {size + 1: count for size, count in sizes.items()}
            grown.setdefault(held + hand, Counter()).update(joined)
        sets = grown


def sampled_places(deal: Deal, deals: int, seed: str) -> Places:
    """The shares of the places in so many random deals."""
    random = Random(seed).random
    counts = [[0] * len(deal.hands) for _ in deal.hands]
    for _ in range(deals):
        waiting, cards, place = list(zip(deal.hands, counts, strict=True)), deal.cards, 0
        for equal in deal.levels:
            # Look for this rank along the line. A hand that has it needs no further look.
            unseen, marked, passed = cards, equal, []
            for entry in waiting:
                for _ in range(entry[0]):
                    unseen -= 1
                    if random() * (unseen + 1) < marked:
                        entry[1][place] += 1
                        marked, place = marked - 1, place + 1
                        break
                else:
                    passed.append(entry)
            waiting, cards = passed, cards - equal
    return _shared(deal, counts, deals)


def _shared(deal: Deal, rows: Sequence[Sequence[int]], whole: int) -> Places:
    """From counts in the order of the line to chances in the order given."""
    found: dict[int, tuple[Fraction, ...]] = {}
    for same, places in deal.holders():
        columns = zip(*rows[places], strict=True)
        row = tuple([Fraction(sum(column), whole * len(same)) for column in columns])
        found |= dict.fromkeys(same, row)
    return tuple([found[index] for index in range(len(rows))])
