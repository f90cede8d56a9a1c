"""Small files of each format, for tests to vary."""

import io
import json
import zipfile
from dataclasses import asdict

import openpyxl
import pytest
from odf import opendocument, table, text

from nodice.character import Character
from nodice.errors import Malformed
from nodice.importers import read_roster

ROWS = [
    ["Name", "Basic Speed", "HP", "Init", "Count"],
    ["Zoë", 5.25, 12, -1, 1],
    ["Orc", 6, 14, 2, 9],
]
SCORES = {
    "strength": 8,
    "dexterity": 15,
    "constitution": 12,
    "intelligence": 10,
    "wisdom": 9,
    "charisma": 7,
}
BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."


def only(document, filename=""):
    """The one character in a file, a text or a JSON value."""
    reading = read_roster(
        document if isinstance(document, str | bytes) else json.dumps(document), filename
    )
    assert reading.problems == ()
    [character] = reading.characters
    return character


def refusal(document, filename=""):
    with pytest.raises(Malformed) as caught:
        read_roster(
            document if isinstance(document, str | bytes) else json.dumps(document), filename
        )
    return caught.value


def stats(character):
    """The values that are known."""
    usual = asdict(Character(character.name, shortcuts=character.shortcuts, notes=character.notes))
    return {key: value for key, value in asdict(character).items() if value != usual[key]}


def figures(monster):
    """Without what only some layouts of one monster have."""
    further = ("cr", "xp", "moves", "senses", "condition_immunities", "traits", "pools")
    return {key: value for key, value in stats(monster).items() if key not in further}


def modifiers(character):
    return {each.name: each.modifier for each in character.shortcuts}


def attacks(character):
    return {
        each.name: (each.modifier, each.damage)
        for each in character.shortcuts
        if each.kind == "attack"
    }


def xlsx(rows=ROWS, change=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if change:
        change(book)
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods(rows=ROWS):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Party")
    for values in rows:
        sheet.addElement(row := table.TableRow())
        for value in values:
            if str(value).startswith("="):
                row.addElement(table.TableCell(formula=f"of:{value}"))
                continue
            typed = {} if isinstance(value, str) else {"valuetype": "float", "value": value}
            row.addElement(cell := table.TableCell(**typed))
            cell.addElement(text.P(text=value if isinstance(value, str) else f"{value:.0f}"))
    book.spreadsheet.addElement(sheet)
    book.write(out := io.BytesIO())
    return out.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, content in dict(members).items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def bonus(attribute, amount, **more):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount, **more}


def gcs_1(**more):
    sheet = {"type": "character", "version": 1, "profile": {"name": "Ada"}}
    return sheet | {"ST": 11, "DX": 12, "HT": 11} | more


def gcs_5(**more):
    values = {"st": 11, "dx": 12, "ht": 11, "basic_speed": 6.75, "hp": 13}
    return {
        "version": 5,
        "profile": {"name": "Ada"},
        "attributes": [
            {"attr_id": key, "adj": 0, "calc": {"value": value}} for key, value in values.items()
        ],
        "calc": {"swing": "1d+1"},
    } | more


GCS_XML = """<?xml version="1.0" encoding="US-ASCII"?>
<character version="5">
  <profile><name>Zo&#235;</name></profile>
  <ST>11</ST><DX>12</DX><HT>11</HT><HP>2</HP><speed>0.25</speed>
  <advantage_list><advantage_container>
    <advantage>
      <levels>2</levels>
      <attribute_bonus><attribute>dx</attribute><amount per_level="yes">1</amount></attribute_bonus>
      <attribute_bonus>
        <attribute limitation="lifting only">st</attribute><amount>5</amount>
      </attribute_bonus>
      <modifier enabled="no">
        <attribute_bonus><attribute>ht</attribute><amount>4</amount></attribute_bonus>
      </modifier>
    </advantage>
  </advantage_container></advantage_list>
  <equipment_list>
    <equipment state="equipped">
      <attribute_bonus><attribute>speed</attribute><amount>1</amount></attribute_bonus>
    </equipment>
    <equipment state="carried">
      <attribute_bonus><attribute>hp</attribute><amount>9</amount></attribute_bonus>
    </equipment>
  </equipment_list>
</character>"""

GCA5 = """\ufeff<?xml version="1.0" encoding="utf-8"?>
<gca5 xmlns="gca5"><character>
  <author><name>GURPS Character Assistant</name></author>
  <name>Bo</name>
  <traits><attributes>
    <trait><name>DX</name><score>13</score></trait>
    <trait><name>HT</name><score>10</score></trait>
    <trait><name>Hit Points</name><score>14</score></trait>
    <trait><name>Basic Speed</name><score>5,75</score></trait>
  </attributes></traits>
</character></gca5>"""


def foundry_gurps(layout="system", **more):
    values = {
        "attributes": {"DX": {"import": "14", "value": 10}, "HT": {"import": 11, "value": 10}},
        "basicspeed": {"value": "6.25"},
        "HP": {"value": 3, "max": 12},
    }
    return {"name": "Cy", "type": "character", layout: values, "items": []} | more


def bits(**more):
    return {
        "name": "Rat King",
        "armor_class": [{"type": "natural", "value": 13}, {"type": "spell", "value": 16}],
        "hit_points": 22,
        "speed": {"walk": "30 ft."},
        **SCORES,
        "proficiencies": [
            {"value": 3, "proficiency": {"name": "Saving Throw: CON"}},
            {"value": 6, "proficiency": {"name": "Skill: Sleight of Hand"}},
        ],
        "actions": [
            {"name": "Multiattack", "desc": "It bites twice."},
            {"name": "Bite", "desc": BITE},
        ],
    } | more


def open5e_1(**more):
    return {
        "name": "Rat King",
        "armor_class": 13,
        "hit_points": 22,
        "speed": {"walk": 30},
        **SCORES,
        "strength_save": None,
        "constitution_save": 3,
        "skills": {"sleight_of_hand": 6},
        "actions": [{"name": "Bite", "desc": BITE}],
    } | more


def open5e_2(**more):
    wrong = [{"to_hit_mod": 4, "damage_die_count": 9, "damage_die_type": "D4"}]
    return {
        "name": "Rat King",
        "armor_class": 13,
        "hit_points": 22,
        "ability_scores": SCORES,
        "saving_throws": {"constitution": 3},
        "skill_bonuses": {"sleight_of_hand": 6},
        "actions": [{"name": "Bite", "desc": BITE, "attacks": wrong}],
    } | more


def improved_initiative(**more):
    return {
        "Name": "Rat King",
        "HP": {"Value": 22},
        "AC": {"Value": 13},
        "Speed": ["30 ft."],
        "Abilities": {name[:3].capitalize(): score for name, score in SCORES.items()},
        "Saves": [{"Name": "Con", "Modifier": 3}],
        "Skills": [{"Name": "Sleight of Hand", "Modifier": 6}],
        "Actions": [{"Name": "Bite", "Content": BITE}],
    } | more


def nested(values):
    """`{"a.b": 1}` as `{"a": {"b": 1}}`."""
    result = {}
    for path, value in values.items():
        *parents, key = path.split(".")
        place = result
        for parent in parents:
            place = place.setdefault(parent, {})
        place[key] = value
    return result


def item(kind, values, name="Thing", effects=()):
    return {
        "_id": name,
        "name": name,
        "type": kind,
        "system": nested(values),
        "effects": list(effects),
    }


def effect(path, value, mode=2, **more):
    change = {"key": f"system.{path}", "mode": mode, "value": value}
    return {"name": "Charm", "changes": [change], "transfer": True} | more


def foundry_5e(values=None, items=(), **more):
    """A fighter of level 5, so proficiency +3, with STR +3, DEX +4 and CON +2."""
    scores = {"str": 16, "dex": 18, "con": 14, "int": 8, "wis": 12, "cha": 10}
    gains = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 3, "4": "avg", "5": 9}}
    fighter = item("class", {"levels": 5, "hitDice": "d10", "advancement": [gains]}, "Fighter")
    usual = {f"abilities.{key}.value": score for key, score in scores.items()} | {
        "abilities.str.proficient": 1,
        "attributes.ac": {"calc": "default", "flat": None},
        "attributes.hp": {"value": 7, "max": None},
        "traits.weaponProf.value": ["sim", "rapier"],
    }
    system = nested(usual | (values or {}))
    return {"name": "Ada", "type": "character", "system": system, "items": [fighter, *items]} | more


def old_weapon(values=None):
    usual = {
        "actionType": "mwak",
        "weaponType": "simpleM",
        "damage.parts": [["1d6 + @mod", "piercing"]],
    }
    return item("weapon", usual | (values or {}), "Spear")


def new_weapon(values=None, effects=()):
    usual = {
        "type.value": "simpleM",
        "damage.base": {"number": 1, "denomination": 6},
        "activities.one": {"type": "attack"},
    }
    return item("weapon", usual | (values or {}), "Spear", effects)


def gcs_fighter(carried="20 lb", hp=13, **more):
    swing = {"usage": "Swung", "calc": {"level": 14, "damage": "2d+1 cut", "parry": "10U"}}
    axe = {
        "description": "Axe",
        "equipped": True,
        "weapons": [swing],
        "calc": {"extended_weight": carried},
    }
    spare = {"description": "Spare", "weapons": [{"calc": {"level": 9, "parry": "15"}}]}
    skill = {
        "name": "Guns",
        "tech_level": "4",
        "specialization": "@Gun@",
        "replacements": {"Gun": "Musket"},
        "calc": {"level": 13, "rsl": "DX+1"},
    }
    sheet = gcs_5(
        calc={"basic_lift": "20 lb", "dodge": [9, 8, 7, 6, 5]},
        equipment=[axe, spare],
        skills=[{"name": "Trades", "children": [skill]}],
        settings={"body_type": {"locations": [{"id": "chest", "calc": {"dr": {"all": 3}}}]}},
    )
    sheet["attributes"][4]["calc"]["current"] = hp
    return sheet | more
