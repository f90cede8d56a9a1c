"""What any released version has stored, this one opens and plays on from."""

import json
import shutil
from pathlib import Path

import jsonschema_rs
import pytest

from nodice.table import FORMAT
from tests.fixtures.schema import stored_schemas
from tests.support.games import EVENINGS
from tests.support.seats import Seat, imported_table
from tests.support.server import Server

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(scope="module", params=sorted(path.name for path in FIXTURES.glob("format-*")))
def folder(request):
    return FIXTURES / request.param


@pytest.fixture(scope="module")
def old_server(folder, tmp_path_factory):
    with Server(shutil.copy(folder / "tables.sqlite", tmp_path_factory.mktemp("old"))) as server:
        yield server


def cut_to(shape, value):
    """`value` without the fields that have been added since `shape` was written."""
    if isinstance(shape, dict):
        return {key: cut_to(shape[key], value[key]) for key in shape}
    if isinstance(shape, list):
        return [cut_to(*pair) for pair in zip(shape, value, strict=True)]
    return value


def assert_sees_as_then(seat, then):
    game = {key: then["view"][key] for key in ("version", "seat", "seats", "checks", "initiative")}
    assert cut_to(game, seat.view()) == game
    assert cut_to(then["log"], seat.log()) == then["log"]


def assert_plays_on(gm):
    order = gm.view()["initiative"]["order"]
    assert gm.act("undo")["view"]["initiative"]["current"] == order[0]["id"]
    assert gm.act("next_turn")["view"]["initiative"]["current"] == order[1]["id"]
    assert gm.server.http.get(
        f"/t/{gm.table_id}", headers={"Authorization": f"Bearer {gm.token}"}
    ).is_success


@pytest.mark.parametrize("evening", EVENINGS)
def test_an_old_database(old_server, folder, evening):
    saved = json.loads((folder / "seats.json").read_bytes())[evening]
    seats = [Seat(old_server, then["table"], None, then["token"]) for then in saved]
    for seat, then in zip(seats, saved, strict=True):
        assert_sees_as_then(seat, then)
    assert_plays_on(seats[0])


@pytest.mark.parametrize("evening", EVENINGS)
def test_an_old_export(old_server, folder, evening):
    gm = imported_table(old_server, json.loads((folder / f"{evening}.json").read_bytes()))
    assert_sees_as_then(gm, json.loads((folder / "seats.json").read_bytes())[evening][0])
    assert_plays_on(gm)


def test_what_is_stored_has_the_shape_of_its_format():
    kept = json.loads((FIXTURES / "schemas" / f"format-{FORMAT}.json").read_bytes())
    assert stored_schemas() == kept, "See “A change to what is stored” in docs/architecture.md."


@pytest.mark.parametrize("evening", EVENINGS)
def test_each_format_has_the_schema_of_what_it_wrote(folder, evening):
    schemas = json.loads((FIXTURES / "schemas" / f"{folder.name}.json").read_bytes())
    export = json.loads((folder / f"{evening}.json").read_bytes())
    for kind in ("state", "roster"):
        jsonschema_rs.validate(schemas[kind], export[kind])


def test_every_earlier_format_has_its_fixtures():
    assert all((FIXTURES / f"format-{number}").is_dir() for number in range(1, FORMAT))
