"""Closing the window that a program runs in."""

import ctypes
import os
import signal
import sys
from ctypes import wintypes

import psutil

_CLOSE_EVENT = 2
_ALL_ACCESS = 0x1FFFFF


def let_children_hear_the_console_close():
    """Under `nohup` they would inherit the ignored signal. A handler is not inherited."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


def close_console(pid):
    if sys.platform != "win32":
        os.kill(pid, signal.SIGHUP)
        return
    # Windows calls this routine in a new thread of each of the console's processes.
    routine, kernel = ctypes.windll.kernelbase.CtrlRoutine, ctypes.WinDLL("kernel32")
    kernel.OpenProcess.restype = wintypes.HANDLE
    for each in [*psutil.Process(pid).children(recursive=True), psutil.Process(pid)]:
        process = wintypes.HANDLE(kernel.OpenProcess(_ALL_ACCESS, False, each.pid))
        kernel.CreateRemoteThread(process, None, None, routine, _CLOSE_EVENT, 0, None)
        kernel.CloseHandle(process)
