"""Practice tables. They are in a database of their own, in memory, and are soon dropped.

One browser holds all the seats, so cookies could not tell them apart. Each seat has a secret key
instead, which stands where a table's id would.
"""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from nodice.character import Character
from nodice.limits import PRACTICE_PREFIX
from nodice.messages import _
from nodice.service.access import Seated
from nodice.service.open_tables import for_ever
from nodice.service.refusals import NotFound, TooMany, no_table
from nodice.service.service import Service
from nodice.service.tokens import new_token
from nodice.service.visit import Visit
from nodice.store import Store
from nodice.table import wire

MAX_TABLES = 20
MAX_BYTES = 64_000_000
LIFE_SECONDS = 3 * 3600
IDLE_SECONDS = 15 * 60
_SWEEP_SECONDS = 60


@dataclass(slots=True)
class _Table:
    """The `seats` are by their keys, the GM's first."""

    seats: dict[str, Seated]
    made_at: float
    used_at: float

    @property
    def gm(self) -> Seated:
        return next(iter(self.seats.values()))


class Practice:
    """Use it as `async with Practice() as practice`, from one event loop."""

    def __init__(self) -> None:
        self._store = Store.in_memory(MAX_BYTES)
        self._service = Service(self._store)
        self._tables: list[_Table] = []
        self._lock = asyncio.Lock()

    async def __aenter__(self) -> Self:
        await self._service.__aenter__()
        self._sweeping = asyncio.create_task(for_ever(self.sweep, _SWEEP_SECONDS))
        return self

    async def __aexit__(self, *_: object) -> None:
        self._sweeping.cancel()
        await self._service.__aexit__()
        self._store.close()

    async def start(
        self,
        setup: Mapping[str, Any],
        party: Sequence[Character],
        foes: Sequence[Mapping[str, Any]],
    ) -> str:
        """A table with a seat for each of the party, in a fight just begun. Gives the GM's key."""
        async with self._lock:
            await self._make_room()
            gm, invite = await self._service.create(setup)
            table = _Table({_new_key(): gm}, made_at=time.monotonic(), used_at=time.monotonic())
            self._tables.append(table)
            entrance = await self._service.entrance(gm.table_id)
            for hero in party:
                arrival = {"invite": invite, "name": hero.name}
                player = table.seats[_new_key()] = await entrance.join(arrival, None, unique=True)
                await self._act(player, type="load_character", character=wire.plain(hero))
            await self._act(gm, type="add_party")
            await self._act(gm, type="add_combatants", combatants=list(foes))
            await self._act(gm, type="deal_initiative")
            return next(iter(table.seats))

    async def visit(self, key: str) -> Visit:
        table = self._table_of(key)
        table.used_at = time.monotonic()
        return await self._visit(table.seats[key])

    async def keys_at(self, gm_key: str) -> list[str]:
        """Those of all the seats that are still at the table, the GM's first."""
        gm = await self.visit(gm_key)
        gm.check_gm()
        seats = self._table_of(gm_key).seats
        return [key for key, each in seats.items() if gm.table.has_seat(each.seat)]

    async def sweep(self, now: float | None = None) -> None:
        """Drop the tables that are old, or have had no open page for a while."""
        now = now or time.monotonic()
        async with self._lock:
            for table in list(self._tables):
                if await self._is_open(table):
                    table.used_at = now
                if now > min(table.made_at + LIFE_SECONDS, table.used_at + IDLE_SECONDS):
                    await self._drop(table)

    async def _make_room(self) -> None:
        if len(self._tables) < MAX_TABLES:
            return
        closed = [each for each in self._tables if not await self._is_open(each)]
        if not closed:
            why = _("Too many practice tables are open. Close one, or try again later.")
            raise TooMany("too_many_practice_tables", why)
        await self._drop(min(closed, key=lambda each: each.used_at))

    async def _is_open(self, table: _Table) -> bool:
        with suppress(NotFound):  # its GM has deleted it
            return bool((await self._visit(table.gm)).table.feeds)
        return False

    async def _drop(self, table: _Table) -> None:
        self._tables.remove(table)
        with suppress(NotFound):
            await (await self._visit(table.gm)).delete()

    def _table_of(self, key: str) -> _Table:
        for table in self._tables:
            if key in table.seats:
                return table
        raise no_table()

    async def _visit(self, seated: Seated) -> Visit:
        return await self._service.visit(seated.table_id, seated.token)

    async def _act(self, seated: Seated, **action: Any) -> None:
        await (await self._visit(seated)).act(action, with_view=False)


def _new_key() -> str:
    return PRACTICE_PREFIX + new_token()
