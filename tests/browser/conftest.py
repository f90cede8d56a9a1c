import os

import pytest

from scripts.install_chromium import find_chromium
from tests.support.browser import Devices, chromium
from tests.support.tabs import Tabs

# With no memory for tiles, pages are laid out and tapped as ever, but not painted. No test looks at
# pixels, and painting takes a sixth of their time. Leave this out to take a screenshot.
UNPAINTED = "--force-gpu-mem-available-mb=1"


# Not for the whole session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="package")
def tabs():
    path = find_chromium()
    if path is None:
        assert not os.environ.get("CI"), "CI never skips the browser tests."
        pytest.skip("THERE IS NO CHROMIUM, so the pages are not tested.")
    with chromium(path, UNPAINTED) as browser:
        yield Tabs(browser)


@pytest.fixture
def devices(tabs):
    devices = Devices(tabs)
    yield devices
    assert devices.close() == []
