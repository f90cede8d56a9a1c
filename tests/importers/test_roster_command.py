import json
import os
import subprocess
import sys


def python(*arguments, text="", **environment):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=text,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
    )


def test_json_goes_to_standard_output_and_problems_to_standard_error(tmp_path):
    party = tmp_path / "party.csv"
    party.write_text("Name,Speed\nAda,5.25\n,6\n")
    done = python("-m", "nodice", "roster", party, "-", "--json", text="Goblin x4 +2 hp 7 ac 15")

    keys = ("name", "count", "speed", "dx", "hp", "ac", "initiative")
    assert [[each[key] for key in keys] for each in json.loads(done.stdout)] == [
        ["Ada", 1, 5.25, None, None, None, None],
        ["Goblin", 4, None, None, 7, 15, 2],
    ]
    assert done.stderr == f"nodice: {party}: Line 3: The name is missing.\n"
    assert done.returncode == 0


def test_the_table_shows_names_as_text_on_any_console():
    done = python(
        "-m", "nodice", "roster", "-", text="[red]小鬼 \x1b[31m30 ft", PYTHONIOENCODING="ascii"
    )
    header, row, _, note = done.stdout.splitlines()
    assert header.split()[:3] == ["Name", "Count", "Speed"]
    assert row.split()[:3] == ["[red]??", "1", "-"]
    assert "walking speed" in note


def test_a_file_that_cannot_be_read_is_one_line_and_status_2(tmp_path):
    done = python("-m", "nodice", "roster", tmp_path / "absent.gcs", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"nodice: {tmp_path / 'absent.gcs'}: No such file or directory.\n"


def test_the_readers_of_large_formats_are_loaded_only_when_needed():
    loaded = python("-c", "import sys, nodice.importers; print(*sys.modules)").stdout.split()
    assert "nodice.importers" in loaded
    assert not {"chardet", "defusedxml", "openpyxl", "nodice.importers.structured"} & set(loaded)


def test_the_built_in_monsters_have_the_shape_of_a_roster():
    [goblin] = json.loads(python("-m", "nodice", "monsters", "goblin", "--json").stdout)
    [typed] = json.loads(python("-m", "nodice", "roster", "-", "--json", text="Ada").stdout)
    assert (goblin["name"], goblin["ac"], goblin.keys()) == ("Goblin", 15, typed.keys())


def test_a_list_of_monsters_carries_its_credit():
    listed = python("-m", "nodice", "monsters", "gob").stdout
    assert listed.splitlines()[1].startswith("Goblin")
    assert "Creative Commons Attribution 4.0" in listed
