"""The SQLite file is deleted, moved or replaced, under a running server or between two runs."""

import json
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.console import close_console
from tests.support.seats import ROLL, imported_table, new_table, refusal
from tests.support.server import Server, complaint, eventually, free_port, nodice

moves_an_open_file = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets nobody move or delete a file that is open."
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "tables.sqlite"


@pytest.fixture
def server(path):
    with Server(path) as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def gm(server):
    gm = new_table(server)
    gm.roll()
    return gm


def log_of(path):
    return Path(f"{path}-wal")


def plain_copy(path):
    """In a lull, the file alone holds everything."""
    eventually(lambda: log_of(path).stat().st_size == 0)
    return shutil.copy(path, path.parents[1] / "copy.sqlite")


def latest_version(path):
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT max(version) FROM entries").fetchone()[0]


def assert_play_has_stopped(gm):
    assert refusal(gm.attempt(**ROLL), 503) == "database_moved"
    assert refusal(gm.server.http.get("/healthz"), 503) == "database_moved"


@moves_an_open_file
@pytest.mark.parametrize(
    "lose",
    [
        Path.unlink,
        lambda path: path.rename(path.with_name("moved.sqlite")),
        lambda path: shutil.rmtree(path.parent),
        lambda path: log_of(path).unlink(),
    ],
    ids=["deleted", "moved", "its folder deleted", "its log deleted"],
)
def test_a_file_that_goes_missing_stops_play_and_is_back_at_the_restart(server, gm, path, lose):
    view, log = gm.view(), gm.log()
    lose(path)
    assert_play_has_stopped(gm)
    server.restart()
    assert (gm.view(), gm.log()) == (view, log)
    assert gm.roll()["version"] == 3


@moves_an_open_file
def test_a_file_that_is_replaced_stays_and_the_play_that_it_lacks_is_kept(server, gm, path):
    copy = plain_copy(path)
    gm.roll()
    Path(copy).replace(path)
    assert_play_has_stopped(gm)
    server.restart()
    assert gm.view()["version"] == 2
    (kept,) = path.parent.glob("*.copies/rescued-*.sqlite")
    assert f'nodice restore "{kept}"' in server.output
    assert latest_version(kept) == 3


def test_a_file_that_is_copied_over_is_not_damaged_and_memory_is_saved(server, gm, path):
    copy = plain_copy(path)
    gm.roll()
    eventually(lambda: log_of(path).stat().st_size == 0)
    gm.roll()
    view, log = gm.view(), gm.log()
    shutil.copyfile(copy, path)
    assert_play_has_stopped(gm)
    server.stop(signal.SIGINT)
    assert path.read_bytes() == Path(copy).read_bytes()
    server.start()
    assert gm.view()["version"] == 2
    (saved,) = path.parent.glob("*.copies/*.json")
    again = imported_table(server, json.loads(saved.read_bytes()))
    assert (again.view(), again.log()) == (view, log)


def test_a_closed_terminal_leaves_all_of_the_play_in_the_file(server, gm, path):
    close_console(server.pid)
    server.wait()
    assert latest_version(shutil.copy(path, path.with_name("copy.sqlite"))) == 2


def test_a_backup_put_back_by_hand_after_a_crash_is_not_mixed_with_the_old_log(server, gm, path):
    copy = path.with_name("copy.sqlite")
    assert nodice("backup", copy, "--db", path).returncode == 0
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as reader:
        reader.executescript("BEGIN; SELECT * FROM tables")  # keeps what follows in the log
        gm.roll()
        server.kill()
    assert log_of(path).stat().st_size
    shutil.copyfile(copy, path)
    server.start()
    assert gm.view()["version"] == 2


def test_a_damaged_file_and_its_log_are_truly_left_as_they_are(server, gm, path):
    plain_copy(path)
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as reader:
        reader.executescript("BEGIN; SELECT * FROM tables")
        gm.roll()
        server.kill()
    whole = path.read_bytes()
    path.write_bytes(whole[:4096] + b"\xff" * (len(whole) - 4096))
    before = path.read_bytes(), log_of(path).read_bytes()
    assert "left as it is" in complaint("serve", "--db", path, "--port", free_port())
    assert (path.read_bytes(), log_of(path).read_bytes()) == before
