from tests.rules.rolls.tables import GURPS_ADA, ORC, blows, entry, fight, rolled
from tests.table.game import ADA, GM, only, stacked

HIT, MISS = [3, 3, 3], [5, 5, 6]


def lucky():
    with stacked("JOKER1"):
        table = fight("gurps", GURPS_ADA, ORC, deck="jokers", fate_point=True)
    table.ada = entry(table, "Ada")["id"]
    return table


def test_with_no_dice_to_roll_again_the_point_is_kept():
    table = lucky()
    assert table.offers(ADA)["spend_fate"]["rerolls"] == []
    assert table.refused(ADA, "spend_fate", combatant=table.ada) == "nothing_to_reroll"
    rolled(table, [2], ADA, "roll_dice", dice="d6")
    assert table.offers(ADA)["spend_fate"]["rerolls"] == [table.ada]
    assert only("dice", rolled(table, [5], ADA, "spend_fate", combatant=table.ada))["total"] == 5
    assert "spend_fate" not in table.offers(ADA)


def test_a_missed_attack_can_still_hit():
    table = lucky()
    rolled(table, MISS, ADA, "make_roll", shortcut="Sword", against=table.foe)
    rolled(table, HIT, ADA, "spend_fate", combatant=table.ada)
    assert table.view()["rolls"]["threats"][0]["name"] == "Orc"


def test_a_failed_defence_can_still_stop_the_blow():
    table = lucky()
    rolled(table, HIT, GM, "make_roll", combatant=table.foe, shortcut="Axe", against=ADA)
    rolled(table, MISS, ADA, "defend", defence="dodge")
    assert blows(table)
    rolled(table, HIT, ADA, "spend_fate", combatant=table.ada)
    assert not blows(table)


def test_after_damage_it_is_the_damage_that_is_rolled_again():
    table = lucky()
    rolled(table, HIT, ADA, "make_roll", shortcut="Sword", against=table.foe)
    table.act(GM, "defend", defence="none")
    whole = entry(table, "Orc")["hp"]
    rolled(table, [1, 1], ADA, "roll_damage")
    assert [each["damage"] for each in table.offers(ADA)["spend_fate"]["rolls"]] == [True]
    again = rolled(table, [4, 4], ADA, "spend_fate", combatant=table.ada)
    assert entry(table, "Orc")["hp"] == whole - only("damage", table.last_events(GM))["taken"]
    assert "dice" not in [each["type"] for each in again]
