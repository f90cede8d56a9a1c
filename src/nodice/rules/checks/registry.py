"""The systems of checks that a table can play."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any, Literal, TypeVar

from nodice.rules.checks.cards_on_the_table.system import CardsOnTheTable
from nodice.rules.checks.suit_checks.system import SuitChecks
from nodice.rules.checks.system import System

T = TypeVar("T")

SYSTEMS: dict[str, System[Any]] = {}
DEFAULT_SYSTEM = CardsOnTheTable.name


def register(system: System[Any]) -> None:
    SYSTEMS[system.name] = system


def system_of(checks: Any) -> System[Any]:
    """The system whose state or view this is."""
    return SYSTEMS[checks.settings.system]


class Declared(Mapping[str, T]):
    """What the systems declare for a layer above the rules, by their names. It loads when asked."""

    def __init__(self, what: Literal["pages", "simulation"]) -> None:
        self._what = what

    def __getitem__(self, name: str) -> T:
        if not (path := getattr(SYSTEMS[name], self._what)):
            raise KeyError(name)
        found: T = _loaded(path)
        return found

    def __iter__(self) -> Iterator[str]:
        return (name for name, system in SYSTEMS.items() if getattr(system, self._what))

    def __len__(self) -> int:
        return len(list(iter(self)))


_loaded = cache(resolve_name)

register(CardsOnTheTable())
register(SuitChecks())
