"""What play takes on disk, measured as docs/performance.md does."""

import asyncio
from contextlib import closing

from benchmarks.storage import bytes_an_action
from nodice.service import Service
from nodice.store import Store


def test_an_action_of_a_fight_takes_about_a_kilobyte(tmp_path):
    async def measure(store):
        async with Service(store) as service:
            return await bytes_an_action(service, combatants=10, actions=300)

    with closing(Store.open(str(tmp_path / "tables.sqlite"))) as store:
        assert 0 < asyncio.run(measure(store)) < 1200
