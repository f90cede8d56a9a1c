import pytest

from tests.support.seats import new_table


@pytest.fixture
def gm(server):
    return new_table(server, name="Thursday")


@pytest.fixture
def ada(gm):
    return gm.seat_player("Ada")
