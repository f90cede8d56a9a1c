"""What any released version has stored, this one opens and plays on from."""

import json
import shutil
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import jsonschema_rs
import pytest

from nodice.table import FORMAT
from tests.fixtures.schema import stored_schemas
from tests.support.seats import Seat, imported_table
from tests.support.server import Server

FIXTURES = Path(__file__).parents[1] / "fixtures"
KEPT = [
    pytest.param(path.parent, path.stem, id=f"{path.parent.name} {path.stem}")
    for path in sorted(FIXTURES.glob("format-*/*.json"))
    if path.stem != "seats"
]
GAME = ("version", "seat", "seats", "checks", "initiative")
SINCE_FORMAT_2 = ("campaign", "creatures", "rolls", "character", "roster", "encounters")

each_evening = pytest.mark.parametrize(("folder", "evening"), KEPT)


@pytest.fixture(scope="module")
def server_on(tmp_path_factory):
    with ExitStack() as servers:

        @cache
        def started(folder):
            copy = shutil.copy(folder / "tables.sqlite", tmp_path_factory.mktemp("old"))
            return servers.enter_context(Server(copy))

        yield started


def cut_to(shape, value):
    """`value` without the fields that have been added since `shape` was written."""
    if isinstance(shape, dict):
        return {key: cut_to(shape[key], value[key]) for key in shape}
    if isinstance(shape, list):
        return [cut_to(*pair) for pair in zip(shape, value, strict=True)]
    return value


def assert_sees_as_then(seat, then):
    view = then["view"]
    keys = GAME + SINCE_FORMAT_2 if "creatures" in view else GAME
    game = {key: view[key] for key in keys if key in view}
    assert cut_to(game, seat.view()) == game
    assert cut_to(then["log"], seat.log()) == then["log"]


def assert_plays_on(gm):
    order = gm.view()["initiative"]["order"]
    assert gm.act("undo")["view"]["initiative"]["current"] == order[0]["id"]
    assert gm.act("next_turn")["view"]["initiative"]["current"] == order[1]["id"]
    assert gm.server.http.get(
        f"/t/{gm.table_id}", headers={"Authorization": f"Bearer {gm.token}"}
    ).is_success


@each_evening
def test_an_old_database(server_on, folder, evening):
    saved = json.loads((folder / "seats.json").read_bytes())[evening]
    seats = [Seat(server_on(folder), then["table"], None, then["token"]) for then in saved]
    for seat, then in zip(seats, saved, strict=True):
        assert_sees_as_then(seat, then)
    assert_plays_on(seats[0])


@each_evening
def test_an_old_export(server_on, folder, evening):
    gm = imported_table(server_on(folder), json.loads((folder / f"{evening}.json").read_bytes()))
    assert_sees_as_then(gm, json.loads((folder / "seats.json").read_bytes())[evening][0])
    assert_plays_on(gm)


def test_what_is_stored_has_the_shape_of_its_format():
    kept = json.loads((FIXTURES / "schemas" / f"format-{FORMAT}.json").read_bytes())
    assert stored_schemas() == kept, "See “A change to what is stored” in docs/architecture.md."


@each_evening
def test_each_format_has_the_schema_of_what_it_wrote(folder, evening):
    schemas = json.loads((FIXTURES / "schemas" / f"{folder.name}.json").read_bytes())
    export = json.loads((folder / f"{evening}.json").read_bytes())
    for kind in ("state", "roster"):
        jsonschema_rs.validate(schemas[kind], export[kind])


def test_every_format_has_its_fixtures():
    assert all((FIXTURES / f"format-{number}").is_dir() for number in range(1, FORMAT + 1))
