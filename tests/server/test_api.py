from concurrent.futures import ThreadPoolExecutor

import pytest

from nodice.service.history import VERSIONS_A_PAGE
from nodice.service.visit import LONG_REQUEST
from tests.support.seats import ROLL, answer, imported_table, new_table, refusal


def test_a_card_is_played_and_every_seat_sees_it_gone(gm, ada):
    before = ada.view()
    card = before["checks"]["table"][0]
    result = ada.act("play", cards=[card])
    assert result["version"] == before["version"] + 1
    assert result["view"] == ada.view()
    assert result["events"][0].items() >= {"type": "roll", "cards": [card]}.items()
    assert card not in gm.view()["checks"]["table"]
    assert ada.log()[-len(result["events"]) :] == result["events"]


def test_a_long_action_is_taken_or_refused_whole(gm):
    shortcuts = [{"name": f"Attack {each}", "kind": "attack"} for each in range(20)]
    orcs = [{"name": f"Orc {each}", "shortcuts": shortcuts} for each in range(100)]
    assert len(str(orcs)) > 1.5 * LONG_REQUEST
    refusal(gm.attempt("add_characters", characters=[*orcs, {"name": ""}]), 422)
    assert len(gm.act("add_characters", characters=orcs)["view"]["roster"]) == len(orcs)


def test_a_table_needs_no_body(server):
    assert answer(server.http.post("/api/tables"), 201).keys() == {"id", "token", "invite"}


def test_tables_without_a_seed_are_dealt_differently(server):
    def dealt(**setup):
        return new_table(server, **setup).view()["checks"]["hand"]

    assert dealt() != dealt()
    assert dealt(seed=7) == dealt(seed=7)


def test_a_secret_roll_reaches_no_player(gm, ada):
    card = gm.view()["checks"]["hand"][0]
    with ada.socket(after=0) as socket:
        first = socket.recv()
        gm.act("gm_play", cards=[card], secret=True)
        told = [first, socket.recv(), ada.request("GET").text, ada.request("GET", "/log").text]
    assert f'"{card}"' in gm.request("GET", "/log").text
    assert not any(f'"{card}"' in text for text in told)


def test_undo_restores_the_cards_and_keeps_the_log(gm, ada):
    before = gm.view()
    played = ada.act("play", cards=before["checks"]["table"][:1])
    undone = gm.act("undo")
    assert undone["view"]["checks"] == before["checks"]
    assert undone["version"] == played["version"] + 1
    assert played["events"][0] in gm.log()


def test_of_many_taps_on_one_card_one_wins_and_the_rest_are_told(gm):
    players = [gm.seat_player(name) for name in ("Ada", "Bo", "Cy", "Di")]
    before = gm.view()
    card = before["checks"]["table"][0]
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda player: player.attempt("play", cards=[card]), players))
    assert sorted(response.status_code for response in answers) == [200, 409, 409, 409]
    assert gm.view()["version"] == before["version"] + 1


def test_taps_on_different_cards_all_count(gm):
    players = [gm.seat_player(name) for name in ("Ada", "Bo", "Cy", "Di")]
    before = gm.view()
    with ThreadPoolExecutor(4) as threads:
        results = threads.map(
            lambda player, card: player.act("play", cards=[card]),
            players,
            before["checks"]["table"],
        )
    assert sorted(result["version"] - before["version"] for result in results) == [1, 2, 3, 4]


@pytest.mark.parametrize("repeatable", [True, False])
def test_a_retry_gets_the_first_answer_and_plays_nothing(gm, ada, repeatable):
    action = ROLL if repeatable else {"type": "play", "cards": ada.view()["checks"]["table"][:1]}
    first = ada.act(key="k", **action)
    latest = gm.roll()["version"]
    assert ada.act(key="k", **dict(reversed(action.items()))) == first
    assert gm.view()["version"] == latest


def test_retries_at_one_moment_play_once(ada):
    with ThreadPoolExecutor(4) as threads:
        versions = {result["version"] for result in threads.map(ada.roll, ["k"] * 8)}
    assert versions == {ada.view()["version"]}


def test_a_key_belongs_to_one_seat_and_one_action(gm, ada):
    first = gm.roll("k")
    assert ada.roll("k")["version"] == first["version"] + 1
    assert refusal(gm.attempt("end_session", key="k"), 422) == "key_reused"
    assert refusal(gm.attempt(**ROLL, key="k" * 201), 422) == "bad_key"


def test_a_refused_action_does_not_use_up_its_key(ada):
    refusal(ada.attempt("play", key="k", cards=[]), 409)
    assert ada.roll("k")["events"]


def test_the_log_comes_in_pages_and_skips_a_long_secret_stretch(server, gm):
    gm.roll(secret=True)
    backup = gm.export()
    secret, length = backup["log"][-1], 2 * VERSIONS_A_PAGE + 50
    for version in range(secret["version"] + 1, length + 1):
        events = [{**e, "data": {**e["data"], "version": version}} for e in secret["events"]]
        backup["log"].append({**secret, "version": version, "events": events})
    backup["state"]["version"] = length
    gm = imported_table(server, backup)
    ada = gm.seat_player("Ada")

    assert answer(gm.request("GET", "/log"))["next"] == VERSIONS_A_PAGE
    assert {event["version"] for event in gm.log()} == set(range(1, length + 2))
    page = answer(ada.request("GET", "/log?after=1"))
    assert ({event["version"] for event in page["events"]}, page["next"]) == ({length + 1}, None)
    assert answer(ada.request("GET", f"/log?after={10**30}")) == {"events": [], "next": None}


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("GET", "/log?after=-1", 422, "bad_parameter"),
        ("GET", "/log?after=x", 422, "bad_parameter"),
        ("POST", "/links/other", 422, "bad_parameter"),
        ("POST", "/seats/p9/code", 404, "unknown_seat"),
        ("POST", "/claim", 422, "bad_request"),
        ("GET", "/nothing", 404, "not_found"),
        ("PUT", "/actions", 405, "wrong_method"),
        ("GET", "0", 404, "no_table"),
        ("GET", "%00", 404, "no_table"),
    ],
)
def test_a_wrong_address_gets_a_problem(gm, method, path, status, code):
    assert refusal(gm.request(method, path), status) == code


def test_a_bad_parameter_is_explained_in_the_readers_language(gm):
    said = [gm.request("GET", f"/log?after=x&lang={code}").json() for code in ("en", "de")]
    assert said[0]["detail"] == "“after” must be a whole number."
    assert "ganze Zahl" in said[1]["detail"]
