"""The pool of workers, with real processes."""

import asyncio
import os
import time
from operator import methodcaller

import psutil
import pytest

from nodice import i18n
from nodice.errors import Malformed
from nodice.messages import _, reading_in
from nodice.service import NotFound, export_table
from nodice.store import Store
from nodice.workers import Busy, Caps
from nodice.workers.pool import MAX_JOBS, Pool
from tests.support.server import UNDER_WINE


@pytest.fixture(scope="module")
def pool():
    pool = Pool(idle_seconds=600)
    yield pool
    pool.stop()


def test_a_worker_is_kept_for_the_next_job(pool):
    worker = pool.call(os.getpid)
    assert worker != os.getpid()
    assert asyncio.run(pool.run(os.getpid)) == worker


@pytest.mark.skipif(UNDER_WINE, reason="Wine ignores the priority that a process is started with.")
def test_a_worker_gives_way(pool):
    low = min(19, os.nice(0) + 10) if os.name == "posix" else psutil.BELOW_NORMAL_PRIORITY_CLASS
    assert psutil.Process(pool.call(os.getpid)).nice() == low


def test_a_job_that_wants_a_worker_stays_in_its_own(pool):
    asks = "__import__('nodice.workers').workers.call(__import__('os').getpid)"
    assert pool.call(eval, asks) == pool.call(os.getpid)


def test_a_print_or_a_fault_in_a_job_spoils_no_other(pool):
    worker = pool.call(os.getpid)
    assert pool.call(os.write, 1, b"stray\n") == 6
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        pool.call(divmod, 1, 0)
    with pytest.raises(RuntimeError, match="pickle"):
        pool.call(memoryview, b"cannot travel")
    assert pool.call(os.getpid) == worker


def test_a_job_opens_the_store_and_its_refusal_comes_back(pool, tmp_path):
    store = Store.open(str(tmp_path / "what# 100%.sqlite"))
    assert pool.call(methodcaller("headings"), store) == []
    with pytest.raises(NotFound, match="no such table"):
        pool.call(export_table, store, "missing")
    assert not [
        file for file in psutil.Process(pool.call(os.getpid)).open_files() if "100%" in file.path
    ]
    store.close()


def test_a_job_runs_in_the_readers_language(tmp_path, monkeypatch):
    (tmp_path / "eo.po").write_text('msgid "Flip"\nmsgstr "Turnu"\n')
    monkeypatch.setenv("NODICE_LOCALES", str(tmp_path))
    esperanto = i18n.Language()
    esperanto.code = "eo"
    pool = Pool()
    with reading_in(esperanto):
        assert pool.call(str, _("Flip")) == "Turnu"
    assert pool.call(str, _("Flip")) == "Flip"
    pool.stop()


@pytest.mark.parametrize(
    ("job", "caps", "refusal", "code"),
    [
        ((time.sleep, 600), Caps(seconds=0.1), Malformed, "too_slow"),
        (
            (exec, "held = b'x' * 300_000_000\nwhile True: pass"),
            Caps(megabytes=200),
            Malformed,
            "too_heavy",
        ),
        ((os._exit, 1), Caps(), Busy, "work_stopped"),
    ],
)
def test_a_job_that_overruns_or_dies_is_refused_and_the_next_is_done(
    pool, job, caps, refusal, code
):
    worker = pool.call(os.getpid)
    with pytest.raises(refusal) as refused:
        pool.call(*job, caps=caps)
    assert refused.value.code == code
    assert not psutil.pid_exists(worker)
    assert pool.call(abs, -1) == 1


def test_an_idle_worker_is_let_go():
    worker = Pool(idle_seconds=0.05).call(os.getpid)
    deadline = time.monotonic() + 60
    while psutil.pid_exists(worker):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_too_many_jobs_are_refused_and_stopping_ends_the_rest():
    async def crowd(pool):
        jobs = [asyncio.create_task(pool.run(time.sleep, 600)) for _ in range(MAX_JOBS)]
        await asyncio.sleep(0)
        with pytest.raises(Busy, match="too much to do"):
            await pool.run(abs, 1)
        pool.stop()
        return await asyncio.gather(*jobs, return_exceptions=True)

    outcomes = asyncio.run(crowd(Pool()))
    assert {type(outcome) for outcome in outcomes} <= {Busy, asyncio.CancelledError}
