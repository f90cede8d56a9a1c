"""The host's browser and console, and what is different in the single program."""

import os
import signal
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

FROZEN: bool = getattr(sys, "frozen", False)
"""Whether this is the single program that `make app` builds."""


def system_environment() -> dict[str, str]:
    """For programs that are not ours, which must not load the libraries that we bring along."""
    environment = dict(os.environ)
    if FROZEN and sys.platform == "linux":
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    return environment


def open_browser(url: str) -> None:
    """May block for as long as the browser runs."""
    # With no screen, Python would start a text browser in this terminal.
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {*os.environ}:
        return
    if FROZEN and sys.platform == "linux":
        with suppress(OSError):
            command = [os.environ.get("BROWSER", "xdg-open"), url]
            subprocess.Popen(command, env=system_environment(), start_new_session=True)
    else:
        webbrowser.open(url)


def say(*lines: str) -> None:
    """Print, unless the console has been closed."""
    with suppress(OSError):
        print(*lines, sep="\n", flush=True)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _CLOSE_EVENT = 2  # those below it are Ctrl+C and Ctrl+Break, which Python makes signals of
    _Handler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)

    @contextmanager
    def when_console_closes(stop: Callable[[], None]) -> Iterator[None]:
        """Windows ends the process once the handler returns, so that waits for the block's end."""
        stopped = threading.Event()

        def handle(event: int) -> bool:
            if event < _CLOSE_EVENT:
                return False
            stop()
            return stopped.wait()

        signal.signal(signal.SIGBREAK, lambda *_: stop())
        handler = _Handler(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            stopped.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

else:

    @contextmanager
    def when_console_closes(stop: Callable[[], None]) -> Iterator[None]:
        """Under `nohup`, the host wants the server to outlive its terminal."""
        before = signal.getsignal(signal.SIGHUP)
        if before != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *_: stop())
        try:
            yield
        finally:
            signal.signal(signal.SIGHUP, before)
