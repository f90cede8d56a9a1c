"""The pages on the way to a table, and the table's own."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from nodice import web
from nodice.server import credentials
from nodice.server.addresses import shared_url
from nodice.server.bodies import json_response
from nodice.server.context import context
from nodice.service import NoSeat, NotFound, Visit
from nodice.table import GM

router = APIRouter(include_in_schema=False)


@router.get("/")
async def start(request: Request) -> Response:
    tables = await credentials.tables_of_browser(request)
    return HTMLResponse(web.start_page(tables, host_key=bool(context(request).settings.host_key)))


@router.get("/join/{invite}")
async def join(request: Request, invite: str) -> Response:
    invitation = await context(request).service.invitation(invite)
    if invitation is None:
        text = "The GM has made a new one, or the link is cut short. Ask for it again."
        return HTMLResponse(web.message_page("This invite does not work", text), 404)
    table_id, view = invitation
    if await credentials.seat_in_cookie(request, table_id):
        return RedirectResponse(f"/t/{table_id}", 303)
    return HTMLResponse(web.join_page(table_id, invite, view))


@router.get("/t/{table_id}")
async def table(request: Request, table_id: str) -> Response:
    """The address is the same for every seat, so passing it on gives nothing away."""
    try:
        visit = await credentials.visit(request, table_id)
    except (NoSeat, NotFound):
        text = (
            "Ask the GM for an invite, or for a link that moves your seat to this device."
            " A GM can get back in with the command “nodice tables”, unless the table is deleted."
        )
        return HTMLResponse(web.message_page("You have no seat at this table", text), 403)
    invite = await _link(request, visit, "invite") if visit.seat == GM else None
    response = HTMLResponse(web.table_page(table_id, visit.view(), visit.recent_log(), invite))
    credentials.renew(request, response, table_id)
    return response


@router.get("/t/{table_id}/watch")
async def watch(table_id: str) -> Response:
    """An empty frame. Its socket shows the token from the link, and is sent the rest."""
    return HTMLResponse(web.watch_page(table_id))


@router.post("/t/{table_id}/links/{purpose}")
async def link(request: Request, table_id: str, purpose: str) -> Response:
    """`purpose` is `invite`, `watch`, or a seat to move. For the GM."""
    visit = await credentials.visit(request, table_id)
    return json_response({"html": web.link_panel(await _link(request, visit, purpose))})


async def _link(request: Request, visit: Visit, purpose: str) -> web.Link:
    shared = shared_url(request)
    base = shared or str(request.base_url).rstrip("/")
    if purpose == "invite":
        return web.Link.to_join(f"{base}/join/{visit.links().invite}", bool(shared))
    page = f"{base}/t/{visit.table_id}"
    if purpose == "watch":
        return web.Link.to_watch(f"{page}/watch#{visit.links().watch}", bool(shared))
    return web.Link.to_move(f"{page}#seat={await visit.seat_code(purpose)}", bool(shared))
