import pytest

from nodice.errors import Malformed
from nodice.importers import read_lines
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
    ],
)
def test_a_line_is_read_as_it_was_meant(line, name, expected):
    [character] = read_lines(line).characters
    assert (character.name, stats(character)) == (name, expected)


@pytest.mark.parametrize("line", ["Wolf 40 ft.", "Wolf speed 40ft", "Wolf ac 13 speed 40"])
def test_a_walking_speed_is_not_basic_speed(line):
    [wolf] = read_lines(line).characters
    assert (wolf.name, wolf.speed) == ("Wolf", None)
    assert "walking speed" in wolf.notes[0]


@pytest.mark.parametrize(
    "line",
    [
        "Ada=fast",
        "Ada=5 Bo=6",
        "Ada 5, Bo 6",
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
    reading = read_lines(f"Cy 5\r\n\r\n{line}\r\nCy 6")
    assert [(each.name, each.speed) for each in reading.characters] == [("Cy", 5), ("Cy", 6)]
    [problem] = reading.problems
    assert problem.startswith("Line 3: ")


@pytest.mark.parametrize("text", ["Hero\nOrc 5", "Name\nHero\nOrc 5", "```\nHero\n---\nOrc 5\n```"])
def test_only_names_become_combatants(text):
    assert [each.name for each in read_lines(text).characters] == ["Hero", "Orc"]


def test_cells_pasted_with_their_header_are_a_table():
    [ada] = read_lines("Name\tHP\nAda\t12").characters
    assert stats(ada) == {"hp": 12}


@pytest.mark.parametrize("text", ["", " \n ", "Ada=fast"])
def test_text_without_a_combatant_is_refused(text):
    with pytest.raises(Malformed) as caught:
        read_lines(text)
    assert caught.value.code == "nothing_to_read"
