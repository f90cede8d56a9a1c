"""Getting a seat back by asking the GM for it, and a seat's several devices."""

from starlette.requests import Request
from starlette.responses import Response

from nodice.server import credentials
from nodice.server.bodies import json_response, read_object
from nodice.server.context import context
from nodice.server.openapi import IDEMPOTENCY_KEY
from nodice.server.routes import Described, Router

router = Router("/api/tables/{table_id}")

# In this order, as an iPhone says that it is like a Mac, and Android that it is Linux.
_DEVICES = ("iphone", "ipad", "android", "windows", "macintosh")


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
