"""Keeping a tunnel up: waiting until it is ready, and starting it again if it dies or hangs."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from nodice.hosting import cloudflared

PATIENCE_SECONDS = 45
"""How long it may go without a connection. A new start costs the address, and every cookie."""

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
    """

    def __init__(
        self,
        program: str,
        port: int,
        changed: Callable[[Status], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.port = port
        self.status = Status("opening")
        self._program = program
        self._changed = changed
        self._clock = clock
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, name="tunnel", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Blocks until the program has ended."""
        self._stopping.set()
        self._thread.join()

    def _keep_up(self) -> None:
        pause = 0
        while not self._stopping.wait(pause):
            began = self._clock()
            try:
                with cloudflared.running(self._program, self.port) as run:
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
        opened = False
        while not self._stopping.wait(_LOOK_SECONDS[self.status.phase]):
            if run.process.poll() is not None:
                return
            if run.url and run.connected and not (opened and run.has_lost_touch()):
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
