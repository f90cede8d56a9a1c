"""Works around a fault of Wine 8. `check_windows` has its Python import this at every start.

If a process is killed in the middle of a call on a socket, Wine keeps that socket open for good:
the port stays taken, and Wine's server spins. So a process with an event loop that is to be killed
is told, and kills itself at the loop's next turn, with no more chance to tidy up than before.
"""

import _winapi
import ctypes
import os
import selectors

_SET_AND_WAIT = 0x100002
_PATIENCE_MS = 10_000

_kernel = ctypes.WinDLL("kernel32")
_terminate, _select = _winapi.TerminateProcess, selectors.SelectSelector.select
_own_cue = None


def select(selector, timeout=None):
    global _own_cue
    _own_cue = _own_cue or _kernel.CreateEventW(None, True, False, f"kill-{os.getpid()}")
    if _winapi.WaitForSingleObject(_own_cue, 0) == _winapi.WAIT_OBJECT_0:
        _terminate(_winapi.GetCurrentProcess(), 1)
    return _select(selector, timeout)


def terminate(process, status):
    if cue := _kernel.OpenEventW(_SET_AND_WAIT, False, f"kill-{_kernel.GetProcessId(process)}"):
        _kernel.SetEvent(cue)
        _kernel.CloseHandle(cue)
        if _winapi.WaitForSingleObject(process, _PATIENCE_MS) == _winapi.WAIT_OBJECT_0:
            return
    _terminate(process, status)


selectors.SelectSelector.select, _winapi.TerminateProcess = select, terminate
