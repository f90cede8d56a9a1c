"""What a simulation found."""

from dataclasses import asdict, dataclass
from typing import Any

from nodice.importers import csv_text
from nodice.messages import Message, _, language, listed, ngettext, sentences
from nodice.odds.estimates import Estimate
from nodice.odds.formatting import percent
from nodice.odds.simulation.habits import Habits
from nodice.odds.simulation.measures import Measure
from nodice.odds.simulation.system import SIMULATIONS, Simulation


@dataclass(frozen=True, slots=True)
class Run:
    """One set of rules, played one way. A measure is None when there was nothing to divide by."""

    rules: str
    strategy: str
    checks: dict[str, Any]
    session_hours: float
    measures: dict[str, Estimate | None]


@dataclass(frozen=True, slots=True)
class Report:
    """`d20` has the exact success rates of plain dice against the same targets."""

    seed: str
    sessions: int
    habits: Habits
    d20: dict[str, Estimate]
    runs: tuple[Run, ...]


def simulated(report: Report) -> list[Simulation]:
    return [SIMULATIONS[name] for name in dict.fromkeys(r.checks["system"] for r in report.runs)]


def measured(report: Report) -> dict[str, Measure]:
    return {key: measure for each in simulated(report) for key, measure in each.measures.items()}


def assumptions(report: Report) -> list[Message]:
    habits = report.habits
    hours = dict.fromkeys(float(f"{run.session_hours:.3g}") for run in report.runs)
    sessions = ngettext(
        "{count} session of {hours} hours for each way of playing, with seed {seed}.",
        "{count} sessions of {hours} hours for each way of playing, with seed {seed}.",
        report.sessions,
        hours=listed(map(language().number, hours), "or"),
        seed=report.seed,
    )
    pace = ngettext(
        "{count} roll an hour, {share} of them the GM's, against {targets}.",
        "{count} rolls an hour, {share} of them the GM's, against {targets}.",
        habits.rolls_per_hour,
        share=percent(habits.gm_share, 0),
        targets=listed(habits.targets, "or"),
    )
    modifiers = _(
        "Players add {modifier} and the GM {gm_modifier}; {advantage} of rolls have advantage"
        " and {disadvantage} disadvantage.",
        modifier=f"{habits.modifier:+}",
        gm_modifier=f"{habits.gm_modifier:+}",
        advantage=percent(habits.advantage, 0),
        disadvantage=percent(habits.disadvantage, 0),
    )
    return [
        sentences(sessions, _("± is the 95% margin of error; the d20 is exact.")),
        sentences(pace, modifiers),
        *(each.assumes(habits) for each in simulated(report)),
    ]


def report_csv(report: Report) -> str:
    """A row for each measure of each run."""
    rows: list[list[Any]] = [["rules", "strategy", "measure", "value", "low", "high"]]
    rows += [["d20", None, key, exact.value, None, None] for key, exact in report.d20.items()]
    for run in report.runs:
        for key, estimate in run.measures.items():
            values = asdict(estimate).values() if estimate else [None] * 3
            rows.append([run.rules, run.strategy, key, *values])
    return csv_text(rows)
