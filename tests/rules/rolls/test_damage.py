"""Damage is added up rightly, and never vanishes."""

import pytest

from tests.rules.rolls.either import SWORD, Either
from tests.table.game import ADA, BO, GM, Game, only, picked

BRAND = SWORD | {"name": "Brand", "more_damage": [{"dice": "2d6", "type": "fire"}]}


@pytest.fixture
def table():
    return Either("dice")


def waiting(game):
    return [each["attacker"] for each in game.view()["creatures"]["blows"]]


@pytest.mark.parametrize(
    ("typed", "resists", "taken"),
    [
        ("10[slashing] - 3[slashing]", [], 7),
        ("5 piercing + 3 piercing", ["piercing"], 4),
        ("10 fire half", [], 5),
        ("10 fire half", ["fire"], 2),
        ("10 cold", ["fire and cold"], 5),
        ("10 acid", ["all"], 5),
    ],
)
def test_typed_damage(table, typed, resists, taken):
    orc = table.foe(resistances=resists)
    table.hurt(orc, typed)
    assert table.hp(orc) == 50 - taken


def test_words_that_mean_nothing_are_refused(table):
    assert table.refused(GM, "damage", targets=[ADA], amount="10 fire twice") == "bad_dice"
    assert table.refused(GM, "heal", targets=[ADA], amount="5 later") == "bad_dice"


def test_temporary_hit_points_can_be_typed(table):
    table.hurt(ADA, 10)
    table.act(GM, "heal", targets=[ADA], amount="+5 temp")
    assert picked(table.body(ADA), "hp", "temp_hp") == (20, 5)


def test_real_dice_for_two_types_are_typed_apart(game):
    game.hero(ADA, BRAND)
    hound = game.foe(immunities=["fire"])
    game.attack(ADA, hound, shortcut="Brand")
    assert game.refused(ADA, "roll_damage", amount=15) == "each_part"
    game.act(ADA, "roll_damage", amounts=[8, 7])
    assert game.hp(hound) == 42


def test_a_hit_waits_through_anothers_attack_and_lapses_with_a_line(game):
    orc, wolf = game.foe(speed=2), game.foe(name="Wolf")
    game.begin()
    game.turn_of(orc)
    game.attack(orc, ADA)
    game.turn_of(wolf)
    game.attack(wolf, ADA)
    assert waiting(game) == ["Orc", "Wolf"]
    game.turn_of(orc)
    game.attack(orc, ADA, 2)
    assert waiting(game) == ["Wolf"]
    assert only("damage_dismissed", game.last_events(GM))["lapsed"]


def test_a_crowd_that_is_split_while_damage_waits_takes_all_of_it(table):
    rats = table.foe(count=101, hp=5)
    table.act(GM, "use_effect", targets=[rats], damage="10")
    table.act(GM, "split_group", combatant=rats, count=50)
    table.act(GM, "roll_damage")
    order = table.view()["initiative"]["order"]
    assert [picked(each, "count", "defeated") for each in order] == [(51, True), (50, True)]


def test_a_fireball_on_too_many_is_refused_at_its_first_step(table):
    rats = table.foe(count=301)
    fireball = {"targets": [rats], "damage": "8d6", "save": "Dexterity", "dc": 14}
    assert table.refused(GM, "use_effect", **fireball) == "crowd_too_mixed"


def test_a_maximum_is_never_below_zero(table):
    orc = table.foe()
    assert table.refusal(GM, "edit_combatant", combatant=orc, hp=-5).field == "hp"
    assert table.refusal(ADA, "edit_character", hp=-5).field == "hp"


def test_death_saves_go_on_after_the_fight_until_first_aid(game):
    game.begin()
    game.hurt(BO, 30)
    game.act(GM, "end_combat")
    game.save(BO, 5, "death_save")
    assert game.owed() == [(None, 10)]
    game.act(GM, "rest", kind="long")
    assert picked(game.body(BO), "hp", "health", "failures") == (0, "dying", 1)
    game.act(ADA, "stabilise", targets=[BO])
    assert (game.body(BO)["health"], game.owed()) == ("stable", [])
    assert "stabilise" not in game.offers(ADA)


def test_an_hour_of_poison_outlasts_a_short_fight(table):
    table.begin()
    table.give(ADA, "poisoned", rounds=600), table.give(ADA, "blinded", rounds=10)
    table.act(GM, "end_combat")
    assert table.conditions(ADA) == ["poisoned"]


def test_a_long_rest_ends_defeat_and_concentration(table):
    table.begin()
    table.give(ADA, "concentrating")
    table.act(GM, "defeat", combatant=table.body(BO)["id"])
    table.act(GM, "rest", kind="long")
    assert (table.conditions(ADA), table.body(BO)["defeated"]) == ([], False)


def test_a_short_rest_lasts_until_the_player_is_done_or_whole(table):
    table.hurt(ADA, 10), table.hurt(BO, 4)
    table.act(GM, "rest", kind="short")
    for seat in (ADA, ADA, BO):
        table.act(seat, "heal", targets=[seat], amount=4)
    assert (table.body(ADA)["resting"], table.body(BO)["resting"]) == (True, False)
    table.act(ADA, "end_rest")
    assert not table.body(ADA)["resting"]


def gurps_hero(**fields):
    game = Game(checks=None, game="gurps")
    game.act(ADA, "edit_character", hp=12, fp=10, dr=0)
    game.act(GM, "damage", targets=[ADA], **fields)
    return game.view()["creatures"]["party"][0]


def test_in_gurps_no_armour_stops_one_point_of_a_blunted_attack():
    assert gurps_hero(amount=6, damage_type="cr", divisor=0.2)["hp"] == 7


def test_in_gurps_fatigue_below_zero_costs_hit_points():
    assert picked(gurps_hero(amount=13, damage_type="fat"), "fp", "hp") == (-3, 9)
