"""Random legal games in each system and method, played once for all the tests that read them."""

import os
from functools import cache, lru_cache
from itertools import product

import pytest

from nodice import table
from tests.table.random_play import METHODS, SYSTEMS, random_play, random_setup

TABLES = list(product(SYSTEMS, METHODS))
each_table = pytest.mark.parametrize(("system", "method"), TABLES)


def stride(*, quick, long):
    """Every how many states a costly test looks at. `make test-long` looks at more."""
    return long if os.environ.get("NODICE_TEST_LONG") else quick


@cache
def games(system, method):
    seeds = [f"{system} {method} {number}" for number in range(2)]
    return [list(random_play(seed, random_setup(seed, system, method), 250)) for seed in seeds]


def states(system, method, every=1):
    return [step.state for game in games(system, method) for step in game[::every]]


def seats(state):
    return [table.GM, table.SPECTATOR, *state.players]


_load_roster = lru_cache(table.load_roster)  # it seldom changes


def stored(state):
    return table.load_state(table.dump_state(state), _load_roster(table.dump_roster(state.roster)))


def unoffered(view, accepted):
    offers = {offer["type"]: offer for offer in view["offers"]}
    for kind, action in accepted.items():
        action = {name: value for name, value in action.items() if name != "as"}
        if kind not in offers:
            yield action
        # Where an offer lists no combatants, naming one only says whose roll it is.
        if "combatant" in action and "combatants" in offers.get(kind, {"combatants": ()}):
            offered = {id.partition(".")[0] for id in offers.get(kind, {}).get("combatants", ())}
            others = [c["id"] for c in view["initiative"]["order"] if c["id"] not in offered]
            yield from (action | {"combatant": other} for other in others[:2])
