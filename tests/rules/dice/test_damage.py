import pytest

from nodice.character import DamagePart
from nodice.rules import dice
from nodice.rules.games.dnd5e.dice_rules import Dnd5eDice
from nodice.rules.games.gurps.dice_rules import GurpsDice
from nodice.rules.games.savage_worlds.dice_rules import SavageWorldsDice
from tests.support.dice import Loaded


@pytest.mark.parametrize(
    ("damage", "critical"),
    [
        ("1d8+3", "2d8+3"),
        ("d6 − 1", "2d6-1"),
        ("2d6 [fire] + 1d4", "4d6 [fire]+2d4"),
        ("2d6kh1+2", "2d6kh1+2d6kh1+2"),
        ("2d6ro<3+4", "4d6ro<3+4"),
        ("(2d6kh1+3)/2", "(2d6kh1+2d6kh1+3)/2"),
        ("{2d6,2d6}kh", "{4d6,4d6}kh1"),
        ("5", "5"),
    ],
)
def test_a_critical_hit_doubles_the_dice_and_not_the_bonus(damage, critical):
    assert str(dice.twice(dice.parse(damage))) == critical


@pytest.mark.parametrize(
    ("typed", "faces", "parts"),
    [
        ("1d8+3", [5], [(8, "piercing")]),
        ("1d4-3", [1], [(0, "piercing")]),
        ("2d6+3 Fire", [1, 2], [(6, "fire")]),
        ("1d8 [cold] + 3", [5], [(8, "cold")]),
        ("1d8+3 slashing + 1d6 fire", [5, 2], [(8, "slashing"), (2, "fire")]),
        ("1d6 [fire] + 1d8+3", [2, 5], [(2, "fire"), (8, "piercing")]),
        ("1d-3 cut", [1], [(1, "cut")]),
    ],
)
def test_damage_comes_in_parts_by_type(typed, faces, parts):
    rolled = Dnd5eDice().damage([DamagePart(typed, "piercing")], Loaded(*faces))
    assert [(part.amount, part.type) for part in rolled] == parts


def test_a_critical_hit_doubles_every_part():
    parts = [DamagePart("1d6+3", "piercing"), DamagePart("1d4", "poison")]
    rolled = Dnd5eDice().damage(parts, Loaded(6, 5, 1, 2), critical=True)
    assert [(part.dice, part.amount) for part in rolled] == [("2d6+3", 14), ("2d4", 3)]


def test_gurps_damage_has_its_type_and_divisor():
    (rolled,) = GurpsDice().damage([DamagePart("6dx2(2) burn")], Loaded(1, 2, 3, 4, 5, 6))
    assert (rolled.amount, rolled.type, rolled.divisor) == (42, "burn", 2)


def test_savage_damage_explodes_and_a_raise_adds_a_die():
    loaded = Loaded(2, 8, 3, 1)
    (rolled,) = SavageWorldsDice().damage([DamagePart("d8+d4")], loaded, critical=True)
    assert (rolled.dice, rolled.amount) == ("1d6!+1d8!+1d4!", 14)


def test_savage_damage_explodes_within_brackets_and_products_too():
    (rolled,) = SavageWorldsDice().damage([DamagePart("(d6+1)*2+dF")], Loaded(6, 2, 3))
    assert (rolled.dice, rolled.amount) == ("(1d6!+1)*2+1dF", 19)
