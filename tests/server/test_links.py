"""Invites, the link for watching, moving a seat, leaving, and deleting a table."""

from dataclasses import replace

import pytest

from tests.support.seats import ROLL, answer, closing_code, heard, new_table, refusal


@pytest.mark.parametrize("invite", ["wrong", "", None, 7, ["x"], "é\0"])
def test_joining_takes_the_invite(gm, invite):
    body = {"invite": invite, "name": "Eve"}
    assert refusal(gm.request("POST", "/seats", json=body), 403) == "bad_invite"


def test_a_new_invite_ends_the_old_one_and_unseats_nobody(gm, ada):
    links = answer(gm.request("POST", "/links/invite"))
    assert links == answer(gm.request("GET", "/links"))
    refusal(gm.request("POST", "/seats", json={"invite": gm.invite, "name": "Eve"}), 403)
    assert replace(gm, invite=links["invite"]).seat_player("Bo").id != ada.view()["seat"]


def test_a_new_watch_token_ends_the_old_one_and_its_sockets(gm):
    old = gm.spectator()
    with old.socket() as socket:
        assert "hand" not in heard(socket)["view"]["checks"]
        gm.request("POST", "/links/watch")
        assert closing_code(socket) == 4401
    refusal(old.request("GET"), 401)
    assert gm.spectator().view()["seat"] == "spectator"


@pytest.mark.parametrize("who", ["gm", "ada"])
def test_a_code_moves_a_seat_once(request, gm, who):
    old = request.getfixturevalue(who)
    code = gm.seat_code(old.id)
    with old.socket() as socket:
        view = heard(socket)["view"]
        new = replace(old, token=answer(old.claim(code), 201)["token"])
        assert closing_code(socket) == 4401
    assert new.view() == view
    assert refusal(old.attempt(**ROLL), 401) == "no_seat"
    assert refusal(old.claim(code), 403) == "bad_seat_code"


def test_a_code_is_no_token_and_no_use_at_another_table(server, gm):
    code = gm.seat_code("gm")
    refusal(replace(gm, token=code).request("GET"), 401)
    refusal(new_table(server).claim(code), 403)


def test_a_removed_player_is_out_for_good(gm, ada):
    gm.roll()
    code = gm.seat_code(ada.id)
    with ada.socket() as socket:
        heard(socket)
        gm.act("remove_seat", seat=ada.id)
        assert closing_code(socket) == 4401
    gm.act("undo")
    assert gm.seat_player("Bo").id != ada.id
    refusal(ada.request("GET"), 401)
    refusal(ada.claim(code), 403)


def test_a_player_who_leaves_is_answered_and_then_out(ada):
    assert ada.act("leave")["view"]["seat"] == "spectator"
    refusal(ada.request("GET"), 401)


def test_a_deleted_table_is_gone_for_everyone(gm, ada):
    with ada.socket() as socket:
        heard(socket)
        assert gm.request("DELETE").status_code == 204
        assert closing_code(socket) == 4404
    assert refusal(gm.request("GET"), 404) == refusal(ada.attempt(**ROLL), 404) == "no_table"
    with ada.socket() as socket:
        assert closing_code(socket) == 4404
