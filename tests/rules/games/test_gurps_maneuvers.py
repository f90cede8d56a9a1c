"""Ada has Sword 14 and Parry 10. The orc has Axe 13, Dodge 8, Parry 9 and Block 9."""

import pytest

from tests.rules.rolls.tables import AXE, blows, entry, gurps_fight, rolled
from tests.table.game import ADA, GM, only

BOW = {"name": "Bow", "kind": "attack", "level": 12, "ranged": True, "accuracy": 2}


@pytest.fixture
def table():
    return gurps_fight(parry=9, block=9, fp=12, shortcuts=[AXE, BOW])


def attack(table, **fields):
    """The level that it was rolled against."""
    fields = {"shortcut": "Sword", "against": table.foe, "rolled": 7} | fields
    return only("dice", table.act(ADA, "make_roll", **fields))["target"]


def orc_attacks(table, shortcut="Axe", **fields):
    fields |= {"combatant": table.foe, "shortcut": shortcut, "against": ADA, "rolled": 7}
    return only("dice", table.act(GM, "make_roll", **fields))["target"]


def defences(table):
    return table.view()["rolls"]["threats"][0]["defences"]


def defend(table, defence, **fields):
    return only("dice", table.act(GM, "defend", defence=defence, rolled=5, **fields))["target"]


def give(table, name):
    table.act(GM, "add_condition", targets=[table.foe], name=name)


def turns(table, count):
    for _ in range(count):
        table.act(GM, "next_turn")


@pytest.mark.parametrize(
    ("fields", "level"),
    [
        ({}, 14),
        ({"location": "torso"}, 14),
        ({"location": "eye"}, 5),
        ({"effects": ["all-out attack"], "location": "neck"}, 13),
        ({"effects": ["all-out attack (strong)"]}, 14),
        ({"effects": ["move and attack"]}, 9),
        ({"effects": ["move and attack"], "location": "arm"}, 8),
        ({"effects": ["deceptive attack 2", "determined"]}, 14),
    ],
)
def test_maneuvers_and_locations_change_the_level(table, fields, level):
    assert attack(table, **fields) == level


@pytest.mark.parametrize(
    "effects",
    [["determined", "strong"], ["retreat"], ["deceptive attack 11"], ["deceptive attack 0"]],
)
def test_an_option_that_cannot_count_is_refused(table, effects):
    refusal = table.refusal(ADA, "make_roll", shortcut="Sword", against=table.foe, effects=effects)
    assert refusal.field == "effects"


def test_an_all_out_attack_leaves_no_defence_until_the_next_turn(table):
    attack(table, effects=["strong"])
    table.act(GM, "defend", defence="none")
    assert only("damage_rolled", rolled(table, [1, 1], ADA, "roll_damage"))["total"] == 5
    turns(table, 1)
    orc_attacks(table)
    assert (table.view()["rolls"]["threats"], len(blows(table))) == ([], 1)
    turns(table, 1)
    orc_attacks(table)
    assert defences(table) == {"dodge": 10, "parry": 10}


def test_moving_and_attacking_leaves_no_parry(table):
    attack(table, effects=["move and attack"], rolled=16)
    orc_attacks(table)
    assert defences(table) == {"dodge": 10}
    assert table.refusal(ADA, "defend", defence="parry").code == "no_defence"


@pytest.mark.parametrize(
    ("conditions", "dodge", "parry", "axe"),
    [
        (["kneeling"], 6, 7, 11),
        (["kneeling", "prone"], 5, 6, 9),
        (["stunned"], 4, 5, 13),
        (["all-out defense"], 10, 11, 13),
    ],
)
def test_the_levels_on_offer_are_those_that_are_rolled(table, conditions, dodge, parry, axe):
    for name in conditions:
        give(table, name)
    attack(table)
    assert defences(table) == {"dodge": dodge, "parry": parry, "block": parry}
    assert (defend(table, "parry"), orc_attacks(table)) == (parry, axe)


def test_one_who_is_stunned_prone_and_exhausted_hardly_dodges(table):
    give(table, "stunned")
    give(table, "prone")
    table.act(GM, "damage", targets=[table.foe], amount=8, damage_type="fat", dr=0)
    attack(table)
    assert defences(table)["dodge"] == 1
    table.act(GM, "damage", targets=[table.foe], amount=1, damage_type="fat", dr=0)
    assert defences(table)["dodge"] == defend(table, "dodge") == -3


def test_a_deceptive_attack_lowers_the_defence(table):
    attack(table, effects=["deceptive attack 2"])
    assert defences(table)["parry"] == defend(table, "parry") == 7


def test_parries_blocks_and_retreats_are_counted_until_the_next_turn(table):
    for _ in range(5):
        attack(table)
    assert [defend(table, "parry", retreat=True), defend(table, "parry")] == [10, 5]
    assert defend(table, "block") == 9
    assert defences(table) == {"dodge": 8, "parry": 1}
    assert table.refusal(GM, "defend", defence="block").code == "no_defence"
    assert table.refusal(GM, "defend", defence="dodge", retreat=True).code == "bad_effect"
    assert defend(table, "dodge", retreat=True, ignore=["retreated"]) == 11
    turns(table, 1)
    assert defences(table) == {"dodge": 8, "parry": 9, "block": 9}


@pytest.mark.parametrize(
    ("maneuver", "weapon", "levels"),
    [("aim", "Bow", [14, 15, 16, 16]), ("evaluate", "Axe", [14, 15, 16, 16])],
)
def test_aiming_and_evaluating_add_up_for_one_attack(table, maneuver, weapon, levels):
    turns(table, 1)
    for times, level in enumerate(levels, 1):
        for _ in range(times):
            give(table, maneuver)
            turns(table, 2)
        assert orc_attacks(table, weapon) == level
        assert entry(table, "Orc")["conditions"] == []


def test_an_evaluation_that_is_not_used_on_the_next_turn_is_lost(table):
    turns(table, 1)
    give(table, "evaluate")
    turns(table, 4)
    assert orc_attacks(table) == 13


def test_every_creature_has_its_attributes(table):
    rolls = (
        table.act(GM, "make_roll", combatant=table.foe, shortcut=name)
        for name in ("DX", "HT", "Will", "Perception")
    )
    assert [only("dice", each)["target"] for each in rolls] == [10, 12, 10, 10]


def test_a_turn_offers_the_maneuvers_that_take_the_place_of_an_attack(table):
    table.act(ADA, "add_condition", targets=[ADA], name="aim")
    choices = table.view(ADA)["prompts"][0]["turn"]["choices"]
    stances = [(e["name"], e["action"]["type"]) for e in choices if e["kind"] == "stance"]
    assert stances == [(name, "add_condition") for name in ("all-out defense", "aim", "evaluate")]
