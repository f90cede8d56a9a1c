"""The host's browser: how it becomes that, what it can do, and that nobody else can."""

import socket
from dataclasses import replace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.cloudflared import without_cloudflared
from tests.support.seats import answer, closing_code, heard, new_table, refusal
from tests.support.server import WIFI, Server, eventually, needs_second_address


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("laptop")
    with Server(folder / "tables.sqlite", name="proxy.test", env=without_cloudflared()) as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture(scope="module")
def host(laptop):
    with laptop.host() as browser:
        yield browser


# Each has all that the host's browser has, and gives itself away in just one way.
NOT_THE_HOST = {
    "a proxy": {"X-Forwarded-For": "127.0.0.1"},
    "another proxy": {"Forwarded": "for=127.0.0.1"},
    "a proxy that adds nothing": {"Host": "proxy.test", "Origin": "http://proxy.test"},
    "another site": {"Origin": "http://127.0.0.1:1", "Authorization": "Bearer x"},
    "a link on another site": {"Sec-Fetch-Site": "same-site"},
    "anyone on this computer": {"Cookie": ""},
}


def powers(table_id):
    return [
        "/host/quit",
        "/host/reach/wifi/on",
        "/host/reach/internet/on",
        f"/host/tables/{table_id}",
    ]


@pytest.mark.parametrize("who", NOT_THE_HOST)
def test_nobody_else_has_the_hosts_powers_or_sees_them(laptop, host, who):
    gm, headers = new_table(laptop, name=f"Kept from {who}"), NOT_THE_HOST[who]
    assert f"Kept from {who}" in host.get("/").text
    assert f"Kept from {who}" not in host.get("/", headers=headers).text
    for path in powers(gm.table_id):
        assert refusal(host.post(path, headers=headers), 403) == "host_only"


def test_no_seats_token_gives_the_hosts_powers(laptop, host):
    gm = new_table(laptop)
    as_gm = {"Authorization": f"Bearer {gm.token}"}
    assert "data-reach" in host.get(f"/t/{gm.table_id}", headers=as_gm).text
    assert "data-reach" not in laptop.http.get(f"/t/{gm.table_id}", headers=as_gm).text
    for seat in (gm, gm.seat_player("Ada")):
        cookies = f"nodice_{gm.table_id}={seat.token}; nodice-host-{laptop.port}={seat.token}"
        for path in powers(gm.table_id):
            assert refusal(laptop.http.post(path, headers={"Cookie": cookies}), 403) == "host_only"


def test_the_host_gets_into_a_table_whose_cookie_is_lost_and_signs_nobody_out(laptop, host):
    gm = new_table(laptop)
    assert "Take the GM" in host.get(f"/t/{gm.table_id}").text
    token = host.post(f"/host/tables/{gm.table_id}").cookies[f"nodice_{gm.table_id}"]
    assert replace(gm, token=token).view() == gm.view()
    assert refusal(host.post("/host/tables/gone"), 404) == "no_table"


def test_the_switch_for_the_internet_says_how_to_get_cloudflared(host):
    assert refusal(host.post("/host/reach/internet/on"), 409) == "no_cloudflared"


def test_the_link_works_once_and_not_through_a_proxy_and_quit_leaves_one_file(tmp_path):
    with Server(tmp_path / "tables.sqlite") as server:
        code = {"code": server.host_link.partition("#")[2]}
        for wrong in ({}, {"code": 7}, {"code": "é"}):
            assert refusal(server.http.post("/host", json=wrong), 403) == "bad_host_link"
        refusal(server.http.post("/host", json=code, headers=NOT_THE_HOST["a proxy"]), 403)
        with server.host() as host, new_table(server).socket() as live:
            refusal(server.http.post("/host", json=code), 403)
            assert host.post("/host", json=code).is_success  # as when the host reloads the page
            heard(live)
            assert host.post("/host/quit").is_success
            assert closing_code(live) == 1012
        assert server.wait() == 0
        assert list(tmp_path.glob("tables.sqlite-*")) == []


def is_listening(address, port):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


@needs_second_address
def test_wifi_is_switched_on_and_off_while_the_host_plays_on(tmp_path):
    with Server(tmp_path / "tables.sqlite") as server, server.host() as host:
        gm, wifi = new_table(server), f"{WIFI}:{server.port}"
        ada = gm.seat_player("Ada")
        assert not is_listening(WIFI, server.port)
        with socket.create_server((WIFI, server.port)):
            assert refusal(host.post("/host/reach/wifi/on"), 409) == "port_in_use"

        with gm.socket() as on_laptop:
            heard(on_laptop)
            answer(host.post("/host/reach/wifi/on"))
            page = host.get(f"/t/{gm.table_id}", headers={"Authorization": f"Bearer {gm.token}"})
            assert f"http://{wifi}/join/{gm.invite}" in page.text
            with_key = {"Cookie": host.headers["cookie"]}
            refusal(httpx.post(f"http://{wifi}/host/quit", headers=with_key, trust_env=False), 403)
            with connect(f"ws://{wifi}/api/tables/{gm.table_id}/live", proxy=None) as on_phone:
                on_phone.send(f'{{"token": "{ada.token}"}}')
                heard(on_phone)
                answer(host.post("/host/reach/wifi/off"))
                with pytest.raises(ConnectionClosed):
                    heard(on_phone)
            eventually(lambda: not is_listening(WIFI, server.port))
            assert gm.roll() == heard(on_laptop)


@needs_second_address
def test_lan_starts_with_the_switch_on(tmp_path):
    with Server(tmp_path / "tables.sqlite", "--lan") as server:
        eventually(lambda: f"Other devices find it at http://{WIFI}:{server.port}" in server.output)
        assert is_listening(WIFI, server.port)
