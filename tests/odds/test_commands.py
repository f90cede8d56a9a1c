"""`nodice odds` and `nodice simulate`, as they are typed."""

import csv
import json
import re
import shlex
import sys
from dataclasses import asdict

import pytest

import nodice
from nodice.cli import main
from nodice.odds.formatting import ordinal, percent
from tests.support.server import nodice as in_a_process


@pytest.fixture
def run(monkeypatch, capsys):
    """Gives what a command line printed, once it has ended with the status expected."""

    def run(line, status=0):
        monkeypatch.setattr(sys, "argv", ["nodice", *shlex.split(line)])
        with pytest.raises(SystemExit) as end:
            main()
        printed = capsys.readouterr()
        assert (end.value.code, printed.out if status else printed.err) == (status, "")
        return printed.err if status else printed.out

    return run


@pytest.mark.parametrize(
    "typed",
    ["6 5.25 5.25", "6,0 5,25 5,25", "6,5.25,5.25", "'A=6, B=5,25' C=5.25", "6 'Orc x9 5.25' 5.25"],
)
def test_speeds_as_people_type_them(run, typed):
    found = json.loads(run(f"odds initiative {typed} --json"))
    assert found["positions"][0] == ["661/1225", "19504/62475", "1852/12495"]
    assert (found["cards"], found["exact"]) == ([2, 1, 1], True)


def test_a_roster_and_a_deck_of_your_own(run, tmp_path):
    (tmp_path / "fight.csv").write_text("Name,Speed,DX\n[b]Ada,5,12\nBo,5,10\n")
    printed = run(f"odds initiative --roster '{tmp_path / 'fight.csv'}' --deck A,K --packs 2")
    assert printed.splitlines()[1].split() == ["[b]Ada", "5", "1", "1st", "66.7%", "33.3%"]


def test_a_simulated_fight_says_so(run):
    assert "10,000 simulated deals, with a margin of error" in run("odds initiative" + " 5" * 61)


def test_a_check(run):
    assert json.loads(run("odds check --proficient --json")) == {
        "success": "540074113/876506400",
        "success_with_catch": "2256883243/18406634400",
        "failure": "150256087/575207325",
    }
    harder = nodice.check_odds(difficulty=-2, gm_deck=52)
    printed = run("odds check --difficulty -2 --gm-deck 52 --pictures")
    assert re.search(rf"Failure +{percent(harder.failure)}", printed)
    assert len(re.findall(r"^[JQK][SCDH] ", printed, re.MULTILINE)) == 12


def test_each_format_holds_the_same_run(run, tmp_path):
    line = "simulate --sessions 12 --seed '<i>' --strategy best --set deck=26 --versus treasure=off"
    first, second = json.loads(run(f"{line} --json"))["runs"]
    assert second["checks"] == first["checks"] | {"treasure": False}
    assert first["checks"]["deck"] == 26
    success = second["measures"]["player_success"]

    rows = csv.DictReader(run(f"{line} --csv").splitlines())
    row = next(r for r in rows if (r["rules"], r["measure"]) == (second["rules"], "player_success"))
    assert {key: float(row[key]) for key in success} == success

    assert percent(success["value"]) in run(f"{line} --html '{tmp_path / 'report.html'}'")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert percent(success["value"]) in page
    assert "&lt;i&gt;" in page
    assert not re.search(r'src=|href=|<script|url\("[^#]', page)


def test_the_command_shares_its_work_among_spawned_processes():
    line = "simulate --system suit-checks --strategy best --sessions 90 --seed 7 --workers 2 --json"
    (run,) = json.loads(in_a_process(*line.split()).stdout)["runs"]
    alone = nodice.simulate({"system": "suit-checks"}, strategies=["best"], sessions=90, seed=7)
    assert run["measures"]["tied"]["high"] == alone.runs[0].measures["tied"].high


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("odds initiative", "Give the combatants' speeds"),
        ("odds initiative 5 -1", "cannot be negative"),
        ("odds initiative Ada=−1", "cannot be negative"),
        ("odds initiative Ada,5;Bo,5000", "5000 is not between"),
        ("odds initiative nan", "no speed in “nan”"),
        ("odds initiative 5 --dek tarot", "no option “--dek”"),
        ("odds initiative 5 --deck uno", "“deck”"),
        ("odds initiative 5 --deck A,", "“deck” cannot be empty"),
        ("odds check --gm-deck 40", "36 or 52"),
        ("simulate --sessions 1000000000", "--sessions must be at most"),
        ("simulate --rolls-per-hour 0", "--rolls-per-hour must be at least 1"),
        ("simulate --gm-share nan", "no number"),
        ("simulate --set hand_limit", "is no house rule"),
        ("simulate --set hand_limt=3", "“hand_limt” is not known"),
        ("simulate --targets high", "is not a number"),
        ("simulate --json --csv", "Choose one"),
        ("simulate --html no/such/folder.html", "folder.html: no such file"),
    ],
)
def test_nonsense_gets_one_plain_line(run, line, says):
    (complaint,) = run(line, status=2).splitlines()
    assert says in complaint


@pytest.mark.parametrize(
    ("deck", "has_jokers"), [("jokers", True), ("King,JOKER1", True), ("King,Joker", False)]
)
def test_only_a_true_joker_is_said_to_count_as_first(run, deck, has_jokers):
    assert ("counts as first" in run(f"odds initiative 5 6 --deck {deck}")) == has_jokers


def test_straights_can_be_set_off(run):
    printed = run("simulate --system suit-checks --set straight=off --sessions 1")
    assert printed.startswith("Suit checks, straight off")


def test_only_what_is_certain_is_shown_as_certain():
    shown = [percent(chance) for chance in (0, 1e-9, 0.0006, 0.5, 0.9994, 1 - 1e-9, 1)]
    assert shown == ["0%", "<0.1%", "0.1%", "50.0%", "99.9%", ">99.9%", "100%"]


def test_ordinals():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 22, 113))) == "1st 2nd 3rd 4th 11th 22nd 113th"


def test_a_fight_takes_files_and_lines_and_answers_as_the_library_does(run, tmp_path):
    for name in ("Ada", "Bo"):
        (tmp_path / f"{name}.csv").write_text(f"Name,HP,AC\n{name},9,12\n")
    files = sorted(tmp_path.iterdir())
    party = shlex.join(map(str, files))
    line = f"odds fight --party {party} --foes 'Goblin x2' Wolf --fights 4 --seed 7"
    odds = nodice.fight_odds(files, ["Goblin x2", "Wolf"], fights=4, seed=7)
    printed = json.loads(run(f"{line} --json"))
    assert printed == json.loads(json.dumps(asdict(odds)))
    assert {"win", "any_down", "any_dead", "rounds", "margin", "blind"} <= printed["cards"].keys()
    assert "blind" not in printed["d20"]
    assert run(line).startswith(
        "With cards the party wins 0 times in 10, and everyone goes down in 10;"
    )
    assert "Round 1 begins." in run(f"{line} --log")
    assert "Cy.csv" in run("odds fight --party Cy.csv --foes Wolf", status=2)


def test_a_fight_reads_a_file_of_lines_as_it_reads_the_lines(run, tmp_path):
    (foes := tmp_path / "foes.txt").write_text("Goblins 4")
    line = "odds fight --level 1 --fights 2 --seed 7 --json --foes"
    from_file = json.loads(run(f"{line} {shlex.quote(str(foes))}"))
    assert (from_file, from_file["budget"]["xp"]) == (json.loads(run(f"{line} 'Goblins 4'")), 200)
