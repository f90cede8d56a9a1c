"""The systems of checks that a table can play. A new one is registered here."""

from typing import Any, TypeAlias

from nodice.rules.checks.cards_on_the_table import state as cards_on_the_table
from nodice.rules.checks.cards_on_the_table.system import CardsOnTheTable
from nodice.rules.checks.suit_checks import state as suit_checks
from nodice.rules.checks.suit_checks.system import SuitChecks
from nodice.rules.checks.system import System

ChecksState: TypeAlias = cards_on_the_table.State | suit_checks.State

_ALL: tuple[System[Any], ...] = (CardsOnTheTable(), SuitChecks())
SYSTEMS = {system.name: system for system in _ALL}
DEFAULT_SYSTEM = CardsOnTheTable.name


def system_of(state: ChecksState) -> System[Any]:
    return SYSTEMS[state.settings.system]
