import pytest

from nodice.character import Character
from nodice.errors import Malformed
from nodice.importers import read_roster, roster_csv
from tests.importers.samples import stats


@pytest.mark.parametrize(
    ("line", "name", "expected"),
    [
        ("Ada", "Ada", {}),
        ("Orc x9 5.75", "Orc", {"count": 9, "speed": 5.75}),
        ("Orc 5.75 ×9", "Orc", {"count": 9, "speed": 5.75}),
        ("9x Orc 5¾", "Orc", {"count": 9, "speed": 5.75}),
        ("Orc (x3) 5 1/2", "Orc", {"count": 3, "speed": 5.5}),
        ("Ada, 6,25", "Ada", {"speed": 6.25}),
        ("Ada,6,25", "Ada", {"speed": 6.25}),
        ('"Ada, the Bold","6,25"', "Ada, the Bold", {"speed": 6.25}),
        ("Ada=5.25", "Ada", {"speed": 5.25}),
        ("Ada\t5.25", "Ada", {"speed": 5.25}),
        ("- Ada – 5.25", "Ada", {"speed": 5.25}),
        ("Ada (Basic Speed: 6)", "Ada", {"speed": 6}),
        ("Goblin x4 +2 hp 7 ac 15", "Goblin", {"count": 4, "initiative": 2, "hp": 7, "ac": 15}),
        ("Goblin, 15 AC, 7 HP +2", "Goblin", {"initiative": 2, "hp": 7, "ac": 15}),
        ("Goblin init 2 hp 3/7", "Goblin", {"initiative": 2, "hp": 7}),
        ("Zombie −2", "Zombie", {"initiative": -2}),
        ("Bo dx 12 ht 11", "Bo", {"dx": 12, "ht": 11, "speed": 5.75}),
        ("Bo 7 dx12 ht11", "Bo", {"dx": 12, "ht": 11, "speed": 7}),
        ("Orc 2 5.75", "Orc 2", {"speed": 5.75}),
        ("Orc2,5.75", "Orc2", {"speed": 5.75}),
        ("Orc (2) 5", "Orc (2)", {"speed": 5}),
        ("Agent X 6", "Agent X", {"speed": 6}),
        ("Max 6", "Max", {"speed": 6}),
        ("IG-88", "IG-88", {}),
        ('Jack "Red" 5', 'Jack "Red"', {"speed": 5}),
        ("Monster, 6", "Monster", {"speed": 6}),
        ("[Boss] Ogre 4.5", "[Boss] Ogre", {"speed": 4.5}),
        ("=SUM(A1) 5", "=SUM(A1)", {"speed": 5}),
        ("小鬼　ｘ３　５．５", "小鬼", {"count": 3, "speed": 5.5}),
        ("3 goblins", "Goblin", {"count": 3}),
        ("two wolves +2", "Wolf", {"count": 2, "initiative": 2}),
        ("4 Skinks 5.5", "Skinks", {"count": 4, "speed": 5.5}),
        ("drei Orks", "Orks", {"count": 3}),
        ("Goblins (6)", "Goblin", {"count": 6}),
        ("Guard 1–4 5.5", "Guard", {"count": 4, "speed": 5.5}),
        ("Guard 1, 2 and 3", "Guard", {"count": 3}),
        ("Orc*3", "Orc", {"count": 3}),
        ("One Eye 5", "One Eye", {"speed": 5}),
        ("7 of Nine 5", "7 of Nine", {"speed": 5}),
        ('"3 Feathers" 5', "3 Feathers", {"speed": 5}),
        ('"Salt and Pepper" x2', "Salt and Pepper", {"count": 2}),
        ("Ada, the Bold 5", "Ada, the Bold", {"speed": 5}),
        ("Vampire, Bat Form", "Vampire, Bat Form", {}),
        ("Guard #1", "Guard #1", {}),
        ("Big Will 6", "Big Will", {"speed": 6}),
        ("Imp hp 3d4", "Imp", {"hp_dice": "3d4"}),
        ("Imp x2 hp 3d4 + 1 ac 13", "Imp", {"count": 2, "hp_dice": "3d4+1", "ac": 13}),
        ("Imp hp 10 (3d4+3) ac 13 (hide)", "Imp", {"hp": 10, "ac": 13}),
        ("Imp dex 17", "Imp", {"dx": 17, "initiative": 3}),
        ("Orc 5.75 dr 2 dodge 8 parry 9", "Orc", {"speed": 5.75, "dr": 2, "dodge": 8, "parry": 9}),
        ("Orc 6 Will 9 Per 11 FP 12", "Orc", {"speed": 6, "will": 9, "per": 11, "fp": 12}),
        (
            "Imp resists cold, immune to fire and poison, hp 10",
            "Imp",
            {"resistances": ("cold",), "immunities": ("fire", "poison"), "hp": 10},
        ),
        ("Ork GG 6 EP 10 Wahrnehmung 11", "Ork", {"speed": 6, "fp": 10, "per": 11}),
        (
            "Wicht Anzahl 3, TP 3W4, RK 13, Initiative +3, anfällig gegen Feuer",
            "Wicht",
            {"count": 3, "hp_dice": "3d4", "ac": 13, "initiative": 3, "vulnerabilities": ("fire",)},
        ),
        ("Ork Grundgeschwindigkeit 5,75 SR 2", "Ork", {"speed": 5.75, "dr": 2}),
    ],
)
def test_a_line_is_read_as_it_was_meant(line, name, expected):
    [character] = read_roster(line).characters
    assert (character.name, stats(character)) == (name, expected)


def read(text, method=None):
    reading = read_roster(text, method=method)
    assert reading.problems == ()
    return [(each.name, stats(each), *each.notes) for each in reading.characters]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Enemies: 3 goblins, 2 orcs hp 15 and an ogre",
            [("Goblin", {"count": 3}), ("Orc", {"count": 2, "hp": 15}), ("Ogre", {})],
        ),
        ("Ada 5,25, Bo 6", [("Ada", {"speed": 5.25}), ("Bo", {"speed": 6})]),
        ("Ada, 5; Bo, hp 6", [("Ada", {"speed": 5}), ("Bo", {"hp": 6})]),
        ("2 Ogres + 12 rats", [("Ogre", {"count": 2}), ("Rat", {"count": 12})]),
        ("a dozen rats / Ada / Bo", [("Rat", {"count": 12}), ("Ada", {}), ("Bo", {})]),
        ("Orc 1,Orc 2", [("Orc 1", {}), ("Orc 2", {})]),
        ("Ada, Bo und Cy", [("Ada", {}), ("Bo", {}), ("Cy", {})]),
        ("1 Ada\n2 Bo\n3 Cy", [("Ada", {}), ("Bo", {}), ("Cy", {})]),
        ("Guard 1\nGuard 2 hp 9", [("Guard 1", {}), ("Guard 2", {"hp": 9})]),
    ],
)
def test_a_list_is_read_as_people_write_it(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("method", ["d20", "savage"])
def test_a_number_is_no_speed_at_a_table_that_has_none(method):
    assert read("Guard 1, Guard 2\nGuard 7 +1\nOrcs 3", method) == [
        ("Guard 1", {}),
        ("Guard 2", {}),
        ("Guard 7", {"initiative": 1}),
        ("Orc", {"count": 3}),
    ]


@pytest.mark.parametrize(
    ("line", "method", "name", "values", "doubt"),
    [
        ("Guard 1", "d20", "Guard 1", {}, "part of the name"),
        ("Guard 1", "ranked-draw", "Guard", {"speed": 1}, "taken for Basic Speed"),
        ("Goblins 6", "static", "Goblins", {"speed": 6}, "x6 for that many"),
        ("Ada: 2", "d20", "Ada", {"initiative": 2}, "initiative bonus"),
        ("18 Ada", None, "Ada", {"count": 18}, "how many"),
        ("Two Bears", None, "Bears", {"count": 2}, "how many"),
        ("Orc (3)", None, "Orc (3)", {}, "write x3"),
        ("Imp 3d4", None, "Imp", {"hp_dice": "3d4"}, "hit points"),
        ("Imp hp 3d4 +2", None, "Imp", {"hp_dice": "3d4", "initiative": 2}, "leave out the space"),
        ("Ada 5 Bo 6", None, "Ada 5 Bo", {"speed": 6}, "one name"),
        ("Ada, Bo", None, "Bo", {}, "taken for two"),
        ("Smith, John 5.5", None, "Smith, John", {"speed": 5.5}, "one name"),
    ],
)
def test_what_could_be_meant_another_way_gets_a_note(line, method, name, values, doubt):
    *found, note = read(line, method)[-1]
    assert found == [name, values]
    assert doubt in note


def test_a_line_keeps_its_number_below_empty_lines_and_a_fence():
    reading = read_roster("\n\n```\nAda 5, Bo 6\n\nCy hp lots\n```")
    assert [problem[:7] for problem in reading.problems] == ["Line 6:"]


@pytest.mark.parametrize("line", ["Wolf 40 ft.", "Wolf speed 40ft", "Wolf ac 13 speed 40"])
def test_a_walking_speed_is_not_basic_speed(line):
    [wolf] = read_roster(line).characters
    assert (wolf.name, wolf.speed) == ("Wolf", None)
    assert "walking speed" in wolf.notes[0]


@pytest.mark.parametrize(
    "line",
    [
        "Ada=fast",
        "Ada=5 Bo=6",
        "2d4 goblins",
        "HP 7",
        "Imp resists arrows",
        "Goblin DX: 11 Will: 10 Move: 5",
        "The ogre is asleep when they arrive",
        "https://example.org/ogre",
        "Ada, 6, 25",
        "Ada,12,11",
        "Ada 5.25 12",
        "Ada 5.2.5",
        "Ada\t5\t12",
        "Ada hp lots",
        "Ada hp 5 hp 6",
        "Ada +1.5",
        "Orc x0",
        "Orc x2.5",
        "Ada 1001",
        "5.25",
        "A" * 121,
    ],
)
def test_a_doubtful_line_is_reported_and_the_others_are_kept(line):
    reading = read_roster(f"Cy 5\r\n\r\n{line}\r\nCy 6")
    assert [(each.name, each.speed) for each in reading.characters] == [("Cy", 5), ("Cy", 6)]
    [problem] = reading.problems
    assert problem.startswith("Line 3: ")


@pytest.mark.parametrize("text", ["Hero\nOrc 5", "Name\nHero\nOrc 5", "```\nHero\n---\nOrc 5\n```"])
def test_only_names_become_combatants(text):
    assert [each.name for each in read_roster(text).characters] == ["Hero", "Orc"]


def test_cells_pasted_with_their_header_are_a_table():
    [ada] = read_roster("Name\tHP\nAda\t12").characters
    assert stats(ada) == {"hp": 12}


@pytest.mark.parametrize("text", ["", " \n ", "Ada=fast"])
def test_text_without_a_combatant_is_refused(text):
    with pytest.raises(Malformed) as caught:
        read_roster(text)
    assert caught.value.code == "nothing_to_read"


@pytest.mark.parametrize("line", ["Гоблин х3", "Гоблин Х 3", "3х Гоблин", "Гоблин ✕3"])
def test_what_looks_like_an_x_counts(line):
    for text in (line, f"Name,Count,HP\n{line},,7"):
        [goblin] = read_roster(text).characters
        assert (goblin.name, goblin.count) == ("Гоблин", 3)


@pytest.mark.parametrize(
    ("written", "types"),
    [("fire and cold", ("fire", "cold")), ("all", ("all",)), ("all damage", ("all",))],
)
def test_a_defence_is_split_into_its_types(written, types):
    exported = roster_csv([Character("Imp", resistances=("acid",))]).replace("acid", written)
    for text in (f"Imp resists {written}", f"Name,Resistances\nImp,{written}", exported):
        assert read_roster(text).characters == (Character("Imp", resistances=types),)


@pytest.mark.parametrize("types", ["sonic", "fire and sonic", "Fire, Sonic"])
def test_an_unknown_type_is_not_understood_and_is_no_combatant(types):
    found = read_roster(f"Ada\nImp resists {types}")
    assert [each.name for each in found.characters] == ["Ada"]
    assert found.problems == (f"Line 2: “{types}” is not understood as types of damage.",)


def test_an_amount_is_no_combatant():
    assert "an amount" in read_roster("Ada\n200 XP").problems[0]
