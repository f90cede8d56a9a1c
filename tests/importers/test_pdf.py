import io

import pypdf
import pytest

from nodice.character import DamagePart, Shortcut
from nodice.importers import read_roster
from nodice.importers.dnd5e.pdf import numbered
from nodice.importers.dnd5e.pdf.sheet import FilledSheet
from tests.importers.samples import modifiers, only, refusal, stats
from tests.importers.sheets import SHEET_2014, pdf

SHEETS = {
    "2014": SHEET_2014,
    "D&D Beyond": {
        {"HPMax": "MaxHP", "Initiative": "Init", "DEX": "DEXmod", "DEXmod ": "DEX"}.get(
            key, key
        ): value
        for key, value in SHEET_2014.items()
    },
    "2024": {
        "Name": "Zoë",
        "Max HP": "20/24",
        "Armor Class": "15 (17 with shield)",
        "init": "+3",
        "DEX SCORE": "16",
        "DEX SAVE": "5",
        "WIS SAVE": "-1",
        "STEALTH": "+7",
        "NAME - WEAPON 1": "Rapier",
        "BONUS/DC - WEAPON 1": "5",
        "DAMAGE/TYPE - WEAPON 1": "1d8 + 3 P",
    },
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_every_sheet_gives_the_same_character(sheet):
    zoe = only(pdf(SHEETS[sheet]))
    assert (zoe.name, stats(zoe)) == ("Zoë", {"hp": 24, "ac": 15, "initiative": 3})
    assert zoe.shortcuts[0] == Shortcut("Rapier", "attack", 5, "1d8+3", "piercing")
    assert modifiers(zoe) == {
        "Rapier": 5,
        "Stealth": 7,
        "Dexterity save": 5,
        "Wisdom save": -1,
        "Dexterity check": 3,
    }


def test_a_ticked_skill_is_kept_and_a_blank_value_is_told():
    zoe = only(pdf(SHEET_2014 | {"Check Box 23": "/Yes", "Check Box 24": "/Off", "AC": ""}))
    assert (modifiers(zoe)["Acrobatics"], zoe.ac) == (3, None)
    assert zoe.notes[0].startswith("AC, ")
    assert "Animal" not in zoe.notes[0]


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("1d8/10", [("1d8", None)]),
        ("1d8/1d10+3 slash.", [("1d8+3", "slashing")]),
        ("1d8+3/1d10+3", [("1d8+3", None)]),
        ("1 Bludgeoning", [("1", "bludgeoning")]),
        ("2W6+1 Hieb", [("2d6+1", "slashing")]),
        ("d6+2 (piercing)", [("d6+2", "piercing")]),
        ("2d6+4 S + 1d6 fire", [("2d6+4", "slashing"), ("1d6", "fire")]),
        ("1d8 + STR", []),
        ("lots", []),
    ],
)
def test_damage_is_read_as_players_write_it(written, parts):
    zoe = only(pdf(SHEET_2014 | {"Wpn1 Damage": written}))
    rapier = zoe.shortcuts[0]
    found = [DamagePart(rapier.damage, rapier.damage_type), *rapier.more_damage]
    assert [(each.dice, each.type) for each in found if each.dice] == parts
    assert any("cannot be rolled" in note for note in zoe.notes) == (not parts)


@pytest.mark.parametrize("written", ["DEX 13", "DC 13 Dex", "Dex DC13"])
def test_a_cantrip_with_a_save_is_an_effect(written):
    effect = only(pdf(SHEET_2014 | {"Wpn1 AtkBonus": written})).shortcuts[0]
    assert (effect.kind, effect.save, effect.dc, effect.half) == ("effect", "Dexterity", 13, False)


def test_the_defences_of_an_export():
    zoe = only(
        pdf(
            SHEET_2014
            | {"Defenses": "Resistances - Fire, Cold*\nImmunities - Disease, Poisoned, Charmed*"}
        )
    )
    assert (zoe.resistances, zoe.immunities) == (("fire",), ())
    assert zoe.condition_immunities == ("poisoned",)
    assert "resistance to cold depends" in zoe.notes[-1]


def locked():
    writer = pypdf.PdfWriter()
    writer.add_blank_page(10, 10)
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (pdf({}), "flattened"),
        (pdf(dict.fromkeys(SHEET_2014, "")), "Nothing is filled in"),
        (pdf({"Name": "Ada", "Income": "12"}), "no filled sheet of D&D 5e"),
        (pdf(SHEET_2014)[:200], "damaged"),
        (locked(), "locked"),
    ],
    ids=["flat", "blank", "other", "cut", "locked"],
)
def test_a_pdf_that_gives_nothing_says_why(data, why):
    assert why in refusal(data).detail


def test_a_small_pdf_that_unpacks_to_a_flood_is_stopped(monkeypatch):
    monkeypatch.setattr("nodice.importers.dnd5e.pdf.PDF_MEGABYTES", 90)
    bomb = pdf(SHEET_2014, packed=b" " * 70_000_000)
    assert len(bomb) < 100_000
    assert refusal(bomb).code == "file_too_large"


def joined(*sheets):
    writer = pypdf.PdfWriter()
    for sheet in sheets:
        writer.append(io.BytesIO(pdf(sheet)))
    writer.write(out := io.BytesIO())
    return out.getvalue()


def test_sheets_that_were_joined_into_one_file_are_not_mixed():
    zoe, bo = SHEET_2014 | {"AC": ""}, SHEET_2014 | {"CharacterName": "Bo", "AC": "19"}
    back_page = {"CharacterName 2": "Zoë", "Defenses": "Resistances - Fire"}
    reading = read_roster(joined({}, zoe, back_page, zoe, bo))
    assert [(each.name, each.ac, each.resistances) for each in reading.characters] == [
        ("Zoë", None, ("fire",)),
        ("Bo", 19, ()),
    ]
    assert reading.problems == ()


def test_pages_that_are_not_read_are_told_of():
    reading = read_roster(joined(*(SHEET_2014 | {"CharacterName": f"No. {n}"} for n in range(31))))
    assert len(reading.characters) == 30
    assert reading.problems == ("Only the first 30 pages are read.",)


def test_a_name_from_a_mac_is_the_name_that_is_typed():
    assert only(pdf(SHEET_2014 | {"CharacterName": ""}), "Zoe\u0308.pdf").name == "Zo\xeb"


NUMBERED = {f"Text{number}": "" for number in (1, *range(11, 93))} | {
    f"Check Box{number}": "/Off" for number in range(3, 39)
}


def test_the_official_sheet_of_2024_is_known_by_its_numbered_fields():
    filled = {"Text1": "Zoë", "Text13": "15", "Text16": "24", "Text26": "3", "Text22": "+3"}
    filled |= {"Text30": "Rapier", "Text31": "+5", "Text32": "1d8+3 P", "Text87": "+5"}
    filled |= {"Text88": "+3", "Text90": "+3", "Check Box36": "/Yes"}
    zoe = only(pdf(NUMBERED | filled))
    assert (zoe.name, stats(zoe)) == ("Zoë", {"hp": 24, "ac": 15, "initiative": 3})
    assert modifiers(zoe) == {"Rapier": 5, "Stealth": 3, "Dexterity save": 5, "Dexterity check": 3}
    assert refusal(pdf(NUMBERED | filled | {"Text2": "Another form"})).code == "unread_format"


def test_the_sheet_of_2024_has_its_spells_on_its_second_page():
    front = NUMBERED | {"Text1": "Zoë", "Text7": "Rogue/Bard", "Text11": "1/4", "Text24": "+1"}
    back = {f"Text106.{row}": "" for row in range(30)} | {"Text106.3": "Bane"}
    back |= {"Text94": "15", "Text95": "+7", "Text111": ""}
    pages = (
        numbered.named(list(page.items())) for page in (front | {"Text55": "Sneak Attack"}, back)
    )
    zoe = FilledSheet(field for page in pages for field in page).character("")
    bane, sneak = zoe.shortcuts[:2]
    assert (zoe.level, bane.dc, sneak.damage, zoe.pools[1].most) == (5, 15, "1d6", 3)
    assert "dice of 2014" in zoe.notes[-1]
