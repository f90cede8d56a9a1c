import json
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from nodice.server.live import MAX_MESSAGE
from nodice.service.visit import MAX_FEEDS_A_SEAT
from tests.support.seats import closing_code, heard


def test_each_seat_gets_its_own_view_at_once_and_after_each_change(gm, ada):
    with gm.socket() as gm_socket, ada.socket() as ada_socket:
        for seat, socket in [(gm, gm_socket), (ada, ada_socket)]:
            view = seat.view()
            assert heard(socket) == {"version": view["version"], "events": [], "view": view}
        results = [ada.roll() for _ in range(3)]
        assert [heard(ada_socket) for _ in results] == results
        assert [heard(gm_socket) for _ in results][-1]["view"] == gm.view()


def test_a_socket_that_comes_back_is_told_what_it_missed(gm, ada):
    seen = ada.roll()["version"]
    gm.roll(secret=True)
    missed = gm.roll()["events"]
    with ada.socket(after=seen) as socket:
        assert heard(socket)["events"] == missed


def test_a_page_gets_all_its_regions_and_then_those_that_changed(ada):
    with ada.socket(html=True) as socket:
        whole = heard(socket)
        result = ada.roll()
        change = heard(socket)
    assert (change["version"], change["events"]) == (result["version"], result["events"])
    assert change["regions"]
    assert not change["regions"].items() & whole["regions"].items()
    with ada.socket(html=True) as socket:
        assert heard(socket)["regions"] == whole["regions"] | change["regions"]


def test_ping_is_answered_but_not_without_end(ada):
    with ada.socket() as socket:
        heard(socket)
        socket.send("ping")
        assert socket.recv() == "pong"
        with suppress(ConnectionClosed):
            for _ in range(300):
                socket.send("chatter")
        assert closing_code(socket) == 4429


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ("{}", 4401),
        ('{"token": "wrong"}', 4401),
        ('{"token": 1}', 4422),
        ('{"after": "x"}', 4422),
        ("[]", 4400),
        (b"\xff", 4400),
        (json.dumps({"token": "x" * MAX_MESSAGE}), 1009),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_first_message_closes_the_socket(gm, hello, code):
    with gm.connect() as socket:
        socket.send(hello)
        assert closing_code(socket) == code


def test_a_seat_can_have_only_so_many_sockets(gm, ada):
    with ExitStack() as stack:
        for _ in range(MAX_FEEDS_A_SEAT):
            heard(stack.enter_context(ada.socket()))
        assert closing_code(stack.enter_context(ada.socket())) == 4429
        assert heard(stack.enter_context(gm.socket()))["view"]["seat"] == "gm"
