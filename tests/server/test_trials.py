"""Trying a fight is the GM's alone, sharpens as it runs, and stops when its page goes."""

import asyncio
import json
import pickle
import time

import psutil

import nodice
from nodice import workers
from nodice.odds.fights import trial
from nodice.odds.formatting import percent
from nodice.server import trials
from nodice.server.trial_jobs import Progress, play
from tests.support.seats import new_table, refusal
from tests.support.server import eventually

FIGHT = {"level": 11, "foes": "Fire Giant x3"}


def test_only_the_gm_can_try_a_tables_fight(server):
    gm = new_table(server)
    for seat in (gm.seat_player("Ada"), gm.spectator()):
        for method, path in (("GET", ""), ("POST", "/answers"), ("POST", "/log")):
            bearer = {"Authorization": f"Bearer {seat.token}"}
            asked = server.http.request(method, f"/t/{gm.table_id}/trial{path}", headers=bearer)
            assert refusal(asked, 403) == "gm_only"


def test_a_ranked_draw_has_the_chances_of_its_places(server):
    gm = new_table(server, checks=None)
    gm.act("add_combatants", combatants=[{"name": "Ada", "speed": 6}, {"name": "<b>", "speed": 5}])
    bearer = {"Authorization": f"Bearer {gm.token}"}
    sent = server.http.post(f"/t/{gm.table_id}/trial/answers", headers=bearer).text
    event = json.loads(sent.removeprefix("data: "))
    assert event["done"]
    assert percent(nodice.initiative_odds([6, 5]).positions[0][0]) in event["html"]
    assert "&lt;b&gt;" in event["html"]


def test_the_answer_sharpens_until_the_page_goes(server):
    def worked():
        return sum(each.cpu_times().user for each in psutil.Process(server.pid).children(True))

    def at_rest():
        before = worked()
        time.sleep(1.2)
        return worked() <= before

    with server.http.stream("POST", "/odds/fight/answers", json=FIGHT) as response:
        events = (json.loads(line[6:]) for line in response.iter_lines() if line)
        first, second = next(events), next(events)
    assert not (first["done"] or second["done"])
    assert first["html"] != second["html"]
    eventually(at_rest)


def test_the_answer_is_the_same_however_the_fights_are_shared_out(monkeypatch):
    position = trial.position_of(trial.characters_in("Guard"), trial.characters_in("Goblin"))
    asked = trial.read_trial(position, {"fights": 12, "seed": 1}, {})
    progress = Progress(asked=asked, packed=pickle.dumps(asked), left=range(12))
    monkeypatch.setattr("nodice.server.trial_jobs._SHARE_SECONDS", -1)
    progress = progress.after(play(progress.packed, progress.left))
    assert len(progress.left) == 11

    monkeypatch.setattr(workers, "free_cores", lambda: 2)
    try:
        while progress.left:
            progress = asyncio.run(trials._sharper(progress))
    finally:
        workers.stop()
    assert asked.odds(progress.tallies) == trial.carry_out(asked)
