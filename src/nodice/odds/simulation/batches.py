"""Sharing sessions among processes. Each session has a seed of its own, wherever it is played."""

import os
import signal
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

from nodice.odds.estimates import Ratio
from nodice.odds.simulation import cards_on_the_table, suit_checks
from nodice.odds.simulation.habits import Counts, Habits, Strategy
from nodice.rules.checks.cards_on_the_table.system import CardsOnTheTable
from nodice.rules.checks.suit_checks.system import SuitChecks

SESSIONS: dict[str, Callable[[Any, Strategy, Habits, int, str], Counts]] = {
    CardsOnTheTable.name: cards_on_the_table.play_session,
    SuitChecks.name: suit_checks.play_session,
}
MOST_WORKERS = 61
"""The most that Windows can wait for."""
_ROLLS_IN_A_BATCH = 10_000
_BATCHES_WORTH_A_PROCESS = 3


@dataclass(frozen=True, slots=True)
class Trial:
    """One set of rules and one way of playing, in sessions of `rolls` each."""

    label: str
    settings: Any
    strategy: Strategy
    habits: Habits
    rolls: int


@dataclass(frozen=True, slots=True)
class Batch:
    trial: Trial
    seed: str
    sessions: range

    def play(self) -> dict[str, Ratio]:
        trial, ratios = self.trial, defaultdict[str, Ratio](Ratio)
        play_session = SESSIONS[trial.settings.system]
        for number in self.sessions:
            seed = f"{self.seed}/{number}"
            counts = play_session(trial.settings, trial.strategy, trial.habits, trial.rolls, seed)
            for measure, count in counts.items():
                ratios[measure].observe(*count)
        return ratios


def batches_of(trial: Trial, sessions: int, seed: str) -> list[Batch]:
    size = max(1, _ROLLS_IN_A_BATCH // trial.rolls)
    return [Batch(trial, seed, range(sessions)[at : at + size]) for at in range(0, sessions, size)]


def play_all(batches: Sequence[Batch], workers: int | None) -> Iterator[dict[str, Ratio]]:
    """The results in order. With `workers` None, on as many cores as the work can use."""
    workers = min(workers or min(_cores(), len(batches) // _BATCHES_WORTH_A_PROCESS), len(batches))
    if workers <= 1:
        yield from map(Batch.play, batches)
        return
    # Spawning is the one method that every system has, and it is safe beside threads.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _serve_parent)
    try:
        yield from pool.map(Batch.play, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_WORKERS)


def _serve_parent() -> None:
    """Leave Ctrl+C to the parent, and end when the parent does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)
