"""`nodice simulate`: whole sessions through the real rules, beside plain d20 play."""

import json
import sys
import textwrap
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from nodice.cli.options import AsJson, HouseRules, Workers, flags, values_for
from nodice.cli.terminal import file_trouble, print_rows, progress_bar
from nodice.errors import Malformed
from nodice.odds.simulation.habits import STRATEGIES, Habits

if TYPE_CHECKING:
    from nodice.odds.simulation.report import Report

_USUAL = Habits()
_Texts = list[str] | None


def simulate(
    context: Context,
    system: Annotated[str, Option(help="cards-on-the-table or suit-checks.")] = (
        "cards-on-the-table"
    ),
    rules: HouseRules = None,
    versus: Annotated[
        _Texts,
        Option(metavar="SWITCH=VALUE", help="Compare with a second game that differs in this."),
    ] = None,
    strategy: Annotated[
        _Texts, Option(help="cheapest, best, rewards or random.  [default: all four]")
    ] = None,
    sessions: Annotated[int, Option(help="How many, for each way of playing.")] = 1_000,
    hours: Annotated[float, Option(help="The length of a game.")] = _USUAL.hours,
    rolls_per_hour: Annotated[int, Option(help="The GM's included.")] = _USUAL.rolls_per_hour,
    gm_share: Annotated[float, Option(help="The GM's share of the rolls.")] = _USUAL.gm_share,
    targets: Annotated[str, Option(help="Each is as likely as the others.")] = ",".join(
        map(str, _USUAL.targets)
    ),
    modifier: Annotated[int, Option(help="Added to the players' rolls.")] = _USUAL.modifier,
    gm_modifier: Annotated[int, Option(help="Added to the GM's rolls.")] = _USUAL.gm_modifier,
    advantage: Annotated[float, Option(help="Its share of the rolls.")] = _USUAL.advantage,
    disadvantage: Annotated[float, Option(help="Its share of the rolls.")] = _USUAL.disadvantage,
    gm_strategy: Annotated[str, Option(help="cheapest, best or random.")] = _USUAL.gm_strategy,
    scenes_per_hour: Annotated[int, Option(help="For kings_rest.")] = _USUAL.scenes_per_hour,
    players: Annotated[int, Option(help="In suit checks.")] = _USUAL.players,
    proficient: Annotated[float, Option(help="Its share of suit checks.")] = _USUAL.proficient,
    difficulty: Annotated[int, Option(help="Of every suit check.")] = _USUAL.difficulty,
    seed: Annotated[str | None, Option(help="Get the same report every time.")] = None,
    workers: Workers = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a report with charts.")
    ] = None,
) -> None:
    """Play whole sessions, and compare the cards with a d20."""
    from nodice.odds.simulation.report import report_csv
    from nodice.odds.simulation.simulate import carry_out, read_plan
    from nodice.odds.simulation.typed import read_targets, rule_sets

    if as_json and as_csv:
        raise Malformed("bad_option", "Choose one of --json and --csv.")
    options = {"sessions": sessions, "seed": seed, "workers": workers}
    habits = values_for(Habits, context) | {"targets": read_targets(targets)}
    checks = rule_sets(system, " ".join(rules or ()), " ".join(versus or ()))
    labels = flags("sessions", "workers", *habits)
    plan = read_plan(checks, {"strategies": strategy or STRATEGIES, **options}, habits, labels)
    if html:
        with file_trouble("write", html):  # better to hear of it now than after a long run
            html.open("a").close()
    with progress_bar("Playing sessions") as progress:
        report = carry_out(plan, progress)
    if as_json:
        print(json.dumps(asdict(report), indent=2))
    elif as_csv:
        sys.stdout.buffer.write(report_csv(report).encode())
    else:
        _print_tables(report)
    if html:
        from nodice.web.odds import report_page

        with file_trouble("write", html):
            html.write_text(report_page(report), "utf-8")


def _print_tables(report: "Report") -> None:
    from nodice.odds.simulation.report import assumptions, measured

    for rules, group in groupby(report.runs, key=lambda run: run.rules):
        runs = list(group)
        rows = [["", "d20", *(run.strategy for run in runs)]]
        for key in runs[0].measures:
            measure = measured(report)[key]
            dice = measure.shown(report.d20[key])[0] if key in report.d20 else ""
            cells = [" ".join(measure.shown(run.measures[key])).strip() for run in runs]
            rows.append([str(measure.title), dice, *cells])
        print(rules)
        print_rows(rows)
        print()
    print("\n".join(textwrap.fill(str(each), 80) for each in assumptions(report)))
