"""What a simulation found, and what each measure means."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from nodice.importers import csv_text
from nodice.odds.estimates import Estimate, Ratio
from nodice.odds.formatting import percent
from nodice.odds.simulation.habits import Habits
from nodice.text import counted, listed


@dataclass(frozen=True, slots=True)
class Measure:
    title: str
    unit: Literal["share", "hourly", "hours"] = "share"

    def estimate(self, ratio: Ratio, rolls_per_hour: int) -> Estimate | None:
        """Sessions count their time in rolls."""
        if self.unit == "share":
            return ratio.estimate(most=1)
        return ratio.estimate(rolls_per_hour if self.unit == "hourly" else 1 / rolls_per_hour)

    def shown(self, estimate: Estimate | None) -> tuple[str, str]:
        """The value, and its margin of error if it has one."""
        if estimate is None:
            return "never" if self.unit == "hours" else "no rolls", ""
        value, scale, places = estimate.value, 1, 2 if self.unit == "hourly" else 1
        text = f"{value:.{places}f}"
        if self.unit == "share":
            text, scale = percent(value), 100
        if estimate.low is None or estimate.high is None:
            return text, ""
        margin = max(value - estimate.low, estimate.high - value) * scale
        return text, f"±{margin:.{places}f}"


MEASURES = {
    "player_success": Measure("Players succeed"),
    "success_at_cost": Measure("Players succeed with a cost or catch"),
    "gm_success": Measure("The GM succeeds"),
    "gm_hand_empty": Measure("GM rolls with an empty hand"),
    "experience_per_hour": Measure("Experience an hour", "hourly"),
    "treasure_per_hour": Measure("Treasure an hour", "hourly"),
    "hours_per_level": Measure("Hours a level", "hours"),
    "tied": Measure("Checks with a tie"),
    "straights": Measure("Checks with a straight"),
    "pictures_per_hour": Measure("Pictures spent an hour", "hourly"),
}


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


def measured(report: Report) -> dict[str, Measure]:
    return {key: m for key, m in MEASURES.items() if any(key in r.measures for r in report.runs)}


def assumptions(report: Report) -> list[str]:
    habits, systems = report.habits, {run.checks["system"] for run in report.runs}
    hours = listed(list(dict.fromkeys(f"{run.session_hours:.3g}" for run in report.runs)), "or")
    sentences = [
        f"{counted(report.sessions, 'session')} of {hours} hours for each way of playing, with"
        f" seed {report.seed}. ± is the 95% margin of error; the d20 is exact.",
        f"{counted(habits.rolls_per_hour, 'roll')} an hour, {habits.gm_share:.0%} of them the"
        f" GM's, against {listed([str(target) for target in habits.targets], 'or')}. Players add"
        f" {habits.modifier:+} and the GM {habits.gm_modifier:+}; {habits.advantage:.0%} of rolls"
        f" have advantage and {habits.disadvantage:.0%} disadvantage.",
    ]
    if "cards-on-the-table" in systems:
        sentences.append(f"Everyone knows the target. The GM's strategy is {habits.gm_strategy}.")
    if "suit-checks" in systems:
        sentences.append(
            f"Suit checks have no targets and no GM rolls: {counted(habits.players, 'player')},"
            f" proficient in {habits.proficient:.0%} of checks, difficulty {habits.difficulty}."
        )
    return sentences


def report_csv(report: Report) -> str:
    """A row for each measure of each run."""
    rows: list[list[Any]] = [["rules", "strategy", "measure", "value", "low", "high"]]
    rows += [["d20", None, key, exact.value, None, None] for key, exact in report.d20.items()]
    for run in report.runs:
        for key, estimate in run.measures.items():
            values = asdict(estimate).values() if estimate else [None] * 3
            rows.append([run.rules, run.strategy, key, *values])
    return csv_text(rows)
