"""Cookies, and what keeps other web sites out."""

import re
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from nodice.server.credentials import MAX_COOKIES
from nodice.web.static_files import STATIC
from tests.support.seats import ROLL, Seat, answer, heard, new_table, refusal


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, headers={"Origin": server.url}, trust_env=False) as http:
        yield http


def start_table(browser):
    made = answer(browser.post("/api/tables"), 201)
    return f"/api/tables/{made['id']}", made


def cookie(seat):
    return {"Cookie": f"nodice_{seat.table_id}={seat.token}"}


def test_a_browser_keeps_its_seat_in_a_cookie_that_scripts_cannot_read(browser):
    response = browser.post("/api/tables")
    flags = set(response.headers["set-cookie"].split("; ")[1:])
    assert flags == {"HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=lax"}
    assert answer(browser.get(f"/api/tables/{response.json()['id']}"))["seat"] == "gm"


def test_behind_https_the_cookie_is_secure(server):
    headers = {"Origin": f"https://127.0.0.1:{server.port}"}
    response = httpx.post(f"{server.url}/api/tables", headers=headers, trust_env=False)
    assert "; Secure" in response.headers["set-cookie"]


def test_a_program_with_a_cookie_jar_is_nobody_without_a_token(server, gm, ada):
    assert not server.http.cookies
    refusal(replace(gm, token=None).request("GET"), 401)


def test_a_gm_who_joins_their_own_table_stays_the_gm(browser):
    path, made = start_table(browser)
    joined = answer(
        browser.post(f"{path}/seats", json={"invite": made["invite"], "name": "A"}), 201
    )
    assert answer(browser.get(path))["seat"] == "gm"
    as_player = browser.get(path, headers={"Authorization": f"Bearer {joined['token']}"})
    assert answer(as_player)["seat"] == joined["seat"]
    refusal(browser.get(path, headers={"Authorization": "Bearer wrong"}), 401)


def test_a_gm_who_opens_a_players_link_stays_the_gm_and_the_link_still_works(server, browser):
    path, made = start_table(browser)
    gm = Seat(server, made["id"], "gm", made["token"], made["invite"])
    code = gm.seat_code(gm.seat_player("Ada").id)
    assert refusal(browser.post(f"{path}/claim", json={"code": code}), 409) == "seat_would_be_lost"
    browser.cookies.clear()
    assert answer(browser.post(f"{path}/claim", json={"code": code}), 201)["seat"] == "p1"
    assert answer(browser.get(path))["seat"] == "p1"


def test_a_removed_player_can_join_again_in_the_same_browser(browser, gm):
    path, join = f"/api/tables/{gm.table_id}", {"invite": gm.invite, "name": "Ada"}
    gm.act("remove_seat", seat=browser.post(f"{path}/seats", json=join).json()["seat"])
    assert (
        browser.post(f"{path}/seats", json=join).json()["seat"] == browser.get(path).json()["seat"]
    )


def test_a_browser_with_too_many_cookies_drops_dead_ones_first(browser):
    kept, _ = start_table(browser)
    for number in range(MAX_COOKIES - 1):
        browser.cookies.set(f"nodice_{number}", "dead", domain="127.0.0.1")
    newest, _ = start_table(browser)
    assert len(browser.cookies) <= MAX_COOKIES
    assert browser.get(kept).is_success
    assert browser.get(newest).is_success


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null"])
def test_another_site_can_neither_act_nor_listen_nor_start_a_table(server, gm, origin):
    nobody, headers = replace(gm, token=None), {**cookie(gm), "Origin": origin}
    assert refusal(nobody.request("POST", "/actions", headers, json=ROLL), 403) == "wrong_origin"
    assert refusal(server.http.post("/api/tables", headers=headers), 403) == "wrong_origin"
    with pytest.raises(InvalidStatus, match="403"), ExitStack() as stack:
        stack.enter_context(gm.connect(additional_headers=headers))
    assert gm.view()["version"] == 1


def test_our_own_page_listens_with_its_cookie(server, ada):
    for origin in (server.url, server.public_url):
        with ada.connect(additional_headers={**cookie(ada), "Origin": origin}) as socket:
            socket.send("{}")
            assert heard(socket)["view"]["seat"] == ada.id


def test_a_proxys_own_password_does_not_hide_the_cookie(ada):
    headers = {**cookie(ada), "Authorization": "Basic eDp5"}
    assert answer(replace(ada, token=None).request("GET", headers=headers))["seat"] == ada.id


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("TABLE.test", 200),
        ("other.test", 403),
        ("127.0.0.1.other.test", 403),
        ("localhost:1@other.test", 403),
    ],
)
def test_a_loopback_server_answers_only_to_its_own_names(server, host, status):
    assert server.http.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("path", ["/healthz", "/nothing", "/api/tables/x", "/openapi.json"])
def test_every_answer_has_the_strict_headers(server, path):
    headers = server.http.get(path).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["referrer-policy"] == "same-origin"
    assert headers["cache-control"] == "no-store"


def test_static_files_are_compressed_and_revalidated(server):
    largest = max(STATIC.rglob("*.css"), key=lambda path: path.stat().st_size)
    path = f"/static/{largest.relative_to(STATIC).as_posix()}"
    first = server.http.get(path)
    assert (first.content, first.headers["content-encoding"]) == (largest.read_bytes(), "gzip")
    assert first.headers["cache-control"] == "no-cache"
    assert (
        server.http.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    )


def test_a_browser_keeps_the_files_that_a_page_names_but_not_another_editions(server):
    addresses = re.findall(r'"(/static/[^"]+)"', server.http.get("/").text)
    assert len(addresses) > 5
    for address in addresses:
        ours, older = (server.http.get(each) for each in (address, address.replace("@", "@0")))
        assert (ours.status_code, ours.content) == (200, older.content)
        assert "immutable" in ours.headers["cache-control"]
        assert older.headers["cache-control"] == "no-cache"


def test_no_secret_reaches_the_output_and_no_token_the_database(server):
    gm = new_table(server)
    ada = gm.seat_player("Ada")
    tokens = [gm.token, ada.token, gm.seat_code(ada.id)]
    server.http.get(f"/join/{gm.invite}")
    with ada.socket() as socket:
        heard(socket)
    files = Path(server.db).parent.rglob("*")
    stored = b"".join(path.read_bytes() for path in files if path.is_file())
    assert gm.table_id.encode() in stored
    assert not any(token.encode() in stored for token in tokens)
    assert not any(secret in server.output for secret in [*tokens, gm.invite])


def test_every_static_file_is_served_whole_and_nothing_beside_them(server):
    for path in STATIC.rglob("*.*"):
        address = f"/static/{path.relative_to(STATIC).as_posix()}"
        for encoding in ("gzip", "identity"):
            served = server.http.get(address, headers={"Accept-Encoding": encoding})
            assert served.content == path.read_bytes()
            assert served.headers.get("content-encoding", "identity") == encoding
    for name in ("", "table", "nothing.js", "%2e%2e/parts.py"):
        assert server.http.get(f"/static/{name}").status_code == 404
