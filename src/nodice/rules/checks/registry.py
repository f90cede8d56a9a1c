"""The systems of checks that a table can play."""

from typing import Any

from nodice.rules.checks.cards_on_the_table.system import CardsOnTheTable
from nodice.rules.checks.suit_checks.system import SuitChecks
from nodice.rules.checks.system import System

SYSTEMS: dict[str, System[Any]] = {}
DEFAULT_SYSTEM = CardsOnTheTable.name


def register(system: System[Any]) -> None:
    SYSTEMS[system.name] = system


def system_of(checks: Any) -> System[Any]:
    """The system whose state this is."""
    return SYSTEMS[checks.settings.system]


register(CardsOnTheTable())
register(SuitChecks())
