"""One tap, one seat; a way back to it; and a seat on several devices."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from uuid import uuid4

import pytest

from nodice.service.access import MAX_REQUESTS
from tests.support.seats import answer, closing_code, heard, imported_table, new_table, refusal
from tests.support.server import Server

IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)"}


@pytest.fixture
def gm(server):
    return new_table(server)


@pytest.fixture
def ada(gm):
    return gm.seat_player("Ada")


def new_key():
    return {"Idempotency-Key": str(uuid4())}


def join(gm, name, headers=None, query=""):
    body = {"invite": gm.invite, "name": name}
    return replace(gm, token=None).request("POST", f"/seats{query}", headers, json=body)


def ask(gm, seat, headers=None):
    body = {"invite": gm.invite, "seat": seat}
    return replace(gm, token=None).request("POST", "/requests", headers, json=body)


def state_of(gm, asked):
    return answer(replace(gm, token=None).request("GET", f"/requests/{asked['id']}"))["state"]


def waiting(gm):
    return answer(gm.request("GET", "/requests"))["requests"]


def let_in(gm, player):
    asked = answer(ask(gm, player.id), 201)
    assert gm.request("PUT", f"/requests/{asked['id']}").status_code == 204
    return replace(player, token=asked["token"])


def at_once(work):
    with ThreadPoolExecutor(4) as threads:
        return [answer(each, 201) for each in threads.map(lambda _: work(), range(4))]


def test_joining_again_with_a_key_gives_the_same_seat_even_under_another_name(gm):
    key = new_key()
    first, *others = at_once(lambda: join(gm, "Ada", key, "?unique=true"))
    assert others == [first] * 3
    assert answer(join(gm, "Ada L.", key), 201) == first
    assert [seat["name"] for seat in gm.view()["seats"]] == ["Ada"]


def test_a_key_does_not_bring_back_a_token_that_was_signed_out(gm):
    key = new_key()
    seat = answer(join(gm, "Ada", key), 201)["seat"]
    answer(gm.claim(gm.seat_code(seat)), 201)
    assert answer(join(gm, "Ada", key), 201)["seat"] != seat


def test_starting_a_table_again_with_a_key_gives_the_same_table(server):
    key = new_key()

    def start(name="Once", headers=key):
        return server.http.post("/api/tables", json={"name": name}, headers=headers)

    first, *others = at_once(start)
    assert others == [first] * 3
    assert start("Another").json()["id"] != first["id"]
    guessable = {"Idempotency-Key": "1"}
    assert start(headers=guessable).json()["token"] != start(headers=guessable).json()["token"]


def test_a_taken_name_is_refused_only_to_those_who_ask_for_that(gm, ada):
    assert refusal(join(gm, " ADA", query="?unique=true"), 409) == "name_taken"
    assert answer(join(gm, "Ada"), 201)["seat"] != ada.id


def test_a_request_gives_nothing_until_the_gm_approves_and_then_the_same_seat(gm, ada):
    key = new_key() | IPHONE
    asked = answer(ask(gm, ada.id, key), 201)
    assert answer(ask(gm, ada.id, key), 201) == asked
    phone = replace(ada, token=asked.pop("token"))
    refusal(phone.request("GET"), 401)
    refusal(phone.request("PUT", f"/requests/{asked['id']}"), 401)
    assert state_of(gm, asked) == "waiting"
    assert waiting(gm) == [{**asked, "seat": ada.id, "name": "Ada", "device": "iphone"}]

    for _ in range(2):
        assert gm.request("PUT", f"/requests/{asked['id']}").status_code == 204
    assert (state_of(gm, asked), waiting(gm)) == ("approved", [])
    assert phone.view() == ada.view()


@pytest.mark.parametrize("ending", ["declined", "new invite", "removed"])
def test_a_request_that_has_ended_cannot_be_approved(gm, ada, ending):
    asked = answer(ask(gm, ada.id), 201)
    if ending == "declined":
        gm.request("DELETE", f"/requests/{asked['id']}")
    elif ending == "new invite":
        gm.request("POST", "/links/invite")
    else:
        gm.act("remove_seat", seat=ada.id)
    assert (state_of(gm, asked), waiting(gm)) == ("declined", [])
    assert refusal(gm.request("PUT", f"/requests/{asked['id']}"), 404) == "no_request"
    refusal(replace(ada, token=asked["token"]).request("GET"), 401)


@pytest.mark.parametrize("seat", ["gm", "spectator", "p9", None, ["p1"]])
def test_only_a_players_seat_can_be_asked_for(gm, ada, seat):
    assert refusal(ask(gm, seat), 404) == "unknown_seat"


def test_requests_cannot_pile_up(gm, ada):
    tokens = [answer(ask(gm, ada.id), 201)["token"] for _ in range(MAX_REQUESTS)]
    assert refusal(ask(gm, ada.id), 429) == "too_many_requests"
    answer(ask(gm, ada.id, {"Cookie": f"nodice_{gm.table_id}={tokens[0]}"}), 201)
    assert len(waiting(gm)) == MAX_REQUESTS


def test_signing_out_leaves_a_player_the_newest_device_and_the_gm_the_one_in_hand(gm, ada):
    laptop, phone = let_in(gm, ada), let_in(gm, ada)
    code = answer(gm.request("POST", "/seats/gm/code?keep=true"), 201)["code"]
    gms_phone = replace(gm, token=answer(gm.claim(code), 201)["token"])
    assert gms_phone.view() == gm.view()
    with laptop.socket() as socket:
        heard(socket)
        assert phone.roll() == heard(socket)
        for seat in (ada.id, "gm"):
            assert gm.request("DELETE", f"/seats/{seat}/other-devices").status_code == 204
        assert closing_code(socket) == 4401
    statuses = [each.request("GET").status_code for each in (ada, laptop, phone, gm, gms_phone)]
    assert statuses == [401, 401, 200, 200, 401]


def test_a_code_cannot_be_changed_to_keep_the_other_devices(gm, ada):
    refusal(gm.claim(f"also.{gm.seat_code(ada.id)}"), 403)


def test_after_a_restore_the_gm_is_told_what_the_players_have_to_do(server, gm, ada):
    gm.act("add_seat", name="Bo")
    restored = imported_table(server, gm.export())

    def page():
        bearer = {"Authorization": f"Bearer {restored.token}"}
        return server.http.get(f"/t/{restored.table_id}", headers=bearer).text

    assert "Ada is not signed in on any device. Players who have a seat open the invite" in page()
    let_in(restored, ada)
    assert "not signed in" not in page()


def test_a_request_made_on_one_server_is_approved_on_another(database):
    with Server(database) as one, Server(database) as other:
        gm = new_table(one)
        ada = gm.seat_player("Ada")
        asked = answer(ask(gm.via(other), ada.id), 201)
        gm.request("PUT", f"/requests/{asked['id']}")
        assert state_of(gm.via(other), asked) == "approved"
        gm.request("DELETE", f"/seats/{ada.id}/other-devices")
        assert replace(ada, token=asked["token"]).via(other).roll()["view"]["seat"] == ada.id
        refusal(ada.via(other).request("GET"), 401)

        key = new_key()
        made = [each.http.post("/api/tables", headers=key).json() for each in (one, other)]
        assert made[0] == made[1]


@pytest.mark.parametrize(
    ("path", "status"),
    [("/join/", 404), ("/join", 404), ("/t/", 404), ("/nothing", 404), ("/api/tables/x", 401)],
)
def test_a_browser_at_a_wrong_address_gets_a_page(server, path, status):
    page = server.http.get(path, headers={"Accept": "text/html"}, follow_redirects=True)
    assert (page.status_code, page.headers["content-type"]) == (status, "text/html; charset=utf-8")
    assert "Go to the start page" in page.text


def test_an_invite_still_works_with_a_full_stop_after_it(server, gm):
    assert server.http.get(f"/join/{gm.invite}.").is_success
