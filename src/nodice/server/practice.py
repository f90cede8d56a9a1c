"""Trying a system at a practice table."""

from starlette.requests import Request
from starlette.responses import Response

from nodice import web
from nodice.errors import Malformed
from nodice.limits import PRACTICE_PREFIX
from nodice.messages import _
from nodice.server import host
from nodice.server.answers import json_response, page
from nodice.server.bodies import read_object
from nodice.server.context import context
from nodice.server.pages import scene_of
from nodice.server.routes import Router
from nodice.service import NoSeat, NotFound
from nodice.table import GM
from nodice.web.access.doorway import MessagePage
from nodice.web.practice.fights import LINEUPS
from nodice.web.practice.hints import hint
from nodice.web.practice.page import PracticePage, Screen

router = Router()


@router.post("/try")
async def start(request: Request) -> Response:
    """For those who may start any table."""
    context(request).rates.new_table(request.scope)
    host.check_may_start(request)
    system = (await read_object(request)).get("system")
    if not isinstance(system, str) or system not in LINEUPS:
        raise Malformed("bad_request", _("There is no practice table for that system."), "system")
    lineup = LINEUPS[system]()
    setup = lineup.setup | {"name": str(_("Practice table"))}
    key = await context(request).practice.start(setup, lineup.party, lineup.foes)
    return json_response({"id": key}, 201)


@router.get(f"/t/{PRACTICE_PREFIX}{{secret}}")
async def screens(request: Request, secret: str) -> Response:
    try:
        keys = await context(request).practice.keys_at(PRACTICE_PREFIX + secret)
    except (NoSeat, NotFound):
        text = _("Nothing of it was kept. The start page has a new one, or a table of your own.")
        return page(MessagePage(_("This practice is over"), text), 404)
    return page(PracticePage(tuple([await _screen(request, key) for key in keys])))


async def _screen(request: Request, key: str) -> Screen:
    visit = await context(request).practice.visit(key)
    html = web.table_page(scene_of(visit, key), None, has_odds=False)
    name = _("GM") if visit.seat == GM else visit.state.seat(visit.seat).name
    return Screen(visit.seat, name, key, html)


@router.get(f"/t/{PRACTICE_PREFIX}{{secret}}/hint")
async def next_hint(request: Request, secret: str) -> Response:
    visit = await context(request).practice.visit(PRACTICE_PREFIX + secret)
    visit.check_gm()
    view = visit.view()
    seat, text = hint(view, visit.table.now().log(GM))
    if view.initiative.round > 1:
        text = _("That was a whole round. Play on, or tap Done and start a table of your own.")
    return json_response({"version": view.version, "seat": seat, "text": str(text)})
