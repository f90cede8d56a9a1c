"""Files that other people made with the real programs. They are not part of the project."""

import json
from pathlib import Path

import pytest

from nodice.importers import read_roster, roster_csv
from nodice.importers.draft import SCALES
from nodice.terms import ABILITIES
from tests.importers.samples import refusal

FOLDER = Path(__file__).parents[3] / "shared" / "characters"
pytestmark = pytest.mark.skipif(
    not FOLDER.exists(), reason="the public samples are not beside this checkout"
)


def samples(index):
    listed = json.loads((FOLDER / index).read_bytes()) if FOLDER.exists() else []
    return [pytest.param(FOLDER / each["file"], each, id=each["file"]) for each in listed]


def expected_rolls(expected):
    """Each as its name, its kind, its modifier or level, and its damage."""
    for kind, key in (("check", "ability_mods"), ("check", "checks"), ("save", "saves")):
        for ability, total in expected.get(key, {}).items():
            yield f"{ABILITIES[ability[:3].lower()]} {kind}", kind, total, None
    for skill, total in expected.get("skills", {}).items():
        yield skill.replace("_", " "), "check", total, None
    for attack in expected.get("attacks", []):
        name, mode = attack["name"], attack.get("mode", attack["name"])
        total = next(attack[key] for key in ("to_hit", "bonus", "level") if key in attack)
        has_mode = mode != name and not mode.startswith("[")
        yield f"{name} ({mode})" if has_mode else name, "attack", total, attack["damage"]


def check(character, expected):
    values = {key: expected[key] for key in ("name", *SCALES) if expected.get(key) is not None}
    assert {key: getattr(character, key) for key in values} == values
    rolls = {
        (
            each.name.lower(),
            each.kind,
            each.modifier if each.level is None else each.level,
            each.damage,
        )
        for each in character.shortcuts
    }
    assert {(name.lower(), *rest) for name, *rest in expected_rolls(expected)} <= rolls
    return rolls


def read(path):
    reading = read_roster(path)
    assert reading.problems == ()
    assert read_roster(roster_csv(reading.characters)).characters == reading.characters
    return reading.characters


@pytest.mark.parametrize(("path", "sample"), samples("expected.json"))
def test_a_file_gives_its_values_and_no_other_skills(path, sample):
    for character, expected in zip(read(path), sample["characters"], strict=True):
        rolls = check(character, expected)
        assert character.name == (expected["name"] or path.stem)
        for stat in ("speed", "dx", "ht", "hp", "ac", "initiative"):
            assert getattr(character, stat) == expected.get(stat), stat
        if character.ac is not None:
            listed = {name.lower() for name, *rest in expected_rolls(expected)}
            assert {name for name, kind, *rest in rolls if kind in ("check", "save")} <= listed


@pytest.mark.parametrize(("path", "sample"), samples("expected-sheets.json"))
def test_a_sheet_gives_its_values(path, sample):
    expected = sample["values"]
    if not expected:
        assert "flattened" in refusal(path.read_bytes()).detail
    elif "count" in expected:
        assert len(read(path)) == expected["count"]
    else:
        [character] = read(path)
        check(character, expected)
