"""A real `nodice serve` process on loopback, which a test may kill and start again."""

import ctypes
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import pytest

from tests.support import discord, forking

START_SECONDS = 60
WIFI = "127.0.0.2"
"""Where the tests' servers let phones in, so that none ever listens beyond loopback."""

_HAVE_RUN = set()

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")

needs_second_address = pytest.mark.skipif(
    sys.platform == "darwin", reason="macOS has only one loopback address."
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def command(*arguments):
    return [sys.executable, "-m", "nodice", *map(str, arguments)]


def environment(**more):
    """Ours, without the settings of whoever runs the tests."""
    ours = {k: v for k, v in os.environ.items() if not k.startswith("NODICE_")}
    return ours | {"NODICE_DISCORD_API": discord.stand_in().api} | more


def nodice(*arguments, env=None, cwd=None, **options):
    """Run a command to its end. One that has shown that it starts from nothing may be forked."""
    if forking.POSSIBLE and arguments[:1] in _HAVE_RUN and not (env or options):
        return _forked(arguments, cwd)
    _HAVE_RUN.add(arguments[:1])
    return subprocess.run(
        command(*arguments),
        env=environment(**env or {}),
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        timeout=START_SECONDS,
        **options,
    )


def _forked(arguments, cwd):
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = forking.Forked(arguments, environment(), *outputs, cwd)
        try:
            status = process.wait(START_SECONDS)
        finally:
            process.kill()
        said = (each.read_text("utf-8") for each in outputs)
        return subprocess.CompletedProcess(arguments, status, *said)


def complaint(*arguments, **options):
    """The one line with which a command refuses to run."""
    result = nodice(*arguments, **options)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1), result
    return result.stderr


def eventually(condition, seconds=60):
    """Wait for something that has no signal of its own, and give its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Server:
    """`with Server(db) as server:` has it running at `server.url`.

    `name` is a host name for it to answer to, such as "table.test", for a browser that maps the
    name to loopback. The server is then at `server.public_url` too, where anyone may start
    a table.

    On Linux it is forked, which saves seconds. It starts from nothing if it is `cold`, or its
    `env` has something that may be read as Python starts or imports No Dice.
    """

    def __init__(self, db, *options, name=None, rate_limit=False, env=None, cold=False):
        self.db = str(db)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.public_url = f"http://{name}:{self.port}" if name else None
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        self._options = ["--db", self.db, "--port", self.port, "--no-browser", *options]
        if name:
            self._options += ["--public-url", self.public_url, "--anyone-may-start"]
        if not rate_limit:
            self._options.append("--no-rate-limit")
        self._env = environment(NODICE_LAN_ADDRESS=WIFI, **env or {})
        # On Windows, the workers of a killed server keep its output in place for a moment.
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._output = Path(self._folder.name, "output")
        self._cold = cold or not forking.possible_with(env or {})
        self._process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        self.http.close()
        self._folder.cleanup()

    @property
    def pid(self):
        return self._process.pid

    @property
    def output(self):
        """All that the server has printed, over all its lives."""
        return self._output.read_text("utf-8")

    @property
    def host_link(self):
        return eventually(lambda: re.findall(r"http\S+/host#\S+", self.output))[-1]

    @contextmanager
    def host(self):
        """A client that has followed the host's link, which works once."""
        with httpx.Client(base_url=self.url, timeout=30, trust_env=False) as client:
            welcome = client.post("/host", json={"code": self.host_link.partition("#")[2]})
            cookie = welcome.raise_for_status().headers["set-cookie"].partition(";")[0]
            client.headers.update({"Cookie": cookie, "Origin": self.url})
            yield client

    def start(self):
        with self._output.open("ab") as output:
            if self._cold:
                serve = command("serve", *self._options)
                self._process = subprocess.Popen(serve, stdout=output, stderr=output, env=self._env)
            else:
                serve = ["serve", *self._options]
                self._process = forking.Forked(serve, self._env, self._output, self._output)
        eventually(self._is_ready)

    def kill(self):
        """End it outright, with no chance to tidy up."""
        if self._process:
            self._process.kill()
            self._process.wait()

    def stop(self, signal):
        """Ask it to end, and give its exit status. Windows has no signals to send, so it quits."""
        if sys.platform == "win32":
            with self.host() as host:
                host.post("/host/quit")
        else:
            self._process.send_signal(signal)
        return self.wait()

    def wait(self):
        return self._process.wait(START_SECONDS)

    def restart(self):
        """Kill it, and start it again on the same port and database."""
        self.kill()
        self.start()

    def _is_ready(self):
        assert self._process.poll() is None, f"the server ended:\n{self.output}"
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False
