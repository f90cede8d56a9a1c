"""A page asks what a sheet would change, before it offers to load it."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen
from starlette.requests import Request
from starlette.responses import Response

from nodice.character import Character
from nodice.server import credentials
from nodice.server.bodies import MB, json_response, read_object
from nodice.server.context import context
from nodice.server.routes import Router
from nodice.table import wire
from nodice.web.roster.changes import changes

router = Router()


@dataclass(frozen=True, slots=True)
class _Loaded:
    characters: Annotated[tuple[Character, ...], MaxLen(20)]


@router.post("/t/{table_id}/changes")
async def compare_sheets(request: Request, table_id: str) -> Response:
    visit = await credentials.visit(request, table_id)
    context(request).rates.action(table_id, visit.seat)
    loaded = wire.read(_Loaded, wire.cleaned(await read_object(request, MB)))
    return json_response({"changes": changes(visit.view(), loaded.characters)})
