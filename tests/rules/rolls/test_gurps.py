import json

from tests.rules.rolls.tables import blows, entry, gurps_fight, rolled
from tests.table.game import ADA, BO, GM, only, picked

HIT, MISS, CRITICAL = [3, 3, 4], [5, 5, 6], [1, 1, 2]


def attack(table, faces=HIT):
    return rolled(table, faces, ADA, "make_roll", shortcut="Sword", against=table.foe)


def orc_attacks(table, faces=HIT):
    fields = {"combatant": table.foe, "shortcut": "Axe", "against": ADA}
    return rolled(table, faces, GM, "make_roll", **fields)


def test_a_skill_or_an_attribute_is_rolled_with_a_modifier():
    table = gurps_fight()
    (roll,) = rolled(table, HIT, ADA, "make_roll", shortcut="Stealth", modifier=-3)
    assert picked(roll, "label", "target", "outcome", "margin") == ("Stealth", 9, "failure", -1)
    assert rolled(table, HIT, ADA, "make_roll", shortcut="Perception")[0]["margin"] == 3
    assert rolled(table, HIT, ADA, "make_roll", level=10)[0]["margin"] == 0
    assert table.refusal(ADA, "make_roll").field == "level"


def test_a_hit_waits_for_the_defence_and_then_goes_through_armour():
    table = gurps_fight()
    attack(table)
    assert (blows(table), table.view()["rolls"]["threats"][0]["defences"]) == ([], {"dodge": 8})
    assert "defend" not in table.offers(ADA)
    assert table.refused(GM, "defend", defence="parry") == "no_level"
    rolled(table, [3, 3, 3], GM, "defend", defence="dodge")
    rolled(table, [3, 3], ADA, "roll_damage")
    assert picked(entry(table, "Orc"), "hp", "shock") == (7, 4)


def test_a_defence_that_succeeds_leaves_nothing():
    table = gurps_fight()
    orc_attacks(table)
    assert table.view(ADA)["rolls"]["threats"][0]["defences"] == {"dodge": 10, "parry": 10}
    (roll,) = rolled(table, [4, 4, 3], ADA, "defend", defence="parry", modifier=1)
    assert roll["text"] == "Ada rolls 3d6 vs 11 (Parry): [4, 4, 3] = 11. Success by 0."
    assert (blows(table), table.view()["rolls"]["threats"]) == ([], [])


def test_a_critical_hit_allows_no_defence_and_a_miss_needs_none():
    table = gurps_fight()
    attack(table, MISS)
    assert (blows(table), table.view()["rolls"]["threats"]) == ([], [])
    attack(table, CRITICAL)
    assert (len(blows(table)), table.view()["rolls"]["threats"]) == (1, [])


def test_each_attack_gets_one_defence_and_a_second_tap_is_too_late():
    table = gurps_fight()
    orc_attacks(table)
    orc_attacks(table)
    seen = table.state.version
    table.act(ADA, "defend", defence="none", combatant=ADA, seen=seen)
    assert table.refused(ADA, "defend", defence="none", combatant=ADA, seen=seen) == "too_late"
    table.act(ADA, "defend", defence="none")
    assert (len(blows(table)), table.refused(ADA, "defend", defence="none")) == (2, "no_attack")


def test_an_attack_does_not_outlast_its_victim():
    table = gurps_fight()
    attack(table)
    table.act(GM, "remove_combatant", combatant=table.foe)
    assert table.view()["rolls"]["threats"] == []


def test_shock_lowers_attacks_and_skills_but_not_defences_or_health():
    table = gurps_fight()
    table.act(GM, "damage", targets=[ADA], amount=3)
    assert picked(attack(table, MISS)[0], "target", "shock") == (11, 3)
    assert rolled(table, HIT, ADA, "make_roll", shortcut="Stealth")[0]["target"] == 9
    assert rolled(table, HIT, ADA, "make_roll", shortcut="HT")[0]["target"] == 11
    orc_attacks(table)
    assert rolled(table, HIT, ADA, "defend", defence="dodge")[0]["target"] == 10


def test_owed_rolls_are_made_against_health():
    table = gurps_fight()
    table.act(GM, "damage", targets=[ADA], amount=24)
    events = rolled(table, HIT + MISS, ADA, "roll_owed")
    assert [picked(each, "reason", "target", "outcome") for each in events[:2]] == [
        ("major_wound", 11, "success"),
        ("death", 11, "failure"),
    ]
    assert entry(table, "Ada")["health"] == "dead"
    assert "roll_owed" not in table.offers(ADA)


def test_players_learn_nothing_of_a_foes_levels():
    def told(**orc):
        table = gurps_fight(**orc)
        begun = len(table.log(BO))
        orc_attacks(table)
        attack(table)
        waiting = table.view(ADA)["rolls"]
        rolled(table, [5, 5, 5], GM, "defend", defence="dodge", combatant=table.foe)
        return json.dumps([table.log(BO)[begun:], waiting])

    master = {"name": "Axe", "kind": "attack", "level": 18, "damage": "1d+2 cut"}
    assert told() == told(dodge=11, shortcuts=[master])


def test_the_gm_is_told_a_foes_margin():
    table = gurps_fight()
    assert only("dice", orc_attacks(table))["margin"] == 3
    assert only("dice", table.last_events(ADA))["text"] == (
        "Orc attacks Ada with Axe. 3d6: [3, 3, 4] = 10. Success."
    )


def test_a_hidden_foe_attacks_unnamed():
    table = gurps_fight(hidden=True)
    orc_attacks(table)
    assert table.last_events(ADA) == []
    (threat,) = table.view(ADA)["rolls"]["threats"]
    assert picked(threat, "attacker", "weapon") == (None, None)
    assert table.view(BO)["rolls"]["threats"] == []


def test_an_attack_follows_its_victim_out_of_a_group():
    table = gurps_fight(count=3)
    last = entry(table, "Orc")["members"][-1]["id"]
    rolled(table, HIT, ADA, "make_roll", shortcut="Sword", against=last)
    table.act(GM, "split_group", combatant=table.foe)
    assert [each["name"] for each in table.view()["rolls"]["threats"]] == ["Orc 3"]
    table.act(GM, "defend", defence="none")
    rolled(table, [3, 3], ADA, "roll_damage")
    assert [entry(table, f"Orc {number}")["hp"] for number in (1, 2, 3)] == [14, 14, 7]
