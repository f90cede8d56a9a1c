"""What a hero of level 5 can do, from each kind of sheet."""

import csv
import io

import pytest

from nodice.character import Character, DamagePart, Grant, Pool, Shortcut, Trait
from nodice.importers import csv_text, read_roster, roster_csv
from nodice.importers.dnd5e import casting, features
from nodice.importers.dnd5e.casting import CastingClass
from nodice.importers.draft import Draft
from tests.importers.samples import effect, foundry_5e, item, new_weapon, only, xlsx
from tests.importers.sheets import adjusted, beyond, dice, gear, modifier, pdf, spell, sword

# Each class's Hit Die, its casting ability, and what its level is divided by for slots.
CLASSES = {
    "Barbarian": (12, None, None),
    "Cleric": (8, "wis", 1),
    "Fighter": (10, None, None),
    "Paladin": (10, "cha", 2),
    "Rogue": (8, None, None),
    "Warlock": (8, "cha", 1),
    "Wizard": (6, "int", 1),
}
SCORES = {"str": 16, "dex": 14, "con": 14, "int": 18, "wis": 16, "cha": 14}


def from_beyond(name, had=(), known=(), level=5, **more):
    die, ability, divisor = CLASSES[name]
    definition = {
        "name": name,
        "hitDice": die,
        "canCastSpells": bool(ability),
        "spellCastingAbilityId": ability and list(SCORES).index(ability) + 1,
        "spellRules": {"multiClassSpellSlotDivisor": divisor},
    }
    owned = [{"definition": {"name": each, "requiredLevel": 1}} for each in had]
    owned.append({"definition": {"name": "Superior Critical", "requiredLevel": 21}})
    spells = [spell(each, 1) if isinstance(each, str) else each for each in known]
    values = {
        "stats": [{"id": n, "value": score} for n, score in enumerate(SCORES.values(), 1)],
        "classes": [{"id": 7, "level": level, "definition": definition, "classFeatures": owned}],
        "classSpells": [{"characterClassId": 7, "spells": spells}],
        "inventory": [sword() | {"id": "it"}],
    }
    return only(beyond(values | more))


def from_foundry(name, had=(), known=(), level=5):
    die, ability, divisor = CLASSES[name]
    progression = "pact" if name == "Warlock" else {1: "full", 2: "half"}.get(divisor, "none")
    owner = {"levels": level, "hitDice": f"d{die}", "spellcasting.progression": progression}
    items = [
        item("class", owner, name),
        new_weapon() | {"name": "Sword"},
        *(item("feat", {}, each) if isinstance(each, str) else each for each in had),
        *(item("spell", {"level": 1}, each) if isinstance(each, str) else each for each in known),
    ]
    values = {f"abilities.{short}.value": score for short, score in SCORES.items()}
    values |= {"attributes.spellcasting": ability, "attributes.hp.max": 30}
    return only(foundry_5e(values) | {"items": items})


def from_pdf(name, had=(), known=(), level=5, **more):
    fields = {"CharacterName": "Ada", "HPMax": "30", "AC": "15", "Initiative": "+2"}
    for short, score in SCORES.items():
        fields |= {short: str(score), f"{short} save": "+0"}
    fields |= {"Wpn Name": "Sword", "Wpn1 AtkBonus": "+6", "Wpn1 Damage": "1d6+3"}
    listed = "\r".join(f"* {each} • PHB 1\r{'Words about it. ' * 70}" for each in had)
    fields |= {"ClassLevel": f"{name} {level}", "Features and Traits": listed}
    fields |= {f"Spells {number}": f"{each} (always)" for number, each in enumerate(known)}
    return only(pdf(fields | {"SpellcastingAbility 2": CLASSES[name][1] or ""} | more))


@pytest.fixture(params=[from_beyond, from_foundry, from_pdf])
def hero(request):
    def read(*arguments, **more):
        character = request.param(*arguments, **more)
        assert read_roster(roster_csv([character])).characters == (character,)
        return character

    return read


def named(character):
    return {each.name: each for each in character.shortcuts}


def pools(character):
    return {each.name: (each.most, each.back) for each in character.pools}


def slots(character):
    return {each.slot: each.most for each in character.pools if each.slot}


def test_a_cleric(hero):
    known = ["Bless", "Healing Word", "Hold Person", "Sacred Flame", "Detect Magic"]
    cleric = hero("Cleric", ["Channel Divinity", "Channel Divinity: Turn Undead"], known)
    can = named(cleric)
    assert can["Bless"] == Shortcut(
        "Bless",
        "effect",
        gives=(Grant("blessed", rounds=10),),
        reach=3,
        spell=1,
        upcast="target",
        concentration=True,
    )
    assert can["Healing Word"] == Shortcut(
        "Healing Word", "healing", damage="1d4+3", reach=1, takes="bonus action", spell=1,
        per_slot="1d4",
    )  # fmt: skip
    assert (can["Hold Person"].save, can["Hold Person"].dc) == ("Wisdom", 14)
    assert (can["Sacred Flame"].damage, can["Sacred Flame"].half) == ("2d8", False)
    assert (can["Turn Undead"].dc, can["Turn Undead"].pool) == (14, "Channel Divinity")
    assert can["Turn Undead"].properties == ("magical",)
    assert (cleric.level, slots(cleric)) == (5, {1: 4, 2: 3, 3: 2})
    assert pools(cleric)["Channel Divinity"] == (1, "short rest")
    assert cleric.notes == ("Spells that have no shortcut: Detect Magic.",)


def test_a_disciple_of_life_heals_more(hero):
    cure = named(hero("Cleric", ["Disciple of Life"], ["Cure Wounds"]))["Cure Wounds"]
    assert (cure.damage, cure.per_slot) == ("1d8+6", "1d8+1")


def test_a_rogue(hero):
    rogue = hero("Rogue", ["Sneak Attack", "Uncanny Dodge", "Evasion", "Reliable Talent"])
    can = named(rogue)
    assert can["Sneak Attack"] == Shortcut("Sneak Attack", "extra", damage="3d6")
    assert can["Uncanny Dodge"] == Shortcut(
        "Uncanny Dodge", "effect", gives=(Grant("uncanny dodge"),), reach="self", takes="reaction"
    )
    assert can["Hit Dice (d8)"] == Shortcut(
        "Hit Dice (d8)", "healing", damage="1d8+2", reach="self", pool="Hit Dice (d8)"
    )
    assert (rogue.traits, rogue.attacks) == ((Trait("Evasion"),), None)
    assert rogue.pools == (Pool("Hit Dice (d8)", 5, "hit dice"),)
    assert rogue.notes == ("Features that are not worked out: Reliable Talent.",)


@pytest.mark.parametrize(("level", "rages", "damage"), [(5, 3, 2), (9, 4, 3), (17, 6, 4)])
def test_a_barbarian(hero, level, rages, damage):
    had = ["Rage", "Reckless Attack", "Danger Sense", "Extra Attack"]
    barbarian = hero("Barbarian", had, level=level)
    raging = Grant("raging", level=damage, rounds=10, own_turns=True)
    assert named(barbarian)["Rage"] == Shortcut(
        "Rage", "effect", gives=(raging,), reach="self", takes="bonus action", pool="Rage"
    )
    assert (pools(barbarian)["Rage"], barbarian.attacks) == ((rages, "long rest"), 2)
    assert barbarian.traits == (Trait("Danger Sense"), Trait("Reckless Attack"))


def test_a_paladin(hero):
    paladin = hero("Paladin", ["Lay on Hands", "Divine Smite", "Extra Attack"], ["Divine Smite"])
    smites = [each for each in paladin.shortcuts if each.kind == "extra"]
    by_slot = {"spell": 1, "per_slot": "1d8", "upcast": "dice up to three"}
    assert smites == [Shortcut("Divine Smite", "extra", 0, "2d8", "radiant", **by_slot)]
    hands = Shortcut("Lay on Hands", "healing", reach=1, pool="Lay on Hands")
    assert (named(paladin)[hands.name], pools(paladin)[hands.name]) == (hands, (25, "long rest"))
    assert (slots(paladin), paladin.attacks) == ({1: 4, 2: 2}, 2)


@pytest.mark.parametrize(
    ("features", "known", "most"), [(["Divine Smite"], [], 3), ([], ["Divine Smite"], 4)]
)
def test_only_the_smite_of_2014_stops_at_five_dice(hero, features, known, most):
    smite = named(hero("Paladin", features, known))["Divine Smite"]
    assert [len(smite.added_by(higher)) for higher in range(5)] == [0, 1, 2, 3, most]


def test_a_wizard(hero):
    can = named(hero("Wizard", known=["Fire Bolt", "Shield", "Fireball", "Flaming Sphere"]))
    assert can["Fire Bolt"] == Shortcut(
        "Fire Bolt", "attack", 7, "2d10", "fire", ranged=True, spell=0
    )
    assert can["Shield"] == Shortcut(
        "Shield", "effect", gives=(Grant("shielded"),), reach="self", takes="reaction", spell=1
    )
    assert (can["Fireball"].dc, can["Fireball"].spell, can["Fireball"].per_slot) == (15, 3, "1d6")
    assert (can["Flaming Sphere"].cost, can["Flaming Sphere (again)"].cost) == (1, 0)


@pytest.mark.parametrize(("level", "attacks"), [(5, 2), (11, 3), (20, 4)])
def test_a_fighter(hero, level, attacks):
    fighter = hero("Fighter", ["Second Wind", "Extra Attack", "Improved Critical"], level=level)
    can = named(fighter)
    assert can["Second Wind"] == Shortcut(
        "Second Wind", "healing", damage=f"1d10+{level}", reach="self", takes="bonus action",
        pool="Second Wind",
    )  # fmt: skip
    assert (pools(fighter)["Second Wind"], fighter.attacks) == ((1, "short rest"), attacks)
    assert can["Sword"].critical_on == 19


def test_a_warlock(hero):
    warlock = hero("Warlock", known=["Eldritch Blast", "Hex"])
    assert warlock.pools[0] == Pool("Pact slots", 2, "short rest", slot=3)
    assert slots(warlock) == {3: 2}
    assert (named(warlock)["Eldritch Blast"].times, named(warlock)["Hex"].kind) == (2, "extra")


@pytest.mark.parametrize(
    ("classes", "counts"),
    [
        ([CastingClass(20)], [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ([CastingClass(1, 2)], []),
        ([CastingClass(1, 2, rounds_up=True)], [2]),
        ([CastingClass(7, 3)], [4, 2]),
        ([CastingClass(5, 2), CastingClass(1)], [4, 2]),
        ([CastingClass(5, 2), CastingClass(2, 3)], [4, 2]),
    ],
)
def test_slots_of_one_class_and_of_several(classes, counts):
    assert casting.slot_counts(classes) == counts


@pytest.mark.parametrize("level", [1, 20])
def test_every_feature_is_worked_out(level):
    draft = Draft("Ada")
    hero = features.Hero(level=level, classes={}, modifier=lambda _ability: -1)
    features.add_features(draft, hero, features.names())
    ada = draft.finish()
    assert ada.notes == ()
    assert {each.pool for each in ada.shortcuts} - {None} <= set(pools(ada))
    assert read_roster(roster_csv([ada])).characters == (ada,)


def test_beyond_s_own_figures_and_uses_win():
    heals = {"subType": "hit-points", "die": dice(2, 8), "usePrimaryStat": True}
    heals["atHigherLevels"] = {"higherLevelDefinitions": [{"level": 1, "dice": dice(2, 8)}]}
    cure = spell("Cure Wounds", 1, modifiers=[heals])
    daily = {"usesSpellSlot": False, "limitedUse": {"maxUses": 1, "resetType": 2}}
    actions = [
        {"name": "Second Wind", "limitedUse": {"maxUses": 3, "resetType": 2}},
        {"name": "Lucky Charm", "limitedUse": {"useProficiencyBonus": True, "resetType": 1}},
        {"name": "Juggle"},
    ]
    more = {
        "spells.feat": [cure | daily, spell("Shield", 1) | {"usesSpellSlot": False}],
        "actions.class": actions,
        "characterValues": [adjusted(20, True, "it")],
    }
    cleric = from_beyond("Cleric", known=[cure], **more)
    can = named(cleric)
    assert (can["Cure Wounds"].damage, can["Cure Wounds"].per_slot) == ("2d8+3", "2d8")
    assert (can["Cure Wounds"].pool, can["Cure Wounds (no slot)"].pool) == (None, "Cure Wounds")
    assert (can["Shield"].cost, can["Sword"].properties) == (0, ("silvered",))
    assert (pools(cleric)["Second Wind"], pools(cleric)["Lucky Charm"]) == (
        (3, "long rest"),
        (3, "short rest"),
    )
    assert cleric.notes == ("Features that are not worked out: Juggle.",)


def test_foundry_s_own_figures_and_uses_win():
    heals = {
        "number": 2,
        "denomination": 8,
        "bonus": "@mod",
        "scaling": {"mode": "whole", "number": 2},
    }
    activity = {"activities.a": {"type": "heal", "healing": heals}, "level": 1}
    known = [
        item("spell", activity | {"identifier": "cure-wounds", "prepared": 1}, "Wunden heilen"),
        item(
            "spell", activity | {"method": "innate", "uses": {"max": "@prof", "per": "day"}}, "Mend"
        ),
        item("spell", {"level": 1, "method": "atwill"}, "Mage Armor"),
    ]
    wind = item("feat", {"identifier": "second-wind", "uses": {"max": 3, "per": "lr"}}, "Atem")
    cleric = from_foundry("Cleric", [wind], known)
    can = named(cleric)
    assert can["Wunden heilen"] == Shortcut(
        "Wunden heilen", "healing", damage="2d8+3", reach=1, spell=1, per_slot="2d8"
    )
    assert (can["Mend"].pool, can["Mage Armor"].cost) == ("Mend", 0)
    assert pools(cleric)["Mend"] == pools(cleric)["Second Wind"] == (3, "long rest")


def test_a_pdf_s_own_figures_win():
    rows = {"Wpn Name": "fire bolt", "Wpn1 AtkBonus": "+9", "Wpn1 Damage": "2d10+4 fire"}
    rows |= {"Wpn Name 2": "Silvered longbow +1", "Wpn2 AtkBonus": "+6"}
    rows |= {"SpellSaveDC  2": "17", "SlotsTotal 19": "3"}
    wizard = from_pdf("Wizard", known=["Fire Bolt", "Web"], **rows)
    bolt, bow, web = wizard.shortcuts[:3]
    assert bolt == Shortcut("Fire Bolt", "attack", 9, "2d10+4", "fire", ranged=True, spell=0)
    assert (bow.ranged, bow.properties) == (True, ("magical", "silvered"))
    assert (web.dc, slots(wizard)) == (17, {1: 3})


def test_a_pdf_that_names_no_casting_ability_says_what_that_costs():
    rogue = from_pdf("Rogue", ["Sneak Attack"], ["Shield", "Web"], ClassLevel="Rogue 3 / Wizard 4")
    assert (named(rogue)["Sneak Attack"].damage, rogue.level) == ("2d6", 7)
    assert ("Shield" in named(rogue), slots(rogue)) == (True, {1: 4, 2: 3})
    assert rogue.notes == ("Web is left empty. The file does not say which ability casts it.",)


def test_the_save_of_a_monster_of_foundry_comes_with_its_hit():
    sting = {
        "actionType": "mwak",
        "damage.parts": [["1d4", "piercing"]],
        "formula": "3d6",
        "save": {"ability": "con", "dc": 11},
    }
    wasp = only(foundry_5e(type="npc") | {"items": [item("weapon", sting, "Sting")]})
    first, second = wasp.shortcuts[:2]
    assert (first.name, first.save, first.dc) == ("Sting", "Constitution", 11)
    assert (first.save_damage, second.kind) == ((DamagePart("3d6"),), "save")


def test_an_export_keeps_every_field_also_as_a_workbook():
    bite = Shortcut(
        "Bite | chew", "attack", 4, "1d6", save="Strength", dc=11, accuracy=2, times=2, cost=0,
        save_damage=(DamagePart("2d6", "poison"),), gives=(Grant("a | b", always=True),),
    )  # fmt: skip
    troll = Character(
        "Troll", cr=0.25, xp=50, moves="30 ft.", numbers={"luck": 2}, wild_card=False,
        immunities=("slashing unless magical or silvered",), condition_immunities=("prone",),
        shortcuts=(bite,), multiattack=((bite.name, bite.name),),
        traits=(Trait("Heals", "regeneration", 10, ("fire",), "Two\nlines, “ü”."),),
        pools=(Pool("Breath", 1, "recharge", 6),),
    )  # fmt: skip
    text = roster_csv([troll])
    assert only(text) == only(xlsx(list(csv.reader(io.StringIO(text))))) == troll


@pytest.mark.parametrize("value", ["level=1000", "level=five", 'name="Bo"', "pools=[{}]", "x"])
def test_a_bad_other_value_costs_only_itself(value):
    ada = only(csv_text([["Name", "HP", "Other values"], ["Ada", 9, f"{value}\nattacks=2"]]))
    assert (ada.name, ada.hp, ada.attacks, ada.level) == ("Ada", 9, 2, None)
    assert "cannot be read" in ada.notes[0]


MUFFLED = modifier("stealth-disadvantage", "remove")


@pytest.mark.parametrize(
    ("kind", "stealth", "own", "feats", "noisy"),
    [
        (3, 2, [], [], True),
        (2, 1, [], [], False),
        (3, 2, [MUFFLED], [], False),
        (2, 2, [], [MUFFLED], False),
        (3, 2, [], [MUFFLED], True),
    ],
)
def test_beyond_s_armour_hinders_stealth(kind, stealth, own, feats, noisy):
    suit = gear("Mail", {"armorTypeId": kind, "armorClass": 16, "stealthCheck": stealth}, *own)
    ada = only(beyond({"inventory": [suit]}, feat=feats))
    assert ada.traits == (Trait("Noisy Armor"),) * noisy


@pytest.mark.parametrize("worn", [True, False])
@pytest.mark.parametrize("noise", [{"stealth": True}, {"properties": ["stealthDisadvantage"]}])
def test_foundry_s_armour_hinders_stealth(noise, worn):
    suit = item("equipment", {"equipped": worn, "armor.type": "heavy", "armor.value": 16} | noise)
    assert only(foundry_5e(items=[suit])).traits == (Trait("Noisy Armor"),) * worn


def test_what_gives_advantage_is_named_unless_it_is_worked_out():
    boots = gear("Boots", {}, modifier("advantage", "stealth", componentId="Boots"))
    brave = [{"definition": {"id": 1, "name": "Brave"}}]
    values = {"inventory": [boots], "race.racialTraits": brave}
    by_beyond = beyond(values, race=[modifier("advantage", "saving-throws", restriction="fear")])
    charms = [effect("skills.ste.roll.mode", "1", name=name) for name in ("Boots", "Brave")]
    for sheet in (by_beyond, foundry_5e(effects=charms)):
        assert only(sheet).notes == ("Features that are not worked out: Boots.",)


def test_a_flurry_of_blows_is_two_strikes_for_one_ki():
    strike = {"name": "Flurry of Blows", "damageTypeId": 1, "attackTypeRange": 1, "value": 1}
    ada = from_beyond("Fighter", ["Ki"], actions={"class": [strike]})
    flurry = named(ada)["Flurry of Blows"]
    assert (flurry.times, flurry.pool, named(ada)["Sword"].times) == (2, "Ki", 1)


def test_a_weapon_that_a_pdf_calls_thrown_is_ranged():
    assert named(from_pdf("Fighter", **{"Wpn Name": "Spear (thrown)"}))["Spear (thrown)"].ranged


@pytest.mark.parametrize(
    "use",
    [
        {
            "actionType": "heal",
            "damage.parts": [["1d6", "healing"]],
            "consume": {"type": "charges", "target": "Ki Points", "amount": 2},
        },
        {
            "activities.one": {
                "type": "heal",
                "healing": {"number": 1, "denomination": 6, "types": ["healing"]},
                "consumption": {"targets": [{"type": "itemUses", "target": "ki", "value": "2"}]},
            }
        },
    ],
)
def test_a_feature_of_foundry_spends_the_uses_of_another(use):
    ki = item("feat", {"identifier": "ki", "uses": {"max": "7", "per": "sr"}}, "Ki Points")
    ada = from_foundry("Fighter", [item("feat", use, "Mend"), ki])
    mend = named(ada)["Mend"]
    assert (mend.pool, mend.cost, Pool("Ki", 7, "short rest") in ada.pools) == ("Ki", 2, True)
