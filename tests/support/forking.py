"""Servers and commands that start at once, as copies of a process that has imported No Dice.

A copy is a process like any other: it runs `python -m nodice` from the top, and ends as that ends.
Only its parent can learn how it ended, so the tests ask the parent.
"""

import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

POSSIBLE = sys.platform == "linux"
_READ_AFTER_FORKING = {"PATH", "NODICE_HOST_KEY", "NODICE_SHARE_WAIT"}


def possible_with(env):
    return POSSIBLE and env.keys() <= _READ_AFTER_FORKING


class Forked:
    """As much of a `Popen` as the tests need. What it prints is added to files."""

    def __init__(self, arguments, env, stdout, stderr, cwd=None):
        self.pid = _ask(start=[arguments, env, cwd or Path.cwd(), stdout, stderr])
        self._status = None

    def poll(self):
        if self._status is None:
            self._status = _ask(poll=self.pid)
        return self._status

    def wait(self, timeout=float("inf")):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            assert time.monotonic() < deadline, "it did not end"
            time.sleep(0.005)
        return self._status

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _ask(**request):
    print(json.dumps(request, default=str), file=_parent().stdin, flush=True)
    return json.loads(_parent().stdout.readline())


@cache
def _parent():
    """It ends when we do, as that closes its input."""
    command, pipe = [sys.executable, "-m", __name__], subprocess.PIPE
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, cwd=Path(__file__).parents[2]
    )


def _load():
    """What each server would do for itself, with the same result."""
    gc.disable()
    import nodice.cli.serving  # noqa: F401
    from nodice import table
    from nodice.web.environment import _environment

    state = table.create({}, "secret").state
    table.load_state(table.dump_state(state), table.load_roster(table.dump_roster(state.roster)))
    for name in _environment().list_templates():
        _environment().get_template(name)
    gc.freeze()
    gc.enable()


def _answer_until_forked():
    """Only a copy returns from here, with what it is to run."""
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif not (answer := os.fork()):
            return request["start"]
        print(json.dumps(answer), flush=True)
    os._exit(0)


def _run(arguments, env, folder, stdout, stderr):
    for stream, path in enumerate([os.devnull, stdout, stderr]):
        with Path(path).open("a" if stream else "r") as file:
            os.dup2(file.fileno(), stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = map(str, arguments)
    runpy.run_module("nodice", run_name="__main__")


if __name__ == "__main__":
    _load()
    _run(*_answer_until_forked())
