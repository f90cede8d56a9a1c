"""A table that a release stored in mid-action plays on to the same end, and undoes to before it.

Corrected results are named as in `test_released.py`. The table as it opens is step 0.
"""

import json
import lzma
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from tests.fixtures.mid_action import game_in
from tests.released.comparing import complaints, corrections, differences
from tests.support.seats import Seat, answer, imported_table
from tests.support.server import Server

KEPT = {
    path.parent: json.loads(lzma.decompress(path.read_bytes()))
    for path in (Path(__file__).parents[1] / "fixtures").glob("*/mid-action/scenes.json.xz")
}
each_scene = pytest.mark.parametrize(
    ("folder", "name"),
    [
        pytest.param(folder, name, id=f"{kept['version']} {name}")
        for folder, kept in KEPT.items()
        for name in kept["scenes"]
    ],
)


@pytest.fixture(scope="module")
def server_on(tmp_path_factory):
    with ExitStack() as servers:

        @cache
        def started(folder):
            copy = tmp_path_factory.mktemp("old") / "tables.sqlite"
            copy.write_bytes(lzma.decompress((folder / "tables.sqlite.xz").read_bytes()))
            return servers.enter_context(Server(copy))

        yield started


def taken(step, seats):
    """Today's answers, in the shape of the recorded step."""
    now = {}
    if step["action"]:
        response = seats[step["seat"]].attempt(**step["action"])
        if response.is_error:
            return {"refused": response.json()["detail"]}
        now["events"] = response.json()["events"]
    return now | {"views": {seat: game_in(seats[seat].view()) for seat in step["views"]}}


def assert_plays_on(folder, name, seats):
    version, scene = KEPT[folder]["version"], KEPT[folder]["scenes"][name]
    since, title = corrections(version), f"{version} mid-action {name}"
    steps = [{"seat": "gm", "action": None, "views": scene["views"]}, *scene["steps"]]
    differing = {}
    for number, step in enumerate(steps):
        now = taken(step, seats)
        found = differences({key: step[key] for key in now if key in step}, now, since)
        differing[number] = now if "refused" in now else {path[1:]: how for path, how in found}
    if lines := list(complaints(title, steps, differing, since.steps.get(title, {}))):
        pytest.fail("\n".join(lines), pytrace=False)


@each_scene
def test_from_a_database(server_on, folder, name):
    scene, server = KEPT[folder]["scenes"][name], server_on(folder)
    seats = {id: Seat(server, scene["table"], id, token) for id, token in scene["tokens"].items()}
    assert_plays_on(folder, name, seats)


@each_scene
def test_from_an_export(server_on, folder, name):
    scene, server = KEPT[folder]["scenes"][name], server_on(folder)
    gm = imported_table(server, scene["export"])
    seats = {"gm": gm}
    for id in scene["tokens"].keys() - {"gm"}:
        claimed = answer(gm.claim(gm.seat_code(id)), 201)
        seats[id] = Seat(server, gm.table_id, id, claimed["token"])
    assert_plays_on(folder, name, seats)
