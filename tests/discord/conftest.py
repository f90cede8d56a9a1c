import pytest

from tests.support.discord import stand_in


@pytest.fixture
def channel():
    channel = stand_in().new_channel()
    yield channel
    channel.answering.set()
    assert channel.faults == []
