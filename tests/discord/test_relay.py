"""A real server posts to a stand-in for Discord, which is by turns slow, down and rate-limited."""

import re
import signal

import pytest

from tests.support.discord import stand_in
from tests.support.seats import answer, imported_table, new_table, refusal
from tests.support.server import Server, eventually


def set_up(gm, **wish):
    return gm.request("POST", "/discord", json=wish)


def posting(server, channel, **wish):
    gm = new_table(server, name="Mill", seed=1)
    assert answer(set_up(gm, webhook=channel.webhook, **wish))["state"] == "on"
    return gm


def state(gm):
    return answer(gm.request("GET", "/discord"))["state"]


def note(gm, text):
    gm.act("add_note", text=str(text))


def noted(channel):
    return [int(number) for number in re.findall(r"notes: (\d+)", "\n".join(channel.posts))]


def test_an_evening_arrives_in_order_and_without_its_secrets(server, channel):
    gm = posting(server, channel)
    assert channel.posts == ["From now on, No Dice posts here what happens at “Mill”."]
    ada = gm.seat_player("Ada")
    played = ada.act("play", cards=ada.view()["checks"]["table"][:1])["events"][0]["text"]
    gm.act("add_note", text="The miller lies.", secret=True)
    gm.roll(label="Poison", secret=True)
    gm.act("add_combatant", name="Lurker", speed=9, hidden=True)
    gm.act("add_combatant", name="Ada", speed=5, hp=12, seat=ada.id)
    gm.act("deal_initiative")
    gm.act("next_turn")
    hurt = gm.act("damage", targets=[ada.id], amount=3)["events"][0]["text"]
    gm.act("undo")
    note(gm, "The bridge is out.")
    gm.act("end_session")
    eventually(lambda: channel.has("- The GM notes: The bridge is out."))

    lines = iter(channel.lines)
    for wanted in ("Ada sits", played, "Ada has the turn", hurt, "takes back", "## Session 1"):
        assert any(wanted in line for line in lines), (wanted, channel.lines)
    assert not any(map(channel.has, ("miller", "Poison", "Lurker")))


def test_the_gm_picks_the_language_posts_the_invite_and_stops(server, channel):
    gm = posting(server, channel, language="de")
    gm.seat_player("Ada")
    eventually(lambda: channel.has("Ada setzt sich"))
    assert answer(set_up(gm, language="en")) == {"state": "on", "language": "en"}
    assert gm.request("POST", "/discord/invite").status_code == 204
    eventually(lambda: channel.has(f"“Mill”:\n<{server.public_url}/join/{gm.invite}>"))

    assert answer(set_up(gm, webhook=None)) == {"state": "off", "language": None}
    assert refusal(gm.request("POST", "/discord/invite"), 409) == "no_channel"
    note(gm, 1)
    set_up(gm, webhook=channel.webhook)
    note(gm, 2)
    assert eventually(lambda: noted(channel)) == [2]


def test_only_the_gm_has_a_say(server, channel):
    gm = posting(server, channel)
    for seat in (gm.seat_player("Ada"), gm.spectator()):
        for method, path in (("GET", ""), ("POST", ""), ("POST", "/invite")):
            response = seat.request(method, f"/discord{path}", json={"webhook": None})
            assert refusal(response, 403) == "gm_only"
    assert state(gm) == "on"


def test_a_mistake_leaves_the_channel_as_it_was(server, channel):
    gm = posting(server, channel)
    for wish, code in (
        ({"webhook": channel.webhook + "x"}, "webhook_refused"),
        ({"webhook": channel.webhook.replace("https", "http")}, "bad_webhook"),
        ({"webhook": ""}, "bad_webhook"),
        ({"webhook": [channel.webhook]}, "bad_request"),
        ({"url": channel.webhook}, "bad_request"),
        ({"language": channel.webhook}, "bad_language"),
        ({}, "bad_request"),
    ):
        response = set_up(gm, **wish)
        assert (refusal(response, 422), channel.token in response.text) == (code, False)
    note(gm, 1)
    eventually(lambda: noted(channel))


def test_play_goes_on_while_discord_is_slow_and_what_waited_shares_a_post(server, channel):
    gm = posting(server, channel)
    channel.answering.clear()
    note(gm, 0)
    eventually(lambda: noted(channel))
    for number in range(1, 20):
        note(gm, number)
    channel.answering.set()
    eventually(lambda: 19 in noted(channel))
    assert (noted(channel), len(channel.posts)) == ([*range(20)], 3)


def test_a_429_is_waited_out(server, channel):
    gm = posting(server, channel)
    channel.status = 429
    note(gm, 1)
    eventually(lambda: len(channel.queries) > 1)
    channel.status = 200
    note(gm, 2)
    eventually(lambda: noted(channel) == [1, 2])


def test_a_long_outage_is_told_and_leaves_a_bounded_backlog(server, channel):
    gm = posting(server, channel)
    channel.status = 503
    for number in range(300):
        note(gm, f"{number} {'🎲' * 90}")
    eventually(lambda: state(gm) == "failing")
    channel.status = 200
    eventually(lambda: 299 in noted(channel))
    assert "Some of the game is left out" in channel.lines[1]
    assert noted(channel) == [*range(noted(channel)[0], 300)]
    assert (len(channel.posts) < 25, state(gm)) == (True, "on")


def test_a_post_that_is_turned_down_holds_up_no_other(server, channel):
    gm = posting(server, channel)
    channel.status = 400
    note(gm, 1)
    eventually(lambda: state(gm) == "failing")
    channel.status = 200
    note(gm, 2)
    assert eventually(lambda: noted(channel)) == [2]


def test_a_404_ends_it(server, channel):
    gm, other = posting(server, channel), stand_in().new_channel()
    channel.status = 404
    note(gm, 1)
    eventually(lambda: state(gm) == "gone")
    note(gm, 2)
    note(posting(server, other), 3)
    eventually(lambda: noted(other))
    assert len(channel.queries) == 2


@pytest.mark.parametrize("trouble", ["cut", 307])
def test_a_webhook_is_kept_if_discord_is_away_and_no_redirect_is_followed(server, channel, trouble):
    gm, channel.status = new_table(server), trouble
    assert answer(set_up(gm, webhook=f"{channel.webhook}?thread_id=7"))["state"] == "failing"
    channel.status = 200
    eventually(lambda: state(gm) == "on")
    assert channel.has("From now on")
    assert all(query == {"thread_id": "7", "wait": "true"} for query in channel.queries)


def test_the_webhook_survives_a_restart_and_is_shown_nowhere(tmp_path, channel):
    with Server(tmp_path / "tables.sqlite") as server:
        gm = posting(server, channel)
        assert refusal(gm.request("POST", "/discord/invite"), 409) == "not_shared"
        channel.status = "cut"
        note(gm, 1)
        eventually(lambda: len(channel.queries) > 1)
        server.stop(signal.SIGINT)
        channel.status = 200
        server.start()
        eventually(lambda: noted(channel) == [1])

        bearer = {"Authorization": f"Bearer {gm.token}"}
        shown = [
            *(gm.request("GET", path) for path in ("", "/log", "/export", "/discord")),
            *(server.http.get(f"/t/{gm.table_id}{p}", headers=bearer) for p in ("", "/discord")),
        ]
        assert all(each.is_success and channel.token not in each.text for each in shown)
        assert channel.token not in server.output
        assert state(imported_table(server, gm.export())) == "off"
        assert gm.request("DELETE").status_code == 204


def test_two_servers_post_each_event_once(database, channel):
    with Server(database) as one, Server(database) as other:
        gm = posting(one, channel)
        for number in range(60):
            note(gm.via((one, other)[number % 2]), f"{number} {'x' * 190}")
        eventually(lambda: 59 in noted(channel))
        channel.answering.clear()
        note(gm, 60)
        eventually(lambda: 60 in noted(channel))
        # Both servers have looked for news again by the time that this has arrived.
        for server in (one, other):
            witness = stand_in().new_channel()
            note(posting(server, witness), 1)
            eventually(lambda witness=witness: noted(witness))
        channel.answering.set()
        note(gm, 61)
        eventually(lambda: 61 in noted(channel))
        assert noted(channel) == [*range(62)]


def test_a_long_campaign_gets_the_recap_of_its_last_session_alone(server, channel):
    gm = new_table(server, checks=None)
    note(gm, 1)
    gm.act("end_session")
    for _ in range(1_000):  # enough for a worker to be given the recap
        gm.roll()
    note(gm, 2)
    set_up(gm, webhook=channel.webhook, language="de")
    gm.act("end_session")
    eventually(lambda: len(channel.posts) > 1)
    assert [line[-1] for line in channel.lines if line.startswith("- Die SL notiert")] == ["2"]
