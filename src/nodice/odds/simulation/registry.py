"""The systems of checks that the simulator can play. A system need not be among them."""

from nodice.errors import Malformed
from nodice.messages import _
from nodice.odds.cards_on_the_table import simulation as cards_on_the_table
from nodice.odds.simulation.system import Simulation
from nodice.odds.suit_checks import simulation as suit_checks
from nodice.text import quoted

SIMULATIONS: dict[str, Simulation] = {}


def register(simulation: Simulation) -> None:
    SIMULATIONS[simulation.system] = simulation


def simulation_of(system: str) -> Simulation:
    if system not in SIMULATIONS:
        fault = _("The simulator cannot play {system}.", system=quoted(system))
        raise Malformed("bad_settings", fault, field="system")
    return SIMULATIONS[system]


register(cards_on_the_table.SIMULATION)
register(suit_checks.SIMULATION)
