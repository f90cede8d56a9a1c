"""Hit locations, and what the HT rolls that follow a wound do."""

from collections import Counter
from itertools import product

import pytest

from nodice.rules.games.gurps import locations
from tests.rules.creatures.layout import Battle, texts
from tests.rules.rolls.tables import blows, gurps_fight, rolled
from tests.support.dice import Loaded
from tests.table.game import ADA, GM, only, picked


def victim(hp=12, **fields):
    battle = Battle("gurps")
    battle.start("Orc", "Ada", hp=hp, ht=10, **fields)
    return battle


@pytest.mark.parametrize(
    ("location", "amount", "kind", "injury"),
    [
        ("torso", 5, "imp", 8),
        ("skull", 5, "cr", 8),
        ("skull", 5, "tox", 2),
        ("skull", 5, "fat", 2),
        ("eye", 5, "pi", 16),
        ("face", 5, "cor", 6),
        ("neck", 5, "cut", 8),
        ("neck", 5, "cr", 6),
        ("vitals", 5, "pi-", 12),
        ("vitals", 5, "cut", 6),
        ("arm", 5, "imp", 4),
        ("arm", 20, "cut", 7),
        ("leg", 20, "pi++", 7),
        ("hand", 20, "cr", 5),
        ("foot", 20, "cr", 5),
    ],
)
def test_a_location_changes_the_injury(location, amount, kind, injury):
    hit = victim(dr=1).hit("Ada", amount, kind, location=location)
    assert only("damage", hit)["taken"] == injury


def test_the_sheets_dr_for_a_location_goes_before_the_torsos():
    battle = victim(dr=4, numbers={"dr face": 0, "dr skull": 3})
    hits = [battle.hit("Ada", 5, "tox", location=each) for each in ("face", "skull", "groin")]
    assert [only("damage", each)["taken"] for each in hits] == [5, 2, 1]


@pytest.mark.parametrize(
    ("location", "injury", "conditions", "owed"),
    [
        ("torso", 6, [], []),
        ("torso", 7, [], [("major_wound", 0)]),
        ("arm", 6, [], []),
        ("arm", 7, ["crippled arm"], [("major_wound", 0)]),
        ("hand", 4, [], []),
        ("hand", 5, ["crippled hand"], [("major_wound", 0)]),
        ("face", 1, [], [("knockdown", 0)]),
        ("face", 7, [], [("major_wound", -5)]),
        ("groin", 1, [], []),
        ("groin", 7, [], [("major_wound", -5)]),
        ("vitals", 1, [], [("knockdown", 0)]),
        ("skull", 7, [], [("major_wound", -10)]),
        ("eye", 1, [], [("knockdown", 0)]),
        ("eye", 2, ["crippled eye"], [("major_wound", -10)]),
    ],
)
def test_what_an_injury_cripples_and_calls_for(location, injury, conditions, owed):
    battle = victim()
    battle.hit("Ada", injury, location=location, dr=0, multiplier=1)
    assert (battle.of("Ada", "conditions"), battle.owed("reason", "modifier")) == (conditions, owed)


def test_every_throw_of_the_dice_lands_somewhere():
    throws = product(range(1, 7), repeat=3)
    assert Counter(locations.rolled(Loaded(*faces)) for faces in throws) == {
        "skull": 4, "face": 6, "leg": 61, "arm": 46, "torso": 52, "groin": 27,
        "hand": 10, "foot": 6, "neck": 4,
    }  # fmt: skip


def test_a_random_location_costs_nothing_and_is_rolled_after_the_hit():
    table = gurps_fight()
    attack = {"shortcut": "Sword", "against": table.foe, "location": "random"}
    (roll,) = rolled(table, [1, 1, 1, 6, 5, 4], ADA, "make_roll", **attack)
    assert (roll["target"], blows(table)[0]["location"]) == (14, "hand")
    assert table.refusal(ADA, "make_roll", **attack | {"location": "tail"}).field == "location"


def test_the_preview_of_damage_is_what_is_dealt():
    table = gurps_fight()
    rolled(table, [1, 1, 1], ADA, "make_roll", shortcut="Sword", against=table.foe)

    def preview(**typed):
        table.act(GM, "roll_damage", blow=blows(table)[0]["id"], hold=True, **typed)
        return picked(blows(table)[0]["targets"][0], "dr", "taken")

    assert preview(amount=9) == (2, 10)
    assert preview(location="skull") == (4, 20)
    assert preview(dr=1) == (1, 32)
    assert preview(multiplier=1.5) == (1, 12)
    assert only("damage", table.act(GM, "roll_damage"))["taken"] == 12


@pytest.mark.parametrize(
    ("total", "conditions"),
    [(10, []), (14, ["stunned", "prone"]), (15, ["unconscious", "prone"])],
)
def test_a_failed_knockdown_roll_stuns_or_knocks_out(total, conditions):
    battle = victim()
    battle.hit("Ada", 7)
    battle.act(ADA, "roll_owed", rolled=total)
    assert battle.of("Ada", "conditions") == conditions


def test_the_stunned_roll_each_turn_until_they_recover():
    battle = victim()
    battle.hit("Ada", 7)
    battle.settle("Ada", "major_wound", False)
    battle.turns()
    assert battle.owed("reason", "level") == [("stun", 10)]
    battle.act(ADA, "roll_owed", rolled=11)
    battle.turns(2)
    assert "Ada is no longer stunned." in texts(battle.act(ADA, "roll_owed", rolled=10))
    battle.turns(2)
    assert (battle.of("Ada", "conditions"), battle.owed("reason")) == (["prone"], [])


def test_one_who_fails_to_stay_conscious_rolls_no_more():
    battle = victim()
    battle.on("Ada", "change_hp", amount=-12)
    battle.turns()
    battle.act(ADA, "roll_owed", rolled=11)
    battle.hit("Ada", 7)
    battle.turns(2)
    assert (battle.of("Ada", "conditions"), battle.owed("reason")) == (["unconscious", "prone"], [])


@pytest.mark.parametrize(("total", "dead", "dying"), [(10, 0, 0), (12, 0, 1), (13, 1, 0)])
def test_a_roll_against_death_that_fails_narrowly_is_a_mortal_wound(total, dead, dying):
    battle = victim()
    battle.hit("Ada", 24)
    battle.act(ADA, "roll_owed", reason="death", rolled=total)
    health, conditions = battle.of("Ada", "health", "conditions")
    assert (health == "dead", "mortally wounded" in conditions) == (dead, dying)
