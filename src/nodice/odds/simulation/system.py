"""What the simulator needs from a system of checks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from nodice.errors import Malformed
from nodice.messages import Message, Text, _
from nodice.odds.simulation.habits import Counts, Habits, Strategy
from nodice.odds.simulation.measures import Measure
from nodice.odds.simulation.typed import as_typed
from nodice.rules.checks.registry import SYSTEMS, Declared
from nodice.text import quoted

PlaySession: TypeAlias = Callable[[Any, Strategy, Habits, int, str], Counts]
"""Plays so many rolls under some settings, from a seed."""


@dataclass(frozen=True, slots=True)
class Field:
    """A switch or a habit, as a form asks for it. The keys of `choices` are as they are typed."""

    key: str
    label: Message
    choices: Mapping[str, Text] = field(default_factory=dict)
    percentage: bool = False


@dataclass(frozen=True, slots=True)
class Influence:
    """What a switch does to one `measure`. `says` is given a figure for each value `tried`."""

    switch: str
    tried: tuple[object, ...]
    measure: str
    says: Callable[..., Message]
    habits: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Simulation:
    """`habits` are those that only this system has. `ways` says what each strategy does in it."""

    system: str
    play_session: PlaySession
    measures: Mapping[str, Measure]
    assumes: Callable[[Habits], Message]
    ways: Mapping[Strategy, Message]
    habits: tuple[Field, ...] = ()
    influences: tuple[Influence, ...] = ()
    session_hours: Callable[[Any, Habits], float] = lambda settings, habits: habits.hours

    @property
    def switches(self) -> tuple[Field, ...]:
        """Those of the system's switches that have an influence, and are not among the habits."""
        telling = {each.switch for each in self.influences} - Habits.__dataclass_fields__.keys()
        return tuple(
            Field(
                key=each.name,
                label=each.label,
                choices={as_typed(value): words for value, words in (each.choices or {}).items()},
            )
            for each in SYSTEMS[self.system].switches
            if each.name in telling
        )


SIMULATIONS: Declared[Simulation] = Declared("simulation")
"""The systems of checks that the simulator can play. A system need not be among them."""


def simulation_of(system: str) -> Simulation:
    if system not in SIMULATIONS:
        fault = _("The simulator cannot play {system}.", system=quoted(system))
        raise Malformed("bad_settings", fault, field="system")
    return SIMULATIONS[system]
