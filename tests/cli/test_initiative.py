import json
import sys

import pytest

from nodice.cli import main


@pytest.fixture
def initiative(monkeypatch, capsys):
    """Runs the command, and gives its exit status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["nodice", "initiative", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def order(initiative, *arguments):
    status, out, _ = initiative(*arguments, "--json")
    assert status == 0
    return {entry["name"]: entry for entry in json.loads(out)}


def test_the_order_is_printed_with_its_cards(initiative):
    status, out, err = initiative("Ada=5.25", "Bo=6", "Orc x9 5,75", "--seed", 1)
    assert (status, err) == (0, "")
    assert out.splitlines() == [
        "1.  Orc ×9  speed 5.75  KC   (also 10D)",
        "2.  Ada     speed 5.25  10C",
        "3.  Bo      speed 6     9H   (also 5C, 5H)",
    ]


def test_json_is_the_order_of_the_gms_view(initiative):
    dealt = order(initiative, "Ada=5.25", "Bo=6")
    assert {name: (each["speed"], len(each["cards"])) for name, each in dealt.items()} == {
        "Ada": (5.25, 1),
        "Bo": (6, 2),
    }
    assert all({"id", "best", "fate"} <= each.keys() for each in dealt.values())


def test_a_deck_is_named_or_listed(initiative):
    assert " of " in order(initiative, "Ada=5", "--deck", "tarot", "--seed", 2)["Ada"]["best"]
    dealt = order(initiative, "Ada=5", "Bo=5", "--deck", "Sun, Moon")
    assert [each["best"] for each in dealt.values()] == ["Sun", "Moon"]


def test_with_d20_the_number_is_the_bonus(initiative):
    dealt = order(initiative, "Ada=30", "Bo=-1", "Orc +2", "--method", "d20")
    assert {name: each["initiative"] for name, each in dealt.items()} == {
        "Ada": 30,
        "Bo": -1,
        "Orc": 2,
    }
    assert next(iter(dealt)) == "Ada"


def test_with_d20_a_file_has_no_speeds_either(initiative, tmp_path):
    (foes := tmp_path / "foes.txt").write_text("Goblins 4")
    assert order(initiative, "--roster", foes, "--method", "d20")["Goblin"]["count"] == 4


def test_with_d20_a_bare_number_is_the_bonus_or_is_told_of(initiative):
    status, out, err = initiative("Orc x9 3", "Imp 2", "--method", "d20", "--json")
    assert {each["name"]: each["initiative"] for each in json.loads(out)} == {"Orc": 3, "Imp 2": 0}
    assert (status, "2 is taken for a part of the name" in err) == (0, True)


def test_an_edge_counts_in_savage_worlds(initiative):
    dealt = order(initiative, "Ada level headed", "Bo", "--method", "savage", "--seed", 1)
    assert {name: len(each["cards"]) for name, each in dealt.items()} == {"Ada": 2, "Bo": 1}


def test_a_roster_joins_the_typed_and_a_missing_speed_is_told(initiative, tmp_path):
    party = tmp_path / "party.csv"
    party.write_text("Name,DX,HT\nAda,12,11\nBo,,\n")
    status, out, err = initiative("Orc=6", "--roster", party, "--method", "static", "--json")
    assert (status, [each["speed"] for each in json.loads(out)]) == (0, [6, 5.75, 5])
    assert err == "nodice: Bo has no Basic Speed, and is given 5.\n"


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["Ada"],
        ["Ada="],
        ["=5"],
        ["Ada=fast"],
        ["Ada=nan"],
        ["Ada=-1"],
        ["Ada 5; Bo 5000"],
        ["Ada=5", "--deck", "uno"],
        ["Ada=5", "--deck", "A,,B"],
        ["Ada=5", "--method", "darts"],
        ["Ada=5", "--roster", "no such file.csv"],
        ["Rat=5"] * 201,
    ],
    ids=lambda arguments: " ".join(arguments[:3]),
)
def test_a_mistake_gets_one_line_and_status_two(initiative, arguments):
    status, out, err = initiative(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("nodice: ")
