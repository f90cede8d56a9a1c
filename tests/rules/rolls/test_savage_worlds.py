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
