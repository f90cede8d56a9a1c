import orjson
import pytest

from nodice import table
from tests.rules.creatures.layout import Battle, texts
from tests.support.dice import showing
from tests.table.game import ADA, GM


def orcs(count=3, **fields):
    battle = Battle()
    battle.add("Orc", count=count, speed=9, **{"hp": 7} | fields)
    battle.start("Bo", hp=9)
    return battle


def test_each_member_has_its_own_wounds_and_splitting_renames_nobody():
    battle = orcs()
    battle.hit("Orc 2", 4)
    battle.to("Orc 3", "add_condition", name="prone")
    assert battle.of("Orc", "conditions") == []
    battle.on("Orc", "split_group")
    assert [battle.of(f"Orc {n}", "hp", "conditions") for n in (1, 2, 3)] == [
        (7, []),
        (3, []),
        (7, ["prone"]),
    ]


def test_a_group_is_defeated_with_its_last_member():
    battle = orcs()
    battle.hit("Orc 1, Orc 3", 7)
    assert texts(battle.last_events(ADA)) == ["Orc 1 is defeated.", "Orc 3 is defeated."]
    assert not battle.of("Orc", "defeated")
    assert [e["name"] for e in battle.hit("Orc", 9) if e["type"] == "damage"] == ["Orc 2"]
    assert (battle.of("Orc", "defeated", "health"), battle.current()) == ((True, "dead"), "Bo")


def test_one_who_is_named_twice_is_hit_once():
    battle = orcs()
    battle.hit("Orc, Orc 1, Orc 1", 2, half=battle.ids("Orc 2"))
    assert [battle.of(f"Orc {n}", "hp") for n in (1, 2, 3)] == [5, 6, 5]
    fields = {"targets": battle.ids("Orc 1"), "amount": 1, "half": battle.ids("Bo")}
    assert battle.refused(GM, "damage", **fields) == "not_a_target"


def test_no_number_is_given_twice_in_a_fight():
    battle = orcs()
    battle.on("Orc", "remove_combatant")
    battle.add("Orc", count=2, speed=1)
    battle.on("Orc", "edit_combatant", count=3)
    battle.add("Orc 9", speed=0.5)
    battle.add("orc", speed=0, numbered=True)
    assert battle.names() == ["Bo", ["Orc 4", "Orc 5", "Orc 6"], "Orc 9", "orc 10"]


def test_the_fallen_leave_with_the_fight_and_numbers_start_again():
    battle = orcs()
    battle.hit("Orc 1, Orc 3", 7)
    battle.act(GM, "end_combat")
    assert "Orc 2" in battle.names()
    battle.act(GM, "remove_foes")
    battle.add("Orc", count=2)
    assert battle.names() == ["Bo", ["Orc 1", "Orc 2"]]


def test_a_second_of_a_name_numbers_both_only_when_asked():
    battle = Battle()
    for name, numbered in (("Wolf", False), ("Wolf", False), ("Bat", True), ("Bat", True)):
        battle.add(name, numbered=numbered)
    assert battle.names() == ["Wolf", "Wolf", "Bat 1", "Bat 2"]


def test_numbers_give_no_hidden_group_away():
    battle = Battle()
    battle.add("Orc", count=2, hidden=True)
    (hidden,) = battle.ids("Orc")
    battle.add("Orc", count=2)
    assert battle.names(ADA) == [["Orc 1", "Orc 2"]]
    battle.act(GM, "hide", combatant=hidden, hidden=False)
    assert battle.names(ADA) == [["Orc 3", "Orc 4"], ["Orc 1", "Orc 2"]]


def test_hit_points_are_rolled_for_each_member():
    with showing(1, 1, 1, 4, 4, 4):
        battle = Battle()
        battle.add("Imp", count=2, hp="3d4")
    assert [battle.of(f"Imp {n}", "hp", "max_hp") for n in (1, 2)] == [(3, 3), (12, 12)]
    refusal = battle.refusal(GM, "add_combatant", name="Bat", hp="lots")
    assert (refusal.code, refusal.field) == ("bad_number", "hp")


@pytest.mark.parametrize("hp", [12, 12.0, "12", "+12"], ids=repr)
def test_hit_points_may_be_any_whole_number(hp):
    battle = Battle()
    battle.add("Rat", hp=hp)
    battle.hit("Rat", hp)
    assert battle.of("Rat", "max_hp", "hp") == (12, 0)


def test_a_group_that_shrinks_loses_its_fallen_first():
    battle = orcs()
    battle.hit("Orc 1", 7)
    battle.on("Orc", "edit_combatant", count=2)
    assert ["Orc 2", "Orc 3"] in battle.names()


def test_a_crowd_stays_small_and_any_member_can_be_reached():
    battle = orcs(9_999)
    (crowd,) = battle.ids("Orc")
    battle.act(GM, "damage", targets=[f"{crowd}.5000"], amount=4)
    battle.hit("Orc", 3)
    assert [battle.of(f"Orc {n}", "hp") for n in (1, 5000, 5001)] == [4, 0, 4]
    assert len(table.dump_state(battle.state)) + len(orjson.dumps(battle.view())) < 20_000
    battle.on("Orc", "split_group", count=5_000)
    order = battle.view()["initiative"]["order"]
    assert [e["count"] for e in order if e["members"]] == [4_999, 5_000]
    assert battle.refused(GM, "damage", targets=[f"{crowd}.5000"], amount=1) == "no_such_combatant"


def test_a_built_in_monster_comes_only_when_asked_and_typed_values_win():
    battle = Battle()
    battle.add("Goblin", speed=1)
    battle.add("Bones", monster="Skeleton", hp=20, speed=9)
    assert battle.of("Goblin", "hp", "ac", "kit") == (None, None, None)
    assert battle.of("Bones", "hp", "ac", "vulnerabilities") == (20, 13, ["bludgeoning"])
    battle.act(GM, "deal_initiative")
    view = battle.view()
    assert "Shortsword" in [each["name"] for each in view["creatures"]["at_hand"]]
    assert (view["roster"], battle.view(ADA)["creatures"]["at_hand"]) == ([], [])
    assert battle.refused(GM, "add_combatant", name="X", monster="Nessie") == "no_such_monster"


def test_a_name_is_looked_up_on_the_roster_first_and_among_monsters_only_in_their_game():
    battle = Battle()
    battle.sheet("Goblin", hp=99)
    for name in ("Goblins", "Wolf", "Nessie"):
        battle.add(name, look_up=True)
    assert [battle.of(name, "hp") for name in ("Goblins", "Wolf", "Nessie")] == [99, 11, None]
    battle.act(GM, "change_rules", game="gurps")
    battle.add("Ogre", look_up=True)
    assert battle.of("Ogre", "hp") is None


def test_a_name_is_looked_up_among_the_pasted_foes_before_the_monsters():
    battle = Battle()
    battle.add("Wolf", hp=70, ac=19, shortcuts=[{"name": "Howl"}])
    battle.add("Ogre", hp=1)
    battle.add("wolfs", count=2, ac=12, look_up=True)
    battle.add("Ogres", look_up=True)
    assert (battle.of("wolfs", "hp", "ac"), battle.of("Ogres", "hp")) == ((70, 12), 59)
    battle.act(GM, "add_to_encounter", name="Den", combatants=[{"name": "Wolf", "look_up": True}])
    battle.act(GM, "remove_foes")
    battle.act(GM, "load_encounter", name="Den")
    battle.act(GM, "deal_initiative")
    assert [each["name"] for each in battle.view()["creatures"]["at_hand"]] == ["Howl"]


@pytest.mark.parametrize("line", [{"hp": 7}, {"hidden": True}, {"shortcuts": [{"name": "Bite"}]}])
def test_a_foe_under_a_players_name_can_be_kept_from_changing_their_character(line):
    battle = Battle()
    for harmless in ({"hp": 30}, {"hp": 30, "ac": 15}):
        battle.act(
            GM, "add_combatants", combatants=[{"name": "Ada"} | harmless], change_party=False
        )
    foe = [{"name": "ada"} | line]
    assert (
        battle.refused(GM, "add_combatants", combatants=foe, change_party=False) == "changes_party"
    )
    assert battle.of("Ada", "hp", "ac") == (30, 15)


def test_an_encounter_keeps_monsters_shortcuts_and_dice():
    battle = Battle()
    battle.add("Wolf", monster="Wolf", count=2, hp="1d4+20", shortcuts=[{"name": "Howl"}])
    battle.act(GM, "save_encounter", name="Pack")
    assert battle.refused(GM, "save_encounter", name="Pack", replace=False) == "name_taken"
    battle.act(GM, "remove_foes")
    battle.act(GM, "load_encounter", name="Pack")
    kit = battle.view()["creatures"]["kits"][battle.of("Wolf", "kit")]
    assert {"Howl", "Bite"} <= {each["name"] for each in kit}
    assert battle.of("Wolf 2", "hp") > 20


def test_a_value_can_be_emptied_and_an_unknown_maximum_shows_the_damage_taken():
    battle = Battle()
    battle.add("Ogre", hp=30, ac=11, resistances=["fire"])
    battle.hit("Ogre", 4)
    battle.on("Ogre", "edit_combatant", clear=["ac", "hp"], resistances=[])
    assert battle.of("Ogre", "ac", "max_hp", "resistances", "damage_taken") == (None, None, [], 4)
    assert texts(battle.hit("Ogre", 50)) == ["Ogre takes 50 damage. Damage so far: 54."]
    battle.act(GM, "rest", kind="long")
    assert battle.of("Ogre", "hp", "damage_taken", "health") == (None, 0, "up")


def test_a_hidden_namesake_renames_nobody_in_sight():
    battle = Battle()
    battle.add("Bat", numbered=True)
    battle.add("Bat", numbered=True, hidden=True)
    assert (battle.names(ADA), battle.names()) == (["Bat"], ["Bat", "Bat 1"])


def test_the_deepest_wounds_can_be_stored_without_their_maximum():
    battle = Battle("other")
    battle.add("Titan", hp=1_000_000)
    battle.hit("Titan", 999_999)
    battle.hit("Titan", 999_999)
    battle.on("Titan", "edit_combatant", clear=["hp"])
    assert battle.of("Titan", "damage_taken") == 1_000_000
