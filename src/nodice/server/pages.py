"""The start page, and a table's own."""

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from nodice import web
from nodice.messages import _, sentences
from nodice.server import credentials, door, host, visitors
from nodice.server.answers import page
from nodice.server.context import context
from nodice.server.routes import Router
from nodice.service import NoSeat, NotFound, Visit
from nodice.table import GM
from nodice.web.access.doorway import MessagePage
from nodice.web.campaign.start import StartNeeds, StartPage
from nodice.web.printed import SHEETS, sheets_of

router = Router()


@router.get("/")
async def start(request: Request) -> Response:
    tables, settings = await credentials.tables_of_browser(request), context(request).settings
    if visitors.came_by_tunnel(request.scope, settings) and not settings.anyone_may_start:
        if tables:
            return RedirectResponse(f"/t/{tables[0][0].id}", 303)
        text = _("Ask the GM for the invite: it is this address, with more after it.")
        return page(MessagePage(_("This table is for the invited"), text, has_start=False), 403)
    panel = await host.panel(request, tables) if host.is_host(request) else None
    needs: StartNeeds = (
        "nothing" if host.may_start(request) else "key" if settings.host_key else "host"
    )
    return page(StartPage(tables, needs, panel))


@router.get("/t/{table_id}")
async def table(request: Request, table_id: str) -> Response:
    """The address is the same for every seat, so passing it on gives nothing away."""
    try:
        visit = await credentials.visit(request, table_id)
    except (NoSeat, NotFound):
        return page(await _no_seat(request, table_id), 403)
    invite = Markup(await door.door_of(request, visit)) if visit.seat == GM else None
    has_odds = not visitors.came_by_tunnel(request.scope, context(request).settings)
    response = HTMLResponse(web.table_page(scene_of(visit, table_id), invite, has_odds=has_odds))
    credentials.renew(request, response, visit)
    return response


def scene_of(visit: Visit, address: str) -> web.Scene:
    now, seat = visit.table.now(), visit.seat
    return web.Scene(
        address,
        visit.view(),
        now.log(seat),
        tellings=now.tellings(seat),
        questions=now.views.asked_by(seat),
        preview=visit.preview,
    )


async def _no_seat(request: Request, table_id: str) -> MessagePage:
    """Only the host, and a browser that had a seat, are told whether there is such a table."""
    seat, hosting = credentials.former_seat(request, table_id), host.is_host(request)
    title = _("You have no seat at this table")
    as_player = _("Open the GM's invite and tap “I already have a seat”.")
    as_gm = _("A GM gets back in through the browser that No Dice opens when it starts.")
    if not (seat or hosting):
        why = _("If you had one, it is in another browser, or this one has lost its cookies.")
        return MessagePage(title, sentences(why, as_player, as_gm))
    try:
        entrance = await context(request).service.entrance(table_id)
    except NotFound as refusal:
        if seat:
            return MessagePage(_("This table has been deleted"), _("Its seats went with it."))
        return MessagePage(title, refusal.message)
    if seat in (GM, *entrance.names):
        title, advice = _("Your seat is on another device"), as_gm if seat == GM else as_player
    elif seat:
        left = await entrance.has_left(seat)
        title = _("You have left this table") if left else _("The GM has removed your seat")
        advice = _("To join again, ask for the invite.")
    if hosting:
        return MessagePage(title, _("As the host, you can let yourself in."), table_id)
    return MessagePage(title, advice)


@router.get("/t/{table_id}/watch")
async def watch(request: Request, table_id: str) -> Response:
    """An empty frame. Its socket shows the token from the link, and is sent the rest."""
    return HTMLResponse(web.watch_page(table_id))


@router.get("/print/{name}")
async def printed(request: Request, name: str) -> Response:
    return _sheet(name, {each: sheet.usual for each, sheet in SHEETS.items()})


@router.get("/t/{table_id}/print/{name}")
async def printed_for_table(request: Request, table_id: str, name: str) -> Response:
    visit = await credentials.visit(request, table_id)
    return _sheet(name, sheets_of(visit.view()))


def _sheet(name: str, settings: dict[str, object]) -> Response:
    if name not in settings:
        text = _("There are pages for the card systems. A table has those that it plays.")
        return page(MessagePage(_("There is no such page to print"), text), 404)
    return HTMLResponse(SHEETS[name].page(settings[name]).drawn())
