import json

import pytest

from nodice.character import SKILLS, Pool, Shortcut
from nodice.importers import read_roster
from tests.importers.samples import (
    SCORES,
    attacks,
    bits,
    figures,
    improved_initiative,
    modifiers,
    only,
    open5e_1,
    open5e_2,
    stats,
)


def open5e_data_file():
    fields = open5e_1()
    for key in ("skills", "actions"):
        fields[f"{key}_json"] = json.dumps(fields.pop(key))
    return [{"model": "api.monster", "pk": "rat-king", "fields": fields}]


FILES = {
    "5e-bits": [bits()],
    "5e-bits with a plain AC": bits(armor_class=13),
    "Open5e 1": {"count": 1, "results": [open5e_1()]},
    "Open5e 2": open5e_2(),
    "Open5e data file": open5e_data_file(),
    "Improved Initiative": [improved_initiative()],
    "backup": {"Creatures.a": json.dumps(improved_initiative()), "Spells.b": {"Name": "Light"}},
    "saved character": {
        "PersistentCharacters.a": {"CurrentHP": 1, "StatBlock": improved_initiative()}
    },
    "encounter": {"Name": "Sewer", "Combatants": [{"StatBlock": improved_initiative()}]},
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_monster(name):
    rat = only(FILES[name])
    assert (rat.name, figures(rat), rat.notes) == (
        "Rat King",
        {"hp": 22, "ac": 13, "initiative": 2},
        (),
    )
    assert attacks(rat) == {"Bite": (4, "1d6+2")}
    expected = {
        "Sleight of Hand": 6,
        "Constitution save": 3,
        "Constitution check": 1,
        "Charisma save": -2,
    }
    assert expected.items() <= modifiers(rat).items()
    assert len(rat.shortcuts) == 14


def test_each_format_has_its_own_initiative():
    assert only(improved_initiative(InitiativeModifier=5)).initiative == 7
    assert only(open5e_2(initiative_bonus=0)).initiative == 0
    assert "Dexterity alone" in only(bits(url="/api/2024/monsters/rat-king")).notes[0]


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Melee Attack Roll: +9, reach 15 ft. Hit: 12 (2d6 + 5) Bludgeoning damage.", (9, "2d6+5")),
        ("_Melee Weapon Attack:_ **−1** to hit. _Hit:_ 1 (1d4 – 1) damage.", (-1, "1d4-1")),
        ("Melee Weapon Attack: +0 to hit, one creature. Hit: 1 piercing damage.", (0, "1")),
        ("+5 to hit. Hit: 1d8 + 3 slashing damage.", (5, "1d8+3")),
        ("Ranged Weapon Attack: +5 to hit. Hit: The target is restrained (DC 12).", (5, None)),
        ("Melee Spell Attack: +5 to hit. Hit: 900 (300d6) fire damage.", (5, None)),
        ("It casts spells (save DC 12, +4 to hit with spell attacks).", None),
        ("Each creature takes 21 (6d6) fire damage.", None),
    ],
)
def test_attacks_are_read_from_prose(prose, expected):
    rat = only(open5e_1(actions=[{"name": "Act", "desc": prose, "attack_bonus": 0}]))
    assert attacks(rat).get("Act") == expected


def test_monster_maker_does_not_count_dexterity_twice():
    source = "Homebrew (Falindrith's Monster Maker)"
    assert only(improved_initiative(Source=source, InitiativeModifier=2)).initiative == 2
    assert only(improved_initiative(Source=source, InitiativeModifier=5)).initiative == 7
    assert only(improved_initiative(Source="Mine", InitiativeModifier=2)).initiative == 4


def test_zeros_that_only_fill_open5e_fields_are_no_modifiers():
    zeros = {skill.lower().replace(" ", "_"): 0 for skill in SKILLS}
    rat = only(open5e_2(saving_throws=dict.fromkeys(SCORES, 0), skill_bonuses=zeros))
    assert modifiers(rat)["Dexterity save"] == 2
    assert not modifiers(rat).keys() & SKILLS.keys()

    rat = only(open5e_1(skills={"any": 0, "deception": 0}, charisma_save=0))
    assert (modifiers(rat)["Deception"], modifiers(rat)["Charisma save"]) == (0, 0)
    assert "Any" not in modifiers(rat)


def test_a_data_file_without_attacks_says_where_they_are():
    scores = {f"ability_score_{name}": score for name, score in SCORES.items()}
    fields = {"name": "Rat", "armor_class": 13, "hit_points": 22, **scores}
    rat = only([{"model": "api_v2.creature", "fields": fields}])
    assert stats(rat) == {"hp": 22, "ac": 13, "initiative": 2}
    assert "attacks are not in this data file" in rat.notes[0]


def test_damage_that_hangs_on_a_save_is_told():
    prose = "+4 to hit. Hit: It makes a DC 12 save, and takes 14 (4d6) acid damage if it fails."
    rat = only(open5e_1(actions=[{"name": "Spit", "desc": prose}]))
    assert attacks(rat) == {"Spit": (4, None)}
    assert "4d6" in rat.notes[0]


def test_damage_that_is_dealt_only_sometimes_is_told():
    prose = "+4 to hit. Hit: 5 (1d6 + 2) piercing damage, plus 7 (2d6) poison damage if it hid."
    rat = only(open5e_1(actions=[{"name": "Bite", "desc": prose}]))
    assert rat.notes == ("Bite has dice that no shortcut rolls: 2d6.",)


def test_the_same_note_is_told_once():
    bite = {"name": "Bite", "desc": "+4 to hit. Hit: 3 (1d6) cold damage, and it sleeps 1d4 hours."}
    assert only(open5e_1(actions=[bite, bite])).notes == (
        "Bite has dice that no shortcut rolls: 1d4.",
    )


def test_a_value_that_is_no_number_is_left_empty_with_a_note():
    rat = only(open5e_1(hit_points="half its master's", armor_class=5000))
    assert stats(rat) == {"initiative": 2, "moves": "30 ft."}
    assert [note.split()[0] for note in rat.notes] == ["AC", "HP"]


def test_a_bad_entry_is_reported_and_the_others_are_kept():
    reading = read_roster(json.dumps([bits(), bits(name=""), 7, open5e_2()]))
    assert len(reading.characters) == 2
    assert [problem[:8] for problem in reading.problems] == ["Entry 2:", "Entry 3:"]
    assert reading.format == "5e-bits monsters and Open5e monsters"


def test_a_bestiary_of_5etools():
    bite = "{@atkr m} {@hit 6}, reach 5 ft. {@h}7 ({@damage 1d8 + 3}) {@b {@i Piercing}} damage."
    gust = "{@actSave dex} {@dc 13}. {@actSaveFail} 7 ({@damage 2d6}) Cold damage. "
    gust += "{@actSaveSuccess} Half damage."
    breaths = {"type": "list", "items": [{"type": "item", "name": "Gust", "entry": gust}]}
    drake = {
        "name": "Sleet Drake",
        "ac": [{"ac": 15, "from": ["scales"]}, 12],
        "hp": {"average": 40, "formula": "9d8"},
        **dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 14),
        "cr": {"cr": "5", "lair": "6"},
        "initiative": {"proficiency": 1},
        "save": {"con": "+5"},
        "skill": {"sleight of hand": "+8"},
        "resist": ["cold", {"resist": ["slashing"], "note": "from nonmagical attacks"}],
        "action": [
            {"name": "Bite", "entries": [bite]},
            {"name": "Breaths {@recharge 5}", "entries": ["It picks one.", breaths]},
        ],
    }
    copy = {"name": "Old Sleet", "_copy": {"name": "Sleet Drake"}}
    found = read_roster(json.dumps({"_meta": {}, "monster": [drake, copy]}))
    [read] = found.characters
    assert figures(read) == {
        "hp": 40,
        "ac": 15,
        "initiative": 5,
        "resistances": ("cold", "slashing unless magical"),
    }
    assert read.shortcuts[:3] == (
        Shortcut("Bite", "attack", 6, "1d8+3", "piercing"),
        Shortcut(
            "Gust", "effect", 0, "2d6", "cold", save="Dexterity", dc=13, reach=1, pool="Breaths"
        ),
        Shortcut("Sleight of Hand", "check", 8),
    )
    assert modifiers(read)["Constitution save"] == 5
    assert (read.cr, read.xp, read.pools) == (5, 1800, (Pool("Breaths", 1, "recharge"),))
    assert "only its changes to “Sleet Drake”" in found.problems[0]
