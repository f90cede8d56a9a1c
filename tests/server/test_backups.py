import copy
import json
from contextlib import closing
from dataclasses import replace

import pytest

from nodice.service import export_table, import_table
from nodice.service.backup import exporting
from nodice.store import Store
from tests.support.games import EVENINGS, play_an_evening
from tests.support.seats import answer, imported_table, refusal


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
