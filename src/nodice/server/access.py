"""Who can get in: a table's links, its seats' codes, and asking the GM for a seat."""

from typing import Literal

from starlette.requests import Request
from starlette.responses import Response

from nodice.errors import Malformed
from nodice.messages import _
from nodice.server import credentials
from nodice.server.answers import json_response
from nodice.server.api import IDEMPOTENCY_KEY
from nodice.server.bodies import read_object
from nodice.server.context import context
from nodice.server.routes import Described, Router

router = Router("/api/tables/{table_id}")

# In this order, as an iPhone says that it is like a Mac, and Android that it is Linux.
_DEVICES = ("iphone", "ipad", "android", "windows", "macintosh")


@router.get("/links", Described(200, "Links"))
async def read_links(request: Request, table_id: str) -> Response:
    """The invite, and the token for watching. For the GM."""
    return json_response((await credentials.visit(request, table_id)).links())


@router.post("/links/{link}", Described(200, "Links"))
async def replace_link(
    request: Request, table_id: str, link: Literal["invite", "watch"]
) -> Response:
    """End the invite or the token for watching, and make a new one. For the GM."""
    doorkeeper = await credentials.doorkeeper(request, table_id)
    return json_response(await doorkeeper.replace_link(link))


@router.post("/seats/{seat}/code", Described(201, "SeatCode"))
async def make_seat_code(
    request: Request, table_id: str, seat: str, keep: bool = False
) -> Response:
    """A one-time code that moves a seat to another device, or with `keep` adds one. For the GM."""
    code = await (await credentials.doorkeeper(request, table_id)).seat_code(seat, keep=keep)
    return json_response({"code": code}, 201)


@router.post("/claim", Described(201, "NewSeat", body="SeatCode", seated=False))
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


@router.post(
    "/requests",
    Described(201, "NewRequest", body="AskForSeat", header=IDEMPOTENCY_KEY, seated=False),
)
async def ask_for_seat(request: Request, table_id: str) -> Response:
    """Ask for a player's seat. The token holds it once the GM approves."""
    context(request).rates.seat_request(request.scope)
    body, agent = await read_object(request), request.headers.get("user-agent", "").lower()
    entrance = await context(request).service.entrance(table_id)
    seated, waiting = await entrance.ask(
        body.get("invite"),
        body.get("seat"),
        device=next((device for device in _DEVICES if device in agent), "other"),
        key=request.headers.get(IDEMPOTENCY_KEY),
        instead_of=credentials.token_of(request, table_id),
    )
    answer = {"id": waiting.id, "number": waiting.number, "token": seated.token}
    response = json_response(answer, 201)
    if not await credentials.seat_in_cookie(request, table_id):
        await credentials.give_cookie(request, response, seated)
    return response


@router.get("/requests/{request_id}", Described(200, "RequestState", seated=False))
async def read_answer(request: Request, table_id: str, request_id: str) -> Response:
    """Whether a request is waiting, approved or declined."""
    entrance = await context(request).service.entrance(table_id)
    return json_response({"state": await entrance.answer_to(request_id)})


@router.get("/requests", Described(200, "Requests"))
async def list_requests(request: Request, table_id: str) -> Response:
    """Who is waiting for a seat. For the GM."""
    doorkeeper = await credentials.doorkeeper(request, table_id)
    return json_response({"requests": await doorkeeper.waiting()})


@router.put("/requests/{request_id}", Described(204))
async def approve_request(request: Request, table_id: str, request_id: str) -> Response:
    """Let the asker in, beside the seat's other devices. For the GM."""
    await (await credentials.doorkeeper(request, table_id)).approve(request_id)
    return Response(status_code=204)


@router.delete("/requests/{request_id}", Described(204))
async def decline_request(request: Request, table_id: str, request_id: str) -> Response:
    """For the GM."""
    await (await credentials.doorkeeper(request, table_id)).decline(request_id)
    return Response(status_code=204)


@router.delete("/seats/{seat}/other-devices", Described(204))
async def sign_others_out(request: Request, table_id: str, seat: str) -> Response:
    """Leave a player's seat its newest token, or the GM's the one that asks. For the GM."""
    doorkeeper = await credentials.doorkeeper(request, table_id)
    await doorkeeper.sign_others_out(seat, credentials.token_of(request, table_id) or "")
    return Response(status_code=204)
