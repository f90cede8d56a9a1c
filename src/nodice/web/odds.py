"""The Odds page: from what was typed into one of its forms to the question, and to the answer."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from typing import Any, TypeAlias

from nodice.errors import Malformed, Refusal
from nodice.odds import formatting
from nodice.odds.checks import Question, settled, worths
from nodice.odds.lineup import line_up, places_table, read_combatants
from nodice.odds.simulation.habits import STRATEGIES, Habits
from nodice.odds.simulation.report import Report, assumptions
from nodice.odds.simulation.simulate import carry_out, read_plan
from nodice.odds.simulation.typed import read_switch, read_targets
from nodice.rules.checks.registry import DEFAULT_SYSTEM, SYSTEMS
from nodice.rules.checks.suit_checks.sentences import ABILITIES
from nodice.text import quoted, read_number, read_whole_number
from nodice.web.environment import render
from nodice.web.odds_charts import charts, shade

Form: TypeAlias = Mapping[str, str]

MOST_SESSIONS = 2_000
MOST_ROLLS = 400_000
_LONGEST_FIELD = 10_000
_SHARES = ("gm_share", "advantage", "disadvantage", "proficient")
"""The form has these as percentages."""


@dataclass(frozen=True, slots=True)
class Work:
    """A question that has been checked. It is `long` if it can take more than a moment."""

    answer: Callable[[], dict[str, Any]]
    long: bool = False


@dataclass(frozen=True, slots=True)
class Tab:
    """`read` is given the `usual` form with what was typed over it."""

    path: str
    title: str
    usual: Form
    read: Callable[[Form], Work]


def _read_places(form: Form) -> Work:
    combatants = read_combatants(form["speeds"].splitlines())
    ranks = [line.strip(", ").split(",") for line in form["cards"].splitlines() if line.strip(", ")]
    lineup = line_up(combatants, ranks or form["deck"], _whole(form, "packs"))
    deal = lineup.deal
    long = len(deal.hands) > 12 or deal.cards > 160 or len(deal.levels) > 40
    return Work(lambda: {"table": places_table(lineup)}, long)


def _read_checks(form: Form) -> Work:
    asked = Question.read(
        proficient=read_switch(form["proficient"]),
        difficulty=_whole(form, "difficulty"),
        gm_deck=_whole(form, "gm_deck"),
    )
    return Work(
        lambda: {
            "asked": asked,
            "ladder": {step: settled(replace(asked, difficulty=step)) for step in range(-5, 6)},
            "worths": sorted(worths(asked), key=lambda worth: -worth.gain),
            "abilities": ABILITIES,
        }
    )


def _read_simulation(form: Form) -> Work:
    habits: dict[str, Any] = {name: form[name] for name in asdict(Habits())}
    habits |= {name: _share(form, name) for name in _SHARES}
    habits["targets"] = read_targets(form["targets"])
    sessions = _whole(form, "sessions")
    too_many = "Ask for fewer sessions, or use the command “nodice simulate”."
    if sessions > MOST_SESSIONS:
        raise Malformed(
            "too_many", f"This page plays at most {MOST_SESSIONS:,} sessions. {too_many}"
        )
    games = [_rules(form, "a"), *([_rules(form, "b")] if form["b_system"] else [])]
    seed = form["seed"].strip() or None
    options = {"strategies": STRATEGIES, "sessions": sessions, "seed": seed, "workers": 1}
    plan = read_plan(games, options, habits)
    if plan.rolls > MOST_ROLLS:
        fault = f"That is {plan.rolls:,} rolls, and this page plays at most {MOST_ROLLS:,}."
        raise Malformed("too_many", f"{fault} {too_many}")
    if not form["run"]:
        return Work(dict)
    return Work(lambda: _findings(carry_out(plan)), long=True)


def _rules(form: Form, game: str) -> dict[str, Any]:
    """The form has the switches of every system. Those of the one chosen count."""
    name = form[f"{game}_system"]
    typed = {key: form[f"{game}_{key}"].strip() for key in _SWITCHES.get(name, ())}
    return {"system": name} | {key: read_switch(text) for key, text in typed.items() if text}


def _whole(form: Form, name: str) -> int:
    return read_whole_number(_filled(form, name))


def _share(form: Form, name: str) -> float:
    percentage = read_number(_filled(form, name).removesuffix("%"))
    if not 0 <= percentage <= 100:
        raise Malformed("bad_number", f"{quoted(form[name])} is not a percentage from 0 to 100.")
    return percentage / 100


def _filled(form: Form, name: str) -> str:
    if not form[name].strip():
        raise Malformed("bad_number", f"Fill in {quoted(name.replace('_', ' '))}.")
    return form[name].strip()


def _findings(report: Report) -> dict[str, Any]:
    return {"report": report, "charts": charts(report), "assumptions": assumptions(report)}


def _as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else formatting.setting(value)


_SWITCHES = {
    name: {k: v for k, v in asdict(system.settings()).items() if k not in ("system", "hours")}
    for name, system in SYSTEMS.items()
}
_SIMULATION = {
    **{k: v * 100 if k in _SHARES else v for k, v in asdict(Habits()).items()},
    **{f"{g}_{k}": v for g in "ab" for usual in _SWITCHES.values() for k, v in usual.items()},
    "a_system": DEFAULT_SYSTEM,
    "b_system": "",
    "sessions": 200,
    "seed": "",
    "run": "",
}
_FIGHT = "Ada 6.25\nBo 6\nOrc x3 5.5\nOgre 5.25"

TABS = {
    "places": Tab(
        "/odds",
        "Initiative",
        {"speeds": _FIGHT, "deck": "standard", "cards": "", "packs": "1"},
        _read_places,
    ),
    "checks": Tab(
        "/odds/checks",
        "Suit checks",
        {"proficient": "off", "difficulty": "0", "gm_deck": "36"},
        _read_checks,
    ),
    "simulation": Tab(
        "/odds/simulation",
        "Simulator",
        {name: _as_typed(value) for name, value in _SIMULATION.items()},
        _read_simulation,
    ),
}


def read_work(tab: str, typed: Form) -> Work:
    if any(len(text) > _LONGEST_FIELD for text in typed.values()):
        raise Malformed("too_long", f"A field can hold at most {_LONGEST_FIELD:,} characters.")
    return TABS[tab].read({**TABS[tab].usual, **typed})


def page(tab: str, typed: Form, result: Work | Refusal) -> str:
    """The form keeps what was typed, with the answer or with why there is none."""
    shown = result.answer() if isinstance(result, Work) else {"refusal": result}
    form = {**TABS[tab].usual, **typed}
    return render(f"odds/{tab}.html", tabs=TABS, tab=tab, form=form, **_TOOLS, **shown)


def report_page(report: Report) -> str:
    """A report as one file that needs no other."""
    static = files("nodice.web") / "static"
    styles = "\n".join((static / name).read_text("utf-8") for name in ("base.css", "odds.css"))
    styles = re.sub(r'url\("[^#].*?"\)', "none", styles)
    return render("odds/report.html", styles=styles, **_TOOLS, **_findings(report))


_TOOLS = {"words": formatting, "shade": shade}
