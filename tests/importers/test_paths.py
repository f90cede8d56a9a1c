import json
from pathlib import Path

import pytest

from nodice import read_roster
from nodice.character import Character
from nodice.errors import Refusal
from tests.importers.samples import gcs_5, refusal


def test_a_path_is_opened(tmp_path):
    (path := tmp_path / "ok.csv").write_text("Name,HP\nZoë,9", encoding="utf-16")
    assert read_roster(path).characters == (Character("Zoë", hp=9),)


def test_a_path_names_a_sheet_without_a_name(tmp_path):
    (path := tmp_path / "Troll.gcs").write_text(json.dumps(gcs_5(profile={})))
    assert read_roster(path).characters[0].name == "Troll"
    assert read_roster(path, "Ogre.gcs").characters[0].name == "Ogre"


@pytest.mark.parametrize("name", ["absent.csv", ".", "a\0b"])
def test_a_path_that_cannot_be_opened_is_refused(tmp_path, name):
    with pytest.raises(Refusal) as caught:
        read_roster(tmp_path / name)
    assert caught.value.code == "unreadable_file"


def test_the_name_of_a_file_does_not_pass_as_a_character():
    assert "Path" in refusal(str(Path("games", "party.csv"))).detail
