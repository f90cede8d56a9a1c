from dataclasses import asdict

import pytest

from nodice import spells
from tests.rules.creatures.layout import Battle
from tests.table.game import ADA, GM


def caster_of(name, slots):
    spell = spells.find(name)
    known = [asdict(each) for each in (spell, spells.again(spell)) if each]
    battle = Battle()
    battle.add("Ada", speed=9, shortcuts=known, pools=[asdict(e) for e in spells.slots(slots)])
    battle.add("Orc", speed=1, hp=99, ac=10)
    battle.act(GM, "deal_initiative")
    return battle


def attack(battle, name, **fields):
    orc = battle.of("Orc", "id")
    return battle.act(ADA, "make_roll", shortcut=name, against=orc, **fields)


def test_a_higher_slot_gives_another_ray_and_is_spent_once():
    battle = caster_of("Scorching Ray", [0, 0, 1])
    attack(battle, "Scorching Ray", slot=3, rolled=2)
    for left in (3, 2, 1):
        turn = battle.turn(ADA)
        ray = turn["choices"][turn["usual"]]
        assert (turn["attacks_left"], ray["name"], ray["left"]) == (left, "Scorching Ray", None)
        attack(battle, "Scorching Ray", rolled=2)
    assert battle.refused(ADA, "make_roll", shortcut="Scorching Ray") == "none_left"


@pytest.mark.parametrize(("slot", "dice"), [(2, "1d8"), (3, "1d8"), (4, "1d8 + 1d8")])
def test_dice_that_grow_with_every_second_level_are_kept_for_later_turns(slot, dice):
    battle = caster_of("Spiritual Weapon", [0, 1, 1, 1])
    attack(battle, "Spiritual Weapon", slot=slot, rolled=15)
    attack(battle, "Spiritual Weapon (again)", rolled=15)
    assert [each["dice"] for each in battle.blows()] == [dice, dice]
