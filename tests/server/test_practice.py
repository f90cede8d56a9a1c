"""Practice tables: their hints lead through a round, and they leave nothing behind."""

import asyncio
import re
import sqlite3
import time
from contextlib import closing

import pytest

from nodice.service import NotFound, Practice, TooMany
from nodice.service import practice as limits
from nodice.web.practice.fights import LINEUPS
from tests.support.server import Server


class Tried:
    def __init__(self, server, system):
        self.http = server.http
        made = self.http.post("/try", json={"system": system}, headers={"Origin": server.url})
        self.key = made.json()["id"]
        self.page = self.http.get(f"/t/{self.key}")
        assert "set-cookie" not in {*made.headers, *self.page.headers}
        self.keys = dict(re.findall(r'<iframe name="(\w+)".*?data-table="(.*?)"', self.page.text))

    def view(self, seat):
        return self.http.get(f"/api/tables/{self.keys[seat]}").json()

    def hint(self):
        return self.http.get(f"/t/{self.key}/hint").json()

    def act(self, seat, action):
        path = f"/api/tables/{self.keys[seat]}"
        if action["type"] in ("play", "gm_play"):
            picks = self.http.post(f"{path}/previews", json=action).json()["picks"]
            (offer,) = (e for e in self.view(seat)["offers"] if e["type"] == action["type"])
            action = action | {"cards": offer["cards"][:picks]}
        answer = self.http.post(f"{path}/actions", json=action)
        assert answer.is_success, answer.text


def obeying(text, view):
    """What the hint asks of the seat that has this view, which has to be able to do it."""
    fight, seat = view["initiative"], view["seat"]
    for words, action in {
        "End the turn": {"type": "next_turn" if seat == "gm" else "end_turn"},
        "Flip": {"type": "flip"},
        "take the result": {"type": "resolve"},
        "a check": {"type": "call_check", "player": "p1"},
    }.items():
        if words in text:
            return action
    prompt = next(each for each in view["prompts"] if each["seat"] == seat)
    assert (prompt["kind"] == "turn") == ("pick " in text.lower())
    if prompt["kind"] != "turn":
        return prompt["choices"][0]["action"]
    attack = next(each for each in prompt["turn"]["choices"] if each["kind"] == "attack")
    others = [e for e in fight["order"] if bool(e["seat"]) == (seat == "gm")]
    return attack["action"] | {"against": min(others, key=lambda e: e["defeated"])["id"]}


@pytest.mark.parametrize("system", LINEUPS)
def test_the_hints_lead_through_a_round(server, system):
    tried, seats = Tried(server, system), set()
    for _step in range(80):
        hint = tried.hint()
        if "whole round" in hint["text"]:
            break
        seats.add(hint["seat"])
        tried.act(hint["seat"], obeying(hint["text"], tried.view(hint["seat"])))
    assert tried.view("gm")["initiative"]["round"] == 2
    assert len(seats) > 1


def test_it_is_only_played_at_and_is_kept_nowhere(server):
    def stored():
        with closing(sqlite3.connect(server.db)) as database:
            return database.execute("SELECT count(*) FROM entries").fetchone()

    before, tried = stored(), Tried(server, "cards-on-the-table")
    tried.act("gm", {"type": "end_combat"})
    assert "no fight" in tried.hint()["text"]
    tried.act("gm", {"type": "undo"})
    assert stored() == before
    assert "frame-ancestors 'none'" in tried.page.headers["content-security-policy"]
    assert "hand" not in tried.view("p1")["checks"]
    assert server.http.get(f"/t/{tried.keys['p1']}").status_code == 403
    assert server.http.get(f"/t/{tried.key}/trial").is_success
    table = f"/api/tables/{tried.key}"
    for path in ("links", "export", "log.csv", "roster.csv"):
        assert server.http.get(f"{table}/{path}").json()["code"] == "practice_only"
    assert server.http.post(f"{table}/discord", json={"webhook": None}).status_code == 403
    assert server.http.delete(table).status_code == 204
    assert "This practice is over" in server.http.get(f"/t/{tried.key}").text
    assert server.http.post("/try", json={"system": ["x"]}).json()["field"] == "system"


def test_it_is_for_those_who_may_start_a_table(tmp_path):
    with Server(tmp_path / "tables.sqlite", "--host-key", "sesame") as server:
        wish = {"system": "suit-checks"}
        assert server.http.post("/try", json=wish).json()["code"] == "host_key_needed"
        assert server.http.post("/try", json=wish, headers={"X-Host-Key": "sesame"}).is_success


def test_there_are_few_and_they_end(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLES", 2)
    lineup = LINEUPS["suit-checks"]()

    async def run(practice):
        async def start():
            return await practice.start(lineup.setup, lineup.party, lineup.foes)

        async def is_gone(key):
            with pytest.raises(NotFound):
                await practice.visit(key)

        watched, left = await start(), await start()
        with (await practice.visit(watched)).follow():
            third = await start()
            await is_gone(left)
            with (await practice.visit(third)).follow(), pytest.raises(TooMany):
                await start()
            await practice.sweep(time.monotonic() + limits.IDLE_SECONDS + 1)
            await is_gone(third)
            store = (await practice.visit(watched)).database.store
            assert len(store.headings()) == 1
            await practice.sweep(time.monotonic() + limits.LIFE_SECONDS + 1)
            await is_gone(watched)
            assert store.headings() == []

    async def main():
        async with Practice() as practice:
            await run(practice)

    asyncio.run(main())
