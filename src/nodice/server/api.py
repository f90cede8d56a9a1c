"""Playing through JSON: start a table, join it, look, act, and delete it."""

from starlette.requests import Request
from starlette.responses import Response

from nodice.errors import Malformed
from nodice.messages import _
from nodice.server import credentials, host
from nodice.server.answers import json_response
from nodice.server.bodies import MAX_BODY, MAX_GM_ACTION, read_object
from nodice.server.context import context
from nodice.server.routes import Described, Router
from nodice.service import Seated
from nodice.table import GM

IDEMPOTENCY_KEY = "Idempotency-Key"
MAX_RETRY_KEY = 200

router = Router("/api/tables")


# First, as routes are tried in order.
@router.post(
    "/{table_id}/actions", Described(200, "Update", body="TableAction", header=IDEMPOTENCY_KEY)
)
async def take_action(request: Request, table_id: str) -> Response:
    """Act. The answer comes once the action is stored."""
    visit = await credentials.visit(request, table_id, to_act=True)
    context(request).rates.action(table_id, visit.seat)
    retry_key = request.headers.get(IDEMPOTENCY_KEY)
    if retry_key is not None and not 0 < len(retry_key) <= MAX_RETRY_KEY:
        words = _("An Idempotency-Key has 1 to {most} characters.", most=MAX_RETRY_KEY)
        raise Malformed("bad_key", words)
    action = await read_object(request, MAX_GM_ACTION if visit.seat == GM else MAX_BODY)
    with_view = request.headers.get("prefer") != "return=minimal"
    return json_response(await visit.act(action, retry_key, with_view=with_view))


@router.post("", Described(201, "NewTable", body="TableSetup", header=host.HOST_KEY, seated=False))
async def create_table(request: Request) -> Response:
    """Start a table. The token is the GM's."""
    context(request).rates.new_table(request.scope)
    host.check_may_start(request)
    setup = await read_object(request)
    made = await context(request).service.create(setup, request.headers.get(IDEMPOTENCY_KEY))
    return await new_table(request, *made)


async def new_table(request: Request, gm: Seated, invite: str) -> Response:
    response = json_response({"id": gm.table_id, "token": gm.token, "invite": invite}, 201)
    await credentials.give_cookie(request, response, gm)
    return response


@router.post(
    "/{table_id}/seats",
    Described(201, "NewSeat", body="Join", header=IDEMPOTENCY_KEY, seated=False),
)
async def join_table(request: Request, table_id: str, unique: bool = False) -> Response:
    """Take a new seat. A browser that has one at this table keeps its cookie."""
    body, key = await read_object(request), request.headers.get(IDEMPOTENCY_KEY)
    entrance = await context(request).service.entrance(table_id)
    player = await entrance.join(body, key, unique=unique)
    response = json_response({"seat": player.seat, "token": player.token}, 201)
    if not await credentials.seat_in_cookie(request, table_id):
        await credentials.give_cookie(request, response, player)
    return response


@router.get("/{table_id}", Described(200, "TableView"))
async def view_table(request: Request, table_id: str) -> Response:
    """The table as this seat sees it."""
    return json_response((await credentials.visit(request, table_id)).view())


@router.post("/{table_id}/previews", Described(200, "Preview", body="TableAction"))
async def preview_action(request: Request, table_id: str) -> Response:
    """The terms of the rolls that an action would make. Nothing changes."""
    visit = await credentials.visit(request, table_id)
    context(request).rates.action(table_id, visit.seat)
    return json_response(visit.preview(await read_object(request)))


@router.get("/{table_id}/turns/{creature}", Described(200, "Turn"))
async def view_turn(request: Request, table_id: str, creature: str) -> Response:
    """What one of this seat's creatures can do, whether it has the turn or not."""
    return json_response((await credentials.visit(request, table_id)).turn(creature))


@router.delete("/{table_id}", Described(204))
async def delete_table(request: Request, table_id: str) -> Response:
    """Delete the table and its log for good. For the GM."""
    await (await credentials.visit(request, table_id)).delete()
    response = Response(status_code=204)
    credentials.forget(response, table_id)
    return response
