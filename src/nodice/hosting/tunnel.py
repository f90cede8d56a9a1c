"""Keeping a tunnel up: waiting until it is ready, and starting it again if it dies or hangs."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from typing import Literal

from nodice.hosting import cloudflared

PATIENCE_SECONDS = 45
"""How long it may go without a connection. A new start costs the address, and every cookie."""

# Left alone, a quick tunnel uses QUIC only, and never connects where UDP is blocked. "auto" falls
# back to HTTP/2 by itself, but may take longer over that than we wait.
_PROTOCOLS = ("auto", "http2")
_LONGEST_PAUSE_SECONDS = 60
_LOOK_SECONDS = {"opening": 0.1, "open": 2, "failing": 0.5}


@dataclass(frozen=True, slots=True)
class Status:
    phase: Literal["opening", "open", "failing"]
    url: str | None = None  # only while it is open
    complaint: str = ""  # in cloudflared's own words


class Tunnel:
    """Works in a thread of its own, from which it calls `changed`.

    The event loop that we use on Windows cannot run other programs.

    A new address is kept back for `wait_seconds`. Its name takes a while to be known, and a
    resolver that is asked too soon may deny it for half an hour, so it cannot be tried out either.
    """

    def __init__(
        self,
        program: str,
        port: int,
        changed: Callable[[Status], None],
        clock: Callable[[], float] = time.monotonic,
        *,
        wait_seconds: float = 0,
    ) -> None:
        self.port = port
        self.status = Status("opening")
        self._program = program
        self._changed = changed
        self._clock = clock
        self._wait_seconds = wait_seconds
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, name="tunnel", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Blocks until the program has ended."""
        self._stopping.set()
        self._thread.join()

    def _keep_up(self) -> None:
        pause, protocols = 0, cycle(_PROTOCOLS)
        while not self._stopping.wait(pause):
            began = self._clock()
            try:
                with cloudflared.running(self._program, self.port, next(protocols)) as run:
                    self._watch(run)
                complaint = run.complaint
            except OSError as error:
                complaint = error.strerror or ""
            self._become(Status("failing", complaint=complaint))
            # The service turns away those who ask too often.
            lasted = self._clock() - began > _LONGEST_PAUSE_SECONDS
            pause = 1 if lasted else min(2 * pause or 1, _LONGEST_PAUSE_SECONDS)

    def _watch(self, run: cloudflared.Run) -> None:
        """Returns when this run is of no more use."""
        give_up_at: float | None = self._clock() + PATIENCE_SECONDS
        opened = waited = False
        while not self._stopping.wait(_LOOK_SECONDS[self.status.phase]):
            if run.process.poll() is not None:
                return
            if run.url and run.connected and not waited:
                waited = True
                self._stopping.wait(self._wait_seconds)
            elif run.url and run.connected and not (opened and run.has_lost_touch()):
                give_up_at, opened = None, True
                self._become(Status("open", run.url))
            elif give_up_at is None:
                give_up_at = self._clock() + PATIENCE_SECONDS
                self._become(Status("failing", complaint=run.complaint))
            elif self._clock() > give_up_at:
                return

    def _become(self, status: Status) -> None:
        if status != self.status and not self._stopping.is_set():
            self.status = status
            self._changed(status)
