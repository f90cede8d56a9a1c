"""Running another program so that it cannot outlive us, even if we are killed outright."""

import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any


@contextmanager
def child(
    command: Sequence[str], environment: Mapping[str, str]
) -> Iterator[subprocess.Popen[str]]:
    """All that it prints comes on `stdout`. The console's Ctrl+C does not reach it."""
    with ExitStack() as stack:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=environment,
            **_APART,
        )
        stack.callback(_kill, process)
        stack.enter_context(_tied_to_us(process.pid))
        yield process


def _kill(process: subprocess.Popen[str]) -> None:
    process.kill()
    process.wait()
    if process.stdin:
        process.stdin.close()


_APART: dict[str, Any]

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    # It may be only a launcher, which must not start the real program before it is in the job.
    _SUSPENDED = 0x4
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | _SUSPENDED}

    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which we set only the flags."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("input_and_output", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    @contextmanager
    def _tied_to_us(pid: int) -> Iterator[None]:
        """Windows ends all that is in a job when its handle is closed, by us or by our end."""
        import psutil

        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        with (
            _closing(_kernel.CreateJobObjectW(None, None)) as job,
            _closing(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid)) as process,
        ):
            size = ctypes.sizeof(limits)
            _check(
                _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
            )
            _check(_kernel.AssignProcessToJobObject(job, process))
            psutil.Process(pid).resume()
            yield

    @contextmanager
    def _closing(number: int | None) -> Iterator[wintypes.HANDLE]:
        _check(number)
        handle = wintypes.HANDLE(number)
        try:
            yield handle
        finally:
            _kernel.CloseHandle(handle)

    def _check(result: int | None) -> None:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())

else:
    _APART = {"start_new_session": True}

    @contextmanager
    def _tied_to_us(pid: int) -> Iterator[None]:
        """Our end closes the pipe that this watchdog waits on."""
        command = ["/bin/sh", "-c", 'read _; kill -9 "$0"', str(pid)]
        watchdog = subprocess.Popen(command, stdin=subprocess.PIPE, text=True, env={}, **_APART)
        try:
            yield
        finally:
            _kill(watchdog)
