"""Made-up characters of D&D Beyond, PDF sheets and stat blocks, for tests to vary."""

import zlib

from tests.importers.samples import nested


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "componentId": 1} | more


def gear(name, definition, *modifiers, **more):
    definition = {"id": name, "name": name, "grantedModifiers": list(modifiers)} | definition
    return {"id": name, "equipped": True, "definition": definition} | more


def dice(count, sides):
    return {"diceCount": count, "diceValue": sides}


def sword(*modifiers, **more):
    figures = {
        "type": "Shortsword",
        "attackType": 1,
        "categoryId": 2,
        "damage": dice(1, 6),
        "damageType": "Piercing",
    }
    return gear("Sword", figures | more, *modifiers)


def spell(name, level, *damage, **definition):
    modifiers = [{"type": "damage", "subType": kind, "die": die} for kind, die in damage]
    return {
        "id": name,
        "definition": {"name": name, "level": level, "modifiers": modifiers} | definition,
    }


def adjusted(kind, value, of=None):
    return {"typeId": kind, "value": value, "valueId": of}


def beyond(values=None, **modifiers):
    """A wizard of level 5, so proficiency +3, with STR +1, DEX +3, CON +2 and INT +4."""
    wizard = {
        "id": 7,
        "level": 5,
        "isStartingClass": True,
        "definition": {"name": "Wizard", "hitDice": 6, "spellCastingAbilityId": 4},
        "classFeatures": [{"definition": {"id": 1, "requiredLevel": 1}}],
    }
    usual = {
        "name": "Ada",
        "baseHitPoints": 20,
        "stats": [{"id": n, "value": v} for n, v in enumerate((12, 16, 14, 18, 10, 8), 1)],
        "classes": [wizard],
        "inventory": None,
        "modifiers": {key.rstrip("_"): listed for key, listed in modifiers.items()},
    }
    return nested(usual | (values or {}))


def pdf(fields, *, packed=b""):
    """A page of widgets with no list of its fields. `packed` goes into their stream."""

    def text(value):
        return (
            value.encode()
            if value.startswith("/")
            else b"<FEFF%s>" % value.encode("utf-16-be").hex().encode()
        )

    widgets = b"".join(
        b"<</Subtype/Widget/T%s/V%s>>" % (text(name), text(value)) for name, value in fields.items()
    )
    stream = zlib.compress(b"5 0 [%s%s]" % (widgets, packed))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/Annots 5 0 R>>",
        b"<</Type/ObjStm/N 1/First 4/Filter/FlateDecode/Length %d>>stream\n%s\nendstream"
        % (len(stream), stream),
    ]
    data, index = b"%PDF-1.7\n", b"\0\0\0\0\0\0"
    for number, content in enumerate(objects, 1):
        index += b"\1%s\0" % len(data).to_bytes(4)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    index += b"\2\0\0\0\4\0"
    head = b"<</Type/XRef/Size 6/W[1 4 1]/Root 1 0 R/Length %d>>" % len(index)
    return data + b"6 0 obj\n%sstream\n%s\nendstream\nendobj\nstartxref\n%d\n%%%%EOF\n" % (
        head,
        index,
        len(data),
    )


SHEET_2014 = {
    "CharacterName": "Zoë",
    "HPMax": "24",
    "AC": "15",
    "Initiative": "3",
    "DEX": "16",
    "DEXmod ": "+3",
    "ST Dexterity": "+5",
    "ST Wisdom": "−1",
    "Stealth ": "7",
    "Acrobatics": "3",
    "Wpn Name": "Rapier",
    "Wpn1 AtkBonus": "+5",
    "Wpn1 Damage": "1d8+3 Piercing",
}

BLOCK_2014 = """Kiln Hound
Medium elemental, unaligned
Armor Class 14 (natural armor)
Hit Points 33 (6d8 + 6)
Speed 40 ft.
STR DEX CON INT WIS CHA
15 (+2) 14 (+2) 12 (+1) 5 (−3) 11 (+0) 6 (−2)
Saving Throws Dex +4, Wis +2
Skills Perception +4, Sleight of Hand +4
Damage Vulnerabilities cold
Damage Immunities fire, poison
Condition Immunities poisoned
Senses passive Perception 14
Challenge 2 (450 XP)
Warm Coat. Snow melts where the hound lies down.
Actions
Hot Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing \
damage plus 3 (1d6) fire damage.
Ash Cough (Recharge 5–6). Each creature in a 15-foot cone must make a DC 11 Constitution saving \
throw, taking 10 (3d6) fire damage on a failed save, or half as much damage on a successful one.
"""

BLOCK_2024 = """Kiln Hound
Medium Elemental, Unaligned
AC 14 Initiative +2 (12)
HP 33 (6d8 + 6)
Speed 40 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 15 +2 +2 Dex 14 +2 +4 Con 12 +1 +1
Int 5 −3 −3 Wis 11 +0 +2 Cha 6 −2 −2
Skills Perception +4, Sleight of Hand +4
Vulnerabilities Cold
Immunities Fire, Poison; Poisoned
CR 2 (XP 450; PB +2)
Actions
Hot Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 6 (1d8 + 2) Piercing damage plus 3 (1d6) Fire \
damage.
Ash Cough (Recharge 5–6). Constitution Saving Throw: DC 11, each creature in a 15-foot Cone. \
Failure: 10 (3d6) Fire damage. Success: Half damage.
"""

HOMEBREWERY = """{{monster,frame,wide
## Kiln Hound
*Medium elemental, unaligned*
___
**Armor Class** :: 14 (natural armor)
**Hit Points** :: 33 (6d8 + 6)
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|15 (+2)|14 (+2)|12 (+1)|5 (-3)|11 (+0)|6 (-2)|
**Saving Throws** :: Dex +4, Wis +2
**Skills** :: Perception +4, Sleight of Hand +4
**Damage Vulnerabilities** :: cold
**Damage Immunities** :: fire, poison
### Actions
***Hot Bite.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 6 (1d8 + 2) piercing damage plus 3 (1d6) \
fire damage.
:
***Ash Cough (Recharge 5-6).*** Each creature near makes a DC 11 Constitution saving throw, \
taking 10 (3d6) fire damage, or half as much on a success.
}}
"""

OBSIDIAN = """# Notes on the pottery
```statblock
name: Kiln Hound
ac: 14 (natural armor)
hp: 33
stats: [15, 14, 12, 5, 11, 6]
saves:
  - dexterity: 4
  - Wis: +2
skillsaves:
  - perception: 4
  - name: "[[Skills#Sleight|Sleight of Hand]]"
    desc: "+4"
damage_vulnerabilities: cold
damage_immunities: fire, poison
actions:
  - name: Hot Bite
    desc: "+4 to hit. Hit: 6 (1d8 + 2) piercing damage plus 3 (1d6) fire damage."
  - [Ash Cough (Recharge 5-6), "Each creature, DC 11 Constitution save: 10 (3d6) fire \
damage, or half as much on a success."]
```
"""

GURPS_GRID = """Chalk Ogre
It sleeps in quarries, and wakes when
the cutting starts.
ST: 19 HP: 21 Speed: 5.25
DX: 10 Will: 9 Move: 6
IQ: 7 Per: 10
HT: 11 FP: N/A SM: +1
Dodge: 8 Parry: 9U DR: 4*
Maul (12): 3d+4 crushing. Reach 1, 2.
Flint Shard (11): 1d+2(2) large
piercing. Ranged.
Traits: Bad Temper (9); Night Vision 3.
Skills: Two-Handed Axe/Mace-12; Survival (Hills, Cliffs)-
11; Throw-
ing-11.
Notes: A young one has ST 14, HP 15 and Block 7.
"""

GURPS_PARAGRAPH = """Ferry Guard (50 points)
ST 11 [10]; DX 12 [40]; IQ 10; HT 11 [10].
Damage 1d-1/1d+1; HP 11; Will 10; Per 11; FP 11.
Basic Speed 5.75; Dodge 8; Block 9.
Advantages: Fit.
Skills: Shield (E) DX+1 [2]-13; Seamanship/TL3-10.
"""
