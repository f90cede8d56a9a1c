"""No Dice: tabletop role-playing with cards in place of dice.

The names in `__all__` are the whole public library. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from nodice.errors import Refusal
from nodice.version import __version__

if TYPE_CHECKING:
    from nodice.importers import read_roster
    from nodice.library import Seat, Table
    from nodice.odds.fights.trial import fight_odds
    from nodice.odds.initiative import initiative_odds
    from nodice.odds.simulation.simulate import simulate
    from nodice.odds.suit_checks.exact import check_odds

__all__ = [
    "Refusal",
    "Seat",
    "Table",
    "__version__",
    "check_odds",
    "fight_odds",
    "initiative_odds",
    "read_roster",
    "simulate",
]

# Imported on first use, so that each command starts with only what it needs.
_HOMES = {
    "Seat": "library",
    "Table": "library",
    "check_odds": "odds.suit_checks.exact",
    "fight_odds": "odds.fights.trial",
    "initiative_odds": "odds.initiative",
    "read_roster": "importers",
    "simulate": "odds.simulation.simulate",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'nodice' has no attribute {name!r}")
    return getattr(import_module(f"nodice.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
