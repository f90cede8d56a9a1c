"""Every release's seeded games and commands give the same answers today, and maybe more fields.

A result that has since been corrected is named in `corrected/VERSION/*.toml`, under the last
release that had it, with `why` and one of:

    fields = ["order.name"]     the end of a path whose value may differ; the field must remain
    orders = ["seats"]          the end of a path to a list whose items may change places
    games = {"NAME" = 37}       the step at which a game takes another course, and is left
"""

import json
import lzma
import shlex
import tomllib
from pathlib import Path

import pytest

import nodice
from tests.support.server import nodice as run_nodice

HERE = Path(__file__).parent
RELEASES = {
    path.name.removesuffix(".json.xz"): json.loads(lzma.decompress(path.read_bytes()))
    for path in sorted(HERE.glob("*.json.xz"))
}


def numbers(version):
    return tuple(map(int, version.split(".")))


class Corrections:
    """Those that were made after a release."""

    def __init__(self, version):
        paths = sorted(HERE.glob("corrected/*/*.toml"))
        since = (path for path in paths if numbers(path.parent.name) >= numbers(version))
        self._all = [
            each for path in since for each in tomllib.loads(path.read_text("utf-8"))["corrected"]
        ]
        self.free, self.unordered = self._endings("fields"), self._endings("orders")

    def _endings(self, key):
        return tuple(f".{field}" for each in self._all for field in each.get(key, ()))

    def end_of(self, game):
        ends = (each["games"][game] for each in self._all if game in each.get("games", ()))
        return min(ends, default=None)


def differences(old, new, since, path=""):
    if path.endswith(since.free):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield f"{path}.{key} is gone"
            else:
                yield from differences(old[key], new[key], since, f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and is_typed(old + new):
        yield from _among_newer_types(old, new, since, path)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        if path.endswith(since.unordered):
            old, new = sorted(old, key=str), sorted(new, key=str)
        for pair in zip(old, new, strict=True):
            yield from differences(*pair, since, path)
    elif old != new:
        yield f"{path} was {old!r} and is {new!r}"


def is_typed(items):
    return all(isinstance(item, dict) and "type" in item for item in items)


def _among_newer_types(old, new, since, path):
    """Offers and events: a later version may list more of them."""
    rest = list(new)
    for item in old:
        where = f"{path}.{item['type']}"
        alike = [each for each in rest if each["type"] == item["type"]]
        if alike:
            rest.remove(alike[0])
            yield from differences(item, alike[0], since, where)
        elif not where.endswith(since.free):
            yield f"{where} is gone"


def recorded(part):
    return [
        pytest.param(release, Corrections(version), name, id=f"{version} {name}")
        for version, release in RELEASES.items()
        for name in release[part]
    ]


@pytest.mark.parametrize(("release", "since", "name"), recorded("games"))
def test_a_seed_gives_the_same_game(release, since, name):
    game = release["games"][name]
    table, steps = nodice.Table(**game["setup"]), game["steps"][: since.end_of(name)]
    for number, step in enumerate(steps):
        fields, where = dict(step["action"]), f"step {number}: {step['action']}"
        try:
            if step["seat"]:
                nodice.Seat(table, step["seat"]).act(fields.pop("type"), **fields)
            else:
                table.join(**fields)
        except nodice.Refusal as refusal:
            pytest.fail(f"{where} is refused: {refusal}")
        for seat, view in step.get("views", {}).items():
            assert list(differences(view, nodice.Seat(table, seat).view, since)) == [], where

    log = table.gm.log
    for number, step in enumerate(steps):
        # Opening the table was version 1.
        events = [event for event in log if event["version"] == number + 2]
        found = list(differences(step["events"], events, since))
        assert found == [], f"step {number}: {step['action']}"


@pytest.mark.parametrize(("release", "since", "command"), recorded("commands"))
def test_a_command_gives_the_same_answer(release, since, command, tmp_path):
    for name, text in release["files"].items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    then = release["commands"][command]
    now = run_nodice(*shlex.split(command), cwd=tmp_path).stdout
    if "--json" in command:
        assert list(differences(json.loads(then), json.loads(now), since)) == []
    else:
        assert now == then


def test_a_lost_field_or_another_card_is_noticed():
    then = {"cards": ["AS"], "total": 3, "offers": [{"type": "flip"}]}
    now = {"cards": ["KS"], "offers": [{"type": "rest"}], "new": 1}
    assert len(list(differences(then, now, Corrections("1.0.0")))) == 3


def test_a_list_that_may_change_its_order_must_keep_its_items():
    def tallies(*failures):
        saves = [{"player": player, "failures": count} for player, count in failures]
        return {"checks": {"death_saves": saves}}

    then = tallies(("p1", 1), ("p2", 2))
    swapped, since = tallies(("p2", 2), ("p1", 1)), Corrections("1.0.0")
    assert not list(differences(then, swapped, since))
    assert list(differences(then, tallies(("p2", 1), ("p1", 2)), since))
    assert list(differences(then, swapped, Corrections("1.1.0")))
