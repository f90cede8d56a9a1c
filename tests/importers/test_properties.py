import copy
import csv
import io
import json
from dataclasses import asdict

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from nodice.character import DEFENCES, Character, DamagePart, Shortcut
from nodice.errors import Refusal
from nodice.importers import csv_text, read_roster, roster_csv
from nodice.rules import dice
from nodice.text import tidy
from tests.importers import samples, sheets
from tests.support.properties import seeded

CHARACTER = TypeAdapter(Character)
CHARM = samples.effect("attributes.ac.bonus", "@prof + 1")
ENCHANTMENT = samples.effect("damage.base.number", "2", type="enchantment")
CANTRIP = samples.item(
    "spell",
    {
        "level": 0,
        "actionType": "save",
        "damage.parts": [["1d6", "fire"]],
        "save": {"ability": "dex", "dc": 12},
        "scaling.mode": "cantrip",
    },
)
DOCUMENTS = {
    "gcs 1": samples.gcs_1(
        advantages=[{"levels": 1, "features": [samples.bonus("dx", 1, per_level=True)]}]
    ),
    "gcs 5": samples.gcs_5(),
    "foundry gurps": samples.foundry_gurps(effects=[CHARM]),
    "foundry 5e": samples.foundry_5e(
        items=[samples.old_weapon(), samples.new_weapon(effects=[CHARM])]
    ),
    "gcs with weapons": samples.gcs_fighter(),
    "enchanted": samples.foundry_5e(items=[samples.new_weapon(effects=[ENCHANTMENT]), CANTRIP]),
    "beyond": sheets.beyond(
        {
            "inventory": [
                sheets.sword(sheets.modifier("damage", "fire", dice=sheets.dice(1, 6))),
                sheets.gear("Mail", {"armorTypeId": 2, "armorClass": 14}),
            ],
            "characterValues": [sheets.adjusted(27, 1, 5)],
            "preferences.hitPointType": 1,
            "spells.race": [
                sheets.spell("Spark", 0, ("fire", sheets.dice(1, 6)), requiresAttackRoll=True)
            ],
            "customActions": [{"name": "Roar", "saveStatId": 5, "damageTypeId": 9, "diceCount": 1}],
        },
        class_=[sheets.modifier("bonus", "initiative", 1, statId=4, bonusTypes=[1])],
    ),
    "5e-bits": samples.bits(),
    "open5e": {"results": [samples.open5e_1(), samples.open5e_2()]},
    "improved initiative": {"Creatures.a": samples.improved_initiative()},
}
FILES = {
    "csv": b'Name,Speed,DX,HT,HP,Count\n"Ada",5.25,12,11,9/12,1\nOrc,,11,11,14 (4d6),x9\n',
    "lines": b"Orc x9 5.75\nAda, 6,25\nGoblin (x4) +2 hp 7 ac 15\n",
    "lists": b"3 goblins, zwei Orks (TP 2W8) and an ogre\nImp immune fire, cold; Guard 1",
    "2014": sheets.BLOCK_2014.encode(),
    "2024": sheets.BLOCK_2024.encode(),
    "homebrewery": sheets.HOMEBREWERY.encode(),
    "obsidian": sheets.OBSIDIAN.encode(),
    "gurps grid": sheets.GURPS_GRID.encode(),
    "gurps paragraph": sheets.GURPS_PARAGRAPH.encode(),
    "pdf": sheets.pdf(sheets.SHEET_2014),
    "gcs": samples.GCS_XML.encode(),
    "gca5": samples.GCA5.encode(),
    "zip": samples.zipped(samples.unzipped(samples.ods())),
}
PARTS = {
    "xl/worksheets/sheet1.xml": samples.unzipped(samples.xlsx()),
    "content.xml": samples.unzipped(samples.ods()),
}

odd_values = st.one_of(
    st.sampled_from(
        [
            None,
            True,
            [],
            {},
            [[]],
            [{}],
            10**400,
            -1,
            0.5,
            1e11,
            "@prof/0",
            "1d0",
            "\ud800",
            "x" * 999,
        ]
    ),
    st.floats(),
    st.text(max_size=9),
)
odd_bytes = st.binary(max_size=4) | st.text('0123456789.,+-x"<>/ \n\t', max_size=12).map(str.encode)


def reads_or_refuses(data):
    try:
        reading = read_roster(data)
    except Refusal as refusal:
        assert refusal.detail == tidy(refusal.detail)
        return
    assert reading.characters
    assert all(problem == tidy(problem) for problem in reading.problems)
    for character in reading.characters:
        assert CHARACTER.validate_json(json.dumps(asdict(character)), strict=True) == character
        for each in character.shortcuts:
            rolls = filter(None, (each.damage, *(part.dice for part in each.more_damage)))
            assert all(dice.parse(roll, gurps=each.level is not None) for roll in rolls)


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def spliced(data, content):
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        content = (
            content[:start] + data.draw(odd_bytes) + content[start + data.draw(st.integers(0, 4)) :]
        )
    return content


@seeded
@given(
    st.sampled_from([b"", b"{", b'[{"', b"<?", b"PK\3\4", b"\xff\xfe", b"Name,HP\n"]), st.binary()
)
def test_any_bytes_give_a_roster_or_a_refusal(start, rest):
    reads_or_refuses(start + rest)


@seeded
@given(
    st.lists(st.sampled_from([*' ,;=x+-.()"\t\n59', "hp", "ſpeed", "Ada", "½"]) | st.characters())
)
def test_any_text_gives_a_roster_or_a_refusal(pieces):
    reads_or_refuses("".join(pieces))


@pytest.mark.parametrize("name", DOCUMENTS)
@seeded
@given(data=st.data())
def test_json_with_odd_values_gives_a_roster_or_a_refusal(name, data):
    document = copy.deepcopy(DOCUMENTS[name])
    spots = list(places(document))
    for index, value in data.draw(
        st.lists(st.tuples(st.integers(0, len(spots) - 1), odd_values), min_size=1, max_size=4)
    ):
        parent, key = spots[index]
        parent[key] = value
    reads_or_refuses(json.dumps(document))


@pytest.mark.parametrize("name", FILES)
@seeded
@given(data=st.data())
def test_a_garbled_file_gives_a_roster_or_a_refusal(name, data):
    reads_or_refuses(spliced(data, FILES[name]))


@pytest.mark.parametrize("part", PARTS)
@seeded
@given(data=st.data())
def test_a_workbook_with_a_garbled_sheet_gives_a_roster_or_a_refusal(part, data):
    reads_or_refuses(samples.zipped(PARTS[part] | {part: spliced(data, PARTS[part][part])}))


@seeded
@given(
    st.dictionaries(
        st.sampled_from(list(sheets.SHEET_2014)), st.text("0189+-d/( )DEX½٣", max_size=9)
    )
)
def test_a_pdf_with_any_text_in_its_fields_gives_a_roster_or_a_refusal(fields):
    fields = {name: text.lstrip("/") for name, text in fields.items()}
    reads_or_refuses(sheets.pdf(sheets.SHEET_2014 | fields))


awkward = st.sampled_from(
    [*"=+-@'\",;|: ", "Name", "Total", "HP", " | save | +1", " | dc=1", "%2C", "```"]
)
words = (
    st.lists(awkward | st.characters(), min_size=1, max_size=8).map("".join).map(tidy).filter(bool)
)
scores, bonuses = st.none() | st.integers(0, 999), st.integers(-999, 999)
keys = words.filter(lambda word: len(word) <= 40)
rolls = st.sampled_from(["1", "-1", "2d6 + 3 [fire | cold]", "6dx2(2) burn"])
shortcuts = st.builds(
    Shortcut,
    words,
    st.sampled_from(["check", "save", "attack", "effect"]),
    bonuses,
    st.none() | rolls,
    damage_type=st.none() | keys,
    more_damage=st.lists(st.builds(DamagePart, rolls, st.none() | keys), max_size=2).map(tuple),
    bonus_dice=st.none() | rolls,
    save=st.none() | keys,
    dc=scores,
    half=st.booleans(),
    level=scores,
    based_on=st.none() | keys,
)
characters = st.builds(
    Character,
    name=words,
    count=st.integers(1, 9_999),
    speed=st.none() | st.floats(0, 1_000),
    dx=scores,
    ht=scores,
    hp=st.none() | st.integers(-1_000_000, 1_000_000),
    ac=scores,
    initiative=st.none() | bonuses,
    shortcuts=st.lists(shortcuts, max_size=3).map(tuple),
    notes=st.lists(words, max_size=3, unique=True).map(tuple),
    **dict.fromkeys(("dodge", "parry", "block", "dr", "will", "per", "fp"), scores),
    **dict.fromkeys(DEFENCES, st.lists(keys, max_size=2, unique=True).map(tuple)),
    hp_dice=st.none() | rolls,
)
LONGEST_NOTES = tuple(letter * 500 for letter in "abcdefghijklmnopqrst")


@seeded
@given(st.lists(characters, min_size=1, max_size=4))
@example([Character("=SUM(A1)", speed=30, ac=12), Character("'=1", dx=12, ht=11)])
@example([Character("Ada", shortcuts=(Shortcut("x" * 120),) * 200, notes=LONGEST_NOTES)])
@example([Character("Ada", speed=1e-188)])
@example([Character("Ada", notes=("AC 12", "AC 13", "HP 7", "_id: 7"))])
def test_an_exported_roster_reads_back_the_same(roster):
    reading = read_roster(roster_csv(roster).encode())
    assert (reading.characters, reading.problems) == (tuple(roster), ())


@pytest.mark.parametrize("cell", ["=SUM(A1)", "+1+1", "-1+1", "@A1", " =1", "\t=1", "\r1", "＝1"])
def test_exported_text_is_never_a_formula(cell):
    [row] = csv.reader(io.StringIO(csv_text([[cell, -1, 5.25, None, "Ada"]]), newline=""))
    assert row == [f"'{cell}", "-1", "5.25", "", "Ada"]
