"""A server carries parts of its views from one version to the next."""

from itertools import cycle

import pytest

from nodice import table
from tests.table.random_play import METHODS, SYSTEMS, random_play, random_setup


@pytest.mark.parametrize(("system", "method"), list(zip(cycle(filter(None, SYSTEMS)), METHODS)))
def test_views_that_are_carried_on_equal_fresh_ones(system, method):
    seed, views, carried = f"carried {system} {method}", None, 0
    for step in random_play(seed, random_setup(seed, system, method), 120):
        before, views, fresh = views, table.Views(step.state, views), table.Views(step.state)
        for seat in (table.GM, table.SPECTATOR, *step.state.players):
            assert views.of(seat) == fresh.of(seat)
        carried += bool(before) and views.of(table.GM).creatures is before.of(table.GM).creatures
    assert carried
