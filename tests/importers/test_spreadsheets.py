import datetime
import re

import pytest

from nodice.character import Character, Shortcut
from nodice.importers import read_roster, roster_csv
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
    assert reading.characters == PARTY
    assert ["“Zoë”" in each for each in reading.problems] == ([True] if name == "cp1252" else [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Valþjófr", "cp1252"),
        ("Bär", "cp1252"),
        ("Barış Işık", "cp1254"),
        ("Łukasz", "cp1250"),
        ("Добрыня Никитич", "cp1251"),
        ("Гоблин", "cp1251"),
        ("ゴブリン", "cp932"),
    ],
)
def test_names_survive_old_encodings(name, encoding):
    found = read_roster(f"Name;Speed\n{name};5\n".encode(encoding))
    assert [each.name for each in found.characters] == [name]


def test_a_name_that_could_be_of_two_alphabets_is_pointed_out():
    text = "Name;Speed\nAda;6\nHélène;5\n"
    assert text.encode("cp1252") == text.replace("è", "č").encode("cp1250")
    found = read_roster(text.encode("cp1252"))
    [doubt] = found.problems
    assert f"“{found.characters[1].name}”" in doubt
    assert "UTF-8" in doubt
    assert read_roster(text.encode()).problems == ()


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
        ("Name,Speed (m),Dex (mod),HP\nAda,9,2,8", {"hp": 8, "initiative": 2}),
        ("Name,STR,DEX,CON,AC\nAda,8,18,10,14", {"dx": 18, "ac": 14, "initiative": 4}),
        ("Name,Dexterity\nAda,9 (−1)", {"dx": 9, "initiative": -1}),
        ("Name,DEX\nAda,−1", {"initiative": -1}),
        ("Name,DEX\nAda,3", {"initiative": 3}),
        ("Name,DEX,Init\nAda,18,+9", {"dx": 18, "initiative": 9}),
        ("Name,Speed,Dex\nAda,5.25,12", {"speed": 5.25, "dx": 12}),
        ("Name,HP\nAda,2W8 + 2", {"hp_dice": "2d8+2"}),
        ("Name,AC,Will,Perception\nAda,12,3,4", {"ac": 12}),
        (
            "Name,DX,Dodge,Parry,DR,Will,Per,FP\nAda,12,9,10U,2*,11,13,7/10",
            {"dx": 12, "dodge": 9, "parry": 10, "dr": 2, "will": 11, "per": 13, "fp": 10},
        ),
        (
            "Charakter;Anzahl;TP;RK;Initiative;Resistenzen\nAda;2;7;15;+2;Feuer, Kälte",
            {"count": 2, "hp": 7, "ac": 15, "initiative": 2, "resistances": ("fire", "cold")},
        ),
        ("Name;GE;TP-Würfel;Wahrn.\nAda;9;2W6;11", {"dx": 9, "hp_dice": "2W6", "per": 11}),
        (
            "Name;Grundgeschwindigkeit;Trefferpunkte;Ausweichen\nAda;5,75;12;8",
            {"speed": 5.75, "hp": 12, "dodge": 8},
        ),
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
        ("Name,DX\nWolf,−1", "modifier"),
        ("Name,Speed\nWolf,Fast", "“Fast” is not a number"),
        ("Name,HP\nWolf,1.200", "two ways"),
        ("Name,HP\nWolf,9.5", "whole number"),
        ("Name,Speed\nWolf,-5", "between 0 and 1,000"),
        ("Name,Speed\nWolf,inf", "not a number"),
        ("Name,Count\nWolf,some", "Count is left empty"),
    ],
)
def test_a_value_of_another_kind_is_left_empty_with_a_note(table, why):
    wolf = only(table)
    assert stats(wolf) == {}
    assert why in wolf.notes[0]


@pytest.mark.parametrize(
    ("row", "why"),
    [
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


@pytest.mark.parametrize(
    ("other", "meant", "stat"),
    [
        ("HP (temp)", "HP", "hp"),
        ("HP (current)", "HP", "hp"),
        ("HP [bloodied]", "Hit Points", "hp"),
        ("Max HP (raging)", "HP", "hp"),
        ("Current HP", "HP (rested)", "hp"),
        ("HP", "HP (maximum)", "hp"),
        ("Health (now)", "Health (max)", "hp"),
        ("AC (touch)", "AC", "ac"),
        ("AC (flat-footed)", "Armour Class (normal)", "ac"),
        ("Speed (encumbered)", "Speed", "speed"),
        ("Speed (Move)", "Speed (Basic)", "speed"),
        ("Speed", "Speed (Basic)", "speed"),
        ("Init (rolled)", "Init (Dex)", "initiative"),
        ("Init", "Initiative (bonus)", "initiative"),
        ("Ht (cm)", "HT", "ht"),
    ],
)
def test_the_heading_that_fits_best_is_read_wherever_it_stands(other, meant, stat):
    assert stats(only(f"Name,{other},{meant}\nAda,5,12")) == {stat: 12}
    assert stats(only(f"Name,{meant},{other}\nAda,12,5")) == {stat: 12}


@pytest.mark.parametrize("heading", ["HP (temp)", "AC (touch)", "Speed (Move)", "Init (roll)"])
def test_a_heading_for_something_else_does_not_stand_in(heading):
    assert stats(only(f"Name,{heading},DX\nAda,5,12")) == {"dx": 12}


@pytest.mark.parametrize("headings", ["HP,HP", "HP,Hit Points", "HP (bear),HP (elf)"])
def test_a_tie_between_columns_is_reported(headings):
    reading = read_roster(f"Name,{headings}\nAda,5,30")
    first, second = headings.split(",")
    assert reading.characters == (Character("Ada", hp=5),)
    [problem] = reading.problems
    assert f"“{first}” in column 2 is read, and “{second}” in column 3 is not" in problem


def test_a_table_above_the_header_is_not_lost_without_a_word():
    reading = read_roster("Name,Tempo\nAda,5\n\nMonster,HP\nOrc,3")
    assert reading.characters == (Character("Orc", hp=3),)
    assert reading.problems[0].startswith("Line 4: The rows above this header are skipped")


def test_a_header_without_names_does_not_pass_as_a_character():
    assert "no names" in refusal("Speed,HP (temp),HP\n30,5,30").detail


def test_a_table_beside_the_first_lends_it_no_values():
    assert read_roster("Name,HP,,Name,AC\nAda,5,,Orc,13").characters == (Character("Ada", hp=5),)


@pytest.mark.parametrize("odd", ["-", "n/a", "?", "—", "varies", "30*", "30.0", "30 (40)", "32"])
def test_one_odd_cell_does_not_turn_walking_speeds_into_basic_speed(odd):
    ada, bo, cy = read_roster(f"Name,Speed\nAda,30\nBo,25\nCy,{odd}").characters
    assert (ada.speed, bo.speed, cy.speed) == (None, None, None)
    assert "walking speed" in ada.notes[0]
    assert bool(cy.notes) == (odd not in ("-", "n/a", "?", "—"))


@pytest.mark.parametrize(
    ("table", "speeds"),
    [
        ("Name,Speed\nAda,5.25\nBolt,20\nCy,-", [5.25, 20, None]),
        ("Name,Speed\nAda,5.25\nWolf,40 ft.", [5.25, None]),
        ("Name,Speed\nOoze,10\nWolf,40 ft.", [None, None]),
        ("Name,Speed,AC\nOoze,10,8", [None]),
    ],
)
def test_a_speed_is_judged_by_its_whole_column(table, speeds):
    assert [each.speed for each in read_roster(table).characters] == speeds


@pytest.mark.parametrize("corner", ["Name", ""])
@pytest.mark.parametrize("row", ["Enemy,,notes", "Monster,-,Note"])
def test_a_row_that_reads_like_headings_is_still_a_character(corner, row):
    reading = read_roster(f"{corner},Speed,Notes\nAda,5,x\n{row}\nBo,6,y")
    found = [(each.name, each.speed) for each in reading.characters]
    assert (found, reading.problems) == ([("Ada", 5), (row.split(",")[0], None), ("Bo", 6)], ())


def test_headings_in_columns_of_text_start_a_table_if_numbers_follow():
    assert read_roster("Name,Notes,AC\nAda,,12\nEnemy,HP\nOrc,15").characters[1:] == (
        Character("Orc", hp=15),
    )
    assert read_roster("Name,Notes,AC\nAda,,12\nEnemy,HP\nOrc,big,13").characters[1:] == (
        Character("Enemy", notes=("HP",)),
        Character("Orc", ac=13, notes=("big",)),
    )


@pytest.mark.parametrize(
    "cell",
    [
        "Orc x9",
        "Orc X9",
        "Orc x 9",
        "Orc×9",
        "Orc (x9)",
        "Orc [x9]",
        "Orc - 9x",
        "9x Orc",
        "9 × Orc",
    ],
)
def test_a_name_gives_the_count_where_no_column_does(cell):
    assert only(f"Name,Speed\n{cell},5.75") == Character("Orc", count=9, speed=5.75)
    assert only(f"Name,Count\n{cell},2") == Character(cell, count=2)


@pytest.mark.parametrize("name", ["Orc 2", "Rex9", "Agent X 6", "Orc (2)", "Orc (axe x2)", "(X9)"])
def test_other_numbers_belong_to_the_name(name):
    assert only(f"Name,HP\n{name},7") == Character(name, hp=7)


FORMULAS = [
    ["Name", "DX", "HT", "Speed", "HP", "Notes"],
    ["Ada", 12, 11, "=(B2+C2)/4", "=MAX(B2,C2)", "=A2"],
]


@pytest.mark.parametrize(
    "file",
    [
        xlsx(FORMULAS),
        ods(FORMULAS),
        zipped(
            (name, re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", content))
            for name, content in unzipped(xlsx(FORMULAS)).items()
        ),
    ],
    ids=["xlsx", "ods", "xlsx with zeros"],
)
def test_a_formula_without_a_result_costs_only_its_own_value(file):
    ada = only(file)
    assert stats(ada) == {"dx": 12, "ht": 11, "speed": 5.75}
    assert ada.notes[0].startswith("HP is left empty. “=MAX(B2,C2)” is a formula")
    assert ada.notes[1].startswith("Basic Speed is worked out from DX and HT. “=(B2+C2)/4”")
    assert ada.notes[2].startswith("“=A2” is a formula")


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_formula_without_a_result_is_no_name(workbook):
    reading = read_roster(workbook([["Name", "HP"], ["Ada", 9], ["=A2", 7]]))
    assert reading.characters == (Character("Ada", hp=9),)
    assert reading.problems[0].startswith("Row 3: “=A2” is a formula")


def test_every_visible_sheet_with_a_header_is_read():
    def add_sheets(book):
        book.create_sheet("Plot").append(["They meet in a tavern"])
        for name, state in (("Cave", "visible"), ("Old", "hidden")):
            sheet = book.create_sheet(name)
            sheet.sheet_state = state
            for row in (["Monster", "HP"], ["Bat", 1], ["", 9]):
                sheet.append(row)

    reading = read_roster(xlsx(change=add_sheets))
    assert [each.name for each in reading.characters] == ["Zoë", "Orc", "Bat"]
    assert reading.problems == ("Sheet “Cave”, row 3: The name is missing.",)


@pytest.mark.parametrize("cell", [datetime.date(2025, 9, 12), "#DIV/0!", True])
def test_a_workbook_cell_that_holds_no_number_does_not_pass_as_one(cell):
    bo = only(xlsx([["Name", "HP", "AC"], ["Bo", cell, 12]]))
    assert stats(bo) == {"ac": 12}
    assert bo.notes[0].startswith("HP is left empty.")


def test_a_table_on_its_side_has_a_character_in_each_column():
    assert read_roster("Name\tAda\tBo\nClass\tBard\tMonk\nHP\t9\t12\nAC\t13\t16").characters == (
        Character("Ada", hp=9, ac=13),
        Character("Bo", hp=12, ac=16),
    )


def test_a_heading_far_down_a_table_on_its_side_may_begin_with_a_number():
    table = "Name,Ada\nHP,9\nAC,13\n" + "Skill,yes\n" * 30 + "1 level slots,2"
    assert only(table) == Character("Ada", hp=9, ac=13)


def test_an_export_of_version_1_still_reads():
    assert only(
        "Name,Count,Basic Speed,DX,HT,HP,AC,Initiative,Shortcuts,Notes\r\n"
        'Ada,1,unknown,12,11,9,,-1,"Axe | attack | +5 | 1d8+3\nStealth | check | -1",Tall\r\n'
    ) == Character(
        "Ada",
        dx=12,
        ht=11,
        hp=9,
        initiative=-1,
        shortcuts=(Shortcut("Axe", "attack", 5, "1d8+3"), Shortcut("Stealth", "check", -1)),
        notes=("Tall",),
    )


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


HEADER_OF_1_0 = "Name,Count,Basic Speed,DX,HT,HP,AC,Initiative,Shortcuts,Notes"


@pytest.mark.parametrize(
    "table",
    [
        "Name,HP,Shortcuts\nAda,5,Axe | attack | +5\nTotal,5,",
        f"{HEADER_OF_1_0}\nAda,1,,,,5\nTotal,,,,,5",
        roster_csv([Character("Ada", hp=5)]) + "Total,1,,,,5",
    ],
)
def test_a_sum_is_no_character_beside_shortcuts_or_below_an_export(table):
    reading = read_roster(table)
    assert [each.name for each in reading.characters] == ["Ada"]
    assert reading.problems == ("Line 3: “Total” is taken for a sum, not a character.",)


def test_a_character_who_is_called_like_a_sum_reads_back():
    called_so = (Character("Total"), Character("'Summe"), Character("Average", notes=("'Sum",)))
    assert read_roster(roster_csv(called_so)).characters == called_so
    assert only(f"{HEADER_OF_1_0}\nTotal,1,,,,5").name == "Total"


def test_a_table_with_shortcuts_may_word_its_defences_as_a_stat_block_does():
    imp = only('Name,Shortcuts,Resistances\nImp,,"cold; slashing from nonmagical attacks"')
    assert imp.resistances == ("cold", "slashing unless magical")
    assert imp.notes == ()


def test_conditions_stand_among_the_immunities_or_in_a_column_of_their_own():
    imp = only('Name,Immunities,Condition Immunities\nImp,"poison; poisoned","Charmed, paralysed"')
    assert imp.immunities == ("poison",)
    assert imp.condition_immunities == ("poisoned", "charmed", "paralyzed")


def test_a_count_that_is_no_number_is_told():
    assert only("Name,Count\nOrc,n/a").notes == ("“n/a” is no count, so there is one.",)


def test_a_defence_against_all_but_one_type_lists_the_others():
    barbarian = only("Name,Resistances\nAda,all except psychic")
    assert (len(barbarian.resistances), "psychic" in barbarian.resistances) == (12, False)
