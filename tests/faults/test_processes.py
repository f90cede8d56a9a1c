"""Two servers on one database, with no sticky routing."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace

import pytest
from sqlalchemy import make_url

from tests.support.postgres import administer, new_database
from tests.support.seats import ROLL, answer, closing_code, heard, new_table, refusal
from tests.support.server import Server

on_postgres = pytest.mark.parametrize("servers", ["postgres"], indirect=True)


@pytest.fixture(scope="module", params=["postgres", "sqlite"])
def servers(request, tmp_path_factory):
    file = nullcontext(tmp_path_factory.mktemp("two") / "tables.sqlite")
    with (
        new_database() if request.param == "postgres" else file as database,
        Server(database) as one,
        Server(database) as other,
    ):
        yield one, other
        assert "Traceback" not in one.output + other.output


@pytest.fixture
def gm(servers):
    return new_table(servers[0])


@pytest.fixture
def ada(servers, gm):
    """She joins through the GM's server, and plays through the other."""
    return gm.seat_player("Ada").via(servers[1])


def test_an_action_on_one_reaches_the_sockets_and_the_next_request_on_the_other(gm, ada):
    with ada.socket() as socket:
        heard(socket)
        result = gm.roll()
        assert heard(socket) == {**result, "view": ada.view()}
    assert gm.roll()["version"] == ada.view()["version"]


def test_a_card_that_the_other_server_just_dealt_can_be_played(gm, ada):
    table = ada.view()["checks"]["table"]
    dealt = ada.via(gm.server).act("play", cards=table[:1])["view"]["checks"]["table"]
    (new_card,) = set(dealt) - set(table)
    assert ada.act("play", cards=[new_card])["events"][0]["cards"] == [new_card]


def test_writers_on_both_take_turns_and_a_retry_on_either_plays_once(servers, gm):
    attempts = [(gm.via(server), str(key)) for key in range(20) for server in servers]
    with ThreadPoolExecutor(6) as threads:
        results = list(threads.map(lambda pair: pair[0].roll(pair[1]), attempts))
    assert results[::2] == results[1::2]
    assert sorted(result["version"] for result in results[::2]) == list(range(2, 22))
    assert gm.view()["version"] == 21


def test_of_taps_on_one_card_through_both_one_wins(servers, gm, ada):
    card = ada.view()["checks"]["table"][0]
    with ThreadPoolExecutor(2) as threads:
        answers = threads.map(lambda server: ada.via(server).attempt("play", cards=[card]), servers)
    assert sorted(response.status_code for response in answers) == [200, 409]


def test_a_seat_that_moves_on_one_is_gone_on_the_other(gm, ada):
    with ada.socket() as socket:
        heard(socket)
        token = answer(gm.claim(gm.seat_code(ada.id)), 201)["token"]
        refusal(ada.attempt(**ROLL), 401)
        assert closing_code(socket) == 4401
    assert replace(ada, token=token).roll()["view"]["seat"] == ada.id


def test_a_revoked_token_does_not_act_on_a_server_that_has_not_heard(gm, ada):
    ada.roll("before")
    answer(gm.claim(gm.seat_code(ada.id)), 201)
    assert refusal(ada.attempt(**ROLL, key="before"), 401) == "no_seat"
    assert refusal(ada.attempt(**ROLL), 401) == "no_seat"
    assert gm.view()["version"] == 3


def test_a_table_deleted_on_one_is_gone_on_the_other(gm, ada):
    with ada.socket() as socket:
        heard(socket)
        gm.request("DELETE")
        assert refusal(ada.attempt(**ROLL), 404) == "no_table"
        assert closing_code(socket) == 4404


@on_postgres
def test_sockets_outlast_the_database_going_away_and_coming_back(gm, ada):
    name = make_url(gm.server.db).database
    with ada.socket() as socket:
        heard(socket)
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        administer(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", name
        )
        assert refusal(gm.attempt(**ROLL), 503) == "database_unreachable"
        administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        for _ in range(3):
            assert gm.roll()["events"] == heard(socket)["events"]
