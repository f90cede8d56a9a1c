from unittest.mock import ANY

import pytest

from nodice.character import DamagePart, Pool, Shortcut
from tests.importers.samples import attacks, modifiers, only, refusal, stats
from tests.importers.sheets import adjusted, beyond, dice, gear, modifier, spell, sword

LEATHER = gear("Leather", {"armorTypeId": 1, "armorClass": 11})
SCALE = gear("Scale", {"armorTypeId": 2, "armorClass": 14}, modifier("bonus", "armor-class", 1))
SHIELD = gear("Shield", {"armorTypeId": 4, "armorClass": 2})
RING = gear("Ring", {"canAttune": True}, modifier("bonus", "armor-class", 1))
TOUGH_SKIN = modifier("set", "unarmored-armor-class", statId=4)


@pytest.mark.parametrize(
    "document",
    [
        beyond(),
        {"success": True, "data": beyond()},
        {"character": beyond()},
        {"ddb": {"name": "Ada", "character": beyond()}},
    ],
)
def test_a_character_is_read_bare_or_wrapped(document):
    ada = only(document)
    expected = {"hp": 30, "ac": 13, "initiative": 3, "level": 5, "pools": ANY}
    assert (ada.name, stats(ada), ada.notes) == ("Ada", expected, ())
    assert ada.pools == (Pool("Hit Dice (d6)", 5, "hit dice"),)


@pytest.mark.parametrize(
    ("document", "ac"),
    [
        (beyond({"inventory": [LEATHER, SHIELD, SHIELD]}), 16),
        (beyond({"inventory": [LEATHER, SCALE]}), 17),
        (beyond({"inventory": [SCALE | {"equipped": False}, RING]}), 13),
        (beyond({"inventory": [RING | {"isAttuned": True}]}), 14),
        (
            beyond(
                {"inventory": [SCALE]}, feat=[modifier("set", "ac-max-dex-armored-modifier", 3)]
            ),
            18,
        ),
        (
            beyond({"inventory": [LEATHER]}, class_=[modifier("bonus", "armored-armor-class", 1)]),
            15,
        ),
        (beyond(class_=[modifier("bonus", "armored-armor-class", 1), TOUGH_SKIN]), 17),
        (beyond({"inventory": [LEATHER]}, class_=[TOUGH_SKIN]), 14),
        (
            beyond(
                race=[
                    modifier("set", "unarmored-armor-class", 7),
                    modifier("ignore", "unarmored-dex-ac-bonus"),
                ]
            ),
            17,
        ),
        (beyond(feat=[modifier("bonus", "armor-class", 2, restriction="While dancing")]), 13),
        (beyond({"characterValues": [adjusted(2, 1), adjusted(3, 2)]}), 16),
        (beyond({"characterValues": [adjusted(1, 21)], "inventory": [SHIELD]}), 21),
    ],
)
def test_armour_class(document, ac):
    assert only(document).ac == ac


@pytest.mark.parametrize(
    ("document", "hp"),
    [
        (beyond({"preferences.hitPointType": 1}), 32),
        (beyond({"bonusHitPoints": 3}, feat=[modifier("bonus", "hit-points-per-level", 2)]), 43),
        (beyond({"overrideHitPoints": 9}), 9),
        (beyond(race=[modifier("bonus", "constitution-score", 9)]), 45),
        (
            beyond(race=[modifier("bonus", "constitution-score", 9, restriction="Maximum of 22")]),
            50,
        ),
        (
            beyond({"inventory": [gear("Amulet", {}, modifier("set", "constitution-score", 19))]}),
            40,
        ),
        (beyond({"overrideStats": [{"id": 3, "value": 8}]}), 15),
        (
            beyond(
                {"background.definition.grantedFeats": [{"name": "Ability Score Increase"}]},
                race=[modifier("bonus", "constitution-score", 2)],
            ),
            30,
        ),
    ],
)
def test_hit_points(document, hp):
    assert only(document).hp == hp


def test_skills_saves_and_initiative():
    ada = only(
        beyond(
            {"characterValues": [adjusted(26, 3, "10"), adjusted(23, 9, 14), adjusted(39, 1, 5)]},
            class_=[
                modifier("expertise", "stealth"),
                modifier("proficiency", "wisdom-saving-throws"),
            ],
            feat=[modifier("bonus", "initiative", bonusTypes=[1])],
        )
    )
    skills = {name: total for name, total in modifiers(ada).items() if " " not in name}
    assert skills == {"Perception": 9, "Religion": 7, "Stealth": 9}
    assert (modifiers(ada)["Wisdom save"], ada.initiative) == (4, 6)


@pytest.mark.parametrize(
    ("subjects", "check"), [(["ability-checks", "initiative"], 4), (["ability-checks"], 3)]
)
def test_jack_of_all_trades_adds_to_plain_checks_only_in_2014(subjects, check):
    ada = only(beyond(class_=[modifier("half-proficiency", each) for each in subjects]))
    assert (ada.initiative, modifiers(ada)["Dexterity check"]) == (check, check)
    assert modifiers(ada).get("Stealth", check) == 4


@pytest.mark.parametrize(("owner", "needs"), [({"isStartingClass": False}, 1), ({}, 6)])
def test_a_class_gives_nothing_of_a_later_level_nor_saves_when_taken_second(owner, needs):
    document = beyond(
        class_=[modifier("proficiency", "wisdom-saving-throws", availableToMulticlass=False)]
    )
    document["classes"][0] |= owner | {
        "classFeatures": [{"definition": {"id": 1, "requiredLevel": needs}}]
    }
    assert modifiers(only(document))["Wisdom save"] == 0


@pytest.mark.parametrize(
    ("weapon", "features", "own", "expected"),
    [
        (sword(), [], [], (1, "1d6+1")),
        (
            sword(properties=[{"name": "Finesse"}]),
            [modifier("proficiency", "shortsword")],
            [],
            (6, "1d6+3"),
        ),
        (
            sword(modifier("bonus", "magic", 2)),
            [modifier("proficiency", "martial-weapons")],
            [],
            (6, "1d6+3"),
        ),
        (sword(attackType=2), [modifier("bonus", "ranged-weapon-attacks", 2)], [], (5, "1d6+3")),
        (sword(), [modifier("damage", "one-handed-melee-attacks", 2)], [], (1, "1d6+3")),
        (
            sword(magic=True),
            [modifier("bonus", "magic-item-attack-with-intelligence")],
            [],
            (4, "1d6+4"),
        ),
        (sword(), [], [adjusted(18, True, "Sword")], (1, "1d6")),
        (sword(), [], [adjusted(13, 9, "Sword"), adjusted(10, 4, "Sword")], (9, "1d6+5")),
    ],
)
def test_weapons(weapon, features, own, expected):
    ada = only(beyond({"inventory": [weapon], "characterValues": own}, class_=features))
    assert attacks(ada).get("Sword") == expected


def test_a_weapon_that_is_only_carried_comes_after_the_others():
    spare = sword() | {
        "id": "Spare",
        "equipped": False,
        "definition": sword()["definition"] | {"name": "Spare"},
    }
    found = attacks(only(beyond({"inventory": [spare, sword()]})))
    assert list(found.items()) == [("Sword", found["Sword"]), ("Spare", found["Sword"])]


def test_a_weapon_s_own_damage_is_a_part_unless_it_has_a_condition():
    frost = modifier("damage", "cold", dice=dice(1, 6))
    bane = modifier("damage", "radiant", dice=dice(2, 8), restriction="Against undead")
    ada = only(beyond({"inventory": [sword(frost, bane), sword(frost, bane)]}))
    assert ada.shortcuts[0].more_damage == (DamagePart("1d6", "cold"),)
    assert (list(attacks(ada)), "2d8" in ada.notes[0]) == (["Sword"], True)


def test_spells_that_deal_damage():
    spark = spell("Spark", 0, ("fire", dice(1, 10)), requiresAttackRoll=True)
    steps = [{"level": level, "dice": dice(count, 10)} for level, count in ((11, 3), (5, 2))]
    spark["definition"]["modifiers"][0]["atHigherLevels"] = {"higherLevelDefinitions": steps}
    against = {"requiresSavingThrow": True, "saveDcAbilityId": 2}
    words = "It takes 2d8 bludgeoning damage and 4d6 cold damage, or half as much on a success."
    hail = spell(
        "Hail", 4, ("bludgeoning", dice(2, 8)), ("cold", dice(4, 6)), description=words, **against
    )
    spells = [
        spark,
        hail | {"prepared": True},
        spell("Nap", 1, **against) | {"prepared": True},
        spell("Unread", 1, ("acid", dice(1, 4)), **against),
    ]
    document = beyond({"classSpells": [{"characterClassId": 7, "spells": spells}]})
    document["classes"][0]["definition"]["spellPrepareType"] = 1
    assert only(document).shortcuts[:3] == (
        Shortcut("Spark", "attack", 7, "2d10", "fire", ranged=True, spell=0),
        Shortcut(
            "Hail",
            "effect",
            0,
            "2d8",
            "bludgeoning",
            (DamagePart("4d6", "cold"),),
            save="Dexterity",
            dc=15,
            spell=4,
        ),
        Shortcut("Hit Dice (d6)", "healing", damage="1d6+2", reach="self", pool="Hit Dice (d6)"),
    )
    assert only(document).notes == ("Spells that have no shortcut: Nap.",)


def test_a_monk_s_fists():
    fist = {
        "name": "Fist",
        "attackTypeRange": 1,
        "damageTypeId": 1,
        "isMartialArts": True,
        "isProficient": True,
    }
    document = beyond({"actions.class": [fist], "inventory": [sword(isMonkWeapon=True)]})
    arts = {"definition": {"name": "Martial Arts"}, "levelScale": {"dice": dice(1, 8)}}
    document["classes"][0]["classFeatures"].append(arts)
    assert attacks(only(document)) == {"Sword": (3, "1d8+3"), "Fist": (6, "1d8+3")}


def test_defences():
    ada = only(
        beyond(
            {"customDefenseAdjustments": [{"type": 2, "adjustmentId": 22}]},
            race=[modifier("resistance", "fire"), modifier("immunity", "disease")],
            class_=[modifier("resistance", "slashing", restriction="While raging")],
        )
    )
    assert (ada.resistances, ada.immunities) == (("fire",), ("poison",))
    assert "resistance to slashing depends" in ada.notes[0]


def test_immunity_to_a_condition_counts_if_it_always_holds():
    monk = beyond(
        {"customDefenseAdjustments": [{"type": 1, "adjustmentId": 9}]},
        class_=[
            modifier("immunity", "poisoned"),
            modifier("immunity", "charmed", restriction="Rage"),
        ],
    )
    assert only(monk).condition_immunities == ("poisoned", "paralyzed")


@pytest.mark.parametrize(
    "link", ["https://www.dndbeyond.com/characters/1234/AbCd", "My bard: ddb.ac/characters/1234"]
)
def test_a_link_gets_the_steps_to_the_file(link):
    assert "/character/v5/character/1234," in refusal(link).detail


def test_the_site_s_refusal_of_a_private_character_is_named():
    assert (
        "public" in refusal({"success": False, "message": "No.", "data": {"errorCode": "a"}}).detail
    )


def test_a_flood_of_weapons_and_modifiers_is_refused():
    flood = beyond(
        {"inventory": [sword()] * 300}, feat=[modifier("proficiency", "shortsword")] * 300
    )
    assert "far more items" in refusal(flood).detail
