"""From a request for a simulation to its report."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Annotated, Any

from annotated_types import Interval, Len

from nodice import table
from nodice.errors import Malformed
from nodice.limits import Label
from nodice.messages import _
from nodice.odds.estimates import Estimate, Ratio
from nodice.odds.simulation.batches import MOST_WORKERS, Scenario, batches_of, play_all
from nodice.odds.simulation.habits import Habits, Strategy
from nodice.odds.simulation.report import Report, Run
from nodice.odds.simulation.system import simulation_of
from nodice.odds.simulation.typed import as_typed
from nodice.rules.checks.registry import DEFAULT_SYSTEM, SYSTEMS
from nodice.table import wire

MOST_ROLLS = 1_000_000_000
_MOST_RULES = 8
_NO_LABELS: Mapping[str, str] = {}

Progress = Callable[[int, int], object]
"""Is told how many sessions are done, and how many there are."""


@dataclass(frozen=True, slots=True)
class _Options:
    strategies: Annotated[tuple[Strategy, ...], Len(1, 4)]
    sessions: Annotated[int, Interval(ge=1, le=1_000_000)]
    seed: Label
    workers: Annotated[int, Interval(ge=1, le=MOST_WORKERS)] | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    """A request that has been checked."""

    scenarios: tuple[Scenario, ...]
    sessions: int
    seed: str
    workers: int | None

    @property
    def rolls(self) -> int:
        return self.sessions * sum(scenario.rolls for scenario in self.scenarios)


def simulate(
    *checks: Mapping[str, Any],
    strategies: Sequence[str] = ("cheapest",),
    sessions: int = 1_000,
    seed: int | str | None = None,
    workers: int | None = 1,
    progress: Progress | None = None,
    **habits: Any,
) -> Report:
    """Play each set of `checks`, as a table takes them, with each of the `strategies`.

    The same seed gives the same report with any number of `workers`; None is every core. The
    other keywords, such as `rolls_per_hour`, are the fields of the report's `habits`.
    """
    options = {"strategies": strategies, "sessions": sessions, "seed": seed, "workers": workers}
    return carry_out(read_plan(checks or [{}], options, habits), progress)


def read_plan(
    checks: Sequence[object],
    options: Mapping[str, Any],
    habits: Mapping[str, Any],
    labels: Mapping[str, str] = _NO_LABELS,
) -> Plan:
    """A refusal calls an option or a habit by its label, if it has one."""
    asked = wire.read(_Options, with_seed(options), labels)
    group = wire.read(Habits, wire.cleaned(habits), labels)
    if group.advantage + group.disadvantage > 1:
        fault = _("Advantage and disadvantage add up to more than all rolls.")
        raise Malformed("bad_request", fault, field="advantage")
    if len(checks) > _MOST_RULES:
        fault = _("Compare at most {most} sets of rules in one run.", most=_MOST_RULES)
        raise Malformed("too_many", fault)
    scenarios: list[Scenario] = []
    for settings in dict.fromkeys(_settings(each, group) for each in checks):
        hours = simulation_of(settings.system).session_hours(settings, group)
        rolls = max(1, round(hours * group.rolls_per_hour))
        scenarios += [Scenario(settings, s, group, rolls) for s in dict.fromkeys(asked.strategies)]
    plan = Plan(tuple(scenarios), asked.sessions, asked.seed, asked.workers)
    if plan.rolls > MOST_ROLLS:
        fault = _("That is over a thousand million rolls. Ask for fewer sessions.")
        raise Malformed("too_many", fault, field="sessions")
    return plan


def with_seed(options: Mapping[str, Any]) -> dict[str, Any]:
    """A run that is given none gets one that is short enough to type in again."""
    seed = options.get("seed")
    seed = str(secrets.randbelow(1_000_000) if seed is None else seed)
    return wire.cleaned({**options, "seed": seed})


def _settings(checks: object, habits: Habits) -> Any:
    """Opening a table checks the settings just as it would for play."""
    wanted = wire.cleaned(checks)
    system = SYSTEMS.get(str(wanted.get("system", DEFAULT_SYSTEM)))
    if system and system.by_the_hours:
        wanted = {"hours": habits.hours, **wanted}
    state = table.create({"checks": wanted}, "unused").state.board.checks
    assert state
    return state.settings


def _label(settings: Any, habits: Habits) -> str:
    """The system, and each switch that is not at its default."""
    usual = asdict(type(settings)()) | {"hours": habits.hours}
    changes = [
        f"{key.replace('_', ' ')} {as_typed(value)}"
        for key, value in asdict(settings).items()
        if value != usual[key]
    ]
    return ", ".join([str(SYSTEMS[settings.system].title), *changes])


def carry_out(plan: Plan, progress: Progress | None = None) -> Report:
    batches = [
        b for scenario in plan.scenarios for b in batches_of(scenario, plan.sessions, plan.seed)
    ]
    sums: dict[Scenario, dict[str, Ratio]] = {
        scenario: defaultdict(Ratio) for scenario in plan.scenarios
    }
    done = 0
    for batch, ratios in zip(batches, play_all(batches, plan.workers), strict=True):
        for key, ratio in ratios.items():
            sums[batch.scenario][key].add(ratio)
        done += len(batch.sessions)
        if progress:
            progress(done, plan.sessions * len(plan.scenarios))
    habits = plan.scenarios[0].habits
    d20 = {
        "player_success": _with_dice(habits.modifier, habits),
        "gm_success": _with_dice(habits.gm_modifier, habits),
    }
    runs = tuple(map(_run, sums, sums.values()))
    return Report(seed=plan.seed, sessions=plan.sessions, habits=habits, d20=d20, runs=runs)


def _run(scenario: Scenario, ratios: dict[str, Ratio]) -> Run:
    pace = scenario.habits.rolls_per_hour
    measures = scenario.simulation.measures
    return Run(
        rules=_label(scenario.settings, scenario.habits),
        strategy=scenario.strategy,
        checks=asdict(scenario.settings),
        session_hours=scenario.rolls / pace,
        measures={key: measures[key].estimate(ratio, pace) for key, ratio in ratios.items()},
    )


def _with_dice(modifier: int, habits: Habits) -> Estimate:
    chances = [sum(die + modifier >= t for die in range(1, 21)) / 20 for t in habits.targets]
    # A second die adds p(1 − p) to the chance p with advantage; disadvantage takes as much.
    lean = habits.advantage - habits.disadvantage
    return Estimate(fmean(p + lean * p * (1 - p) for p in chances))
