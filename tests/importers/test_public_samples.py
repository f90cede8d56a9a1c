"""Files that other people made with the real programs. They are not part of the project."""

import json
from pathlib import Path

import pytest

from nodice.importers import read_roster, roster_csv
from nodice.terms import ABILITIES

FOLDER = Path(__file__).parents[3] / "shared" / "characters"
INDEX = FOLDER / "expected.json"
SAMPLES = json.loads(INDEX.read_text(encoding="utf-8")) if INDEX.exists() else []


def expected_shortcuts(expected):
    for key, total in expected.get("ability_mods", {}).items():
        yield f"{ABILITIES[key].lower()} check", "check", total, None
    for key, total in expected.get("saves", {}).items():
        yield f"{ABILITIES[key].lower()} save", "save", total, None
    for key, total in expected.get("skills", {}).items():
        yield key.replace("_", " "), "check", total, None
    for attack in expected.get("attacks", []):
        yield attack["name"].lower(), "attack", attack["to_hit"], attack["damage"]


@pytest.mark.skipif(not SAMPLES, reason="the public samples are not beside this checkout")
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_a_public_sample_gives_its_values(sample):
    path = FOLDER / sample["file"]
    reading = read_roster(path.read_bytes(), path.name)

    assert reading.problems == ()
    for character, expected in zip(reading.characters, sample["characters"], strict=True):
        assert character.name == (expected["name"] or path.stem)
        for stat in ("speed", "dx", "ht", "hp", "ac", "initiative"):
            assert getattr(character, stat) == expected.get(stat), stat
        assert {
            (each.name.lower(), each.kind, each.modifier, each.damage)
            for each in character.shortcuts
            if each.kind != "effect"
        } == set(expected_shortcuts(expected))
    assert read_roster(roster_csv(reading.characters)).characters == reading.characters
