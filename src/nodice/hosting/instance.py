"""One running copy of the single program. A second double click leads to the first."""

import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

_START_SECONDS = 60


class Instance:
    """The copy that holds the lock keeps its host's link in a file, which only this user reads."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(folder / "running.lock")
        self._link = folder / "running.link"

    def link_of_another(self) -> str | None:
        """The link to the copy that is running or starting. With none, this becomes that copy."""
        deadline = time.monotonic() + _START_SECONDS
        while not self._take_lock():
            with suppress(OSError):
                if link := self._link.read_text():
                    return link
            if time.monotonic() > deadline:
                raise TimeoutError("Another No Dice is starting, and does not get done")
            time.sleep(0.1)
        self._link.unlink(missing_ok=True)  # of a copy that was killed
        return None

    def publish(self, link: str) -> None:
        with suppress(OSError):  # a full disk must not keep the host out
            self._link.touch(0o600)
            self._link.write_text(link)

    def release(self) -> None:
        self._link.unlink(missing_ok=True)
        self._lock.release()

    def _take_lock(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        return True
