import json

import pytest

from nodice.character import DamagePart, Shortcut
from nodice.importers import read_roster
from tests.importers.samples import (
    attacks,
    effect,
    foundry_5e,
    item,
    modifiers,
    new_weapon,
    old_weapon,
    only,
    stats,
)


def armour(category, value, **more):
    values = {"equipped": True, "type.value": category, "armor.value": value}
    return item(
        "equipment", values | {key.replace("_", "."): v for key, v in more.items()}, category
    )


def ring(**values):
    return item(
        "equipment", {"equipped": True} | values, "Ring", [effect("attributes.ac.bonus", "+1")]
    )


def test_totals_are_worked_out_from_the_inputs():
    ada = only(foundry_5e({"skills.ste.value": 2, "skills.per.value": 0.5, "skills.prc.value": 0}))
    assert stats(ada) == {
        "ac": 14,
        "hp": 10 + 6 + 3 + 6 + 9 + 5 * 2,
        "initiative": 4,
        "level": 5,
        "pools": (
            {
                "name": "Hit Dice (d10)",
                "most": 5,
                "back": "hit dice",
                "recharge_on": 5,
                "slot": None,
            },
        ),
    }
    expected = {
        "Stealth": 10,
        "Persuasion": 1,
        "Strength save": 6,
        "Strength check": 3,
        "Intelligence save": -1,
    }
    assert expected.items() <= modifiers(ada).items()
    assert "Perception" not in modifiers(ada)


def enchantment(*changes):
    listed = [dict(zip(("key", "mode", "value"), each, strict=True)) for each in changes]
    return {"_id": "a", "name": "Charm", "type": "enchantment", "changes": listed}


@pytest.mark.parametrize(
    ("stored", "items", "ac"),
    [
        ({"value": 17}, [armour("shield", 2)], 17),
        ({"calc": "flat", "flat": 17}, [armour("shield", 2)], 17),
        ({"calc": "natural", "flat": 17}, [armour("shield", 2)], 19),
        ({"calc": "default"}, [armour("light", 11)], 15),
        ({"calc": "default"}, [armour("medium", 14, armor_dex=2)], 16),
        ({"calc": "default"}, [armour("heavy", 18, equipped=False)], 14),
        ({"calc": "default"}, [armour("heavy", 18, armor_magicalBonus=1, properties=["mgc"])], 19),
        ({"calc": "unarmoredMonk"}, [], 15),
        ({"calc": "custom", "formula": "12 + min(@abilities.con.mod, 1) + @prof"}, [], 16),
        ({"calc": "default"}, [ring(attunement="required", attuned=True)], 15),
        ({"calc": "default"}, [ring(attunement="required")], 14),
        ({"calc": "default"}, [ring(attunement=1)], 14),
        ({"calc": "default"}, [ring(equipped=False)], 14),
        ({"calcs": ["unarmored", "armored", "mage"], "flat": None}, [armour("shield", 2)], 19),
        ({"calcs": ["unarmored", "armored", "mage"]}, [armour("light", 11)], 15),
        ({"calcs": ["natural"], "flat": 12, "formulas": [{"formula": "9 + @prof * 2"}]}, [], 15),
        ({"calcs": ["unarmored"], "override": 21}, [armour("shield", 2)], 21),
    ],
)
def test_armour_class(stored, items, ac):
    assert only(foundry_5e({"attributes.ac": stored}, items)).ac == ac


@pytest.mark.parametrize("stored", [{"calc": "mage"}, {"calcs": ["unarmored", "mage"]}])
@pytest.mark.parametrize(
    ("name", "more"), [("Mage Armor", {}), ("Magierrüstung", {"identifier": "mage-armor"})]
)
def test_mage_armor_that_can_be_cast_is_not_in_the_ac_already(stored, name, more):
    mage = only(foundry_5e({"attributes.ac": stored}, [item("spell", {"level": 1} | more, name)]))
    assert mage.ac == only(foundry_5e({"attributes.ac": stored})).ac - 3
    assert "The AC is without Mage Armor, which adds 3 once it is cast." in mage.notes


@pytest.mark.parametrize(("disabled", "ac"), [(False, 15), (True, 14)])
def test_of_an_effect_that_is_copied_to_the_actor_only_the_copy_counts(disabled, ac):
    copy = effect("attributes.ac.bonus", "+1", origin="Actor.a.Item.Ring", disabled=disabled)
    assert only(foundry_5e(items=[ring()], effects=[copy])).ac == ac


def test_effects_reach_every_value_that_depends_on_them():
    effects = [
        effect("abilities.con.value", "19", mode=4),
        effect("attributes.hp.bonuses.level", "2"),
        effect("bonuses.abilities.save", "+@abilities.wis.mod"),
        {
            "system": {
                "changes": [
                    {"key": "system.rolls.ability.save.bonus", "type": "subtract", "value": 3}
                ]
            }
        },
    ]
    ada = only(foundry_5e(effects=effects))
    assert (ada.hp, modifiers(ada)["Constitution save"]) == (34 + 5 * 6, 4 + 1 - 3)


@pytest.mark.parametrize(
    ("charm", "stat"),
    [
        (effect("attributes.ac.bonus", "@flags.mystery"), "ac"),
        (effect("attributes.ac.bonus", "1", mode=0), "ac"),
        (
            effect("attributes.ac.bonus", "1", system={"conditions": '{"k": "statuses.prone"}'}),
            "ac",
        ),
        (effect("attributes.ac.value", "1"), "ac"),
        (effect("attributes.ac.calc", "shell", mode=5), "ac"),
        (effect("attributes.init.bonus", "1d8"), "initiative"),
        (effect("attributes.hp.max", "10"), "hp"),
        (effect("abilities.con.value", "@abilities.con.mod"), "hp"),
    ],
)
def test_an_effect_that_is_not_worked_out_empties_only_what_it_touches(charm, stat):
    ada = only(foundry_5e(effects=[charm]))
    assert {"ac", "hp", "initiative"} - stats(ada).keys() == {stat}
    assert ada.notes[0].lower().startswith(stat)


@pytest.mark.parametrize(
    ("stored", "flags", "version", "initiative"),
    [
        ({"value": 1, "bonus": 1, "total": "10"}, {}, "", 5),
        ({"bonus": "@prof * 2"}, {}, "4.1.0", 10),
        ({"ability": "int", "roll": {"bonus": "2"}}, {}, "6.0.0", 1),
        ({}, {"initiativeAlert": True}, "3.3.1", 9),
        ({}, {"jackOfAllTrades": True}, "3.3.1", 5),
        ({}, {"remarkableAthlete": True}, "3.3.1", 6),
        ({}, {"initiativeAlert": True}, "4.1.0", None),
    ],
)
def test_initiative(stored, flags, version, initiative):
    actor = foundry_5e(
        {"attributes.init": stored}, flags={"dnd5e": flags}, _stats={"systemVersion": version}
    )
    assert only(actor).initiative == initiative


@pytest.mark.parametrize("weapon", [old_weapon, new_weapon])
@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, (6, "1d6+3")),
        ({"properties": ["fin"]}, (7, "1d6+4")),
        ({"properties": {"fin": False}}, (6, "1d6+3")),
        ({"type.value": "simpleR"}, (7, "1d6+4")),
        ({"type.value": "martialM"}, (3, "1d6+3")),
        ({"type.value": "martialM", "type.baseItem": "rapier"}, (6, "1d6+3")),
        ({"proficient": False}, (3, "1d6+3")),
        ({"magicalBonus": 2, "properties": ["mgc"]}, (8, "1d6+5")),
    ],
)
def test_a_weapon_is_the_same_in_both_layouts(weapon, values, expected):
    assert attacks(only(foundry_5e(items=[weapon(values)]))) == {"Spear": expected}


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        (old_weapon({"ability": "int", "attackBonus": "1"}), (3, "1d6-1")),
        (old_weapon({"damage.parts": [["(@prof - 1)d8[fire] + -1"]]}), (6, "2d8-1")),
        (old_weapon({"damage.parts": [["2d6r<3 + @mod"]]}), (6, None)),
        (new_weapon({"activities.one.attack": {"flat": True, "bonus": "9"}}), (9, "1d6+3")),
        (new_weapon({"activities.one.attack": {"ability": "none"}}), (3, "1d6")),
        (new_weapon({"activities.one.attack": {"abilities": ["con", "wis"]}}), (5, "1d6+2")),
        (new_weapon({"damage.base": {"custom": {"enabled": True, "formula": "1"}}}), (6, "1")),
        (new_weapon({"damage.base": {"number": 2.0, "denomination": 4.0}}), (6, "2d4+3")),
        (new_weapon(effects=[enchantment(("system.damage.base.number", 0, "x"))]), None),
        (new_weapon(effects=[enchantment(("system.price.value", 0, "x"))]), (6, "1d6+3")),
        (
            new_weapon(effects=[enchantment(("activities[attack].attack.ability", 5, "dex"))]),
            (7, "1d6+4"),
        ),
        (
            new_weapon(
                effects=[enchantment(("system.ability", 5, "dex")) | {"duration": {"seconds": 60}}]
            ),
            (6, "1d6+3"),
        ),
    ],
)
def test_unusual_weapons(weapon, expected):
    assert attacks(only(foundry_5e(items=[weapon]))).get("Spear") == expected


def test_damage_follows_a_class_table_and_the_actors_own_bonus():
    scale = {"1": {"faces": 4}, "5": {"faces": 6}, "11": {"faces": 8}}
    die = {"type": "ScaleValue", "configuration": {"identifier": "die", "scale": scale}}
    monk = item("class", {"levels": 6, "advancement": [die]}, "Monk")
    fist = old_weapon({"damage.parts": [["@scale.monk.die + @mod"]]})
    ada = only(foundry_5e({"bonuses.mwak.damage": "+2"}, [monk, fist]))
    assert attacks(ada) == {"Spear": (7, "1d6+5")}
    assert ada.hp is None


def test_an_npc_has_the_proficiency_of_its_challenge_rating():
    npc = foundry_5e({"details.cr": 9, "attributes.hp.max": 99}, type="npc")
    npc["items"] = [old_weapon({"weaponType": "martialM"})]
    assert (only(npc).hp, attacks(only(npc))) == (99, {"Spear": (7, "1d6+3")})


def test_a_pack_gives_the_latest_version_of_each_actor():
    lines = [
        foundry_5e(_id="a"),
        foundry_5e(_id="b"),
        foundry_5e(_id="a", name="Bo"),
        {"_id": "b", "$$deleted": True},
    ]
    assert only("\n".join(map(json.dumps, lines))).name == "Bo"


def test_an_adventure_gives_its_actors():
    adventure = {"name": "The Cave", "actors": [foundry_5e(), foundry_5e(name="Bo")]}
    assert [each.name for each in read_roster(json.dumps(adventure)).characters] == ["Ada", "Bo"]


def test_the_earliest_files_wrap_each_value_with_a_label():
    def labelled(**values):
        return {key: {"label": key.title(), "value": value} for key, value in values.items()}

    horn = labelled(weaponType="natural", ability="str", bonus="1", damage="2d6", proficient=True)
    values = {"attributes.ac": {"value": 14}, "attributes.hp.max": 40, "details": labelled(cr=5)}
    document = foundry_5e(values, type="npc") | {"items": [item("weapon", horn, "Horn")]}
    beast = only(document)
    assert (stats(beast), beast.notes) == (
        {"ac": 14, "hp": 40, "initiative": 4, "cr": 5, "xp": 1800},
        (),
    )
    assert attacks(beast) == {"Horn": (7, "2d6+3")}
    assert modifiers(beast)["Strength save"] == 6


def test_an_enchantment_gives_its_name_its_bonus_and_its_damage():
    flaming = enchantment(
        ("name", 5, "{} +1"),
        ("system.properties", 2, "mgc"),
        ("system.magicalBonus", 4, "1"),
        ("system.damage.parts", 2, '[["2d6", "fire"]]'),
    )
    spear = new_weapon({"damage.base.types": ["piercing"]}, [flaming])
    assert only({"actor": foundry_5e(items=[spear])}).shortcuts[0] == Shortcut(
        "Spear +1",
        "attack",
        7,
        "1d6+4",
        "piercing",
        (DamagePart("2d6", "fire"),),
        properties=("magical",),
    )


@pytest.mark.parametrize(
    ("flag", "rules", "initiative", "strength", "athletics"),
    [
        ("initiativeAlert", "2014", 9, 3, None),
        ("initiativeAlert", "2024", 7, 3, None),
        ("jackOfAllTrades", "2014", 5, 4, None),
        ("jackOfAllTrades", "2024", 4, 3, 4),
        ("remarkableAthlete", "2014", 6, 5, None),
        ("remarkableAthlete", "2024", 4, 3, None),
    ],
)
def test_a_class_names_its_rules(flag, rules, initiative, strength, athletics):
    document = foundry_5e(flags={"dnd5e": {flag: True}}, _stats={"systemVersion": "5.3.0"})
    document["items"][0]["system"]["source"] = {"rules": rules}
    ada = only(document)
    found = modifiers(ada)
    assert (ada.initiative, found["Strength check"], found.get("Athletics")) == (
        initiative,
        strength,
        athletics,
    )


@pytest.mark.parametrize(
    ("version", "expected"), [("5.0.4", (6, "1d6+3")), ("5.1.0", (7, "1d6+4"))]
)
def test_a_natural_weapon_uses_strength_before_version_5_1(version, expected):
    horn = new_weapon({"type.value": "natural"})
    beast = only(foundry_5e(items=[horn], _stats={"systemVersion": version}))
    assert attacks(beast) == {"Spear": expected}


def fire(number, **more):
    return [{"number": number, "denomination": 6, "types": ["fire"]} | more]


@pytest.mark.parametrize(
    ("cantrip", "blast"),
    [
        (
            {"actionType": "rsak", "damage.parts": [["1d6", "fire"]], "scaling.mode": "cantrip"},
            {
                "actionType": "save",
                "damage.parts": [["8d6", "fire"]],
                "save": {"ability": "dex", "scaling": "spell"},
            },
        ),
        (
            {
                "activities.a": {
                    "type": "attack",
                    "attack": {"type": {"value": "ranged"}},
                    "damage": {"parts": fire(1, scaling={"mode": "whole"})},
                }
            },
            {
                "activities.a": {
                    "type": "save",
                    "save": {"ability": ["dex"], "dc": {"calculation": "spellcasting"}},
                    "damage": {"parts": fire(8), "onSave": "half"},
                }
            },
        ),
    ],
)
def test_spells_that_are_prepared_and_deal_damage(cantrip, blast):
    spells = [
        item("spell", cantrip | {"level": 0}, "Spark"),
        item("spell", blast | {"level": 3, "prepared": 1}, "Blast"),
        item("spell", blast | {"level": 3}, "Unread"),
    ]
    assert only(foundry_5e({"attributes.spellcasting": "wis"}, spells)).shortcuts[:3] == (
        Shortcut("Spark", "attack", 4, "2d6", "fire", ranged=True, spell=0),
        Shortcut("Blast", "effect", 0, "8d6", "fire", save="Dexterity", dc=12, spell=3),
        Shortcut("Hit Dice (d10)", "healing", damage="1d10+2", reach="self", pool="Hit Dice (d10)"),
    )


def test_defences_come_from_traits_and_effects():
    traits = {"traits.dr": {"value": ["cold", "slashing"], "bypasses": ["mgc"]}}
    ada = only(foundry_5e(traits, effects=[effect("traits.di.value", '"poison"')]))
    assert (ada.resistances, ada.immunities) == (("cold", "slashing unless magical"), ("poison",))
    traits = {"traits.dr": {"value": ["slashing"], "bypasses": ["sil"]}}
    assert "resistance to slashing depends" in only(foundry_5e(traits)).notes[0]


def test_a_hero_is_immune_to_conditions_as_a_monster_is():
    traits = {"traits.ci.value": ["poisoned"]}
    ada = only(foundry_5e(traits, effects=[effect("traits.ci.value", "frightened")]))
    assert ada.condition_immunities == ("frightened", "poisoned")


def test_the_modifier_in_a_save_with_a_flat_dc_is_of_the_save_s_own_ability():
    save = {
        "type": "save",
        "save": {"ability": ["str"], "dc": {"calculation": "", "formula": "15"}},
    }
    save["damage"] = {
        "parts": [{"number": 2, "denomination": 8, "bonus": "@mod", "types": ["cold"]}]
    }
    whelm = {"name": "Whelm", "type": "feat", "system": {"activities": {"a": save}}}
    scores = {"abilities.str.value": 18, "abilities.int.value": 5}
    effect = only(foundry_5e(scores, items=[whelm])).shortcuts[0]
    assert (effect.name, effect.dc, effect.damage) == ("Whelm", 15, "2d8+4")
