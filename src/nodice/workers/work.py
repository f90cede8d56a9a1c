"""A worker's side: jobs come in on standard input, and their outcomes leave on standard output."""

import faulthandler
import gc
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import IO, Any, NoReturn

from nodice import i18n
from nodice.errors import Refusal
from nodice.messages import ENGLISH, reading_in

FLAG = "--worker"
_GRACE_SECONDS = 5

in_worker = ContextVar("in_worker", default=False)


@dataclass(frozen=True, slots=True)
class Job:
    function: Callable[..., object]
    arguments: tuple[object, ...]
    language: str
    seconds: float


def send(pipe: IO[bytes], value: object) -> None:
    pickle.dump(value, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def work_if_asked() -> None:
    """A frozen program has no Python to start but itself, so it must call this first of all."""
    if sys.argv[1:] == [FLAG]:
        work()


def work() -> NoReturn:
    """Take jobs until the other end closes the pipe, or dies."""
    jobs, outcomes = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not pass for an outcome
    in_worker.set(True)
    gc.set_threshold(50_000)  # the first job imports much, with nothing to collect
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        send(outcomes, os.getpid())
        while True:
            send(outcomes, _outcome(pickle.load(jobs)))
    os._exit(0)


def _outcome(packed_job: bytes) -> bytes:
    """Each side pickles twice, so that a value which cannot travel leaves the pipe in step."""
    try:
        return pickle.dumps((_do(pickle.loads(packed_job)), None))
    except Refusal as refusal:
        return pickle.dumps((None, refusal))
    except Exception:
        return pickle.dumps((None, RuntimeError(f"A worker failed:\n{traceback.format_exc()}")))


def _do(job: Job) -> Any:
    # The pool ends a job that is late. This ends one whose pool has been killed.
    faulthandler.dump_traceback_later(job.seconds + _GRACE_SECONDS, exit=True)
    try:
        with reading_in(i18n.find(job.language) or ENGLISH):
            return job.function(*job.arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()
