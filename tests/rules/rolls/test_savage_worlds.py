import pytest

from tests.rules.rolls.tables import blows, fight, rolled
from tests.table.game import ADA, GM, Game, picked, stacked

KNIFE = {"name": "Knife", "kind": "attack", "level": 8, "damage": "d6+d4"}


def test_a_trait_roll_has_a_wild_die_unless_it_is_an_extras():
    table = Game(checks=None, game="savage-worlds")
    (roll,) = rolled(table, [5, 6, 6, 1], ADA, "make_roll", level=8, modifier=-1)
    assert picked(roll, "total", "raises") == (12, 2)
    assert roll["text"].endswith("Success with 2 raises.")
    assert rolled(table, [1], GM, "make_roll", level=6, wild=False)[0]["outcome"] == "failure"
    assert table.refusal(ADA, "make_roll", level=7).field == "level"


def test_a_joker_adds_two_and_a_raise_adds_a_die_of_damage():
    with stacked("JOKER1 2C"):
        ada = {"name": "Ada", "shortcuts": [KNIFE]}
        table = fight("savage-worlds", ada, {"name": "Thug"}, method="savage")
    roll, *_ = rolled(table, [6, 2], ADA, "make_roll", shortcut="Knife", against=table.foe)
    assert picked(roll, "total", "joker", "raises") == (8, 2, 1)
    assert blows(table)[0]["critical"]


@pytest.mark.parametrize(
    ("wild", "told"),
    [
        (True, "d8+1 vs 4 with the wild die: [(3), 6!, 1] + 1 = 8"),
        (False, "d8+1 vs 4: [3] + 1 = 4"),
    ],
)
def test_a_trait_roll_is_told_in_players_words(wild, told):
    table = Game(checks=None, game="savage-worlds")
    faces = [3, 6, 1] if wild else [3]
    (roll,) = rolled(table, faces, ADA, "make_roll", level=8, modifier=1, wild=wild)
    assert roll["text"].startswith(f"Ada rolls {told}.")


def test_a_shortcut_s_damage_may_name_strength():
    table = Game(checks=None, game="savage-worlds")
    axe = {"name": "Axe", "kind": "attack", "level": 8, "damage": "Str+d8"}
    assert table.refused(ADA, "add_shortcut", **axe) == "bad_dice"
    strength = {"name": "Strength", "level": 12, "modifier": 1}
    table.act(ADA, "edit_character", shortcuts=[strength, axe])
    table.act(ADA, "add_shortcut", **axe | {"name": "Fist", "damage": "str"})
    damage = [each["damage"] for each in table.view(ADA)["creatures"]["at_hand"]]
    assert damage == ["d12+1", None, "d12+1+d8"]
