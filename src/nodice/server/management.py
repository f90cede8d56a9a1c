"""Looking after a table: its links, its seats' codes and deletion."""

from typing import Literal

from starlette.requests import Request
from starlette.responses import Response

from nodice.errors import Malformed
from nodice.messages import _
from nodice.server import credentials
from nodice.server.bodies import json_response, read_object
from nodice.server.context import context
from nodice.server.routes import Described, Router

router = Router("/api/tables")


@router.delete("/{table_id}", Described(204))
async def delete_table(request: Request, table_id: str) -> Response:
    """Delete the table and its log for good. For the GM."""
    await (await credentials.visit(request, table_id)).delete()
    response = Response(status_code=204)
    credentials.forget(response, table_id)
    return response


@router.get("/{table_id}/links", Described(200, "Links"))
async def read_links(request: Request, table_id: str) -> Response:
    """The invite, and the token for watching. For the GM."""
    return json_response((await credentials.visit(request, table_id)).links())


@router.post("/{table_id}/links/{link}", Described(200, "Links"))
async def replace_link(
    request: Request, table_id: str, link: Literal["invite", "watch"]
) -> Response:
    """End the invite or the token for watching, and make a new one. For the GM."""
    links = await (await credentials.visit(request, table_id)).replace_link(link)
    if link == "invite":
        await (await credentials.doorkeeper(request, table_id)).decline_all()
    return json_response(links)


@router.post("/{table_id}/seats/{seat}/code", Described(201, "SeatCode"))
async def make_seat_code(
    request: Request, table_id: str, seat: str, keep: bool = False
) -> Response:
    """A one-time code that moves a seat to another device, or with `keep` adds one. For the GM."""
    code = await (await credentials.doorkeeper(request, table_id)).seat_code(seat, keep=keep)
    return json_response({"code": code}, 201)


@router.post("/{table_id}/claim", Described(201, "NewSeat", body="SeatCode", seated=False))
async def claim_seat(request: Request, table_id: str) -> Response:
    """Swap a seat's code for a token. The old ones end, unless the code was made to keep them."""
    code, entrance = await read_code(request), await context(request).service.entrance(table_id)
    seated = await entrance.claim(code, await credentials.seat_in_cookie(request, table_id))
    response = json_response({"seat": seated.seat, "token": seated.token}, 201)
    await credentials.give_cookie(request, response, seated)
    return response


async def read_code(request: Request) -> str:
    code = (await read_object(request)).get("code")
    if not isinstance(code, str):
        raise Malformed("bad_request", _("Send the code from the link."), "code")
    return code
