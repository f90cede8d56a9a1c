import gc
import os
import sys

import pytest

pytest.register_assert_rewrite("tests.support", "tests.browser.inspection")

from nodice.workers.pool import cores  # noqa: E402
from tests.support.console import let_children_hear_the_console_close  # noqa: E402
from tests.support.postgres import new_database  # noqa: E402
from tests.support.server import Server  # noqa: E402

# Else each of the hundreds of processes that the tests start would compile No Dice anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The random games are kept, and each full collection would walk them all.
gc.set_threshold(50_000)
let_children_hear_the_console_close()


def pytest_xdist_auto_num_workers():
    """One more than there are cores, as many tests wait for a clock or another process."""
    return cores() + 1


def pytest_collection_finish():
    """The modules and the recorded games are kept to the end too."""
    gc.freeze()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server on SQLite that tests share, each with tables of its own. Do not stop it."""
    database = tmp_path_factory.mktemp("server") / "tables.sqlite"
    with Server(database, name="table.test", cold=True) as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture
def postgres():
    """The URL of an empty PostgreSQL database."""
    with new_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """The address of an empty database of each kind."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres")
    return str(tmp_path / "tables.sqlite")
