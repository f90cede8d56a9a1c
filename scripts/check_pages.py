"""What an installed or frozen No Dice must serve, if all of its files have come along."""

import json
from pathlib import Path

import httpx
from websockets.sync.client import connect

PACKAGE = Path(__file__).resolve().parents[1] / "src/nodice"
PATIENCE_SECONDS = 120


def browser_at(url: str) -> httpx.Client:
    return httpx.Client(
        base_url=url,
        headers={"Origin": url},
        event_hooks={"response": [lambda answer: answer.is_error and answer.raise_for_status()]},
        follow_redirects=True,
        timeout=PATIENCE_SECONDS,
        trust_env=False,
    )


def check_pages(url: str) -> None:
    with browser_at(url) as gm:
        for checks in ({"system": "cards-on-the-table"}, {"system": "suit-checks"}, None):
            table = gm.post("/api/tables", json={"checks": checks}).json()
            play(url, table)
            assert "Zoë" in gm.get(f"/t/{table['id']}").text
        # These two are done by a worker process.
        read = gm.post(f"/api/tables/{table['id']}/readings?filename=a.csv", content="Name\nOgre\n")
        assert read.json()["characters"][0]["name"] == "Ogre"
        assert "%" in gm.get("/odds/simulation", params={"sessions": 200}).text
        for catalogue in (PACKAGE / "i18n/locales").glob("*.po"):
            page = gm.get("/", headers={"Accept-Language": catalogue.stem})
            assert f'<html lang="{catalogue.stem}"' in page.text
        static = PACKAGE / "web/static"
        for file in static.rglob("*.*"):
            gm.get(f"/static/{file.relative_to(static).as_posix()}")


def play(url: str, table: dict[str, str]) -> None:
    path = f"/api/tables/{table['id']}"
    with browser_at(url) as player:
        assert "Join" in player.get(f"/join/{table['invite']}").text
        seat = player.post(f"{path}/seats", json={"invite": table["invite"], "name": "Zoë"}).json()
        with connect(f"{url.replace('http', 'ws')}{path}/live", proxy=None) as socket:
            socket.send(json.dumps({"token": seat["token"]}))
            socket.recv(PATIENCE_SECONDS)
            rolled = player.post(f"{path}/actions", json={"type": "roll_dice", "dice": "2d6"})
            assert json.loads(socket.recv(PATIENCE_SECONDS)) == rolled.json()
