"""`nodice backup` and `nodice restore`, and the copies that are kept without being asked."""

import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from nodice.cli import app
from nodice.errors import Refusal
from nodice.store import Store, copies
from nodice.store.folders import hazard_of
from tests.support.seats import answer, new_table, refusal
from tests.support.server import Server, command, complaint, environment, eventually, free_port

OLD_DATABASE = Path(__file__).parents[1] / "fixtures" / "format-1" / "tables.sqlite"


def run(*arguments, input=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False).output


def versions(path):
    with closing(Store.open(str(path), create=False, check=True)) as store:
        return sorted(heading.version for heading in store.headings())


@pytest.fixture
def path(tmp_path):
    """A database with three tables in it, as 1.0.0 left it."""
    return shutil.copy(OLD_DATABASE, tmp_path / "tables.sqlite")


def test_a_backup_in_mid_game_is_put_back_and_what_it_replaces_is_kept(tmp_path):
    path, copy = tmp_path / "tables.sqlite", tmp_path / "copy.sqlite"
    with Server(path) as server:
        gm = new_table(server)
        ada = gm.seat_player("Ada")
        view = ada.view()
        assert "Copied 1 table" in run("backup", copy, "--db", path)
        bo = gm.seat_player("Bo")
        assert "Stop it first" in complaint("restore", copy, "--db", path, "--yes")
        gm.roll()
        server.kill()
        run("restore", copy, "--db", path, input="n\n")
        assert versions(path) == [4]
        said = run("restore", copy, "--db", path, input="y\n")
        (kept,) = tmp_path.glob("*.copies/replaced-*.sqlite")
        assert str(kept) in said
        assert "I already have a seat" in said
        assert versions(kept) == [4]
        server.start()
        assert ada.view() == view
        assert refusal(bo.request("GET"), 401) == "no_seat"
    if os.name == "posix":
        assert copy.stat().st_mode & 0o077 == path.stat().st_mode & 0o077 == 0


def test_a_restore_lets_nobody_back_in(tmp_path):
    path, copy, later = (tmp_path / f"{name}.sqlite" for name in ("tables", "copy", "later"))
    with Server(path) as server:
        gm = new_table(server)
        ada, eve, watcher = gm.seat_player("Ada"), gm.seat_player("Eve"), gm.spectator()
        run("backup", copy, "--db", path)
        gm.act("remove_seat", seat=eve.id)
        for link in ("invite", "watch"):
            answer(gm.request("POST", f"/links/{link}"))
        links = answer(gm.request("GET", "/links"))
        bo = gm.seat_player("Bo", invite=links["invite"])
        run("backup", later, "--db", path)
        server.kill()
        run("restore", copy, "--db", path, "--yes")
        server.start()
        assert [each["name"] for each in ada.view()["seats"]] == ["Ada", "Eve"]
        assert [each.request("GET").status_code for each in (eve, watcher)] == [401, 401]
        assert answer(gm.request("GET", "/links")) == links

        server.kill()
        shutil.copy(copy, tmp_path / "stale.sqlite")
        run("restore", later, "--db", tmp_path / "stale.sqlite", "--yes")
        run("restore", tmp_path / "stale.sqlite", "--db", path, "--yes")
        server.start()
        assert bo.view()["seat"] == bo.id  # an older database revokes nothing


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda good: good[:-5000], "is damaged"),
        (lambda good: b"", "no copy of our database"),
        (lambda good: b"Dear diary, " * 100, "no copy of our database"),
        (lambda good: b'{"kind": "nodice-table"}', "nodice import"),
        (lambda good: good.replace(b"0001", b"9999"), "newer"),
    ],
    ids=["cut short", "empty", "another kind of file", "an export", "newer"],
)
def test_a_bad_copy_replaces_nothing(path, tmp_path, content, message):
    good, copy = path.read_bytes(), tmp_path / "copy"
    copy.write_bytes(content(good))
    with pytest.raises(Refusal, match=message):
        run("restore", copy, "--db", path, "--yes")
    assert path.read_bytes() == good
    assert sorted(tmp_path.iterdir()) == [copy, path]


def test_mistaken_commands_touch_nothing(path, tmp_path):
    for arguments, message in [
        (("backup", path, "--db", path), "exists already"),
        (("backup", tmp_path / "no" / "folder", "--db", path), "Cannot write"),
        (("backup", tmp_path / "new", "--db", tmp_path / "typo"), "no database file"),
        (("backup", tmp_path / "new", "--db", "postgresql://127.0.0.1/x"), "pg_dump"),
        (("restore", path, "--db", path, "--yes"), "the database itself"),
        (("restore", tmp_path / "typo", "--db", path, "--yes"), "Cannot read"),
        (("restore", path, "--db", tmp_path, "--yes"), "is a folder"),
    ]:
        with pytest.raises(Refusal, match=message):
            run(*arguments)
    assert list(tmp_path.iterdir()) == [path]


def test_a_server_keeps_a_copy_a_day_and_offers_it_when_the_file_is_damaged(path, tmp_path):
    folder = copies.copies_folder(path)
    folder.mkdir()
    for day in range(1, 20):
        (folder / f"2020-01-{day:02}.sqlite").write_text("older")
    (folder / "replaced-2019-01-01-120000.sqlite").touch()
    with Server(path) as server:
        eventually(lambda: len(copies.dated_copies(path)) == copies.DATED_COPIES)
        new_table(server).roll()
        server.stop(signal.SIGINT)
    *older, today = copies.dated_copies(path)
    assert [copy.stem for copy in older] == [f"2020-01-{day}" for day in range(11, 20)]
    assert (folder / "replaced-2019-01-01-120000.sqlite").exists()
    assert versions(today) == versions(path)

    path.write_bytes(path.read_bytes()[:-5000])
    serve = ("serve", "--no-browser", "--db", path, "--port", free_port())
    assert f'nodice restore "{today}"' in complaint(*serve, input="")


def test_in_a_terminal_a_yes_puts_the_copy_back_and_the_server_starts(path):
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind.")
    played = versions(path)
    copies.keep_dated_copy(path)
    path.write_bytes(path.read_bytes()[:-5000])
    serve = ("serve", "--no-browser", "--db", path, "--port", free_port())
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\n")
    with subprocess.Popen(
        command(*serve), stdin=terminal, stdout=subprocess.PIPE, env=environment()
    ) as process:
        assert any(b"is running" in line for line in process.stdout)
        process.terminate()
    os.close(keyboard), os.close(terminal)
    assert versions(path) == played


def test_days_without_play_and_an_empty_database_push_out_no_copy(path):
    versions(path)
    copies.keep_dated_copy(path)
    (copy,) = copies.dated_copies(path)
    yesterday = copy.rename(copy.with_stem("2020-01-01"))
    copies.keep_dated_copy(path)
    with closing(Store.open(str(path))) as store:
        for heading in store.headings():
            store.delete(heading.id)
    copies.keep_dated_copy(path)
    assert copies.dated_copies(path) == [yesterday]


def test_a_server_warns_of_a_synced_folder_and_of_tables_that_have_vanished(path, tmp_path):
    synced = tmp_path / "OneDrive - Home" / "tables.sqlite"
    copies.copies_folder(synced).mkdir(parents=True)
    copy = path.rename(copies.copies_folder(synced) / "2020-01-01.sqlite")
    with Server(synced) as server:
        assert "a cloud service copies" in server.output
        assert f'nodice restore "{copy}"' in server.output


@pytest.mark.parametrize(
    ("kind", "options", "hazard"),
    [
        ("ext4", "rw", None),
        ("nfs4", "rw", "network"),
        ("smbfs", "rw", "network"),
        ("NTFS", "rw,remote", "network"),
    ],
)
def test_a_network_drive_is_known_by_its_kind(tmp_path, monkeypatch, kind, options, hazard):
    disks = [
        SimpleNamespace(mountpoint=str(tmp_path), fstype=kind, opts=options),
        SimpleNamespace(mountpoint=tmp_path.anchor, fstype="ext4", opts="rw"),
    ]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: disks)
    assert hazard_of(tmp_path / "tables.sqlite") == hazard


def test_idle_tables_are_listed_and_deleted_only_when_asked(path):
    with closing(Store.open(str(path))) as store:
        idle = store.headings()
    with Server(path) as server:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("UPDATE entries SET at = ?", [int(time.time()) - 100 * 86_400])
        fresh = new_table(server)
        listed = run("tables", "--idle", "90d", "--db", path)
        assert sorted(line.split()[0] for line in listed.splitlines()) == sorted(
            heading.id for heading in idle
        )
        assert "No table" in run("delete", "--idle", "1y", "--yes", "--db", path)
        assert idle[0].id in run("delete", "--idle", "8w", "--db", path, input="n\n")
        assert len(versions(path)) == 4
        with pytest.raises(Refusal, match="hours, days"):
            run("delete", "--idle", "0", "--yes", "--db", path)
        assert run("delete", "--idle", "90", "--yes", "--db", path).count("Deleted") == 3
        assert versions(path) == [1]
        assert fresh.roll()["version"] == 2
