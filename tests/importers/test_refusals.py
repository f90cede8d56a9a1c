"""Files of other kinds, damaged files, and files that would take too much time or memory."""

import json
import zipfile

import pytest

from nodice.importers import MAX_FILE_BYTES, read_roster
from tests.importers.samples import (
    GCA5,
    bits,
    foundry_5e,
    ods,
    old_weapon,
    refusal,
    unzipped,
    xlsx,
    zipped,
)

OTHER_KINDS = {
    "a picture": b"\x89PNG\r\n\x1a\n\0\0",
    "Office file": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "Word document": zipped({"word/document.xml": "<document/>"}),
    "OpenDocument text": zipped({"content.xml": "<content><body><text/></body></content>"}),
    "zip archive": zipped({"party.csv": "Name\nAda"}),
    "web page": "<!DOCTYPE html><html><p>Ada 5",
    "neither text": bytes(range(1, 30)) * 9,
    "a stat block, but": "Wolf\nInit +2\nAC 14, flat-footed 12\nhp 13 (2d8+4)\nFort +5, Ref +5",
    "Savage Worlds": "Wolf\nAttributes: Agility d8, Vigor d6\nPace: 8; Parry: 5\nEdges: none",
    "a spell": "Spark\nCasting Time: 1 action\nRange: 30 feet\nComponents: V",
    "prose": "The mill\nNobody has seen the miller since May.\nHis dog is thin and it bites.",
    "a program": "import os\nfor name in names:\n    print(name);\n",
    "none of its headings": "Wesen;Mut;Klugheit\nOrk;12;8\nWolf;11;3",
    "looks like a table": "Ada,Elf,Wizard\nBo,Dwarf,Bard\nCy,Human,Monk",
    "a link": "https://example.org/monsters/wolf",
    "Fantasy Grounds character": '<root version="4"><character><abilities/></character></root>',
    "GURPS export": "<root><character><attributes><basicspeed/></attributes></character></root>",
    "YAML": "_id: a\nname: Wolf\nsystem:\n  cr: 1",
    "Pathbuilder": {"success": True, "build": {"name": "Ada"}},
    "Pathfinder": foundry_5e({"attributes.bab": {"total": 3}}),
    "“sw5e”": foundry_5e(_stats={"systemId": "sw5e"}),
    "type “weapon”": {"name": "Axe", "type": "weapon", "system": {"quantity": 1}},
    "template": {"version": 5, "id": "a", "traits": [{"name": "Luck"}]},
    "library": '<?xml version="1.0"?><advantage_list version="1"/>',
    "index entry": {"results": [{"name": "Wolf", "url": "/api/monsters/wolf"}]},
    "JSON of an unknown kind": [1, 2],
}


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_a_file_of_another_kind_is_named(kind):
    refused = refusal(OTHER_KINDS[kind])
    assert refused.code == "unread_format"
    assert kind in refused.detail


def test_a_list_of_goods_is_no_roster():
    assert "other than characters" in refusal("Name,Qty,Price\nRope,2,1 gp\nLamp,1,5 sp").detail


def test_an_old_character_assistant_file_is_named():
    assert "save it as .gca5" in refusal("Ada\nST 10\n", "Ada.GCA4").detail


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(bits())[:-9],
        f"// exported today\n{json.dumps(bits())}",
        GCA5[:-9],
        xlsx()[:-99],
        b"\xff\xfeA",
    ],
    ids=["json", "json after text", "xml", "xlsx", "utf-16"],
)
def test_a_damaged_file_is_refused(data):
    assert refusal(data).code == "damaged_file"


@pytest.mark.parametrize("declared", ['"Ada"', 'SYSTEM "party.csv"'])
def test_entities_are_refused_in_sheets_and_in_workbooks(declared):
    doctype = f"<!DOCTYPE a [<!ENTITY e {declared}>]><a>&e;</a>"
    assert refusal(doctype).code == "unsafe_file"
    assert (
        refusal(zipped(unzipped(xlsx()) | {"xl/sharedStrings.xml": doctype})).code == "unsafe_file"
    )


def repeated(rows, columns):
    return zipped(
        {
            "content.xml": f"""<content><body><spreadsheet><table>
            <table-row><table-cell><p>Name</p></table-cell></table-row>
            <table-row number-rows-repeated="{rows}"><table-cell/></table-row>
            <table-row number-rows-repeated="{rows if columns > 1 else 1}">
              <table-cell number-columns-repeated="{columns}"><p>O<s c="{rows}"/>x</p></table-cell>
            </table-row></table></spreadsheet></body></content>"""
        }
    )


TOO_MUCH = {
    "bytes": lambda: b" " * (MAX_FILE_BYTES + 1),
    "lines": lambda: "\n" * 500_001,
    "one line": lambda: "," * 100_001,
    "entries": lambda: json.dumps([{}] * 20_001),
    "documents": lambda: "{}\n" * 20_001,
    "JSON values": lambda: "[" + "[]," * 1_500_001,
    "JSON depth": lambda: "[" * 100_000,
    "XML depth": lambda: "<a>" * 100_000,
    "XML tags": lambda: "<a>" + "<b/>" * 1_000_000,
    "unpacked size": lambda: zipped({"content.xml": b" " * (MAX_FILE_BYTES + 1)}),
    "repeats": lambda: repeated(10**12, 10**12),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_file_beyond_a_limit_is_refused(name):
    assert refusal(TOO_MUCH[name]()).code == "file_too_large"


def test_a_packing_method_that_cannot_be_bounded_is_refused():
    assert refusal(zipped(unzipped(ods()), zipfile.ZIP_BZIP2)).code == "damaged_file"


def test_empty_space_in_a_workbook_costs_nothing():
    far_apart = xlsx(change=lambda book: book.active.cell(1_048_576, 16_384, "end"))
    assert len(read_roster(far_apart).characters) == 2
    assert [each.name for each in read_roster(repeated(10**12, 1)).characters] == ["O x"]


def test_a_list_of_several_thousand_monsters_loads():
    monsters = [bits(name=f"Rat {number}") for number in range(3_500)]
    assert len(read_roster(json.dumps(monsters)).characters) == 3_500


def test_an_entry_with_a_flood_of_parts_is_left_out():
    reading = read_roster(json.dumps([bits(), bits(actions=[{}] * 5_001)]))
    assert reading.problems == (
        "Entry 2: It has more than 5,000 actions, skills, items or traits.",
    )


def test_shortcuts_beyond_the_limit_are_dropped_with_a_note():
    [ada] = read_roster(json.dumps(foundry_5e(items=[old_weapon()] * 300))).characters
    assert (len(ada.shortcuts), ada.notes) == (200, ("Only the first 200 shortcuts are kept.",))


def test_uses_beyond_the_limit_are_dropped_with_a_note():
    daily = [{"name": f"Trick {n} (1/Day)", "desc": "A trick."} for n in range(61)]
    imp = {"name": "Imp", "hit_points": 9, "dexterity": 10, "actions": daily}
    [imp] = read_roster(json.dumps(imp)).characters
    assert len(imp.pools) == 60
    assert "Trick 60 is left empty. A sheet has no room for more." in imp.notes


def test_reading_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr("nodice.importers.imported.MAX_SECONDS", -1)
    assert "too long" in refusal("Ada 5").detail


def test_a_flood_of_problems_is_cut_short():
    problems = read_roster("Name,HP\nAda,5\n" + ",7\n" * 150).problems
    assert (len(problems), problems[-1]) == (101, "And 50 more.")


def test_a_workbook_is_left_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr("nodice.importers.spreadsheets.xlsx.MAX_SECONDS", -1)
    assert "too long" in refusal(xlsx()).detail


@pytest.mark.parametrize(
    "content",
    [b" " * (MAX_FILE_BYTES + 1), b"<a>" + b"<b/>" * 1_000_000, b"<a>" * 100_000],
    ids=["size", "tags", "depth"],
)
def test_a_part_of_an_excel_workbook_beyond_a_limit_is_refused(content):
    members = unzipped(xlsx()) | {"xl/worksheets/sheet1.xml": content}
    assert refusal(zipped(members)).code == "file_too_large"
