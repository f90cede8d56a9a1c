"""Looking after a table: its links, its seats' devices, backups and deletion."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from nodice.errors import Malformed
from nodice.server import credentials
from nodice.server.api import new_table
from nodice.server.bodies import MAX_IMPORT, json_response, read_object
from nodice.server.context import context
from nodice.server.openapi import described

router = APIRouter(prefix="/api/tables")


@router.post(
    "/import",
    **described(201, "NewTable", body="Backup", header=credentials.HOST_KEY, seated=False),
)
async def import_table(request: Request) -> Response:
    """Make a new table from an export. The token is the GM's."""
    here = context(request)
    here.rates.new_table(request.scope)
    credentials.check_host_key(request)
    async with here.importing:
        gm, invite = await here.service.restore(await read_object(request, MAX_IMPORT))
    return await new_table(request, gm, invite)


@router.get("/{table_id}/export", **described(200, "Backup"))
async def export_table(request: Request, table_id: str) -> Response:
    """The whole table, secrets included. For the GM."""
    visit = await credentials.visit(request, table_id)
    context(request).rates.heavy_work(request.scope)
    response = json_response(await visit.export())
    response.headers["Content-Disposition"] = f'attachment; filename="nodice-{table_id}.json"'
    return response


@router.delete("/{table_id}", **described(204))
async def delete_table(request: Request, table_id: str) -> Response:
    """Delete the table and its log for good. For the GM."""
    await (await credentials.visit(request, table_id)).delete()
    response = Response(status_code=204)
    credentials.forget(response, table_id)
    return response


@router.get("/{table_id}/links", **described(200, "Links"))
async def read_links(request: Request, table_id: str) -> Response:
    """The invite, and the token for watching. For the GM."""
    return json_response((await credentials.visit(request, table_id)).links())


@router.post("/{table_id}/links/{link}", **described(200, "Links"))
async def replace_link(
    request: Request, table_id: str, link: Literal["invite", "watch"]
) -> Response:
    """End the invite or the token for watching, and make a new one. For the GM."""
    return json_response(await (await credentials.visit(request, table_id)).replace_link(link))


@router.post("/{table_id}/seats/{seat}/code", **described(201, "SeatCode"))
async def make_seat_code(request: Request, table_id: str, seat: str) -> Response:
    """A one-time code that moves a seat to another device. For the GM."""
    code = await (await credentials.visit(request, table_id)).seat_code(seat)
    return json_response({"code": code}, 201)


@router.post("/{table_id}/claim", **described(201, "NewSeat", body="SeatCode", seated=False))
async def claim_seat(request: Request, table_id: str) -> Response:
    """Swap a seat's code for a token. The seat's old tokens stop working."""
    code = (await read_object(request)).get("code")
    if not isinstance(code, str):
        raise Malformed("bad_request", 'Send the code from the link, as {"code": "…"}.')
    holding = await credentials.seat_in_cookie(request, table_id)
    seated = await context(request).service.claim(table_id, code, holding)
    response = json_response({"seat": seated.seat, "token": seated.token}, 201)
    await credentials.remember(request, response, seated)
    return response
