"""Fights as a program plays them, from the files and lines that a group has."""

import json
from dataclasses import asdict

from nodice import Table
from nodice.importers import read_roster
from tests.importers.samples import gcs_fighter
from tests.support.dice import showing
from tests.table.game import only, picked, stacked


def read(text):
    return [asdict(each) for each in read_roster(text, method="savage").characters]


def rolled(seat, faces, action, **fields):
    with showing(*faces):
        return seat.act(action, **fields)


def body(table, name):
    order = table.gm.view["initiative"]["order"]
    return next(e for entry in order for e in (entry, *entry["members"]) if e["name"] == name)


def duellist(name, **armour):
    body = [{"id": part, "calc": {"dr": {"all": dr}}} for part, dr in armour.items()]
    sheet = gcs_fighter(profile={"name": name}, settings={"body_type": {"locations": body}})
    return read(json.dumps(sheet))[0]


def test_a_duel_of_two_sheets():
    table = Table(game="gurps", checks=None, initiative={"method": "static"}, seed=1)
    ada, gm = table.join("Ada"), table.gm
    ada.act("load_character", character=duellist("Ada", torso=3, arm=1, neck=0))
    ada.act("join_fight", speed=7)
    gm.act("add_combatant", **duellist("Rolf", torso=4, arm=2, neck=1))
    gm.act("deal_initiative")
    rolf, axe = body(table, "Rolf")["id"], {"shortcut": "Axe (Swung)"}
    all_out = axe | {"against": rolf, "effects": ["all-out attack"], "location": "neck"}

    assert only("dice", rolled(ada, [4, 4, 5], "make_roll", **all_out))["target"] == 14 + 4 - 5
    parry = only("dice", rolled(gm, [4, 4, 3], "defend", defence="parry", retreat=True))
    assert picked(parry, "target", "outcome") == (11, "success")
    gm.act("next_turn")

    rolled(gm, [4, 4, 4], "make_roll", **axe, against=ada.id, location="arm")
    hit = only("damage", rolled(gm, [4, 4], "roll_damage"))  # She has no defence.
    assert hit["text"] == (
        "Ada takes 7 damage (9 cut, 8 after DR 1, 12 at ×1.5, 7 at most for that limb)."
        " Hit location: arm. Now at 6 of 13 HP. Shock: −4. Now due: HT roll for a major wound."
    )
    rolled(ada, [3, 3, 3], "roll_owed")
    gm.act("next_turn")
    assert body(table, "Ada")["conditions"] == ["crippled arm"]

    assert only("dice", rolled(ada, [3, 3, 3], "make_roll", **all_out))["target"] == 9
    rolled(gm, [4, 4, 4], "defend", defence="parry", retreat=True)
    rolled(ada, [2, 2], "roll_damage")
    rolled(gm, [4, 4, 5], "roll_owed")
    assert picked(body(table, "Rolf"), "hp", "conditions") == (5, ["stunned", "prone"])
    gm.act("next_turn")
    rolled(gm, [3, 3, 3], "roll_owed")
    assert body(table, "Rolf")["conditions"] == ["prone"]


@stacked("KS 9C 3C 2C JOKER1 5C")
def test_three_rounds_of_savage_worlds():
    (hero,) = read("Name,Fighting,Damage,Strength,Vigor,Spirit\nAda,d10,Str+d6,d8,d8,d6")
    foes = read("Zombie x2 hesitant, fighting d6 damage 2d6, toughness 7")
    table = Table(game="savage-worlds", checks=None, initiative={"method": "savage"}, seed=1)
    ada, gm = table.join("Ada"), table.gm
    ada.act("load_character", character=hero)
    ada.act("join_fight")
    gm.act("add_combatants", combatants=foes)
    gm.act("deal_initiative")
    first, second = (body(table, f"Zombie {number}")["id"] for number in (1, 2))
    claw = {"combatant": second, "shortcut": "Fighting", "against": ada.id}

    def pass_to(name, round):
        gm.act("next_turn")
        assert picked(gm.view["initiative"], "current", "round") == (body(table, name)["id"], round)

    def state(name):
        return picked(body(table, name), "conditions", "wound_count", "defeated")

    assert body(table, "Zombie")["edges"] == ["hesitant"]
    rolled(ada, [5, 2], "make_roll", shortcut="Fighting", against=first)
    rolled(ada, [4, 3], "roll_damage")
    assert state("Zombie 1") == (["shaken"], 0, False)
    pass_to("Zombie", 1)
    rolled(gm, [3], "roll_owed")
    miss = only("dice", rolled(gm, [5], "make_roll", **claw))
    assert picked(miss, "target", "outcome") == (7, "failure")

    pass_to("Zombie", 2)  # with the joker
    rolled(gm, [1], "roll_owed")
    assert only("dice", rolled(gm, [6, 3], "make_roll", **claw))["raises"] == 1
    assert only("damage", rolled(gm, [4, 4, 4], "roll_damage"))["taken"] == 14
    assert state("Ada") == (["shaken"], 2, False)
    rolled(ada, [5, 2], "roll_owed", reason="soak")
    assert state("Ada") == (["shaken"], 1, False)
    pass_to("Ada", 2)
    rolled(ada, [5, 1], "roll_owed")
    assert state("Ada") == ([], 1, False)

    pass_to("Zombie", 3)
    rolled(gm, [2], "roll_owed")
    pass_to("Ada", 3)
    hit = only("dice", rolled(ada, [6, 2], "make_roll", shortcut="Fighting", against=first))
    assert picked(hit, "total", "outcome") == (5, "success")
    rolled(ada, [4, 3], "roll_damage")
    assert state("Zombie 1") == (["shaken"], 1, True)
