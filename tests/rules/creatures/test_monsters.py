"""The built-in monsters do at a table what their stat blocks say."""

import pytest

from tests.rules.creatures.layout import Battle
from tests.support.dice import showing
from tests.table.game import GM


def facing(monster, **victim):
    """It has the turn, and its victim a plain AC."""
    battle = Battle()
    battle.add("Beast", monster=monster, speed=9)
    battle.add("Victim", hp=100, ac=10, speed=1, **victim)
    battle.act(GM, "deal_initiative")
    return battle


def strike(battle, shortcut, *damage):
    with showing(15):
        battle.on("Beast", "make_roll", shortcut=shortcut, against=battle.of("Victim", "id"))
    with showing(*damage):
        battle.act(GM, "roll_damage")


def use(battle, shortcut, **fields):
    return {"shortcut": shortcut, "attacker": battle.of("Beast", "id"), **fields} | {
        "targets": battle.ids("Victim")
    }


def test_only_silver_hurts_a_werewolf():
    battle = facing("Werewolf")
    battle.hit("Beast", 10, "slashing")
    assert battle.of("Beast", "hp") == 58
    battle.hit("Beast", 10, "slashing", properties=["silvered"])
    assert battle.of("Beast", "hp") == 48


def test_a_wolf_s_bite_knocks_down():
    battle = facing("Wolf")
    strike(battle, "Bite", 1, 1)
    assert battle.owed("ability", "dc") == [("Strength", 11)]
    battle.settle("Victim", "save", False)
    assert battle.of("Victim", "hp", "conditions") == (96, ["prone"])


def test_a_zombie_may_stay_up():
    battle = facing("Zombie")
    battle.hit("Beast", 22, "slashing")
    [(reason, dc)] = battle.owed("reason", "dc")
    battle.settle("Beast", reason, True)
    assert (dc, battle.of("Beast", "hp")) == (27, 1)


def test_a_troll_regenerates_unless_it_is_burnt():
    battle = facing("Troll")
    battle.hit("Beast", 44, "slashing")
    battle.turns(2)
    assert battle.of("Beast", "hp") == 50
    battle.hit("Beast", 10, "fire")
    battle.turns(2)
    assert battle.of("Beast", "hp") == 40
    battle.hit("Beast", 40, "slashing")
    battle.turns(2)
    assert battle.of("Beast", "hp", "defeated") == (10, False)


def test_an_assassin_s_poison_follows_the_save():
    battle = facing("Assassin")
    strike(battle, "Shortsword", 2)
    assert battle.owed("ability", "dc") == [("Constitution", 15)]
    battle.settle("Victim", "save", True)
    with showing(*[2] * 7):
        battle.act(GM, "roll_damage")
    assert battle.of("Victim", "hp") == 100 - 5 - 7


def test_a_ghoul_paralyses_until_a_save_is_made():
    battle = facing("Ghoul")
    strike(battle, "Claws", 1, 1)
    battle.settle("Victim", "save", False)
    assert battle.of("Victim", "conditions") == ["paralyzed"]
    battle.turns(2)
    [(reason, dc)] = battle.owed("reason", "dc")
    battle.settle("Victim", reason, True)
    assert (dc, battle.of("Victim", "conditions")) == (10, [])


def test_a_mage_spends_its_slots():
    battle = facing("Mage")
    battle.act(GM, "use_effect", **use(battle, "Cone of Cold"))
    assert battle.owed("ability", "dc") == [("Constitution", 14)]
    assert battle.refused(GM, "use_effect", **use(battle, "Fireball", slot=5)) == "none_left"


def test_a_dragon_s_breath_has_to_recharge():
    battle = facing("Young Red Dragon")
    breath = use(battle, "Fire Breath")
    battle.act(GM, "use_effect", **breath)
    with showing(4):
        battle.turns(2)
    assert battle.refused(GM, "use_effect", **breath) == "none_left"
    with showing(5):
        battle.turns(2)
    battle.act(GM, "use_effect", **breath)


def test_legendary_actions_come_back_with_the_dragon_s_turn():
    battle = facing("Adult Red Dragon")
    wings = use(battle, "Wing Attack")
    battle.turns()
    battle.act(GM, "use_effect", **wings)
    assert battle.refused(GM, "use_effect", **wings) == "none_left"
    battle.turns()
    battle.act(GM, "use_effect", **wings)


def test_a_dragon_is_offered_its_legendary_resistance():
    battle = facing("Adult Red Dragon")
    battle.to("Beast", "use_effect", damage="10", save="Wisdom", dc=30, half=False)
    battle.settle("Beast", "save", False)
    events = battle.on("Beast", "defend", defence="Legendary Resistance")
    assert [each["averted"] for each in events if each["type"] == "reacted"] == [True]


@pytest.mark.parametrize(
    ("monster", "victim", "saves"),
    [
        ("Ghoul", {}, 1),
        ("Ghoul", {"traits": [{"name": "Fey Ancestry"}]}, 0),
        ("Ghast", {"traits": [{"name": "Fey Ancestry"}]}, 1),
        ("Ghast", {"condition_immunities": ["paralyzed"]}, 0),
    ],
)
def test_claws_ask_no_save_of_one_whom_they_cannot_paralyse(monster, victim, saves):
    battle = facing(monster, **victim)
    strike(battle, "Claws", 1, 1)
    assert (len(battle.owed("dc")), battle.of("Victim", "conditions")) == (saves, [])


@pytest.mark.parametrize(("again", "left"), [(False, ["petrified"]), (True, [])])
def test_a_second_failure_against_a_basilisk_s_gaze_petrifies(again, left):
    battle = facing("Basilisk")
    battle.act(GM, "use_effect", **use(battle, "Petrifying Gaze"))
    battle.settle("Victim", "save", False)
    assert battle.of("Victim", "conditions") == ["restrained"]
    battle.turns(2)
    battle.settle("Victim", "save", again)
    battle.turns(2)
    assert (battle.of("Victim", "conditions"), battle.owed("dc")) == (left, [])
