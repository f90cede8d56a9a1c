"""A simulation's findings as charts. The templates draw them with SVG attributes and classes."""

from collections.abc import Iterable
from dataclasses import asdict
from string import ascii_uppercase

from nodice.messages import Message, Text, _, listed, sentences
from nodice.odds.estimates import Estimate
from nodice.odds.simulation.habits import STRATEGIES, STRATEGY_NAMES, Habits
from nodice.odds.simulation.measures import Measure
from nodice.odds.simulation.report import Report, Run, assumptions, measured, simulated
from nodice.odds.simulation.system import Simulation
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.frozen import frozen

_PATTERNS = ("solid", "hatched")


@frozen
class Rules:
    """One set of rules. It has a `letter` only where there is another to tell it from."""

    letter: str
    pattern: str
    title: Text


@frozen
class Bar:
    """`length`, `low` and `high` are percentages of the chart's width."""

    label: Text
    rules: Rules
    value: str
    margin: str
    length: float
    low: float
    high: float


@frozen
class Chart:
    title: Message
    bars: tuple[Bar, ...]


@frozen
class Way:
    """A strategy, and what it does in each system."""

    name: Message
    systems: tuple[tuple[Text, Message], ...]


@frozen
class Findings:
    rules: tuple[Rules, ...]
    assumptions: Message
    charts: tuple[Chart, ...]
    ways: tuple[Way, ...]


_D20 = Rules(letter="", pattern="dice", title=_("Plain d20"))


def ways(simulations: Iterable[Simulation]) -> tuple[Way, ...]:
    titled = [(SYSTEMS[each.system].title, each.ways) for each in simulations]
    return tuple(
        Way(name=STRATEGY_NAMES[key], systems=tuple((title, does[key]) for title, does in titled))
        for key in STRATEGIES
    )


def findings(report: Report) -> Findings:
    games = {run.rules: run for run in report.runs}
    rules = {
        name: Rules(
            letter=ascii_uppercase[index] if len(games) > 1 else "",
            pattern=_PATTERNS[index % len(_PATTERNS)],
            title=_title(run),
        )
        for index, (name, run) in enumerate(games.items())
    }
    strategies = list(dict.fromkeys(run.strategy for run in report.runs))
    # The same strategy under different rules stands together, since that is what is compared.
    runs = sorted(report.runs, key=lambda run: strategies.index(run.strategy))
    charts = []
    for key, measure in measured(report).items():
        rows = [(_D20.title, _D20, report.d20[key])] if key in report.d20 else []
        found = [
            (STRATEGY_NAMES[run.strategy], rules[run.rules], run.measures[key])
            for run in runs
            if key in run.measures
        ]
        charts.append(Chart(title=measure.title, bars=_bars(measure, [*rows, *found])))
    return Findings(
        rules=tuple(rules.values()),
        assumptions=sentences(*assumptions(report)),
        charts=tuple(charts),
        ways=ways(simulated(report)),
    )


def _title(run: Run) -> Message:
    """The system, and each switch that is not as published."""
    system = SYSTEMS[run.checks["system"]]
    usual = asdict(system.settings())
    changes = [
        _("{switch}: {setting}", switch=each.label, setting=each.show(run.checks[each.name]))
        for each in system.switches
        if run.checks[each.name] != usual[each.name] and each.name not in asdict(Habits())
    ]
    return listed([system.title, *changes], "comma")


def _bars(measure: Measure, rows: list[tuple[Text, Rules, Estimate | None]]) -> tuple[Bar, ...]:
    """Shares are drawn out of 100%, and the others out of the largest."""
    largest = max([each.high or each.value for *_named, each in rows if each], default=0)
    scale = 100 if measure.unit == "share" else 100 / (largest or 1)
    bars = []
    for label, rules, estimate in rows:
        drawn = estimate or Estimate(0)
        value, margin = measure.shown(estimate)
        bars.append(
            Bar(
                label=label,
                rules=rules,
                value=value,
                margin=margin,
                length=round(drawn.value * scale, 2),
                low=round((drawn.low or 0) * scale, 2),
                high=round((drawn.high or 0) * scale, 2),
            )
        )
    return tuple(bars)
