import json
import re

import pytest
from pydantic import TypeAdapter

from nodice import monsters
from nodice.character import Character, DamagePart, Shortcut, Trait, shortcut_for
from nodice.importers import read_roster, roster_csv
from tests.importers.samples import attacks, figures

NAMES = [each.name for each in monsters.search("", most=None)]


def shortcut(monster, name):
    [found] = (each for each in monsters.find(monster).shortcuts if each.name == name)
    return found


def test_a_goblin_has_its_figures():
    goblin = monsters.find("Goblin")
    assert figures(goblin) == {"hp": 7, "ac": 15, "initiative": 2}
    assert (goblin.cr, goblin.xp, goblin.moves) == (0.25, 50, "30 ft.")
    assert goblin.senses == "darkvision 60 ft., passive Perception 9"
    assert goblin.traits == (Trait("Nimble Escape"),)
    assert attacks(goblin) == {"Scimitar": (4, "1d6+2"), "Shortbow": (4, "1d6+2")}
    assert shortcut_for(goblin.shortcuts, "Stealth", "check").modifier == 6
    assert shortcut_for(goblin.shortcuts, "Wisdom", "save").modifier == -1


def test_all_are_within_a_table_s_limits_and_survive_an_export():
    everyone = tuple(map(monsters.find, NAMES))
    assert [each.name for each in everyone] == NAMES
    assert len(everyone) == 334
    adapter = TypeAdapter(tuple[Character, ...])
    assert adapter.validate_python(json.loads(adapter.dump_json(everyone))) == everyone
    assert read_roster(roster_csv(everyone)).characters == everyone


def test_every_name_can_be_typed():
    typed = read_roster("\n".join(f"{name} x2" for name in NAMES), method="d20").characters
    assert [(each.name, each.count, each.notes) for each in typed] == [
        (name, 2, ()) for name in NAMES
    ]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" gOBLINS ", "Goblin"),
        ("Guard 2", "Guard"),
        ("Guard #2", "Guard"),
        ("dire wolves", "Dire Wolf"),
        ("Harpies", "Harpy"),
        ("Will o wisp", "Will-o'-Wisp"),
        ("Werewolf", "Werewolf, Hybrid Form"),
        ("Incubus", "Succubus/Incubus"),
        ("Giant Rat", "Giant Rat"),
        ("Goblin Boss", None),
        ("", None),
    ],
)
def test_a_monster_is_found_as_people_name_it(typed, name):
    assert getattr(monsters.find(typed), "name", None) == name


def test_a_search_puts_first_words_first():
    assert [each.name for each in monsters.search("gob")] == ["Goblin"]
    assert [each.name for each in monsters.search("wolf", 2)] == ["Wolf", "Dire Wolf"]


@pytest.mark.parametrize(
    ("monster", "name"),
    [
        ("Adult Red Dragon", "Fire Breath"),
        ("Ancient White Dragon", "Cold Breath"),
        ("Green Dragon Wyrmling", "Poison Breath"),
        ("Winter Wolf", "Cold Breath"),
        ("Lich", "Disrupt Life"),
    ],
)
def test_a_save_halves_what_the_source_says_it_stops(monster, name):
    assert shortcut(monster, name).half


def test_other_errors_of_the_source_are_put_right():
    assert list(attacks(monsters.find("Octopus"))) == ["Tentacles"]
    assert attacks(monsters.find("Vampire"))["Bite"] == (9, "1d6+4")
    assert monsters.find("Lizardfolk").ac == 15


def test_damage_has_its_parts_and_effects_their_saves():
    assert shortcut("Adult Red Dragon", "Bite").more_damage == (DamagePart("2d6", "fire"),)
    assert shortcut("Adult Brass Dragon", "Fire Breath") == Shortcut(
        "Fire Breath",
        "effect",
        damage="13d6",
        damage_type="fire",
        save="Dexterity",
        dc=18,
        reach="area",
        pool="Breath Weapons",
    )
    assert shortcut("Wyvern", "Stinger").save_damage == (DamagePart("7d6", "poison"),)


def test_a_defence_that_depends_on_the_weapon_says_what_gets_past():
    imp = monsters.find("Imp")
    assert imp.resistances[:2] == ("cold", "bludgeoning unless magical or silvered")
    assert (imp.immunities, imp.condition_immunities) == (("fire", "poison"), ("poisoned",))


def test_as_many_have_each_thing_as_in_the_book():
    everyone = monsters.search("", most=None)

    def having(test, part):
        return sum(any(map(test, getattr(each, part))) for each in everyone)

    assert having(bool, "multiattack") == 148
    assert having(lambda pool: pool.back == "recharge", "pools") == 66
    assert having(lambda e: e.kind == "attack" and e.save and e.spell is None, "shortcuts") == 67
    assert having(lambda trait: "Spellcasting" in trait.name, "traits") == 36
    assert having(lambda pool: pool.back == "turn", "pools") == 32


def test_each_has_only_names_and_figures_that_fit_together():
    for monster in monsters.search("", most=None):
        names = [each.name for each in monster.shortcuts]
        pools = {each.name for each in monster.pools}
        assert len(set(names)) == len(names), monster.name
        assert {name for routine in monster.multiattack for name in routine} <= set(names)
        assert {each.pool for each in monster.shortcuts} - {None} <= pools, monster.name
        assert not re.search(r"DC|\(Recharge|/Day|Costs", " ".join([*names, *pools]))
        assert not any(each.text for each in monster.traits)
        assert None not in (monster.cr, monster.xp, monster.moves, monster.senses)


def test_figures_that_the_source_has_wrong_agree_with_the_monster():
    names = ("Kraken", "Purple Worm", "Brown Bear", "Black Bear", "Gynosphinx")
    bonuses = [{bonus for bonus, damage in attacks(monsters.find(n)).values()} for n in names]
    assert bonuses == [{17}, {14}, {6}, {4}, {8}]
    assert (monsters.find("Basilisk").ac, monsters.find("Cult Fanatic").hp) == (15, 33)
