"""The ranked draw as a program for icepool. The benchmark times this too."""

from fractions import Fraction

import icepool


class Order(icepool.MultisetEvaluator):
    """Hands are given slowest first. The outcome lists them in the order that they act."""

    def initial_state(self, order, outcomes, *sizes):
        if order > 0:
            raise icepool.UnsupportedOrder
        return ()

    def next_state(self, placed, order, rank, counts):
        fastest_first = reversed(range(len(counts)))
        return placed + tuple(hand for hand in fastest_first if counts[hand] and hand not in placed)


def places(combatants, ranks=13, copies=4):
    """The table of places for so many different speeds, slowest first."""
    hands = icepool.Deck(range(ranks), times=copies).deal(tuple(range(1, combatants + 1)))
    orders = Order().evaluate(hands)
    ways = [[0] * combatants for _ in range(combatants)]
    for order, quantity in orders.items():
        for place, hand in enumerate(order):
            ways[hand][place] += quantity
    return tuple(tuple(Fraction(each, orders.denominator()) for each in row) for row in ways)
