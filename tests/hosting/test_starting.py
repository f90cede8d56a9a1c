"""Who may start or import a table."""

import socket

import httpx
import pytest

from tests.support.seats import new_table, refusal
from tests.support.server import WIFI, Server, complaint, eventually, needs_second_address

PUBLIC = ("--public-url", "https://cards.example.org")
PATHS = ["/api/tables", "/api/tables/import"]
ONLY_THE_HOST = "Only the host starts tables here"


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("usual") / "tables.sqlite", "--lan", *PUBLIC) as server:
        yield server


def assert_may_start(client, backup):
    assert client.post(PATHS[0], json={}).status_code == 201
    assert client.post(PATHS[1], json=backup).status_code == 201
    page = client.get("/").text
    assert "Start the table" in page
    assert ONLY_THE_HOST not in page
    assert "Host key" not in page


def assert_may_not_start(client):
    assert [refusal(client.post(path, json={}), 403) for path in PATHS] == ["host_only"] * 2
    page = client.get("/").text
    assert ONLY_THE_HOST in page
    assert "Start the table" not in page


def visitor(url, headers=None):
    return httpx.Client(base_url=url, headers=headers, timeout=30, trust_env=False)


def test_this_computer_may_also_by_a_link_from_elsewhere(usual):
    with visitor(usual.url, {"Sec-Fetch-Site": "cross-site"}) as client:
        assert_may_start(client, new_table(usual).export())


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "cards.example.org"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Proto": "https"},
        {"Forwarded": "for=203.0.113.7"},
        {"Via": "1.1 proxy", "X-Host-Key": ""},
    ],
    ids=lambda headers: next(iter(headers)),
)
def test_a_visitor_by_way_of_a_proxy_may_not(usual, headers):
    with visitor(usual.url, headers) as client:
        assert_may_not_start(client)


def test_a_proxy_that_adds_no_header_is_known_by_its_version(usual):
    with socket.create_connection(("127.0.0.1", usual.port)) as proxy:
        proxy.sendall(b"POST /api/tables HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert b" 403 " in proxy.recv(100)


@needs_second_address
def test_a_phone_on_the_wifi_may_not_but_joins(usual):
    gm = new_table(usual)
    with visitor(f"http://{WIFI}:{usual.port}") as phone:
        assert_may_not_start(phone)
        seat = {"invite": gm.invite, "name": "Ada"}
        assert phone.post(f"/api/tables/{gm.table_id}/seats", json=seat).status_code == 201


def test_the_hosts_browser_needs_no_key(usual, tmp_path):
    with (
        Server(tmp_path / "tables.sqlite", "--host-key", "sesame") as server,
        server.host() as host,
    ):
        assert_may_start(host, new_table(usual).export())
        assert refusal(server.http.post(PATHS[0]), 403) == "host_key_needed"


def test_anyone_may_if_the_host_says_so(stand_in, tmp_path):
    cloudflared, options = stand_in(), ("--anyone-may-start", "--share", *PUBLIC)
    with Server(tmp_path / "tables.sqlite", *options, env=cloudflared.environment) as server:
        backup = new_table(server).export()
        eventually(lambda: "https://run-0." in server.output)
        with visitor(server.url, {"Host": "cards.example.org"}) as one, cloudflared.client() as two:
            assert_may_start(one, backup)
            assert_may_start(two, backup)


def test_a_key_that_would_keep_nobody_out_is_refused(tmp_path):
    options = ("--port", 0, "--db", tmp_path / "tables.sqlite", "--host-key", "sesame")
    assert "not both" in complaint("serve", *options, "--anyone-may-start")
