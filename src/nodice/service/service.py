"""The way in to the stored tables: making one, joining one, or showing a token."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from nodice.errors import Forbidden, Illegal
from nodice.service.backup import read_backup
from nodice.service.database import Database
from nodice.service.open_tables import OpenTables
from nodice.service.refusals import no_seat
from nodice.service.serialization import change_of
from nodice.service.tokens import digest, new_links, new_table_id, new_token, plausible
from nodice.service.visit import Visit
from nodice.store import Change, Credential, Heading, Store, trouble
from nodice.table import GM, SPECTATOR, TableView, create, join


@dataclass(frozen=True, slots=True)
class Seated:
    """A seat with its new token, which cannot be had again."""

    table_id: str
    seat: str
    token: str


class Service:
    """Use it as `async with Service(store) as service`, from one event loop."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._database = Database(store)
        self.open_tables = OpenTables(self._database)

    async def __aenter__(self) -> Self:
        self.open_tables.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.open_tables.stop()
        self._database.close()

    async def create(self, setup: Mapping[str, Any]) -> tuple[Seated, str]:
        """Start a table. Gives the GM's seat and the invite."""
        return await self._found([change_of(new_table_id(), None, create(setup, new_token()))])

    async def restore(self, backup: Mapping[str, Any]) -> tuple[Seated, str]:
        """Make a new table from an export. Gives the GM's seat and the invite."""
        return await self._found(await self._database.read(read_backup, backup, new_table_id()))

    async def _found(self, history: Sequence[Change]) -> tuple[Seated, str]:
        token, links = new_token(), new_links()
        last = replace(history[-1], credential=Credential(digest(token), GM))
        await self._database.write(self._store.create, links, [*history[:-1], last])
        return Seated(last.table_id, GM, token), links.invite

    async def invitation(self, invite: str) -> tuple[str, TableView] | None:
        """The id of the table that an invite is for, and a spectator's view, if it still holds."""
        if not plausible(invite):
            return None
        table_id = await self._database.read(self._store.table_of_invite, invite)
        if table_id is None:
            return None
        return table_id, (await self.open_tables.get(table_id)).now().view(SPECTATOR)

    async def join(self, table_id: str, request: Mapping[str, Any]) -> Seated:
        """Seat a new player. `request` has the invite, a name and perhaps a suit."""
        player = dict(request)
        invite, token = player.pop("invite", None), new_token()
        table = await self.open_tables.get(table_id)
        async with table.lock:
            while True:
                if not isinstance(invite, str) or digest(invite) != digest(table.links.invite):
                    raise Forbidden("bad_invite", "This invite is wrong or old. Ask the GM again.")
                step = join(table.state, player)
                if await table.commit(step, token=token):
                    return Seated(table_id, step.seat, token)
                if not await table.catch_up():
                    raise trouble("database_damaged")

    async def claim(self, table_id: str, code: str, holding: str | None = None) -> Seated:
        """Use a seat's one-time code, which ends its old tokens.

        `holding` is the seat whose token the new one is going to overwrite.
        """
        table = await self.open_tables.get(table_id)
        store, code_digest, token = self._store, digest(code), new_token()
        seat = await self._database.read(
            store.seat_of_code, table_id, code_digest, int(time.time())
        )
        if seat and holding == GM != seat:
            raise Illegal(
                "seat_would_be_lost",
                "This browser has the GM's seat. Open the link on the player's device.",
            )
        if not seat or not await self._database.write(
            store.use_seat_code, table_id, code_digest, seat, digest(token)
        ):
            raise Forbidden("bad_seat_code", "This link is used up or old. Ask for a new one.")
        await table.refresh()
        return Seated(table_id, seat, token)

    async def visit(self, table_id: str, token: str | None, *, to_act: bool = False) -> Visit:
        """Raises NoSeat or NotFound unless `token` holds a seat at the table.

        `to_act` saves a look at a database that is ours alone: acting finds any news by itself.
        """
        if not token:
            raise no_seat()
        token_digest = digest(token)
        if to_act and not self._store.shared:
            table = await self.open_tables.get(table_id, refresh=False)
            if table.seat_of(token_digest):
                return Visit(table, token_digest)
        return Visit(await self.open_tables.get(table_id), token_digest)

    async def seats(self, tokens: Mapping[str, str]) -> list[tuple[Heading, str]]:
        """Of these tokens by table id, those that hold a seat. The last played comes first."""

        def look_up() -> list[tuple[Heading, str]]:
            return [
                (table, seat)
                for table in self._store.headings([id_ for id_ in tokens if plausible(id_)])
                if (seat := self._store.seats_by_digest(table.id).get(digest(tokens[table.id])))
            ]

        return await self._database.read(look_up)
