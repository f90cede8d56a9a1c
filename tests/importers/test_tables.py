import datetime

import pytest

from nodice.character import Character
from nodice.importers import read_roster
from tests.importers.samples import ROWS, ods, only, refusal, stats, unzipped, xlsx, zipped

CLEAN = "Name,Basic Speed,HP,Init,Count\nZoë,5.25,12,-1,1\nOrc,6,14,+2,9\n"
PARTY = (
    Character("Zoë", speed=5.25, hp=12, initiative=-1),
    Character("Orc", count=9, speed=6, hp=14, initiative=2),
)
AS_SAVED = {
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal comma": CLEAN.replace("5.25", '"5,25"'),
    "title": "Monsters, and more\nPlayer,Ada\n\n" + CLEAN,
    "empty rows and columns": "\n,,\n," + CLEAN.replace("\n", ",\n,,,\n,"),
    "wordings": CLEAN.replace(
        "Name,Basic Speed,HP,Init,Count", " CHARACTER ,speed,Hit_Points (max),Init. Mod,Qty"
    ),
    "foreign name heading": CLEAN.replace("Name", "Figur"),
    "empty corner": CLEAN.removeprefix("Name"),
    "dressed numbers": CLEAN.replace("5.25,12,-1,1", "5¼,9/12,−1,").replace(
        "6,14,+2,9", "6.0E+00,14 (4d6),2.0,x9"
    ),
    "header again": CLEAN.replace("Orc,6,14,+2,9", "\nQty,Monster,HP,Speed,Init\n9,Orc,14,6,2"),
    "markdown": "| "
    + CLEAN.replace(",", " | ").replace("\n", " |\n| ").replace("Zoë", ":- | --: |\n| Zoë"),
    "fence": f"```csv\n{CLEAN}```\n",
    "spaces": CLEAN.replace(",", "  "),
    "remarks beside cells": CLEAN.replace(",", "\t").replace("\t9", "\t9\tin the cave"),
    "xlsx": xlsx([["The party"], [], *([None, *row] for row in ROWS)]),
    "ods": ods([["The party"], [""], *(["", *row] for row in ROWS)]),
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_table_as_people_save_it_reads_like_a_clean_one(name):
    reading = read_roster(AS_SAVED[name], "party.dat")
    assert (reading.characters, reading.problems) == (PARTY, ())


@pytest.mark.parametrize(
    ("name", "encoding"), [("Valþjófr", "cp1252"), ("Добрыня Никитич", "cp1251")]
)
def test_names_survive_old_encodings(name, encoding):
    assert only(f"Name;Speed\n{name};5\n".encode(encoding)).name == name


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Name,DX,HT\nAda,12,11", {"dx": 12, "ht": 11, "speed": 5.75}),
        ("Name,Speed,DX,HT\nAda,n/a,12,11", {"dx": 12, "ht": 11, "speed": 5.75}),
        ("Name,Dexterity,Health\nAda,12,11", {"dx": 12, "ht": 11, "speed": 5.75}),
        ("Name,Health,AC\nAda,30,11", {"hp": 30, "ac": 11}),
        ("Player,Character,HP,Max HP\nBo,Ada,3,12", {"hp": 12}),
        ("No.,Name,Speed\n7,Ada,5", {"speed": 5}),
        ("Name,No.,Speed\nAda,7,5", {"count": 7, "speed": 5}),
        ("Name,Basic Speed,Speed,AC\nAda,30,40,12", {"speed": 30, "ac": 12}),
        ("Name,Speed (m),Dex (mod),HP\nAda,9,2,8", {"hp": 8}),
    ],
)
def test_a_column_is_understood_by_its_company(table, expected):
    ada = only(table)
    assert (ada.name, stats(ada)) == ("Ada", expected)


@pytest.mark.parametrize(
    ("table", "why"),
    [
        ("Name,Speed\nWolf,40 ft.", "walking speed"),
        ("Name,Speed\nWolf,40", "walking speed"),
        ('Name,Speed\nWolf,"10, fly 60"', "walking speed"),
        ("Name,HP\nWolf,2d8+2", "rolled"),
        ("Name,DEX\nWolf,−1", "modifier"),
    ],
)
def test_a_value_of_another_kind_is_left_empty_with_a_note(table, why):
    wolf = only(table)
    assert stats(wolf) == {}
    assert why in wolf.notes[0]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("Bo,fast,9", "“fast” is not a number"),
        ("Bo,5,1.200", "two ways"),
        ("Bo,5,9.5", "whole number"),
        ("Bo,-5,9", "between 0 and 1,000"),
        ("Bo,inf,9", "not a number"),
        ("Bo,6,25,9", "more cells"),
        ('"Bo,5,9', "never closed"),
        (",5,9", "name is missing"),
        (",yards,hp", "name is missing"),
        ("Total,11,20", "sum"),
    ],
)
def test_a_bad_row_is_reported_with_its_line_and_the_others_are_kept(row, why):
    reading = read_roster(f'Name,Speed,HP\n"Ada\nthe Bold",5,9\n{row}\nCy,6,9\nCy,7,9')
    assert [each.name for each in reading.characters] == ["Ada the Bold", "Cy", "Cy"]
    [problem] = reading.problems
    assert problem.startswith("Line 4: ")
    assert why in problem


@pytest.mark.parametrize(
    ("table", "why"),
    [("Name,Tempo\nAda,5", "Only names"), ("Name,HP,,Name,HP\nAda,5,,Orc,6", "Only the first")],
)
def test_a_header_that_is_read_only_in_part_is_reported(table, why):
    reading = read_roster(table)
    assert [each.name for each in reading.characters] == ["Ada"]
    assert reading.problems[0].startswith(f"Line 1: {why}")


def test_every_visible_sheet_with_a_header_is_read():
    def add_sheets(book):
        book.create_sheet("Plot").append(["They meet in a tavern"])
        for name, state in (("Cave", "visible"), ("Old", "hidden")):
            sheet = book.create_sheet(name)
            sheet.sheet_state = state
            for row in (["Monster", "HP"], ["Bat", 1], ["Ooze", "lots"]):
                sheet.append(row)

    reading = read_roster(xlsx(change=add_sheets))
    assert [each.name for each in reading.characters] == ["Zoë", "Orc", "Bat"]
    assert reading.problems == ("Sheet “Cave”, row 3: HP “lots” is not a number.",)


@pytest.mark.parametrize("cell", [datetime.date(2025, 9, 12), "=B2*2", "#DIV/0!", True])
def test_a_workbook_cell_that_holds_no_number_does_not_pass_as_one(cell):
    reading = read_roster(xlsx([["Name", "HP"], ["Ada", 9], ["Bo", cell]]))
    assert reading.characters == (Character("Ada", hp=9),)
    assert reading.problems[0].startswith("Row 3: HP")


def test_repeated_rows_and_cells_of_an_open_document_are_spread_out():
    members = unzipped(ods([["Name", "DX", "HT"], ["Orc", 11]]))
    members["content.xml"] = (
        members["content.xml"]
        .replace(b'office:value="11"', b'office:value="11" table:number-columns-repeated="2"')
        .replace(
            b"</table:table-row><table:table-row>",
            b'</table:table-row><table:table-row table:number-rows-repeated="2">',
        )
    )
    assert (
        read_roster(zipped(members)).characters == (Character("Orc", speed=5.5, dx=11, ht=11),) * 2
    )


def test_a_workbook_without_a_header_says_what_to_add():
    assert "header row" in refusal(xlsx(ROWS[1:])).detail
