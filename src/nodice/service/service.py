"""The way in to the stored tables: making one, joining one, or showing a token."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

import orjson

from nodice.service.access import Entrance, Seated
from nodice.service.database import Database
from nodice.service.open_tables import OpenTables
from nodice.service.refusals import NotFound, no_seat
from nodice.service.serialization import change_of
from nodice.service.tokens import (
    digest,
    new_links,
    new_token,
    plausible,
    table_id_for,
    token_for,
)
from nodice.service.visit import Visit
from nodice.store import Heading, Store, Trouble
from nodice.table import GM, SPECTATOR, TableView, create


class Service:
    """Use it as `async with Service(store) as service`, from one event loop."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.database = Database(store)
        self.open_tables = OpenTables(self.database)

    async def __aenter__(self) -> Self:
        self.open_tables.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.open_tables.stop()
        self.database.close()

    async def create(self, setup: Mapping[str, Any], key: str | None = None) -> tuple[Seated, str]:
        """Start a table. Gives the GM's seat and the invite; for the same `key`, the same again."""
        token = token_for(key, "create", digest(orjson.dumps(setup, option=orjson.OPT_SORT_KEYS)))
        gm, links = Seated(table_id_for(token), GM, token), new_links()
        first = change_of(gm.table_id, None, create(setup, new_token()), token=token)
        try:
            await self.database.write(self.store.create, links, [first])
        except Trouble:
            # The database refuses a second table of that id, also one from another server.
            with suppress(NotFound):
                return gm, (await self.visit(gm.table_id, token)).links().invite
            raise
        return gm, links.invite

    async def invitation(self, invite: str) -> tuple[str, TableView] | None:
        """The id of the table that an invite is for, and a spectator's view, if it still holds."""
        if not plausible(invite):
            return None
        table_id = await self.database.read(self.store.table_of_invite, invite)
        if table_id is None:
            return None
        return table_id, (await self.open_tables.get(table_id)).now().view(SPECTATOR)

    async def entrance(self, table_id: str) -> Entrance:
        return Entrance(await self.open_tables.get(table_id))

    async def visit(self, table_id: str, token: str | None, *, to_act: bool = False) -> Visit:
        """Raises NoSeat or NotFound unless `token` holds a seat at the table.

        `to_act` saves a look at the database: acting finds any news by itself.
        """
        if not token:
            raise no_seat()
        token_digest = digest(token)
        if to_act:
            table = await self.open_tables.get(table_id, refresh=False)
            if table.seat_of(token_digest):
                return Visit(table, token_digest)
        return Visit(await self.open_tables.get(table_id), token_digest)

    async def watch(self, table_id: str) -> Visit:
        """The server's own visit, as a spectator."""
        table = await self.open_tables.get(table_id)
        return Visit(table, digest(table.links.watch))

    async def seats(self, tokens: Mapping[str, str]) -> list[tuple[Heading, str]]:
        """Of these tokens by table id, those that hold a seat. The last played comes first."""

        def look_up() -> list[tuple[Heading, str]]:
            return [
                (table, seat)
                for table in self.store.headings([id_ for id_ in tokens if plausible(id_)])
                if (seat := self.store.seats_by_digest(table.id).get(digest(tokens[table.id])))
            ]

        return await self.database.read(look_up)

    async def headings(self) -> list[Heading]:
        """Every table here, which only the host may know. The last played comes first."""
        return await self.database.read(self.store.headings)
