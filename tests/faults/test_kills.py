"""The server is killed outright, with no chance to tidy up."""

import itertools
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from tests.support.seats import closing_code, heard, imported_table, new_table
from tests.support.server import Server, eventually

KILLS = 3
TABLES = 4


def keep_playing(player, answers, stop):
    """Play as a page does: an action that gets no answer is sent again with the same key."""

    def answered(call):
        def attempt():
            try:
                return call()
            except httpx.TransportError:
                return None

        return eventually(attempt)

    view = answered(player.view)
    for number in itertools.count():
        if stop.is_set():
            return
        action = {"key": str(number), "cards": view["checks"]["table"][:1]}
        answers.append(answered(lambda action=action: player.act("play", **action)))
        view = answers[-1]["view"]


def test_every_answered_action_outlives_kill_after_kill_and_none_is_played_twice(database):
    with Server(database) as server, ThreadPoolExecutor(TABLES) as threads:
        gms = [new_table(server) for _ in range(TABLES)]
        answers = {gm.seat_player("Ada"): [] for gm in gms}
        stop = threading.Event()
        playing = [threads.submit(keep_playing, *pair, stop) for pair in answers.items()]

        def play_a_while():
            marks = [(got, len(got) + 10) for got in answers.values()]
            eventually(lambda: all(len(got) >= mark for got, mark in marks))

        try:
            for _ in range(KILLS):
                play_a_while()
                server.restart()
            play_a_while()
        finally:
            stop.set()
        for thread in playing:
            thread.result()

        for player, got in answers.items():
            assert [answer["version"] for answer in got] == list(range(3, 3 + len(got)))
            told = [event for answer in got for event in answer["events"]]
            assert [event for event in player.log() if event["version"] >= 3] == told
            assert player.view() == got[-1]["view"]
        for gm in gms:  # an import checks that each card is there once
            assert imported_table(server, gm.export()).view() == gm.view()


def test_after_a_kill_a_retry_plays_once_and_a_socket_catches_up_and_undo_works(tmp_path):
    with Server(tmp_path / "tables.sqlite") as server:
        gm = new_table(server)
        ada = gm.seat_player("Ada")
        before = ada.view()
        action = {"key": "k", "cards": before["checks"]["table"][:1]}
        first = ada.act("play", **action)
        server.restart()
        assert ada.act("play", **action) == first
        with ada.socket(after=before["version"]) as socket:
            assert heard(socket) == first
            gm.act("undo")
            assert heard(socket)["view"]["checks"] == before["checks"]


def test_ctrl_c_closes_the_sockets_and_leaves_one_file(tmp_path):
    with Server(tmp_path / "tables.sqlite") as server, new_table(server).socket() as socket:
        heard(socket)
        assert server.stop(signal.SIGINT) == 0
        assert closing_code(socket) == 1012
        assert f"running at {server.url}\n" in server.output
        assert "Traceback" not in server.output
        assert [path for path in tmp_path.iterdir() if path.is_file()] == [Path(server.db)]
