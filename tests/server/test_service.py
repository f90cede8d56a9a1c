"""What cannot be seen from outside the process: grouped commits, chores, and what memory keeps."""

import asyncio
import gc
import weakref
from contextlib import closing

import pytest

from nodice.service import Service, open_tables
from nodice.service.history import past_of
from nodice.store import Store
from nodice.store.schema import entries
from tests.support.seats import ROLL


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(str(tmp_path / "tables.sqlite"))) as store:
        yield store


async def gm_of_new_table(service):
    gm, _ = await service.create({})
    return await service.visit(gm.table_id, gm.token)


def test_actions_at_one_moment_share_a_commit(store, monkeypatch):
    groups, append = [], store.append
    monkeypatch.setattr(store, "append", lambda group: groups.append(len(group)) or append(group))

    async def play():
        async with Service(store) as service:
            gms = [await gm_of_new_table(service) for _ in range(10)]
            await asyncio.gather(*(gm.act(ROLL) for gm in gms))

    asyncio.run(play())
    assert groups == [10]
    assert [table.version for table in store.headings()] == [2] * 10


def test_an_idle_table_leaves_memory_and_a_watched_one_stays(store):
    async def play():
        async with Service(store) as service:
            idle, _ = await service.create({})
            view = (await service.visit(idle.table_id, idle.token)).view()
            held = weakref.ref(await service.open_tables.get(idle.table_id))
            watched = await gm_of_new_table(service)
            with watched.follow():
                before = await service.open_tables.get(watched.table_id)
                await service.open_tables.sweep(idle_seconds=0)
                gc.collect()
                assert held() is None
                assert await service.open_tables.get(watched.table_id) is before
            assert (await service.visit(idle.table_id, idle.token)).view() == view

    asyncio.run(play())


def test_secret_events_push_nothing_out_of_a_players_log_even_when_reopened(store):
    async def play():
        async with Service(store) as service:
            gm, invite = await service.create({})
            entrance = await service.entrance(gm.table_id)
            ada = await entrance.join({"invite": invite, "name": "Ada"}, None, unique=False)

            async def logs():
                visits = [await service.visit(gm.table_id, each.token) for each in (gm, ada)]
                return [
                    [event.version for event in each.table.now().log(each.seat)] for each in visits
                ]

            visit = await service.visit(gm.table_id, gm.token)
            await visit.act(ROLL)
            for _ in range(200):
                await visit.act({**ROLL, "secret": True})
            in_memory = await logs()
            await service.open_tables.sweep(idle_seconds=0)
            assert in_memory == await logs() == [list(range(174, 204)), [1, 2, 3]]

    asyncio.run(play())


def test_the_sessions_of_a_lost_past_are_forgotten_even_once_play_has_passed_them(store):
    async def play():
        async with Service(store) as service:
            gm = await gm_of_new_table(service)
            await gm.act({"type": "end_session"})
            assert len((await past_of(gm)).outline.endings) == 1
            with store.transaction() as connection:
                connection.execute(entries.delete().where(entries.c.version > 1))
            await gm.table.refresh()
            for _ in range(3):
                await gm.act(ROLL)
            assert (await past_of(gm)).outline.endings == ()

    asyncio.run(play())


def test_the_chores_go_on_after_a_fault_which_is_logged_once(store, monkeypatch, caplog):
    tries = []

    def tidy():
        tries.append(None)
        raise OSError("The disk has gone.")

    async def serve():
        async with Service(store), asyncio.timeout(30):
            while len(tries) < 3:
                await asyncio.sleep(0.01)

    monkeypatch.setattr(store, "tidy", tidy)
    monkeypatch.setattr(open_tables, "SWEEP_SECONDS", 0)
    asyncio.run(serve())
    assert caplog.messages == ["The disk has gone."]
