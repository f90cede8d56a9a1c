import pytest

from tests.rules.rolls.either import SOURCES, Either, threes


@pytest.fixture(params=SOURCES)
def game(request):
    with threes():
        yield Either(request.param)
