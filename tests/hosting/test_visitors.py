"""What comes through the tunnel: play for the invited, and nothing else."""

import json
import socket

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.cloudflared import VISITOR
from tests.support.seats import ROLL, answer, heard, new_table, refusal
from tests.support.server import Server, eventually


@pytest.fixture(scope="module")
def cloudflared(stand_in):
    return stand_in()


@pytest.fixture(scope="module")
def shared(cloudflared, tmp_path_factory):
    database = tmp_path_factory.mktemp("shared") / "tables.sqlite"
    with Server(database, "--share", rate_limit=True, env=cloudflared.environment) as server:
        eventually(lambda: "https://" in server.output)
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def friend(shared, cloudflared):
    with cloudflared.client(Origin=cloudflared.runs()[-1]["url"]) as client:
        yield client


def test_a_friend_joins_by_the_invite_and_plays_over_https_and_a_socket(
    shared, cloudflared, friend
):
    gm, run = new_table(shared), cloudflared.runs()[-1]
    page = shared.http.get(f"/t/{gm.table_id}", headers={"Authorization": f"Bearer {gm.token}"})
    assert f"{run['url']}/join/{gm.invite}" in page.text
    assert friend.get(f"/join/{gm.invite}").is_success

    table = f"/api/tables/{gm.table_id}"
    joined = friend.post(f"{table}/seats", json={"invite": gm.invite, "name": "Ada"})
    assert "; Secure" in joined.headers["set-cookie"]
    with connect(
        f"{run['url'].replace('https', 'wss')}{table}/live",
        sock=socket.create_connection(("127.0.0.1", run["port"])),
        ssl=cloudflared.trust,
        origin=run["url"],
    ) as live:
        live.send(json.dumps({"token": joined.json()["token"]}))
        heard(live)
        assert answer(friend.post(f"{table}/actions", json=ROLL)) == heard(live)


def test_only_the_routes_of_a_table_are_open_and_each_wants_a_secret(shared, friend):
    gm = new_table(shared)
    paths = answer(shared.http.get("/openapi.json"))["paths"]
    blanks = {"table_id": gm.table_id, "seat": "gm", "link": "invite", "request_id": "x"}
    blanks["creature"] = "p1"
    for path in paths.keys() - {"/healthz"}:
        for method in paths[path]:
            response = friend.request(method, path.format(**blanks), json={"code": "x"})
            if "{table_id}" not in path:
                assert refusal(response, 403) == "invited_only"
            elif (method, path[-13:]) != ("get", "/{request_id}"):
                assert response.status_code in (401, 403), (method, path)
    for path in ("/odds", "/odds/simulation", "/openapi.json", "/host", "/api/tables/import/"):
        assert refusal(friend.get(path), 403) == "invited_only"
    assert "for the invited" in friend.get("/").text


def test_a_friends_pages_have_no_link_to_the_odds_which_are_closed_to_them(shared, friend):
    gm = new_table(shared)
    table, as_ada = f"/t/{gm.table_id}", {"Authorization": f"Bearer {gm.seat_player('Ada').token}"}
    assert 'href="/odds"' in shared.http.get(table, headers=as_ada).text
    for page in (friend.get(f"/join/{gm.invite}"), friend.get(table, headers=as_ada)):
        assert 'href="/odds"' not in page.raise_for_status().text


def test_the_tunnels_port_is_no_way_round_even_from_this_computer(shared, cloudflared):
    with shared.host() as host, httpx.Client(trust_env=False) as local:
        headers = {"Host": f"127.0.0.1:{shared.port}", "Cookie": host.headers["cookie"]}
        for path in ("/api/tables", "/host/quit"):
            response = local.post(cloudflared.runs()[-1]["origin"] + path, headers=headers)
            assert refusal(response, 403) == "invited_only"


def test_rates_go_by_the_visitors_own_address_which_they_cannot_change(shared, friend):
    path = f"/api/tables/{new_table(shared).table_id}/requests"

    def ask(address, claimed):
        headers = {VISITOR: address, "X-Forwarded-For": claimed, "CF-Connecting-IP": claimed}
        return friend.post(path, headers=headers).status_code

    assert any(ask("198.51.100.1", f"192.0.2.{n}") == 429 for n in range(250))
    assert ask("198.51.100.2", "198.51.100.1") == 403
