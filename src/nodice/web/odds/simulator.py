"""The tab for the simulator. Its form is made from what each system declares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from nodice.errors import Malformed
from nodice.messages import Text, _
from nodice.odds.simulation.habits import STRATEGIES, Habits
from nodice.odds.simulation.simulate import carry_out, read_plan
from nodice.odds.simulation.system import SIMULATIONS, Field, Simulation, simulation_of
from nodice.odds.simulation.typed import as_typed, read_rules, read_targets
from nodice.rules.checks.registry import DEFAULT_SYSTEM, SYSTEMS
from nodice.rules.frozen import frozen
from nodice.web.odds.charts import Way, findings, ways
from nodice.web.odds.forms import Control, Form, Tab, Typed, Work

MOST_SESSIONS = 2_000
MOST_ROLLS = 400_000

_TARGETS = Field("targets", _("Targets, each as likely"))
_SESSIONS = Field("sessions", _("Sessions"))
_SEED = Field("seed", _("Seed, to repeat"))
_PACE = (
    Field("hours", _("Hours")),
    Field("rolls_per_hour", _("Rolls an hour")),
    Field("gm_share", _("GM's rolls, %"), percentage=True),
)
_MORE = (
    Field("modifier", _("Players' modifier")),
    Field("gm_modifier", _("GM's modifier")),
    Field("advantage", _("Advantage, %"), percentage=True),
    Field("disadvantage", _("Disadvantage, %"), percentage=True),
)


@frozen
class Fields:
    """Those of one system. They are `open` if one is not as usual, or is to be corrected."""

    system: str
    title: Text
    controls: tuple[Control, ...]
    open: bool


@frozen
class SystemPicker:
    name: str
    chosen: str
    systems: tuple[Fields, ...]


@frozen
class SimulatorForm:
    first: SystemPicker
    second: SystemPicker
    pace: tuple[Control, ...]
    targets: Control
    more: tuple[Control, ...]
    more_by_system: tuple[Fields, ...]
    more_open: bool
    ways: tuple[Way, ...]


def switches_as_typed(game: str, settings: Any) -> dict[str, str]:
    """The fields of the first game, `a`, or of the second, `b`."""
    keys = ("system", *(switch.key for switch in SIMULATIONS[settings.system].switches))
    return {f"{game}_{key}": as_typed(getattr(settings, key)) for key in keys}


def _habits() -> tuple[Field, ...]:
    return (*_PACE, *_MORE, *(field for each in SIMULATIONS.values() for field in each.habits))


def _usual() -> Form:
    habits = asdict(Habits())
    habits |= {field.key: habits[field.key] * 100 for field in _habits() if field.percentage}
    form = {key: as_typed(value) for key, value in habits.items()}
    for name in SIMULATIONS:
        for game in "ab":
            form |= switches_as_typed(game, SYSTEMS[name].settings())
    return form | {
        "a_system": DEFAULT_SYSTEM,
        "b_system": "",
        "sessions": "200",
        "seed": "",
        "run": "",
    }


def _form(typed: Typed) -> SimulatorForm:
    usual = _usual()

    def group(system: Simulation, fields: tuple[Field, ...], prefix: str = "") -> Fields:
        settings = asdict(SYSTEMS[system.system].settings())
        controls = tuple(
            typed.control(field, prefix, tick=isinstance(settings.get(field.key), bool))
            for field in fields
        )
        return Fields(
            system=system.system,
            title=SYSTEMS[system.system].title,
            controls=controls,
            open=any(each.at_fault or each.value != usual[each.name] for each in controls),
        )

    def game(prefix: str) -> SystemPicker:
        return SystemPicker(
            name=f"{prefix}system",
            chosen=typed.form[f"{prefix}system"],
            systems=tuple(group(each, each.switches, prefix) for each in SIMULATIONS.values()),
        )

    more = tuple(map(typed.control, (*_MORE, _SESSIONS, _SEED)))
    by_system = tuple(group(each, each.habits) for each in SIMULATIONS.values() if each.habits)
    return SimulatorForm(
        first=game("a_"),
        second=game("b_"),
        pace=tuple(map(typed.control, _PACE)),
        targets=typed.control(_TARGETS),
        more=more,
        more_by_system=by_system,
        more_open=any(each.at_fault for each in more) or any(each.open for each in by_system),
        ways=ways(SIMULATIONS.values()),
    )


def _read(typed: Typed) -> Work:
    form = typed.form
    habits: dict[str, object] = {
        field.key: typed.share(field) if field.percentage else typed.read(field, str)
        for field in _habits()
    }
    habits["targets"] = typed.read(_TARGETS, read_targets)
    sessions = typed.whole(_SESSIONS)
    if sessions > MOST_SESSIONS:
        fault = _(
            "This page plays at most {most} sessions. The command “nodice simulate” plays more.",
            most=MOST_SESSIONS,
        )
        raise Malformed("too_many", fault, field=_SESSIONS.key)
    seed = form["seed"].strip() or None
    options = {"strategies": STRATEGIES, "sessions": sessions, "seed": seed, "workers": 1}
    games = []
    for game in "ab" if form["b_system"] else "a":
        with _blaming(game, form):
            games.append(_rules(form, game))
            plan = read_plan(games, options, habits)
    if plan.rolls > MOST_ROLLS:
        fault = _(
            "That is {rolls} rolls, and this page plays at most {most}."
            " Ask for fewer sessions, or use the command “nodice simulate”.",
            rolls=plan.rolls,
            most=MOST_ROLLS,
        )
        raise Malformed("too_many", fault, field=_SESSIONS.key)
    if not form["run"]:
        return Work(lambda: None)
    return Work(lambda: findings(carry_out(plan)), long=True)


@contextmanager
def _blaming(game: str, form: Form) -> Iterator[None]:
    """Both games have the same switches, so a refusal has to say whose it means."""
    try:
        yield
    except Malformed as refusal:
        if (name := f"{game}_{refusal.field}") in form:
            refusal.field = name
        raise


def _rules(form: Form, game: str) -> dict[str, Any]:
    """The form has the switches of every system. Those of the one chosen count."""
    keys = ("system", *(each.key for each in simulation_of(form[f"{game}_system"]).switches))
    return read_rules({key: text for key in keys if (text := form[f"{game}_{key}"].strip())})


TAB = Tab(
    path="/odds/simulation",
    title=_("Simulator"),
    template="odds/simulation.html",
    usual=_usual,
    form=_form,
    read=_read,
)
