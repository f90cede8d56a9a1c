"""The systems of checks that the simulator can play. A system need not be among them."""

from nodice.errors import Malformed
from nodice.messages import _
from nodice.odds.simulation.system import Simulation
from nodice.rules.checks.registry import Declared
from nodice.text import quoted

SIMULATIONS: Declared[Simulation] = Declared("simulation")


def simulation_of(system: str) -> Simulation:
    if system not in SIMULATIONS:
        fault = _("The simulator cannot play {system}.", system=quoted(system))
        raise Malformed("bad_settings", fault, field="system")
    return SIMULATIONS[system]
