import pytest

from tests.rules.creatures.layout import Battle, texts
from tests.table.game import ADA, BO, GM, only


def hero(hp, **fields):
    battle = Battle()
    battle.add("Ada", hp=hp, **fields)
    return battle


def test_hit_points_stop_at_0_and_healing_counts_from_there():
    battle = hero(10)
    battle.hit("Ada", 17)
    assert battle.of("Ada", "hp", "health", "defeated") == (0, "dying", False)
    battle.heal("Ada", 5)
    assert battle.of("Ada", "hp", "health") == (5, "up")
    assert only("healed", battle.heal("Ada", 50))["by"] == 5


@pytest.mark.parametrize(("amount", "health"), [(17, "dying"), (18, "dead")])
def test_as_much_again_as_the_maximum_kills_outright(amount, health):
    battle = hero(12)
    battle.hit("Ada", 6)
    battle.hit("Ada", amount)
    assert battle.of("Ada", "health", "defeated") == (health, health == "dead")


def test_temporary_hit_points_go_first_do_not_add_up_and_wake_nobody():
    battle = hero(8)
    battle.heal("Ada", 5, temporary=True)
    battle.heal("Ada", 3, temporary=True)
    battle.hit("Ada", 7)
    assert battle.of("Ada", "hp", "temp_hp") == (6, 0)
    battle.hit("Ada", 6)
    battle.heal("Ada", 4, temporary=True)
    battle.hit("Ada", 4)
    assert battle.of("Ada", "hp", "temp_hp", "health", "failures") == (0, 0, "dying", 0)


def test_the_save_halves_before_resistance_and_the_log_shows_both():
    battle = hero(30, resistances=["Fire"])
    assert texts(battle.hit("Ada", 27, "fire", half=battle.ids("Ada"))) == [
        "Ada takes 6 damage (27 fire, 13 after the save, 6 after resistance). Now at 24 of 30 HP."
    ]


@pytest.mark.parametrize(
    ("defences", "taken"),
    [
        ({"immunities": ["fire"], "vulnerabilities": ["fire"]}, 0),
        ({"resistances": ["fire"], "vulnerabilities": ["fire"]}, 6),
        ({"vulnerabilities": ["fire"]}, 14),
        ({"resistances": ["cold"], "dr": 5}, 7),
    ],
)
def test_immunity_then_resistance_then_vulnerability(defences, taken):
    assert only("damage", hero(30, **defences).hit("Ada", 7, "Feuer"))["taken"] == taken


def test_each_part_is_lessened_by_itself():
    battle = hero(30, resistances=["fire"])
    assert only("damage", battle.hit("Ada", "5 [slashing] + 5 [fire]"))["taken"] == 7


def test_a_critical_hit_at_0_is_two_failures():
    battle = hero(10)
    battle.hit("Ada", 10)
    battle.hit("Ada", 1)
    assert battle.of("Ada", "health", "failures") == ("dying", 1)
    battle.hit("Ada", 3, critical=True)
    assert battle.of("Ada", "health", "defeated") == ("dead", True)
    battle.heal("Ada", 5)
    battle.on("Ada", "change_hp", amount=5)
    battle.act(GM, "rest", kind="long")
    assert battle.of("Ada", "hp", "health") == (0, "dead")


def test_the_maximum_at_0_kills():
    battle = hero(10)
    battle.hit("Ada", 10)
    battle.hit("Ada", 10)
    assert battle.of("Ada", "health") == "dead"


def test_a_foe_at_0_is_dead_until_the_gm_gets_it_up():
    battle = Battle()
    battle.start("Orc", "Ada", hp=7)
    battle.hit("Orc", 7)
    assert (battle.of("Orc", "health", "defeated"), battle.current()) == (("dead", True), "Ada")
    battle.on("Orc", "defeat", defeated=False)
    assert battle.of("Orc", "hp", "health", "defeated") == (1, "up", False)


def test_the_bare_correction_stays_in_bounds_and_defeats_nobody():
    battle = hero(10)
    battle.add("Orc", hp=7, resistances=["fire"])
    for name in ("Ada", "Orc", "Ada"):
        battle.on(name, "change_hp", amount=-99)
    assert battle.of("Orc", "hp", "health", "defeated") == (0, "up", False)
    assert battle.of("Ada", "hp", "health", "failures") == (0, "dying", 0)


def dying():
    battle = Battle()
    battle.start("Orc", "Ada", hp=10)
    battle.hit("Ada", 10)
    return battle


def save(battle, success):
    battle.turns(1 if battle.current() == "Orc" else 2)
    assert battle.owed("reason", "dc", seat=ADA) == [("death_save", 10)]
    battle.settle("Ada", "death_save", success, by=ADA)


def test_a_dying_turn_opens_on_a_death_save_and_three_successes_make_stable():
    battle = dying()
    assert battle.owed("reason") == []
    for success in (True, False, True, True):
        save(battle, success)
    assert battle.of("Ada", "health", "successes", "failures") == ("stable", 0, 0)
    battle.turns(2)
    assert battle.owed("reason") == []
    battle.hit("Ada", 1)
    assert battle.of("Ada", "health", "failures") == ("dying", 1)


def test_three_failures_kill_and_pass_the_turn():
    battle = dying()
    for _ in range(3):
        save(battle, False)
    assert (battle.of("Ada", "health"), battle.current()) == ("dead", "Orc")


def test_any_healing_clears_the_tally_and_the_save():
    battle = dying()
    save(battle, False)
    battle.turns(2)
    battle.to("Ada", "heal", BO, amount=1)
    assert (battle.of("Ada", "health", "failures"), battle.owed("reason")) == (("up", 0), [])


@pytest.mark.parametrize(("amount", "dc"), [(1, 10), (21, 10), (23, 11)])
def test_damage_tests_concentration(amount, dc):
    save = {"name": "Constitution save", "kind": "save", "modifier": 3}
    battle = hero(40, shortcuts=[save])
    battle.to("Ada", "add_condition", ADA, name="Concentrating")
    battle.hit("Ada", amount)
    assert battle.owed("ability", "dc", "modifier", seat=ADA) == [("Constitution", dc, 3)]
    battle.settle("Ada", "concentration", False, by=ADA)
    assert (battle.of("Ada", "conditions"), battle.owed("reason")) == ([], [])


def test_at_0_concentration_ends_with_no_save():
    battle = hero(10)
    battle.to("Ada", "add_condition", name="concentrating")
    assert "Ada is no longer concentrating." in texts(battle.hit("Ada", 10))
    assert battle.owed("reason") == [("death_save",)]


def test_a_long_rest_restores_the_stable_but_not_the_dying_and_ends_temporary_hit_points():
    battle = hero(10)
    battle.hit("Ada", 10)
    battle.heal("Ada", 5, temporary=True)
    battle.on("Ada", "remove_combatant")
    battle.act(GM, "rest", kind="long")
    assert battle.of("Ada", "hp", "health") == (0, "dying")
    battle.act(GM, "stabilise", targets=[ADA])
    battle.act(GM, "rest", kind="long")
    assert battle.of("Ada", "hp", "temp_hp", "health", "conditions") == (10, 0, "up", [])


def test_a_short_rest_asks_the_wounded_for_their_healing():
    battle = hero(20)
    battle.add("Bo", hp=20)
    battle.hit("Ada", 15)
    battle.act(GM, "rest", kind="short")
    assert [each["resting"] for each in battle.view()["creatures"]["party"]] == [True, False]
    rolled = only("healing_rolled", battle.act(ADA, "heal", targets=[ADA], amount="1d8+2"))
    assert battle.of("Ada", "hp") == 5 + rolled["total"]
    assert battle.view(ADA)["creatures"]["party"][0]["resting"]
    battle.act(ADA, "end_rest")
    assert not battle.view(ADA)["creatures"]["party"][0]["resting"]
    battle.act(GM, "rest", kind="short")
    battle.act(GM, "deal_initiative")
    assert not battle.view(ADA)["creatures"]["party"][0]["resting"]
