"""The server as a process: its sockets, its console, and a second double click."""

import asyncio
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from nodice.hosting.instance import Instance
from nodice.hosting.listeners import Listeners, listen
from tests.support.console import close_console
from tests.support.seats import heard, new_table
from tests.support.server import START_SECONDS, Server, command, environment

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="This is about Windows.")


def test_closing_the_console_is_a_clean_stop(tmp_path):
    with Server(tmp_path / "tables.sqlite") as server:
        new_table(server).roll()
        assert Path(f"{server.db}-wal").exists()
        close_console(server.pid)
        status = server.wait()
        assert status == 0 or sys.platform == "win32"  # which sets a status of its own
        assert not Path(f"{server.db}-wal").exists()
        assert "Traceback" not in server.output


def drop(connection):
    """Closing it will reset it."""
    no_lingering = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)


def test_connections_that_drop_neither_stop_the_server_accepting_nor_make_it_print(server):
    gm, printed = new_table(server), server.output
    whole = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
    half = b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
    for sent in [b""] * 200 + [whole, half] * 10:
        with socket.create_connection(("127.0.0.1", server.port)) as phone:
            drop(phone)
            phone.sendall(sent)
    with gm.socket() as page:
        heard(page)
        drop(page.socket)
        page.close_socket()
    gm.roll()
    assert server.http.get("/healthz", headers={"Connection": "close"}).is_success
    assert server.http.get("/healthz").is_success
    assert server.output == printed


@on_windows
def test_more_connections_than_the_loop_can_watch_are_turned_away_and_play_goes_on(server):
    gm = new_table(server)
    with ExitStack() as stack:
        for _ in range(600):
            last = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
        with suppress(ConnectionError):
            assert last.recv(1) == b""
        gm.roll()


@on_windows
def test_piped_output_keeps_every_name():
    printed = subprocess.check_output(command("initiative", "Zoë ♠ 龍=5"), env=environment())
    assert "Zoë ♠ 龍" in printed.decode("utf-8")


def test_a_connection_outlives_its_listener_if_another_takes_the_port():
    """As the host's does, when the Wi-Fi switch trades loopback for every address."""
    transports = []

    class Echo(asyncio.Protocol):
        def connection_made(self, transport):
            transports.append(transport)
            self.transport = transport

        def data_received(self, data):
            self.transport.write(data)

    async def echoes(reader, writer):
        writer.write(b"?")
        return await reader.read(1) == b"?"

    async def move():
        listeners = Listeners(Echo, lambda: transports)
        address = await listeners.add(listen("127.0.0.1", 0))
        before = await asyncio.open_connection(*address)
        assert await echoes(*before)
        await listeners.move(address[1], ["localhost"])
        assert await echoes(*before)
        assert await echoes(*await asyncio.open_connection(*address))
        await listeners.move(address[1], [])
        with suppress(ConnectionError):
            assert await before[0].read(1) == b""

    if sys.platform == "win32":
        from asyncio import SelectorEventLoop as Loop
    else:
        from uvloop import Loop
    with asyncio.Runner(loop_factory=Loop) as runner:
        runner.run(asyncio.wait_for(move(), START_SECONDS))


def test_a_second_copy_gets_the_link_of_the_first_but_never_that_of_a_dead_one(tmp_path):
    (tmp_path / "running.link").write_text("left by a copy that was killed")
    first, second = Instance(tmp_path), Instance(tmp_path)
    assert first.link_of_another() is None
    assert not (tmp_path / "running.link").exists()
    first.publish("the link")
    assert second.link_of_another() == "the link"
    first.release()
    assert second.link_of_another() is None
    second.release()


def test_a_double_click_finds_another_port_and_a_second_one_a_link_that_works(tmp_path):
    script = "import sys, nodice.cli.double_click as it; it.DEFAULT_PORT = int(sys.argv[1]); "
    click = [sys.executable, "-c", f"{script}it.open_browser = str; it.double_click()"]
    env = environment(NODICE_DB=str(tmp_path / "tables.sqlite"), NODICE_NO_BROWSER="1")
    with socket.create_server(("127.0.0.1", 0)) as another_program:
        click.append(str(taken := another_program.getsockname()[1]))
        with subprocess.Popen(click, env=env, stdout=subprocess.PIPE, text=True) as first:
            try:
                url = first.stdout.readline().split()[-1]
                assert url.startswith("http://127.0.0.1:") and not url.endswith(f":{taken}")
                link = first.stdout.readline().split()[-1]
                assert subprocess.check_output(click, env=env, text=True).split()[-1] == link
            finally:
                first.kill()
