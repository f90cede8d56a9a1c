"""Bytes go bad on the disk. It is noticed, it spoils no copy, and all else can still be read."""

import asyncio
import json
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nodice.errors import Refusal
from nodice.service import Service, export_table, open_tables
from nodice.store import Store, copies
from nodice.store.soundness import examine
from tests.faults.test_restores import run, versions
from tests.support.seats import imported_table, new_table, refusal
from tests.support.server import Server, eventually, nodice

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLACES = [
    ("entries", "state"),
    ("entries", "events"),
    ("entries", "action"),
    ("bases", "state"),
    ("rosters", "roster"),
]


def spoil(path, table_id, version, column, part="entries"):
    """Zero 16 bytes in the middle of the row that holds at `version`."""
    with closing(sqlite3.connect(path)) as database, database:
        row, good = database.execute(
            f"SELECT rowid, {column} FROM {part} WHERE table_id = ? AND version <= ?"
            " ORDER BY version DESC",
            [table_id, version],
        ).fetchone()
        middle = len(good) // 2
        bad = good[: middle - 8] + bytes(16) + good[middle + 8 :]
        database.execute(f"UPDATE {part} SET {column} = ? WHERE rowid = ?", [bad, row])


def copy_of(server, path):
    copies.back_up(Path(server.db), path)
    return path


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A database with one table, its GM, a player who joined last, and the view before that."""
    folder = tmp_path_factory.mktemp("played")
    with Server(folder / "tables.sqlite") as server:
        gm = new_table(server, name="Crypt")
        gm.seat_player("Ada")
        view = [gm.roll() for _ in range(4)][-1]["view"]
        bo = gm.seat_player("Bo")
        return copy_of(server, folder / "copy.sqlite"), gm, bo, view


@pytest.fixture
def path(played, tmp_path):
    return shutil.copy(played[0], tmp_path / "tables.sqlite")


@pytest.fixture
def table_id(played):
    return played[1].table_id


@pytest.mark.parametrize(("part", "column"), PLACES)
@pytest.mark.parametrize("version", [3, 7])
def test_damage_is_neither_backed_up_nor_restored_unless_asked(
    path, table_id, tmp_path, part, column, version
):
    sound, copy = shutil.copy(path, tmp_path / "sound.sqlite"), tmp_path / "copy.sqlite"
    spoil(path, table_id, version, column, part)
    for command in (("backup", copy, "--db", path), ("restore", path, "--db", sound, "--yes")):
        with pytest.raises(Refusal, match=r"is damaged in .Crypt"):
            run(*command)
    assert not copy.exists()
    assert examine(sound) == (1, [])
    run("backup", copy, "--db", path, "--anyway")
    run("restore", copy, "--db", sound, "--yes", "--anyway")
    assert examine(sound) == (1, ["Crypt"])


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET at = at + 1 WHERE version = 3",
        "UPDATE entries SET seat = 'p1' WHERE version = 3",
        "UPDATE entries SET checksum = NULL WHERE version = 3",
        "UPDATE entries SET state = x'' WHERE version = 3",
        "UPDATE entries SET state = NULL WHERE version = 7",
        "DELETE FROM entries WHERE version = 3",
        "DELETE FROM bases",
        "DELETE FROM rosters",
    ],
)
def test_what_is_changed_or_missing_is_noticed(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
    assert examine(path).damaged == ["Crypt"]


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize("column", ["state", "events"])
def test_damage_in_an_earlier_format_is_noticed_and_left_out(server, tmp_path, format, column):
    path = shutil.copy(FIXTURES / f"format-{format}" / "tables.sqlite", tmp_path / "old.sqlite")
    assert examine(path).damaged == []
    with closing(sqlite3.connect(path)) as database:
        table_id, name = database.execute("SELECT id, name FROM tables").fetchone()
    spoil(path, table_id, 10**6, column)
    assert examine(path).damaged == [name]
    run("export", table_id, "--db", path, "-o", tmp_path / "export.json")
    log = imported_table(server, json.loads((tmp_path / "export.json").read_bytes())).log()
    assert log[-1]["type"] == {"state": "went_back", "events": "line_lost"}[column]


@pytest.mark.parametrize("column", ["state", "events"])
def test_a_server_keeps_copies_with_damage_apart_from_the_sound_ones(path, table_id, column):
    copies.keep_dated_copy(path)
    (today,) = copies.dated_copies(path)
    sound = today.read_bytes()
    for day in range(1, 20):
        today.with_name(f"2020-01-{day:02}-damaged.sqlite").touch()
    spoil(path, table_id, 7, column)
    with Server(path) as server:
        new_table(server)
        server.stop(signal.SIGINT)
        assert "Crypt” is damaged" in server.output
    assert (copies.dated_copies(path), today.read_bytes()) == ([today], sound)
    damaged = copies.dated_copies(path, damaged=True)
    assert (len(damaged), versions(damaged[-1])) == (copies.DATED_COPIES, [1, 7])


def test_a_new_database_does_not_replace_the_copy_of_the_one_that_was_lost(path):
    copies.keep_dated_copy(path)
    path.unlink()
    with Server(path) as server:
        new_table(server)
        server.stop(signal.SIGINT)
    kept = copies.copies_folder(path).glob("*.sqlite")
    assert sorted(versions(copy) for copy in kept) == [[1], [7]]


def test_the_copy_is_renewed_during_play(path, monkeypatch):
    monkeypatch.setattr(open_tables, "CHORE_SECONDS", 0.01)

    async def play(store):
        async with Service(store) as service:
            await asyncio.to_thread(eventually, lambda: copies.dated_copies(path))
            await service.create({})
            (today,) = copies.dated_copies(path)
            await asyncio.to_thread(eventually, lambda: examine(today).tables == 2)

    with closing(Store.open(str(path))) as store:
        asyncio.run(play(store))


def test_a_table_opens_at_its_last_sound_state_and_says_so(played, path):
    _, gm, bo, view = played
    spoil(path, gm.table_id, 7, "state")
    with Server(path) as server:
        gm, bo = gm.via(server), bo.via(server)
        assert gm.view() == view | {"version": 8}
        assert "last action was damaged" in gm.log()[-1]["text"]
        assert gm.seat_player("Cy").id != bo.id
        assert refusal(bo.request("GET"), 401) == "no_seat"
        assert gm.act("undo")["events"][0]["undone"] == 6
        assert imported_table(server, gm.export()).view() == gm.view()
        assert "Traceback" not in server.output


@pytest.mark.parametrize("column", ["state", "events", "action"])
@pytest.mark.parametrize("version", [4, 7])
def test_an_export_leaves_out_the_damage_and_imports(server, path, table_id, column, version):
    with closing(Store.open(str(path))) as store:
        whole = json.loads(b"".join(export_table(store, table_id)))
    spoil(path, table_id, version, column)
    exported = nodice("export", table_id, "--db", path)
    backup = json.loads(exported.stdout)
    told = [
        (event["type"], event["version"])
        for event in imported_table(server, backup).log()
        if event["type"] in ("line_lost", "went_back")
    ]
    changed = [then["version"] for then in whole["log"] if then not in backup["log"]]
    if column != "state":
        assert (told, changed) == ([("line_lost", version)], [version])
        assert "leaves out damaged lines" in exported.stderr
    elif version == 7:
        assert (told, changed) == ([("went_back", 8)], [])
        assert "last action was damaged" in exported.stderr
    else:
        assert (told, changed, backup["state"]) == ([], [], whole["state"])
        assert backup["earlier"] == whole["earlier"][:1]
        assert "Undo reaches" in exported.stderr
