import pytest

from tests.support.cloudflared import StandIn


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    """Makes a stand-in for cloudflared, with a script."""
    return lambda *script: StandIn(tmp_path_factory.mktemp("cloudflared"), *script)
