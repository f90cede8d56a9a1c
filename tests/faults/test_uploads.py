"""Files that are sent to be read: who may, how much, and what a slow one costs the others."""

import socket
from contextlib import ExitStack

import psutil
import pytest

from nodice.server.sheets import MAX_PLAYERS_FILE
from tests.support.seats import answer, new_table, refusal
from tests.support.server import Server, eventually

FOES = b"name,hp\nOrc,15\n"


@pytest.fixture(scope="module")
def spool(tmp_path_factory):
    return tmp_path_factory.mktemp("spool")


@pytest.fixture(scope="module")
def limited(tmp_path_factory, spool):
    database = tmp_path_factory.mktemp("uploads") / "tables.sqlite"
    with Server(database, rate_limit=True, env={"TMPDIR": str(spool)}) as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def gm(limited):
    return new_table(limited)


def read(seat, content=FOES, query="filename=foes.csv"):
    return seat.request("POST", f"/readings?{query}", content=content)


def names(response):
    return [character["name"] for character in answer(response)["characters"]]


def test_uploads_that_stall_block_nobody_and_leave_nothing(limited, gm, spool):
    with ExitStack() as stalled:
        for path in 3 * ["import", f"{gm.table_id}/readings"]:
            upload = stalled.enter_context(socket.create_connection(("127.0.0.1", limited.port)))
            upload.sendall(
                f"POST /api/tables/{path} HTTP/1.1\r\nHost: localhost\r\n"
                f"Content-Length: 9000000\r\nAuthorization: Bearer {gm.token}\r\n\r\nname,".encode()
            )
        eventually(lambda: len(list(spool.iterdir())) == 6)
        assert names(read(gm)) == ["Orc"]
        assert limited.http.post("/api/tables/import", json=gm.export()).status_code == 201
    eventually(lambda: not list(spool.iterdir()))


def test_a_player_reads_a_sheet_of_a_smaller_size_and_a_spectator_none(gm):
    ada = gm.seat_player("Ada")
    assert names(read(ada)) == ["Orc"]
    assert refusal(read(ada, FOES.ljust(MAX_PLAYERS_FILE + 1)), 413) == "too_large"
    refusal(read(gm.spectator()), 403)


def test_lines_are_read_for_the_tables_own_method(limited):
    for method, name in [("d20", "Guard 5"), ("ranked-draw", "Guard")]:
        gm = new_table(limited, initiative={"method": method})
        assert names(read(gm, b"Guard 5", "typed=true")) == [name]


def is_at_work(process):
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def test_the_server_outlives_its_workers(limited, gm):
    read(gm)
    workers = psutil.Process(limited.pid).children()
    assert workers
    for worker in workers:
        worker.kill()
    eventually(lambda: not any(map(is_at_work, workers)))
    assert names(read(gm)) == ["Orc"]


def test_reading_files_has_a_rate_limit(tmp_path):
    with Server(tmp_path / "tables.sqlite", rate_limit=True) as server:
        gm = new_table(server)
        refused = next(each for _ in range(200) if not (each := read(gm)).is_success)
        assert refusal(refused, 429) == "too_fast"
        assert names(read(gm, b"Orc 5", "typed=true")) == ["Orc"]
