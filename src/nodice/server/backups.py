"""A whole table out, and back in. Workers do both, so that no other table waits."""

import asyncio
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from nodice import workers
from nodice.messages import _
from nodice.server import credentials, host
from nodice.server.answers import file_name
from nodice.server.api import new_table
from nodice.server.bodies import MAX_IMPORT, MB, received
from nodice.server.context import context
from nodice.server.problems import TooLarge
from nodice.server.routes import Described, Router
from nodice.server.spool import Download, Spool, writing
from nodice.service import Seated, backup
from nodice.service.tokens import digest, new_links, new_token
from nodice.store import Credential, Store
from nodice.table import GM

router = Router("/api/tables")

_CAPS = workers.Caps(seconds=1800)


@router.post(
    "/import",
    Described(201, "NewTable", body="Backup", header=host.HOST_KEY, seated=False),
)
async def import_table(request: Request) -> Response:
    """Make a new table from an export. The token is the GM's."""
    here = context(request)
    here.rates.new_table(request.scope)
    host.check_may_start(request)
    store, links, token = here.service.store, new_links(), new_token()
    async with received(request, MAX_IMPORT) as path:
        gm = Credential(digest(token), GM)
        table_id = await workers.run(backup.import_table, store, path, links, gm, caps=_CAPS)
    await asyncio.to_thread(store.check)  # a worker does not watch the file
    return await new_table(request, Seated(table_id, GM, token), links.invite)


@router.get("/{table_id}/export", Described(200, "Backup"))
async def export_table(request: Request, table_id: str) -> Response:
    """The whole table, secrets included. For the GM."""
    visit = await credentials.visit(request, table_id)
    context(request).rates.heavy_work(request.scope)
    visit.check_gm()
    spool, store = Spool(), visit.database.store
    try:
        spool.count(await workers.run(_export, spool.path, store, table_id, caps=_CAPS))
    except BaseException:
        await spool.remove()
        raise
    return Download(spool, "application/json", file_name(visit.state.name, "backup.json"))


def _export(path: Path, store: Store, table_id: str) -> int:
    """Gives its size. Nothing leaves by this route that could not come back by the other."""
    with writing(), path.open("wb") as file:
        file.writelines(backup.export_table(store, table_id))
    size = path.stat().st_size
    if size > MAX_IMPORT:
        why = _(
            "This table takes over {size} MB. The host can save it with `nodice export`.",
            size=MAX_IMPORT // MB,
        )
        raise TooLarge("too_large", why)
    return size
