"""Characters' sheets: read from a file or from lines, compared, and downloaded as a roster."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen
from starlette.requests import Request
from starlette.responses import Response

from nodice import importers, workers
from nodice.character import Character
from nodice.errors import Forbidden
from nodice.rules.base import READ_ONLY
from nodice.server import credentials
from nodice.server.answers import file_name, json_response, spreadsheet
from nodice.server.bodies import KB, MAX_BODY, MB, read_body, read_object, received
from nodice.server.context import context
from nodice.server.reading_jobs import read_file, read_lines
from nodice.server.routes import Described, Router
from nodice.service.serialization import latest_state
from nodice.store import Store
from nodice.table import GM, SPECTATOR, characters_of, wire
from nodice.web.roster.changes import changes

router = Router()

MAX_PLAYERS_FILE = 10 * MB
_A_FEW_LINES = 4 * KB
_READING_CAPS = workers.Caps(seconds=60)


@router.post("/api/tables/{table_id}/readings", Described(200, "Reading"))
async def read_characters(
    request: Request, table_id: str, filename: str = "", typed: bool = False
) -> Response:
    """What the file in the body holds, or with `typed` its lines. Adds nothing."""
    visit, rates = await credentials.visit(request, table_id), context(request).rates
    if visit.seat == SPECTATOR:
        raise Forbidden(*READ_ONLY)
    method = visit.state.board.fight.settings.method
    if typed:
        rates.action(table_id, visit.seat)
        text = (await read_body(request, MAX_BODY)).decode(errors="replace")
        if len(text) <= _A_FEW_LINES:  # typed in mid-fight, so they wait for no worker
            return json_response(await asyncio.to_thread(read_lines, text, method))
        return json_response(await workers.run(read_lines, text, method, caps=_READING_CAPS))
    rates.heavy_work(request.scope)
    limit = importers.MAX_FILE_BYTES if visit.seat == GM else MAX_PLAYERS_FILE
    async with received(request, limit) as path:
        reading = await workers.run(read_file, path, filename, method, caps=_READING_CAPS)
    return json_response(reading)


@router.get("/api/tables/{table_id}/roster.csv", Described(200, download="text/csv"))
async def download_roster(request: Request, table_id: str) -> Response:
    """The roster, and the combatants who are not from it. For the GM."""
    visit = await credentials.visit(request, table_id)
    context(request).rates.heavy_work(request.scope)
    visit.check_gm()
    text = await workers.run(_roster_csv, visit.database.store, table_id)
    return spreadsheet(text, file_name(visit.state.name, "roster.csv"))


def _roster_csv(store: Store, table_id: str) -> str:
    return importers.roster_csv(characters_of(latest_state(store, table_id).state.board))


@dataclass(frozen=True, slots=True)
class _Loaded:
    characters: Annotated[tuple[Character, ...], MaxLen(20)]


@router.post("/t/{table_id}/changes")
async def compare_sheets(request: Request, table_id: str) -> Response:
    """What a sheet would change, which a page asks before it offers to load it."""
    visit = await credentials.visit(request, table_id)
    context(request).rates.action(table_id, visit.seat)
    loaded = wire.read(_Loaded, wire.cleaned(await read_object(request, MB)))
    return json_response({"changes": changes(visit.view(), loaded.characters)})
