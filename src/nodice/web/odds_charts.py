"""The geometry of the odds' charts. The templates draw it with SVG attributes and classes."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from string import ascii_uppercase

from nodice.odds.estimates import Estimate
from nodice.odds.simulation.report import Measure, Report, measured

_SHADES = 8


@dataclass(frozen=True, slots=True)
class Bar:
    """`length`, `low` and `high` are percentages of the chart's width."""

    label: str
    game: str
    """The letter of a set of rules, or `d20`."""
    value: str
    margin: str
    length: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Charts:
    games: dict[str, str]
    """Each set of rules by its letter."""
    bars: dict[str, list[Bar]]
    """By the title of their measure."""


def shade(chance: Fraction, highest: Fraction) -> int:
    """From 0 to 7. The square root keeps the many small chances of a large fight apart."""
    return min(_SHADES - 1, int(sqrt(chance / highest) * _SHADES))


def charts(report: Report) -> Charts:
    rules = dict.fromkeys(run.rules for run in report.runs)
    letters = dict(zip(rules, ascii_uppercase, strict=False))
    strategies = list(dict.fromkeys(run.strategy for run in report.runs))
    # The same strategy under different rules stands together, since that is what is compared.
    runs = sorted(report.runs, key=lambda run: strategies.index(run.strategy))
    bars = {}
    for key, measure in measured(report).items():
        rows = [("Plain d20", "d20", report.d20[key])] if key in report.d20 else []
        found = [
            (run.strategy.title(), letters[run.rules], run.measures[key])
            for run in runs
            if key in run.measures
        ]
        bars[measure.title] = _bars(measure, [*rows, *found])
    return Charts({letter: name for name, letter in letters.items()}, bars)


def _bars(measure: Measure, rows: list[tuple[str, str, Estimate | None]]) -> list[Bar]:
    """Shares are drawn out of 100%, and the others out of the largest."""
    largest = max([each.high or each.value for _, _, each in rows if each], default=0)
    scale = 100 if measure.unit == "share" else 100 / (largest or 1)
    bars = []
    for label, game, estimate in rows:
        drawn = estimate or Estimate(0)
        ends = (drawn.value, drawn.low or 0, drawn.high or 0)
        bars.append(
            Bar(label, game, *measure.shown(estimate), *(round(e * scale, 2) for e in ends))
        )
    return bars
