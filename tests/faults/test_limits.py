"""Too much, too deep or too slow, against a server whose memory is capped."""

import json
import socket
import sys

import pytest

from nodice.limits import MAX_COMBATANTS, MAX_NAME, MAX_SEATS
from nodice.server.bodies import (
    BYTES_A_VALUE,
    MAX_BODY,
    MAX_GM_ACTION,
    MAX_IMPORT,
    MB,
)
from nodice.service.updates import MAX_UPDATES_BEHIND
from tests.support.seats import ROLL, closing_code, heard, new_table, refusal
from tests.support.server import Server

MEMORY_CAP = 1024 * MB


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limits") / "tables.sqlite", cold=True) as server:
        if sys.platform == "linux":
            import resource

            resource.prlimit(server.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def gm(capped):
    return new_table(capped)


def listing(item, count):
    return b"[" + (item + b",") * (count - 1) + item + b"]"


BODIES = {
    "not JSON": (b"{", 400, "bad_json"),
    "not UTF-8": (b'{"type": "\xff"}', 400, "bad_json"),
    "half a character": (rb'{"type": "\ud800"}', 400, "bad_json"),
    "no object": (b"[]", 400, "bad_json"),
    "no number": (b'{"type": NaN}', 400, "bad_json"),
    "deep": (b'{"type": ' + b"[" * 500 + b"]" * 500 + b"}", 400, "too_deep"),
    "deeper": (b'{"type": ' + b"[" * 5000 + b"]" * 5000 + b"}", 413, "too_large"),
    "long": (b" " * (MAX_BODY + 1), 413, "too_large"),
    "many values": (b'{"type": %b}' % listing(b"0", MAX_BODY // 4), 413, "too_large"),
}


@pytest.mark.parametrize("body", BODIES)
def test_a_bad_body_is_refused_on_every_route_that_reads_one(capped, gm, body):
    content, status, code = BODIES[body]
    ada = gm.seat_player("Ada")
    assert refusal(capped.http.post("/api/tables", content=content), status) == code
    for path in ("/actions", "/seats", "/claim"):
        assert refusal(ada.request("POST", path, content=content), status) == code
    assert gm.view()["version"] == 2


def test_a_body_of_unstated_length_is_cut_off_at_the_limit(gm):
    chunks = (b" " * MB for _ in range(MAX_GM_ACTION // MB + 1))
    assert refusal(gm.request("POST", "/actions", content=chunks), 413) == "too_large"


def raw_answer(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(request)
        return connection.recv(100)


def test_a_huge_upload_is_refused_before_it_is_sent(capped):
    head = b"POST /api/tables/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
    assert raw_answer(capped, head % (MAX_IMPORT + 1)).startswith(b"HTTP/1.1 413")


def test_a_header_without_end_is_cut_off(capped):
    with pytest.raises(ConnectionError):
        raw_answer(capped, b"GET / HTTP/1.1\r\nHost: localhost\r\nLong: " + b"x" * 64 * MB)


def test_the_worst_bodies_within_the_limits_are_refused_within_the_memory_cap(capped, gm):
    nothings = listing(b"[]", 500_000)
    backup = gm.export()
    for part in ("log", "roster"):
        content = json.dumps({**backup, part: "HERE"}).encode().replace(b'"HERE"', nothings)
        assert refusal(capped.http.post("/api/tables/import", content=content), 422) == "bad_backup"
    cards = listing(b"0", MAX_GM_ACTION // BYTES_A_VALUE - 10)
    refusal(gm.request("POST", "/actions", content=b'{"type":"gm_play","cards":%b}' % cards), 422)
    assert gm.roll()["version"] == 2


def test_names_seats_combatants_and_dice_have_an_end(capped):
    gm = new_table(capped, checks=None)
    refusal(gm.attempt("add_seat", name="x" * (MAX_NAME + 1)), 422)
    refusal(gm.attempt(**{**ROLL, "dice": "999999999d999999999"}), 422)
    for number in range(MAX_SEATS):
        gm.act("add_seat", name=f"Player {number}")
    join = {"invite": gm.invite, "name": "Eve"}
    assert refusal(gm.request("POST", "/seats", json=join), 409) == "table_full"
    gm.act("add_combatants", combatants=[{"name": "Orc", "speed": 5}] * MAX_COMBATANTS)
    refusal(gm.attempt("add_combatant", name="Orc", speed=5), 409)


def test_a_socket_that_stops_reading_holds_up_nobody_and_is_dropped(capped, gm):
    # A long roster makes each of the GM's messages large, which soon fills the system's buffers.
    gm.act("add_characters", characters=[{"name": "Orc", "notes": ["x" * 400]}] * 500)
    ada = gm.seat_player("Ada")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
    narrow.connect(("127.0.0.1", capped.port))
    with gm.connect(sock=narrow, max_queue=1) as stalled, ada.socket() as lively:
        stalled.send(json.dumps({"token": gm.token}))
        heard(stalled), heard(lively)
        for _ in range(2 * MAX_UPDATES_BEHIND):
            assert ada.roll() == heard(lively)
        assert closing_code(stalled) == 4429
    with gm.socket() as again:
        assert heard(again)["version"] == ada.view()["version"]


def unknown_fields(count):
    return dict.fromkeys(map(str, range(count)), 1)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"targets": [1] * 300_000}, "at most 1,000"),
        ({"targets": ["p1"] * 300_000}, "at most 1,000"),
        (unknown_fields(300_000), "at most 1,000"),
        (
            {
                "type": "add_characters",
                "characters": [unknown_fields(600)] * 500,
            },
            "too many values",
        ),
    ],
    ids=["numbers", "ids", "fields", "fields of each"],
)
def test_a_request_with_countless_values_is_refused_unread(server, fields, words):
    response = new_table(server).attempt(**{"type": "damage", "amount": 1} | fields)
    assert refusal(response, 422) == "bad_request"
    assert words in response.json()["detail"]


def test_the_limit_of_a_file_is_worded_as_it_is_documented(server):
    response = new_table(server).request("POST", "/readings", content=bytes(50 * 2**20 + 1))
    assert refusal(response, 413) == "too_large"
    assert "50 MB" in response.json()["detail"]
