"""The workers: started when there is a job, and let go when there has been none for a while."""

import asyncio
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple, cast

from nodice.messages import _, language
from nodice.workers.process import Busy, Caps, Worker, stopped
from nodice.workers.work import Job, in_worker

T = TypeVar("T")
Args = TypeVarTuple("Args")

MAX_WORKERS = 3
MAX_JOBS = 40
IDLE_SECONDS = 20
_MAX_IDLE_MEGABYTES = 200
_USUAL_CAPS = Caps()


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


class Pool:
    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._threads = ThreadPoolExecutor(MAX_WORKERS, "worker")
        self._jobs = 0
        self._stopping = False
        self._lock = threading.Lock()
        self._working: set[Worker] = set()
        self._idle: dict[Worker, threading.Timer] = {}

    async def run(
        self, function: Callable[[*Args], T], *arguments: *Args, caps: Caps = _USUAL_CAPS
    ) -> T:
        """Give what `function` returns, or raise its refusal. Jobs take turns at the workers."""
        if self._jobs >= MAX_JOBS:
            raise Busy("busy", _("The server has too much to do. Try again in a moment."))
        job = Job(function, arguments, language().code, caps.seconds)
        self._jobs += 1
        try:
            loop = asyncio.get_running_loop()
            return cast(T, await loop.run_in_executor(self._threads, self._do, job, caps))
        finally:
            self._jobs -= 1

    def call(
        self, function: Callable[[*Args], T], *arguments: *Args, caps: Caps = _USUAL_CAPS
    ) -> T:
        """As `run`, but it blocks. In a worker it just calls, under the caps of that job."""
        if in_worker.get():
            return function(*arguments)
        return cast(T, self._do(Job(function, arguments, language().code, caps.seconds), caps))

    def free_cores(self) -> int:
        """Those that no job is using, and at least one."""
        return max(1, cores() - len(self._working))

    def stop(self) -> None:
        """End every worker and every waiting job. A later job starts the pool anew."""
        threads, self._threads = self._threads, ThreadPoolExecutor(MAX_WORKERS, "worker")
        with self._lock:
            self._stopping = True
            for worker in self._working:
                worker.kill()
        threads.shutdown(cancel_futures=True)
        for worker in list(self._idle):
            self._let_go(worker)
        self._stopping = False

    def _do(self, job: Job, caps: Caps) -> object:
        packed_job = pickle.dumps(job)
        worker, keep = self._take(), False
        try:
            result, error = pickle.loads(worker.do(packed_job, caps))
            # Python seldom gives memory back, so a worker that has grown is not kept.
            keep = worker.alive and worker.megabytes() <= _MAX_IDLE_MEGABYTES
        finally:
            self._put_back(worker, keep)
        if error:
            raise error
        return result

    def _take(self) -> Worker:
        with self._lock:
            if self._stopping:
                raise stopped()
            while self._idle:
                worker, timer = self._idle.popitem()  # the latest, so that the others run out
                timer.cancel()
                if worker.alive:
                    break
                worker.end()
            else:
                worker = Worker()
            self._working.add(worker)
        return worker

    def _put_back(self, worker: Worker, keep: bool) -> None:
        with self._lock:
            self._working.remove(worker)
            if keep:
                timer = threading.Timer(self._idle_seconds, self._let_go, [worker])
                timer.daemon = True
                timer.start()
                self._idle[worker] = timer
                return
        worker.end()

    def _let_go(self, worker: Worker) -> None:
        with self._lock:
            timer = self._idle.pop(worker, None)
        if timer:
            timer.cancel()
            worker.end()
