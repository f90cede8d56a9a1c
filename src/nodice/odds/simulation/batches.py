"""Sharing sessions among processes. Each session has a seed of its own, wherever it is played."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from nodice.odds.estimates import Ratio
from nodice.odds.simulation.habits import Habits, Strategy
from nodice.odds.simulation.system import Simulation, simulation_of
from nodice.workers import Caps
from nodice.workers.pool import Pool, cores

MOST_WORKERS = 61
_CAPS = Caps(seconds=3_600)
_ROLLS_IN_A_BATCH = 10_000
_BATCHES_WORTH_A_PROCESS = 3

T = TypeVar("T", covariant=True)


class Playable(Protocol[T]):
    def play(self) -> T: ...


@dataclass(frozen=True, slots=True)
class Scenario:
    """One set of rules and one way of playing, in sessions of `rolls` each."""

    settings: Any
    strategy: Strategy
    habits: Habits
    rolls: int

    @property
    def simulation(self) -> Simulation:
        return simulation_of(self.settings.system)


@dataclass(frozen=True, slots=True)
class Batch:
    scenario: Scenario
    seed: str
    sessions: range

    def play(self) -> dict[str, Ratio]:
        scenario, ratios = self.scenario, defaultdict[str, Ratio](Ratio)
        play_session = scenario.simulation.play_session
        for number in self.sessions:
            seed = f"{self.seed}/{number}"
            counts = play_session(
                scenario.settings, scenario.strategy, scenario.habits, scenario.rolls, seed
            )
            for measure, count in counts.items():
                ratios[measure].observe(*count)
        return ratios


def batches_of(scenario: Scenario, sessions: int, seed: str) -> list[Batch]:
    size = max(1, _ROLLS_IN_A_BATCH // scenario.rolls)
    return [
        Batch(scenario, seed, range(sessions)[at : at + size]) for at in range(0, sessions, size)
    ]


def play_all(batches: Sequence[Playable[T]], workers: int | None) -> Iterator[T]:
    """The results in order. With `workers` None, on as many cores as the work can use."""
    useful = min(cores(), MOST_WORKERS, len(batches) // _BATCHES_WORTH_A_PROCESS)
    workers = min(workers or useful, len(batches))
    if workers <= 1:
        yield from (batch.play() for batch in batches)
        return
    pool, threads = Pool(), ThreadPoolExecutor(workers)
    try:
        yield from threads.map(lambda batch: pool.call(batch.play, caps=_CAPS), batches)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        pool.stop()
