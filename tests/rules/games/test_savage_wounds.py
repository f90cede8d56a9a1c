import pytest

from nodice.errors import Refusal
from tests.rules.creatures.layout import Battle, texts
from tests.rules.rolls.tables import rolled
from tests.table.game import ADA, BO, GM, only, picked

STATE = ("conditions", "wound_count", "defeated")
GUN = {"name": "Gun", "kind": "attack", "level": 8, "ranged": True}


@pytest.fixture
def battle():
    battle = Battle("savage-worlds")
    battle.add("Boss", wild_card=True, toughness=6, parry=7, speed=1)
    battle.start("Thug", "Ada", toughness=6, parry=7, shortcuts=[GUN])
    return battle


@pytest.mark.parametrize(
    ("name", "hits", "state"),
    [
        ("Ada", [5], ([], 0, False)),
        ("Ada", [9], (["shaken"], 0, False)),
        ("Ada", [10], (["shaken"], 1, False)),
        ("Ada", [6, 5], (["shaken"], 0, False)),
        ("Ada", [6, 6], (["shaken"], 1, False)),
        ("Ada", [6, 10], (["shaken"], 1, False)),
        ("Boss", [21], (["shaken"], 3, False)),
        ("Boss", [40], (["shaken"], 4, True)),
        ("Thug", [9], (["shaken"], 0, False)),
        ("Thug", [18], (["shaken"], 1, True)),
    ],
)
def test_damage_is_weighed_against_toughness(battle, name, hits, state):
    for amount in hits:
        battle.hit(name, amount)
    assert battle.of(name, *STATE) == state


def test_the_log_tells_players_how_a_foe_looks_and_none_of_its_numbers(battle):
    assert texts(battle.hit("Boss", 14))[0] == (
        "Boss takes 14 damage. Toughness 6: 2 wounds, 2 in all. Now due: Soak."
    )
    assert texts(battle.last_events(ADA)) == ["Boss is now shaken.", "Boss is bloodied."]


def test_melee_is_against_parry_and_a_shot_against_four(battle):
    def outcome(**attack):
        events = rolled(battle, [5, 1], ADA, "make_roll", against=battle.of("Thug", "id"), **attack)
        return only("dice", events)["outcome"]

    assert [outcome(level=8), outcome(shortcut="Gun")] == ["failure", "success"]
    assert outcome(level=8, target=5) == "success"
    battle.to("Thug", "add_condition", name="prone")
    assert outcome(level=8) == "success"


def test_each_wound_is_one_off_every_trait_roll(battle):
    battle.hit("Ada", 14)
    (roll,) = rolled(battle, [5, 1], ADA, "make_roll", level=8)
    assert picked(roll, "total", "effects") == (3, ["wound penalty"])
    assert texts(battle.heal("Ada", 5)) == ["Ada is healed of 2 wounds."]
    assert rolled(battle, [5, 1], ADA, "make_roll", level=8)[0]["total"] == 5


@pytest.mark.parametrize(
    ("total", "state"),
    [(3, (["shaken"], 2, False)), (4, (["shaken"], 1, False)), (8, ([], 0, False))],
)
def test_a_soak_cancels_a_wound_and_one_for_each_raise(battle, total, state):
    battle.hit("Ada", 14)
    battle.act(ADA, "roll_owed", rolled=total)
    assert battle.of("Ada", *STATE) == state


def test_a_soak_takes_the_die_that_is_named_and_tells_what_it_did(battle):
    battle.hit("Ada", 14)
    with pytest.raises(Refusal, match="cannot have this level"):
        battle.act(ADA, "roll_owed", level=7)
    events = battle.act(ADA, "roll_owed", level=10, rolled=5)
    assert only("dice", events)["read_as"].startswith("{1d10!,1d6!}")
    assert texts(events)[1:] == ["Ada is spared 1 wound, which leaves 1."]
    battle.hit("Boss", 14)
    battle.act(GM, "roll_owed", rolled=5)
    assert texts(battle.last_events(ADA)) == ["Boss is hurt."]


def test_a_soak_suffers_only_from_older_wounds_and_can_keep_its_maker_in_the_fight(battle):
    battle.hit("Ada", 14)
    assert texts(battle.settle("Ada", "soak", None, by=ADA)) == ["Soak: Ada declines."]
    battle.hit("Ada", 18)
    assert battle.of("Ada", *STATE) == (["shaken"], 4, True)
    assert only("dice", battle.act(ADA, "roll_owed", rolled=10))["total"] == 8
    assert battle.of("Ada", *STATE) == (["shaken"], 3, False)


@pytest.mark.parametrize(
    ("total", "told"), [(5, []), (6, ["Ada is spared 1 wound, which leaves 6."])]
)
def test_the_log_counts_the_wounds_beyond_those_that_put_one_out(battle, total, told):
    battle.hit("Ada", 14)
    battle.settle("Ada", "soak", None, by=ADA)
    assert "5 wounds, 7 in all" in texts(battle.hit("Ada", 26))[0]
    assert texts(battle.act(ADA, "roll_owed", rolled=total))[1:] == told
    assert texts(battle.heal("Ada", 1))[0] == "Ada is healed of 1 wound."
    assert battle.of("Ada", "wound_count", "defeated") == (3, False)


def test_a_soak_lapses_and_is_never_rolled_along_with_another_roll(battle):
    battle.hit("Ada", 10)
    battle.turns()
    assert only("dice", battle.act(ADA, "roll_owed", rolled=5))["reason"] == "recovery"
    assert battle.owed("reason", "optional") == [("soak", True)]
    battle.turns()
    assert (battle.of("Ada", *STATE), battle.owed("reason")) == (([], 1, False), [])


def test_one_whom_the_gm_stands_up_has_the_wounds_that_it_can_bear(battle):
    battle.hit("Boss", 40)
    battle.settle("Boss", "soak", None)
    battle.on("Boss", "defeat", defeated=False)
    assert battle.of("Boss", "wound_count", "defeated") == (3, False)


@pytest.mark.parametrize(("name", "faces"), [("Ada", [2, 3]), ("Boss", [2, 3]), ("Thug", [3])])
def test_the_wild_die_belongs_to_the_creature(battle, name, faces):
    who = battle.of(name, "id")
    assert rolled(battle, faces, GM, "make_roll", combatant=who, level=8)[0]["total"] == 3
    rolled(battle, faces, GM, "call_dice", players=[BO], opponent=8, combatant=who)


def test_a_bare_opponent_is_an_extra_and_a_mark_can_be_changed(battle):
    rolled(battle, [3], GM, "call_dice", players=[BO], opponent=8)
    rolled(battle, [3, 3], GM, "call_dice", players=[BO], opponent=8, wild=True)
    battle.on("Boss", "edit_combatant", wild_card=False)
    rolled(battle, [3], GM, "make_roll", combatant=battle.of("Boss", "id"), shortcut="Vigor")


def test_a_soak_is_prompted_with_a_way_to_decline(battle):
    battle.hit("Ada", 10)
    roll, decline = battle.view(ADA)["prompts"][0]["choices"]
    assert roll["action"]["reason"] == "soak"
    battle.act(ADA, decline["action"].pop("type"), **decline["action"])
    assert (battle.of("Ada", "wound_count"), battle.owed("reason")) == (1, [])
