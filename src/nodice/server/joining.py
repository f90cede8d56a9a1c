"""The pages that an invite, or a link to a seat, leads to."""

from typing import Literal

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from nodice.limits import MAX_NAME
from nodice.messages import _
from nodice.server import credentials
from nodice.server.access import read_code
from nodice.server.answers import json_response, page
from nodice.server.context import context
from nodice.server.routes import Router
from nodice.text import tidy
from nodice.web.access.doorway import (
    JoinPage,
    MessagePage,
    SwapQuestion,
    Waiting,
)

router = Router()


@router.get("/join/{invite:path}")
async def join(
    request: Request,
    invite: str,
    step: Literal["join", "taken", "return", "declined"] | None = None,
    name: str = "",
    suit: str = "",
) -> Response:
    invite = invite.rstrip("/.,)")  # as a chat may add to a link
    service = context(request).service
    invitation = await service.invitation(invite)
    if invitation is None:
        text = _("The GM has made a new one, or the link is cut short. Ask for it again.")
        return page(MessagePage(_("This invite does not work"), text), 404)
    table_id, view = invitation
    entrance = await service.entrance(table_id)
    # In this order, so that an approval between the two is not missed.
    asked = None if step else await entrance.request_of(credentials.token_of(request, table_id))
    if await credentials.seat_in_cookie(request, table_id):
        return RedirectResponse(f"/t/{table_id}", 303)
    shown = JoinPage(
        table_id=table_id,
        invite=invite,
        view=view,
        step=step or "join",
        name=tidy(name[:MAX_NAME]),
        suit=suit[:1],
        waiting=Waiting(asked.id, asked.name, asked.number) if asked else None,
    )
    return page(shown)


@router.post("/t/{table_id}/swap")
async def ask_before_swap(request: Request, table_id: str) -> Response:
    """The question to put before a seat's code is used, if that would cost this browser a seat."""
    code, entrance = await read_code(request), await context(request).service.entrance(table_id)
    held = await credentials.seat_in_cookie(request, table_id)
    offered, names = await entrance.seat_of_code(code, held), entrance.names
    if held is None or held == offered:
        return json_response({"question": None})
    question = SwapQuestion(offered=names.get(offered), held=names[held])
    return json_response({"question": question.drawn()})
