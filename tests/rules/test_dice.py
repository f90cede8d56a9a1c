from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nodice import Refusal
from nodice.cards.chance import Chance
from nodice.rules import dice


class Loaded(Chance):
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        return next(self.faces)


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        ("D20 − 1", [7], 6),
        ("4d6kh3", [3, 1, 6, 3], 12),
        ("2d20kl", [15, 4], 4),
        ("4d6pl1", [3, 1, 6, 3], 12),
        ("3d6ph2", [2, 6, 5], 2),
        ("d%", [73], 73),
        ("1d8 [fire] - 1d4 + 2", [8, 3], 7),
        ("-3", [], -3),
    ],
)
def test_dice_add_up(notation, faces, total):
    assert dice.total(dice.roll(notation, Loaded(faces))) == total


def test_a_dropped_die_is_still_shown():
    (term,) = dice.roll("3d6kh2", Loaded([2, 5, 2]))
    assert [(die.face, die.kept) for die in term.dice] == [(2, True), (5, True), (2, False)]


@pytest.mark.parametrize(
    "notation",
    ["", "d", "2d", "0d6", "d0", "d1001", "201d6", "2d6kh3", "2d6pl2", "2d6 3", "1+" * 20 + "1"],
)
def test_nonsense_and_excess_are_refused(notation):
    with pytest.raises(Refusal) as refusal:
        dice.parse(notation)
    assert refusal.value.code == "bad_dice"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("0123456789dkphl%+- []٣", max_size=12))
def test_any_text_is_a_roll_or_a_refusal(notation):
    if dice.is_roll(notation):
        rolled = [die for term in dice.roll(notation, Chance("")) for die in term.dice]
        assert all(1 <= die.face <= die.sides for die in rolled)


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


@pytest.mark.parametrize(
    ("damage", "critical"),
    [
        ("1d8+3", "2d8+3"),
        ("d6 − 1", "2d6- 1"),
        ("2d6 [fire] + 1d4", "4d6 [fire]+2d4"),
        ("2d6kh1+2", "2d6kh1+2d6kh1+2"),
        ("5", "5"),
    ],
)
def test_a_critical_hit_doubles_the_dice_and_not_the_bonus(damage, critical):
    assert dice.parse(dice.doubled(damage)) == dice.parse(critical)
