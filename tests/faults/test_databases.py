"""When the database or the port is not as it should be: a plain message, and no harm."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.seats import ROLL, heard, new_table, refusal
from tests.support.server import Server, complaint, free_port


def serve(database):
    return complaint("serve", "--no-browser", "--db", database, "--port", free_port())


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("faults") / "tables.sqlite") as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture
def copy(own_server, tmp_path):
    """A database with a table in it, that no server has open."""
    new_table(own_server).roll()
    with closing(sqlite3.connect(own_server.db)) as original:
        original.execute("VACUUM INTO ?", [str(tmp_path / "copy.sqlite")])
    return tmp_path / "copy.sqlite"


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_refuses_actions_until_there_is_room(own_server):
    import resource

    gm = new_table(own_server)
    before, log = gm.view(), gm.log()
    usual = resource.prlimit(own_server.pid, resource.RLIMIT_FSIZE)
    room = Path(f"{own_server.db}-wal").stat().st_size + 100  # so that a write is cut short
    with gm.socket() as socket:
        heard(socket)
        resource.prlimit(own_server.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
        assert refusal(gm.attempt(**ROLL, key="k"), 503) == "disk_full"
        assert refusal(own_server.http.post("/api/tables"), 503) == "disk_full"
        assert (gm.view(), gm.log()) == (before, log)
        resource.prlimit(own_server.pid, resource.RLIMIT_FSIZE, usual)
        assert gm.roll("k") == heard(socket)
    own_server.restart()
    assert gm.view()["version"] == before["version"] + 1


def test_a_locked_database_refuses_actions_but_still_shows_the_table(own_server):
    gm = new_table(own_server)
    with closing(sqlite3.connect(own_server.db)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        assert refusal(gm.attempt(**ROLL), 503) == "database_locked"
        assert gm.view()["version"] == 1
    assert gm.roll()["version"] == 2


def test_one_damaged_table_does_not_stop_the_others(own_server):
    damaged, sound = new_table(own_server), new_table(own_server)
    with closing(sqlite3.connect(own_server.db)) as database, database:
        database.execute("UPDATE entries SET state = x'00' WHERE table_id = ?", [damaged.table_id])
    assert refusal(damaged.request("GET"), 503) == "database_damaged"
    assert sound.roll()["version"] == 2


def from_a_newer_version(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("Dear diary, " * 100), "is not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "is damaged"),
        (from_a_newer_version, "newer version"),
    ],
    ids=["another kind of file", "cut short", "overwritten", "newer"],
)
def test_a_database_that_cannot_be_used_is_left_as_it_is(copy, spoil, message):
    spoil(copy)
    before = copy.read_bytes()
    assert message in serve(copy)
    assert copy.read_bytes() == before
    assert list(copy.parent.iterdir()) == [copy]


def test_an_unreachable_postgresql_is_named_without_its_password():
    message = serve(f"postgresql://gm:hunter2@127.0.0.1:{free_port()}/tables")
    assert "cannot be reached" in message
    assert "hunter2" not in message


def test_a_port_in_use(own_server, tmp_path):
    message = complaint("serve", "--db", tmp_path / "new.sqlite", "--port", own_server.port)
    assert f"Port {own_server.port} is in use" in message
    assert not list(tmp_path.iterdir())
