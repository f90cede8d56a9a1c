"""Keeping `cloudflared` up, against its stand-in."""

import signal
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

from nodice.hosting.tunnel import PATIENCE_SECONDS, Status, Tunnel
from tests.support.cloudflared import StandIn, without_cloudflared
from tests.support.server import Server, complaint, eventually, free_port, has_ended


@contextmanager
def tunnel_to(cloudflared, **options):
    """With a clock that moves only when the test sets it."""
    told, clock = [], SimpleNamespace(now=0)
    tunnel = Tunnel(
        str(cloudflared.program), free_port(), told.append, lambda: clock.now, **options
    )
    tunnel.start()
    try:
        yield tunnel, told, clock
    finally:
        tunnel.stop()
    assert all(has_ended(run["pid"]) for run in cloudflared.runs())


def test_no_address_is_shown_until_it_works_and_one_that_hangs_is_given_up(stand_in):
    cloudflared = stand_in("hang")
    with tunnel_to(cloudflared) as (tunnel, told, clock):
        eventually(cloudflared.runs)
        assert tunnel.status == Status("opening")
        clock.now += PATIENCE_SECONDS + 1
        eventually(lambda: tunnel.status.url)
        hung, serving = cloudflared.runs()
        assert has_ended(hung["pid"])
        assert told == [Status("failing"), Status("open", serving["url"])]


def test_it_connects_where_udp_is_blocked(stand_in):
    cloudflared = stand_in("no-udp", "no-udp")
    with tunnel_to(cloudflared) as (tunnel, _, clock):
        eventually(cloudflared.runs)
        clock.now += PATIENCE_SECONDS + 1
        eventually(lambda: tunnel.status.url)
    assert [run["protocol"] for run in cloudflared.runs()] == ["auto", "http2"]


def test_a_new_address_is_kept_back_while_its_name_becomes_known(stand_in, tmp_path):
    slow, quick = stand_in(), StandIn(tmp_path / "quick")
    with tunnel_to(slow, wait_seconds=3600) as (waiting, told, _):
        eventually(slow.runs)
        with tunnel_to(quick) as (later, _, _):
            eventually(lambda: later.status.url)
        assert (waiting.status, told) == (Status("opening"), [])


def test_a_failure_is_told_in_cloudflareds_words_and_its_address_is_not_taken_for_ours(stand_in):
    cloudflared = stand_in("fail")
    with tunnel_to(cloudflared) as (tunnel, told, _):
        assert eventually(lambda: tunnel.status.url) == cloudflared.runs()[1]["url"]
    assert (told[0].phase, told[0].url) == ("failing", None)
    assert told[0].complaint.startswith("failed to request quick Tunnel")


def test_one_that_has_lost_its_connections_gets_time_to_recover_and_is_then_replaced(stand_in):
    cloudflared = stand_in()
    with tunnel_to(cloudflared) as (tunnel, _, clock):
        first = eventually(lambda: tunnel.status.url)
        cloudflared.cut_off()
        eventually(lambda: tunnel.status.phase == "failing")
        assert len(cloudflared.runs()) == 1
        clock.now += PATIENCE_SECONDS + 1
        assert eventually(lambda: tunnel.status.url) != first


@pytest.mark.parametrize("ending", ["stopped", "killed"])
def test_share_prints_each_address_and_the_tunnel_ends_with_the_server(stand_in, tmp_path, ending):
    cloudflared = stand_in()
    with Server(tmp_path / "tables.sqlite", "--share", env=cloudflared.environment) as server:
        eventually(lambda: "https://run-0." in server.output)
        assert "passes through Cloudflare" in server.output
        psutil.Process(cloudflared.runs()[0]["pid"]).kill()
        eventually(lambda: "https://run-1." in server.output)
        with cloudflared.client() as friend:
            assert friend.get("/healthz").is_success
        if ending == "stopped":
            server.stop(signal.SIGTERM)
        else:
            server.kill()
        eventually(lambda: has_ended(cloudflared.runs()[1]["pid"]))
        assert "Traceback" not in server.output


def test_share_without_cloudflared_says_how_to_get_it_and_touches_nothing(tmp_path):
    options = ["--share", "--port", 0, "--db", tmp_path / "tables.sqlite"]
    advice = complaint("serve", *options, env=without_cloudflared())
    assert "github.com/cloudflare/cloudflared" in advice
    assert not list(tmp_path.iterdir())
