"""People at a table, who play through a server's JSON API."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.server import Server

WAIT_SECONDS = 20
ROLL = {"type": "roll_dice", "dice": "1d20"}


def answer(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refusal(response, status):
    """The code of a refusal, once it is seen to be a proper one."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["detail"]
    return response.json()["code"]


@dataclass(frozen=True)
class Seat:
    server: Server = field(repr=False)
    table_id: str
    id: str | None
    token: str | None
    invite: str | None = None

    def via(self, server):
        return replace(self, server=server)

    def request(self, method, path="", headers=None, **options):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = f"/api/tables/{self.table_id}{path}"
        return self.server.http.request(method, url, headers=bearer | (headers or {}), **options)

    def view(self):
        return answer(self.request("GET"))

    def attempt(self, type, key=None, **fields):
        headers = {"Idempotency-Key": key} if key else {}
        return self.request("POST", "/actions", headers, json={"type": type, **fields})

    def act(self, type, key=None, **fields):
        return answer(self.attempt(type, key, **fields))

    def roll(self, key=None, **fields):
        """An action that any player can take at any table, as often as they like."""
        return self.act(**ROLL, key=key, **fields)

    def log(self):
        events, after = [], 0
        while after is not None:
            page = answer(self.request("GET", f"/log?after={after}"))
            events, after = events + page["events"], page["next"]
        return events

    def export(self):
        return answer(self.request("GET", "/export"))

    def seat_player(self, name, **fields):
        body = {"invite": self.invite, "name": name, **fields}
        joined = answer(self.server.http.post(f"/api/tables/{self.table_id}/seats", json=body), 201)
        return Seat(self.server, self.table_id, joined["seat"], joined["token"])

    def spectator(self):
        watch = answer(self.request("GET", "/links"))["watch"]
        return Seat(self.server, self.table_id, "spectator", watch)

    def seat_code(self, seat):
        return answer(self.request("POST", f"/seats/{seat}/code"), 201)["code"]

    def claim(self, code):
        return self.server.http.post(f"/api/tables/{self.table_id}/claim", json={"code": code})

    def connect(self, **options):
        """A socket on which nothing has been said."""
        url = f"ws://127.0.0.1:{self.server.port}/api/tables/{self.table_id}/live"
        return connect(url, proxy=None, close_timeout=0.1, **options)

    @contextmanager
    def socket(self, **hello):
        with self.connect() as socket:
            socket.send(json.dumps({"token": self.token, **hello}))
            yield socket


def heard(socket):
    return json.loads(socket.recv(WAIT_SECONDS))


def closing_code(socket):
    """Read to the end of a socket, and give the code with which the server closed it."""
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(WAIT_SECONDS)
    return closed.value.rcvd.code


def new_table(server, **setup):
    """The GM of a new table."""
    return _gm(server, server.http.post("/api/tables", json=setup))


def imported_table(server, backup):
    return _gm(server, server.http.post("/api/tables/import", json=backup))


def played_on(gm, when):
    """The GM of a copy of the table, at which all so far happened `when`."""
    backup = gm.export()
    for entry in backup["log"]:
        entry["at"] = int(when.timestamp())
    return imported_table(gm.server, backup)


def _gm(server, response):
    made = answer(response, 201)
    return Seat(server, made["id"], "gm", made["token"], made["invite"])
