import pytest

from tests.rules.rolls.tables import FIREBALL, SWORD, blows, d20_fight, entry, rolled
from tests.table.game import ADA, BO, GM, Game, only, picked


def attack(table, *faces, **more):
    return rolled(table, faces, ADA, "make_roll", shortcut="Bow", against=table.foe, **more)[0]


def test_an_attack_meets_an_armour_class_that_only_the_gm_is_told():
    table = d20_fight()
    roll = attack(table, 12)
    assert picked(roll, "total", "outcome", "target", "margin") == (17, "success", None, None)
    assert roll["text"] == "Ada attacks Brute with Bow. 1d20+5: [12] + 5 = 17. Hit."
    assert picked(only("dice", table.last_events(GM)), "target", "margin") == (17, 0)
    rolled(table, [4], ADA, "roll_damage")
    assert entry(table, "Brute")["hp"] == 52


def test_open_attacks_teach_the_party_and_others_do_not():
    table = d20_fight()
    attack(table, 15)
    attack(table, 7)
    attack(table, 12, secret=True)
    attack(table, 20, modifier=-7)
    attack(table, 1, modifier=9)
    assert entry(table, "Brute", BO)["armour"] == {"hits": 20, "misses": 12}


def test_a_natural_twenty_doubles_the_dice_and_counts_only_in_an_attack():
    table = d20_fight(ac=40)
    assert attack(table, 3, 20, mode="advantage")["outcome"] == "critical_success"
    rolled(table, [1, 2], ADA, "roll_damage")
    assert entry(table, "Brute")["hp"] == 53
    assert rolled(table, [20], ADA, "make_roll", target=30)[0]["outcome"] == "failure"


def test_a_bonus_die_is_added():
    assert attack(d20_fight(), 9, 3, bonus_dice="1d4")["total"] == 17


def test_players_hear_only_the_total_of_a_foes_attack():
    table = d20_fight()
    rolled(table, [9], GM, "make_roll", combatant=table.foe, shortcut="Club", against=ADA)
    roll = only("dice", table.last_events(ADA))
    assert picked(roll, "dice", "terms", "total", "outcome") == ("", [], 15, "success")
    assert blows(table)[0]["dice"] == "2d8+4"


def test_a_group_saves_one_by_one_in_one_action():
    table = d20_fight(count=3)
    table.act(ADA, "use_effect", shortcut="Fireball", targets=[table.foe])
    events = rolled(table, [14, 13, 20], GM, "roll_owed")
    assert [picked(each, "name", "outcome") for each in events] == [
        ("Brute 1", "success"),
        ("Brute 2", "failure"),
        ("Brute 3", "success"),
    ]
    rolled(table, [3] * 8, ADA, "roll_damage")
    assert [each["hp"] for each in entry(table, "Brute")["members"]] == [47, 35, 47]


def test_a_player_saves_with_the_sheets_modifier_against_a_hidden_number():
    table = d20_fight(shortcuts=[FIREBALL])
    table.act(GM, "use_effect", attacker=table.foe, shortcut="Fireball", targets=[ADA])
    (roll,) = rolled(table, [10], ADA, "roll_owed")
    assert roll["text"] == "Ada rolls 1d20+4 (Dexterity save): [10] + 4 = 14. Success."


def test_concentration_ends_on_a_failed_save():
    table = d20_fight()
    table.act(GM, "add_condition", targets=[ADA], name="concentrating")
    for _ in range(2):
        table.act(GM, "damage", targets=[ADA], amount=4)
    assert only("dice", rolled(table, [9], ADA, "roll_owed"))["target"] == 10
    assert entry(table, "Ada")["conditions"] == []


def test_death_saves_are_owed_and_counted():
    table = d20_fight()
    table.act(GM, "next_turn")
    table.act(GM, "damage", targets=[ADA], amount=20)
    table.act(GM, "next_turn")
    counted = only("dice_death_save", rolled(table, [1], ADA, "roll_owed"))
    assert counted["text"] == "Ada has 0 successes and 2 failures."
    rolled(table, [20], ADA, "make_roll", kind="death_save")
    assert picked(entry(table, "Ada"), "hp", "health", "failures") == (1, "up", 0)


def test_a_shortcut_from_another_game_is_rolled_as_it_was_made():
    table = Game(checks=None, game="other")
    table.act(ADA, "edit_character", shortcuts=[SWORD])
    (roll,) = rolled(table, [3, 3, 4], ADA, "make_roll", shortcut="Sword")
    assert picked(roll, "outcome", "margin") == ("success", 4)


def test_beside_cards_that_replace_it_there_is_no_d20():
    table = Game()
    assert not {"make_roll", "call_dice"} & table.offers(GM).keys()
    assert table.refused(ADA, "make_roll") == "no_d20"


@pytest.mark.parametrize("mode", ["advantage", "disadvantage"])
def test_two_dice_are_told_in_words(mode):
    table = Game(checks=None, game="other")
    (roll,) = rolled(table, [9, 9], ADA, "make_roll", mode=mode, modifier=2, target=10)
    assert roll["text"] == f"Ada rolls 1d20+2 vs 10 with {mode}: [9, (9)] + 2 = 11. Success by 1."


def test_a_real_die_with_nothing_added_is_told_as_it_fell():
    (roll,) = Game(checks=None, game="other").act(ADA, "make_roll", rolled=9)
    assert roll["text"] == "Ada rolls 1d20: 9."
