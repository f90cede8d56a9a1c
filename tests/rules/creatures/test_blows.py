"""From a hit or an effect to the damage."""

import pytest

from tests.rules.creatures.layout import Battle, texts
from tests.support.dice import showing
from tests.table.game import ADA, BO, GM, only, stacked

BLADE = {"name": "Blade", "kind": "attack", "modifier": 5, "damage": "1d8+3"}
BLADE |= {"damage_type": "slashing", "more_damage": [{"dice": "1d6", "type": "fire"}]}
FIREBALL = {"name": "Fireball", "kind": "effect", "damage": "2d6+5", "damage_type": "fire"}
FIREBALL |= {"save": "Dexterity", "dc": 15}


def fight(**switches):
    battle = Battle(switches=switches)
    battle.add("Goblin", count=3, monster="Goblin", speed=2)
    battle.add("Boss", hp=40, ac=17, resistances=["fire"], speed=1, shortcuts=[FIREBALL, BLADE])
    battle.start("Ada", hp=30, shortcuts=[BLADE, FIREBALL])
    return battle


def attack(battle, foe, natural, by=ADA):
    with showing(natural):
        battle.act(by, "make_roll", shortcut="Blade", against=battle.of(foe, "id"))


def roll(battle, *faces, by=ADA, **fields):
    with showing(*faces):
        return battle.act(by, "roll_damage", **fields)


def test_one_step_rolls_and_applies_a_hit_and_one_undo_takes_it_back():
    battle = fight()
    attack(battle, "Boss", 12)
    assert texts(roll(battle, 4, 6)) == [
        "Ada rolls damage for Blade on Boss: 1d8+3: [4] + 3 = 7 slashing and 1d6: [6] = 6 fire.",
        "Boss is hurt.",
    ]
    assert only("damage", battle.last_events(GM))["taken"] == 10
    assert "roll_damage" not in battle.offers(ADA)
    battle.act(GM, "undo")
    assert (battle.of("Boss", "hp"), battle.blows(ADA)[0]["stage"]) == (40, "ready")


def test_a_critical_hit_rolls_each_die_twice_and_the_modifier_once():
    battle = fight()
    attack(battle, "Boss", 20)
    assert only("damage_rolled", roll(battle, 1, 1, 2, 2))["total"] == 9


def test_players_are_told_neither_what_got_through_nor_with_the_switch_how_it_looks():
    battle = fight(show_wounds=False)
    attack(battle, "Boss", 12)
    assert [event["type"] for event in roll(battle, 8, 6)] == ["damage_rolled"]
    assert battle.of("Boss", "wounds", seat=ADA) is None
    assert not {"hp", "max_hp", "temp_hp", "ac", "resistances"} & battle.bodies(ADA)["Boss"].keys()


def test_a_foes_dice_are_the_gms_and_the_victim_is_told_the_wound():
    battle = fight()
    battle.on("Ada", "edit_combatant", ac=10)
    battle.turns(2)
    attack(battle, "Ada", 12, by=GM)
    roll(battle, 4, 6, by=GM)
    assert texts(battle.last_events(BO)) == [
        "Ada takes 13 damage (7 slashing and 6 fire). Now at 17 of 30 HP."
    ]


def test_with_the_switch_off_the_gm_confirms_and_can_change_the_number():
    battle = fight(players_apply_damage=False)
    attack(battle, "Boss", 12)
    seen = battle.state.version
    roll(battle, 4, 6)
    assert battle.refused(GM, "roll_damage", blow="p1-1", seen=seen) == "too_late"
    assert battle.refused(ADA, "roll_damage") == "no_such_damage"
    assert (battle.of("Boss", "hp"), battle.blows()[0]["targets"][0]["taken"]) == (40, 10)
    assert battle.blows(ADA)[0]["targets"][0].keys() == {"id", "name", "saved"}
    roll(battle, by=GM, amounts=[8, 4])
    assert (battle.of("Boss", "hp"), battle.blows()) == (40 - 8 - 4 // 2, [])


def test_a_player_types_real_dice_but_cannot_probe_or_take_anothers_hit():
    battle = fight()
    attack(battle, "Boss", 12)
    assert battle.refused(ADA, "roll_damage", dr=0) == "gm_only"
    assert battle.refused(BO, "roll_damage", blow="p1-1") == "no_such_damage"
    assert battle.refused(ADA, "damage", targets=battle.ids("Boss"), amount=1) == "not_yours"
    assert battle.refused(ADA, "heal", targets=battle.ids("Boss"), amount=1) == "not_yours"
    assert battle.refused(ADA, "roll_damage", amount=9) == "each_part"
    roll(battle, amounts=[6, 3])
    assert battle.of("Boss", "hp") == 40 - 6 - 3 // 2


def test_hits_wait_together_until_their_seat_attacks_on_a_later_turn():
    battle = fight()
    attack(battle, "Boss", 12)
    attack(battle, "Goblin 2", 12)
    battle.turns(3)
    battle.on("Goblin", "split_group")
    assert [blow["targets"][0]["name"] for blow in battle.blows(ADA)] == ["Boss", "Goblin 2"]
    attack(battle, "Boss", 2)
    assert battle.blows() == []


def test_a_hit_goes_with_its_victim_or_when_it_is_dismissed():
    battle = fight()
    attack(battle, "Boss", 12)
    attack(battle, "Goblin 1", 12)
    battle.on("Boss", "remove_combatant")
    assert len(battle.blows()) == 1
    battle.act(ADA, "dismiss_damage")
    assert battle.blows() == []


def test_weapon_and_foe_are_remembered_and_the_next_of_a_group_stands_in():
    battle = fight()
    attack(battle, "Goblin 1", 12)
    roll(battle, 8, 6)
    aim = {"shortcut": "Blade", "against": battle.of("Goblin 2", "id")}
    assert battle.view(ADA)["creatures"]["aim"] == aim
    battle.on("Goblin", "hide")
    assert battle.view(ADA)["creatures"]["aim"] == aim | {"against": None}


def test_the_party_knows_of_an_ac_what_its_attacks_have_shown():
    battle = fight()
    for natural in (14, 12, 7, 3, 20, 1):
        attack(battle, "Boss", natural)
    assert battle.of("Boss", "armour", seat=BO) == {"hits": 17, "misses": 12}
    battle.on("Boss", "edit_combatant", ac=19)
    attack(battle, "Boss", 13)
    assert battle.of("Boss", "armour", seat=BO) == {"hits": None, "misses": 18}
    battle.act(GM, "change_rules", switches={"open_armour": True})
    assert battle.of("Goblin", "armour", seat=BO) == {"hits": 15, "misses": 14}


def test_a_fireball_is_rolled_once_and_each_saves_by_name():
    battle = fight()
    battle.to("Goblin, Boss", "use_effect", ADA, shortcut="Fireball")
    assert battle.owed("name", "dc", "modifier") == [
        *((f"Goblin {number}", 15, 2) for number in (1, 2, 3)),
        ("Boss", 15, 0),
    ]
    assert (battle.owed("name", seat=ADA), "roll_damage" in battle.offers(ADA)) == ([], False)
    for name in ("Goblin 1", "Goblin 2", "Goblin 3", "Boss"):
        battle.settle(name, "save", name in ("Goblin 2", "Boss"))
    assert texts(roll(battle, 4, 4))[1:] == [
        "Goblin 1 is defeated.",
        "Goblin 2 is bloodied.",
        "Goblin 3 is defeated.",
        "Boss is hurt.",
    ]
    assert (battle.of("Goblin 2", "hp"), battle.of("Boss", "hp")) == (1, 37)


def test_a_foes_effect_calls_a_player_without_its_dc_or_a_hidden_name():
    battle = fight()
    battle.on("Boss", "hide")
    battle.to(
        "Ada", "use_effect", attacker=battle.of("Boss", "id"), shortcut="Fireball", half=False
    )
    assert battle.last_events(ADA) == []
    assert battle.owed("ability", "dc", "label", seat=ADA) == [("Dexterity", None, "")]
    assert battle.refused(ADA, "settle_roll", creature=ADA, reason="save") == "gm_only"
    battle.settle("Ada", "save", True, by=ADA)
    assert battle.blows() == []


def test_the_gm_need_not_wait_for_the_saves():
    battle = fight()
    battle.to("Goblin", "use_effect", ADA, damage="4", save="dex", dc=12)
    roll(battle, by=GM, blow="p1-1", half=battle.ids("Goblin 3"))
    assert [battle.of(f"Goblin {number}", "hp") for number in (1, 2, 3)] == [3, 3, 5]
    assert battle.owed("name") == []


@pytest.mark.parametrize(
    ("action", "fields", "field"),
    [
        ("use_effect", {}, "damage"),
        ("use_effect", {"save": "Wisdom"}, "dc"),
        ("use_effect", {"damage": "lots"}, "damage"),
        ("use_effect", {"damage": "999999*999"}, "damage"),
        ("damage", {"amount": 1_000_000}, "amount"),
        ("use_effect", {"shortcut": "Wish"}, "shortcut"),
        ("damage", {"amount": "-3"}, "amount"),
        ("damage", {"amount": -3}, "amount"),
        ("heal", {"amount": "some"}, "amount"),
    ],
)
def test_a_refusal_names_the_field_to_correct(action, fields, field):
    assert fight().refusal(ADA, action, targets=[ADA], **fields).field == field


def test_a_savage_worlds_joker_adds_2_to_the_damage():
    battle = Battle("savage-worlds", method="savage")
    with stacked("JOKER1 2S"):
        battle.start("Ada", "Orc", hp=20)
    battle.to("Orc", "use_effect", ADA, damage="1d6")
    assert only("damage_rolled", roll(battle, 3))["total"] == 5


@pytest.mark.parametrize(("before", "after"), [(1, 2), (2, 1)])
def test_a_save_can_still_be_made_once_its_group_has_another_size(before, after):
    battle = Battle()
    battle.add("Orc", hp=30, count=before)
    battle.to("Orc", "use_effect", damage="8", save="Dexterity", dc=12)
    battle.on("Orc", "edit_combatant", count=after)
    battle.settle("Orc 1", "save", True)
    assert only("damage", battle.act(GM, "roll_damage"))["taken"] == 4


def test_a_critical_hit_cannot_double_its_way_past_what_a_table_can_store():
    battle = fight()
    battle.to("Boss", "use_effect", damage="1d1mi1000*1d1mi1000*40")
    assert battle.refused(GM, "roll_damage", critical=True, hold=True) == "bad_dice"


def test_no_answer_to_a_call_is_too_large_to_store():
    battle = fight()
    battle.act(GM, "call_dice")
    assert battle.refused(ADA, "answer_dice", bonus_dice="999999*999") == "bad_dice"
