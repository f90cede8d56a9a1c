import copy
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import orjson
import pytest

from nodice.errors import Refusal
from nodice.service import export_table, import_table
from nodice.service.backup import exporting
from nodice.store import Store, rows
from nodice.store.schema import metadata
from tests.support.games import EVENINGS, play_an_evening
from tests.support.seats import Seat, answer, imported_table, new_table, refusal


@pytest.fixture(scope="module")
def backup(server):
    return play_an_evening(server, "cards-on-the-table")[0].export()


@pytest.mark.parametrize("evening", EVENINGS)
def test_an_imported_table_is_the_same_to_each_seat_and_undoes_the_same(server, evening):
    gm, ada, bo = play_an_evening(server, evening)
    backup = gm.export()
    twin = imported_table(server, backup)
    assert twin.export() == backup
    assert not any(secret in str(backup) for secret in (gm.token, gm.invite, ada.token))
    refusal(replace(twin, token=gm.token).request("GET"), 401)
    for player in (ada, bo):
        again = replace(twin, token=answer(twin.claim(twin.seat_code(player.id)), 201)["token"])
        assert (again.view(), again.log()) == (player.view(), player.log())
    assert twin.roll() == gm.roll()
    while (undone := gm.attempt("undo")).is_success:
        assert twin.act("undo") == undone.json()
    assert refusal(twin.attempt("undo"), 409) == "nothing_to_undo"


def through(store, backup, folder):
    (folder / "export.json").write_text(json.dumps(backup))
    return json.loads(b"".join(export_table(store, import_table(store, folder / "export.json"))))


def test_a_table_moves_to_each_kind_of_database_and_back(server, backup, database, tmp_path):
    with closing(Store.open(database)) as store:
        moved = through(store, backup, tmp_path)
    assert moved == backup == imported_table(server, moved).export()


def test_a_backup_has_the_whole_log_but_undo_reaches_only_so_far(
    server, backup, tmp_path, monkeypatch
):
    monkeypatch.setattr(exporting, "UNDO_DEPTH", 2)
    with closing(Store.open(str(tmp_path / "tables.sqlite"))) as store:
        shallow = through(store, backup, tmp_path)
    assert shallow["log"] == backup["log"]
    gm = imported_table(server, shallow)
    assert [gm.attempt("undo").status_code for _ in range(2)] == [200, 200]
    assert refusal(gm.attempt("undo"), 409) == "beyond_backup"
    assert imported_table(server, gm.export()).roll()["events"]


def piles(moment):
    return moment["state"]["board"]["checks"]["piles"]


DAMAGE = {
    "a card lost": lambda b: piles(b)["deck"].pop(),
    "a card doubled": lambda b: piles(b)["hand"].append(piles(b)["table"][0]),
    "a card unknown": lambda b: piles(b)["deck"].append("1X"),
    "a card lost in a state that undo would restore": lambda b: piles(b["earlier"][3])[
        "deck"
    ].pop(),
    "an earlier state missing": lambda b: b["earlier"].pop(0),
    "an earlier state twice": lambda b: b["earlier"].append(b["earlier"][0]),
    "a line missing": lambda b: b["log"].pop(),
    "lines swapped": lambda b: b["log"].reverse(),
    "a line that is none": lambda b: b["log"].__setitem__(2, None),
    "an event out of place": lambda b: b["log"][0]["events"][0]["data"].update(version=2),
    "an event without its names": lambda b: b["log"][4]["events"][0].pop("names"),
    "an event without its working": lambda b: b["log"][4]["events"][0]["data"].pop("cards"),
    "an event with a card unknown": lambda b: b["log"][4]["events"][0]["data"].update(used="ZZ"),
    "an event of another system": lambda b: b["log"][4]["events"][0].update(system="suit-checks"),
    "a seat that no database takes": lambda b: b["log"][0].update(seat="\0"),
    "a time that no clock shows": lambda b: b["log"][-1].update(at=2**62),
    "no roster": lambda b: b.pop("roster"),
    "no state": lambda b: b.update(state=[]),
    "another kind of file": lambda b: b.pop("kind"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_backup_is_refused_before_anything_is_written(server, backup, damage):
    damaged = copy.deepcopy(backup)
    DAMAGE[damage](damaged)
    with closing(Store.open(server.db)) as store:
        before = store.headings()
        assert refusal(server.http.post("/api/tables/import", json=damaged), 422) == "bad_backup"
        assert store.headings() == before


def test_a_backup_from_a_newer_version_says_so(server, backup):
    response = server.http.post("/api/tables/import", json={**backup, "format": 99})
    assert refusal(response, 422) == "backup_too_new"


def test_a_campaign_of_70_000_actions_goes_out_and_comes_back(server):
    backup, length = new_table(server).export(), 70_000
    line = {"at": 1, "seat": "gm", "action": {"type": "note", "text": "x" * 450}, "events": []}
    backup["log"] += [{"version": version, **line} for version in range(2, length + 1)]
    backup["state"]["version"] = length
    content = orjson.dumps(backup)
    assert len(content) > 32 * 2**20
    made = answer(server.http.post("/api/tables/import", content=content, timeout=300), 201)
    gm = Seat(server, made["id"], "gm", made["token"])
    assert orjson.loads(gm.request("GET", "/export", timeout=300).content) == backup


def test_a_long_table_is_hidden_until_whole_and_leaves_nothing_if_it_is_not(
    backup, database, tmp_path, monkeypatch
):
    monkeypatch.setattr(rows, "SLICE_ROWS", 3)
    write, seen = rows.write, []
    with closing(Store.open(database)) as store:

        def look_and_write(connection, statement, some):
            seen.extend(store.headings())
            write(connection, statement, some)

        monkeypatch.setattr(rows, "write", look_and_write)
        with pytest.raises(Refusal, match="does not end"):
            through(store, {**backup, "log": backup["log"][:-1]}, tmp_path)
        assert count_rows(store) == 0
        assert through(store, backup, tmp_path) == backup
        assert not seen
        (table,) = store.headings()
        assert not store.delete(table.id, at_version=table.version - 1)
        assert store.delete(table.id, at_version=table.version)
        assert count_rows(store) == 0


def count_rows(store):
    with store.transaction() as connection:
        return sum(len(connection.execute(each.select()).all()) for each in metadata.sorted_tables)


def test_a_log_with_a_gap_still_exports_and_imports(server):
    gm = new_table(server)
    versions = [gm.roll()["version"] for _ in range(3)]
    with closing(sqlite3.connect(server.db)) as database, database:
        database.execute("DELETE FROM entries WHERE table_id = ? AND version = 2", [gm.table_id])
    log = imported_table(server, gm.export()).log()
    assert [event["version"] for event in log] == [1, *versions[1:]]


@pytest.mark.parametrize(
    ("spoil", "status", "code"),
    [
        (lambda content: content[:-10], 400, "bad_json"),
        (lambda content: content + b"x", 400, "bad_json"),
        (lambda content: b"", 400, "bad_json"),
        (lambda content: b"[" + content + b"]", 400, "bad_json"),
        (lambda content: content.replace(b'"create"', b'"\xff"'), 400, "bad_json"),
        (lambda content: content.replace(b'"create"', b"9" * 30), 400, "bad_json"),
        (lambda content: content.replace(b'"create"', b"[" * 999 + b"]" * 999), 400, "too_deep"),
        (lambda content: b'{"state":' + b"[" * 100_000 + b"]" * 100_000 + b"}", 400, "too_deep"),
        (lambda content: b'{"x":' * 100_000 + content + b"}" * 100_000, 400, "too_deep"),
        (lambda content: b'{"%b": 1,' % (b"x" * 10**6) + content[1:], 400, "bad_json"),
        (lambda content: content.replace(b'"log"', b'"blog"'), 422, "bad_backup"),
    ],
    ids=[
        "cut",
        "trailed",
        "empty",
        "a list",
        "not UTF-8",
        "a huge number",
        "deep",
        "a deep state",
        "deep where nothing is read",
        "a long key",
        "no log",
    ],
)
def test_a_file_that_is_not_whole_json_is_refused(server, backup, spoil, status, code):
    response = server.http.post("/api/tables/import", content=spoil(orjson.dumps(backup)))
    assert refusal(response, status) == code
