"""Long calculations, one at a time, each in a process that gives way to the tables."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from threading import Lock

from nodice.errors import Malformed
from nodice.service import TooMany
from nodice.web.odds import Form

LONGEST_SECONDS = 60
_NICENESS = 10
"""The tables get nine tenths of a contested core. With less, a busy machine would never answer."""

_running = Lock()


def page_from_process(tab: str, typed: Form) -> str:
    """Blocks until the page is ready."""
    if not _running.acquire(blocking=False):
        raise TooMany("odds_busy", "Another long calculation is running. Try again in a moment.")
    try:
        return _run(json.dumps([tab, typed]).encode()).decode()
    finally:
        _running.release()


def _run(question: bytes) -> bytes:
    # With -P, files in the folder that the server was started in cannot pass for modules.
    command = [sys.executable, "-P", "-m", "nodice.web.odds_main"]
    pipe, low = subprocess.PIPE, getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=low
    ) as process:
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
        try:
            page, errors = process.communicate(question, LONGEST_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            raise Malformed("too_slow", "That took too long here. Ask for less.") from None
    if process.returncode < 0:
        raise TooMany("odds_stopped", "The calculation was stopped. Try again in a moment.")
    if process.returncode:
        raise RuntimeError(f"The odds process failed:\n{errors.decode(errors='replace')}")
    return page
