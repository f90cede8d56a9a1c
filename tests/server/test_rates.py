from contextlib import ExitStack

import pytest

from nodice.server.rates import MAX_SOCKETS_AN_ADDRESS, Allowance, Rates, address_of
from nodice.service import TooMany
from tests.support.seats import ROLL, new_table, refusal
from tests.support.server import Server

CLUB = {"client": ("192.0.2.1", 1)}


def test_an_allowance_gives_a_burst_and_then_a_steady_rate_to_each_asker():
    now = 0.0
    allowance = Allowance(5, 2, "Too many taps.", lambda: now)

    def granted(asker):
        for count in range(100):
            try:
                allowance.spend(asker)
            except TooMany:
                return count
        return None

    assert (granted("a"), granted("a"), granted("b")) == (5, 0, 5)
    now += 1
    assert granted("a") == 2
    now += 1000
    assert granted("a") == 5


def test_a_club_that_all_arrives_at_once_trips_nothing_but_sockets_do_have_an_end():
    rates = Rates(enabled=True)
    with ExitStack() as sockets:
        for _ in range(40):
            rates.new_table(CLUB)
            for _ in range(7):
                sockets.enter_context(rates.socket(CLUB))
                for _ in range(30):
                    rates.request(CLUB)
        for _ in range(MAX_SOCKETS_AN_ADDRESS - 40 * 7):
            sockets.enter_context(rates.socket(CLUB))
        with pytest.raises(TooMany):
            sockets.enter_context(rates.socket(CLUB))
        sockets.enter_context(rates.socket({"client": ("192.0.2.2", 1)}))
    with rates.socket(CLUB):
        pass


def test_one_ipv6_network_is_one_asker():
    hosts = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    one, same, other, mapped, plain = (address_of({"client": (host, 1)}) for host in hosts)
    assert one == same != other
    assert mapped == plain


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    database = tmp_path_factory.mktemp("public") / "tables.sqlite"
    with Server(database, rate_limit=True, env={"NODICE_HOST_KEY": "open sesame"}) as server:
        server.http.headers["X-Host-Key"] = "open sesame"
        yield server


def test_a_flooding_seat_is_slowed_and_its_neighbour_is_not(public):
    gm = new_table(public)
    ada = gm.seat_player("Ada")
    flood = (ada.attempt("nonsense") for _ in range(3000))
    slowed = next(response for response in flood if response.status_code != 422)
    assert (refusal(slowed, 429), slowed.headers["retry-after"]) == ("too_fast", "5")
    assert gm.attempt(**ROLL).is_success


@pytest.mark.parametrize("path", ["/api/tables", "/api/tables/import"])
@pytest.mark.parametrize("key", [b"", b"open", b"\xe9"])
def test_only_the_host_key_makes_tables(public, path, key):
    backup = new_table(public).export()
    response = public.http.post(path, json=backup, headers={"X-Host-Key": key})
    assert refusal(response, 403) == "host_key_needed"
