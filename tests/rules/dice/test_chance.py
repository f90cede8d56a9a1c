from collections import Counter
from itertools import permutations

from nodice.cards.chance import Chance


def test_shuffles_and_dice_favour_nothing():
    chance = Chance("fair")
    orders = Counter(chance.shuffle("abc") for _ in range(6_000))
    faces = Counter(chance.roll(6) for _ in range(6_000))
    assert (orders.keys(), faces.keys()) == (set(permutations("abc")), set(range(1, 7)))
    for counts in (orders, faces):
        # Chi-squared with five degrees of freedom passes 20.5 once in a thousand.
        assert sum((count - 1_000) ** 2 / 1_000 for count in counts.values()) < 20.5


def test_chance_goes_on_from_a_stored_counter():
    chance = Chance("secret")
    first = chance.shuffle(range(52))
    assert Chance("secret", chance.draws).shuffle(range(52)) == chance.shuffle(range(52)) != first
    assert Chance("another").shuffle(range(52)) != first
