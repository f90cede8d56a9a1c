"""One worker, as the pool sees it: started, given a job, watched and ended."""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, cast

from nodice.errors import Malformed, Refusal
from nodice.messages import _
from nodice.workers.work import FLAG, send

_MEGABYTE = 1024 * 1024
_LOOK_EVERY_SECONDS = 0.03
_NICENESS = 10
"""The tables get nine tenths of a contested core. With less, a busy machine would never answer."""


class Busy(Refusal):
    """The workers could not do this now. Later it may work."""


@dataclass(frozen=True, slots=True)
class Caps:
    """A job is ended if it runs longer than this, or if its worker grows larger."""

    seconds: float = 120
    megabytes: int = 1024


def stopped() -> Busy:
    return Busy("work_stopped", _("This was stopped before it was done. Try again in a moment."))


class Worker:
    """Its methods block. Only `kill` may be called while another is running."""

    def __init__(self) -> None:
        self._process = _start()
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._outcomes = cast(IO[bytes], self._process.stdout)
        self._pid: int | None = None
        self._overrun: Refusal | None = None

    @property
    def alive(self) -> bool:
        return self._overrun is None and self._process.poll() is None

    def megabytes(self) -> int:
        import psutil  # most evenings need no worker

        try:
            return int(psutil.Process(self._pid).memory_info().rss) // _MEGABYTE
        except psutil.Error:
            return 0

    def do(self, packed_job: bytes, caps: Caps) -> bytes:
        done = threading.Event()
        watch = threading.Thread(target=self._watch, args=(caps, done), daemon=True)
        try:
            # On Windows, the process that a virtual environment starts is only a launcher.
            self._pid = self._pid or pickle.load(self._outcomes)
            watch.start()
            send(self._jobs, packed_job)
            return cast(bytes, pickle.load(self._outcomes))
        except (EOFError, OSError, pickle.UnpicklingError):
            raise self._overrun or stopped() from None
        finally:
            done.set()
            if watch.is_alive():
                watch.join()

    def kill(self) -> None:
        self._process.kill()

    def end(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._jobs, self._outcomes):
            with suppress(OSError):
                pipe.close()

    def _watch(self, caps: Caps, done: threading.Event) -> None:
        """From outside, since only some systems let a process limit itself."""
        deadline = time.monotonic() + caps.seconds
        while not self._overrun and not done.wait(_LOOK_EVERY_SECONDS):
            if time.monotonic() > deadline:
                self._overrun = Malformed("too_slow", _("That took too long here. Ask for less."))
            elif self.megabytes() > caps.megabytes:
                self._overrun = Malformed(
                    "too_heavy", _("That takes more memory than is allowed here. Ask for less.")
                )
        if self._overrun:
            self.kill()


def _start() -> subprocess.Popen[bytes]:
    """At a low priority, and in a group of its own, which the terminal's Ctrl+C does not reach."""
    # With -P, files in the folder that the server was started in cannot pass for modules.
    arguments = [FLAG] if getattr(sys, "frozen", False) else ["-P", "-m", __package__]
    command, pipe = [sys.executable, *arguments], subprocess.PIPE
    try:
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
            return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=flags)
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0)
    except OSError as error:
        raise stopped() from error
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
    return process
