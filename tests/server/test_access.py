"""Every route and every action, against every role."""

from dataclasses import replace

import pytest

from nodice.rules.checks.registry import SYSTEMS
from nodice.table.actions import all_actions
from tests.support.seats import ROLL, answer, closing_code, heard, new_table, refusal

OUTSIDERS = ("removed player", "another table's GM", "invite as token", "nobody")

# The status for the GM, a player and a spectator. An outsider always gets 401.
GUARDED = {
    "GET /": (200, 200, 200),
    "GET /log": (200, 200, 200),
    "POST /actions": (200, 200, 403),
    "POST /previews": (422, 422, 403),  # as far as being told that typed dice have no terms
    "GET /turns/{creature}": (200, 200, 409),  # a spectator knows of no such creature
    "GET /export": (200, 403, 403),
    "GET /links": (200, 403, 403),
    "POST /links/{link}": (200, 403, 403),
    "POST /seats/{seat}/code": (201, 403, 403),
    "DELETE /seats/{seat}/other-devices": (204, 403, 403),
    "GET /requests": (200, 403, 403),
    "PUT /requests/{request_id}": (404, 403, 403),  # the GM is told that nobody is asking
    "DELETE /requests/{request_id}": (204, 403, 403),
    "POST /readings": (422, 422, 403),  # as far as being told that this is no roster
    "GET /roster.csv": (200, 403, 403),
    "GET /log.csv": (200, 200, 200),
    "GET /recap.md": (200, 200, 200),
    "GET /discord": (200, 403, 403),
    "POST /discord": (422, 403, 403),  # as far as being told that this names no webhook
    "POST /discord/invite": (409, 403, 403),  # as far as being told that there is no channel
    "DELETE /": (204, 403, 403),
}
# These take an invite or a code, for which no token is a substitute.
UNLOCKED_BY_BODY = ("POST /seats", "POST /claim", "POST /requests")
# The id is the secret, and all it tells is whether that request was approved.
OPEN = ("GET /requests/{request_id}",)


def roles_at(server, **setup):
    gm = new_table(server, **setup)
    player, removed = gm.seat_player("Ada"), gm.seat_player("Bo")
    gm.act("remove_seat", seat=removed.id)
    tokens = [removed.token, new_table(server).token, gm.invite, None]
    outsiders = {role: replace(gm, token=t) for role, t in zip(OUTSIDERS, tokens, strict=True)}
    return {"gm": gm, "player": player, "spectator": gm.spectator(), **outsiders}


def call(seat, route, body):
    method, path = route.format(link="invite", seat="p1", request_id="x", creature="p1").split()
    return seat.request(method, path.rstrip("/"), json=body if method == "POST" else None)


def test_no_route_of_a_table_is_left_out(server):
    start = "/api/tables/{table_id}"
    routes = {
        f"{method.upper()} {path.removeprefix(start) or '/'}"
        for path, methods in answer(server.http.get("/openapi.json"))["paths"].items()
        if path.startswith(start)
        for method in methods
    }
    assert routes == {*GUARDED, *UNLOCKED_BY_BODY, *OPEN}


@pytest.mark.parametrize("route", GUARDED)
def test_a_route_answers_each_role_as_it_should(server, route):
    roles = roles_at(server)
    before = roles["gm"].export(), answer(roles["gm"].request("GET", "/links"))
    statuses = dict(zip(roles, GUARDED[route] + (401,) * len(OUTSIDERS), strict=True))
    for role, status in statuses.items():
        if status >= 400:
            refusal(call(roles[role], route, ROLL), status)
    assert (roles["gm"].export(), answer(roles["gm"].request("GET", "/links"))) == before
    for role, status in statuses.items():
        if status < 400:
            assert call(roles[role], route, ROLL).status_code == status


@pytest.mark.parametrize("route", UNLOCKED_BY_BODY)
def test_no_token_stands_in_for_an_invite_or_a_code(server, route):
    roles = roles_at(server)
    del roles["invite as token"]
    for seat in roles.values():
        secret = seat.token or ""
        refusal(call(seat, route, {"invite": secret, "code": secret, "name": "Eve"}), 403)


def test_only_those_at_the_table_get_its_page_and_only_the_gm_its_links(server):
    for role, seat in roles_at(server).items():
        bearer = {"Authorization": f"Bearer {seat.token}"} if seat.token else {}
        page = server.http.get(f"/t/{seat.table_id}", headers=bearer)
        assert page.is_success == (role not in OUTSIDERS)
        assert ("/join/" in page.text) == (role == "gm")
        for purpose in ("invite", "watch", "gm", "p1"):
            link = server.http.post(f"/t/{seat.table_id}/links/{purpose}", headers=bearer)
            assert link.status_code == (200 if role == "gm" else 401 if role in OUTSIDERS else 403)


def test_only_those_at_the_table_can_listen(server):
    for role, seat in roles_at(server).items():
        with seat.socket() as socket:
            if role in OUTSIDERS:
                assert closing_code(socket) == 4401
            else:
                assert heard(socket)["view"]["seat"] == seat.id


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_role_takes_an_action_that_is_not_its_own(server, system):
    roles = roles_at(server, checks={"system": system})
    gm, player = roles["gm"], roles["player"]
    other = gm.seat_player("Cy")
    before = gm.view()
    elsewhere = {a for name, s in SYSTEMS.items() if name != system for a in s.actions}
    for action in (action for action in all_actions() if action not in elsewhere):
        for role in OUTSIDERS:
            refusal(roles[role].attempt(action.type), 401)
        refusal(roles["spectator"].attempt(action.type), 403)
        for victim in (other.id, "gm"):
            refusal(player.attempt(action.type, **{"as": victim}), 403)
        if action.by != "either":
            refusal((player if action.by == "gm" else gm).attempt(action.type), 403)
    assert gm.view() == before
