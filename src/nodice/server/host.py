"""The host's browser, and its powers: new tables, the switches, every GM's seat, and quitting."""

import secrets
from collections.abc import Sequence
from typing import Literal

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from nodice.errors import Forbidden
from nodice.messages import _
from nodice.server import credentials, visitors
from nodice.server.answers import json_response, page
from nodice.server.bodies import read_object
from nodice.server.context import context
from nodice.server.routes import Router
from nodice.server.settings import host_name, is_loopback
from nodice.store import Heading
from nodice.table import GM
from nodice.web.access.doorway import WELCOME
from nodice.web.campaign.start import HostPanel

HOST_KEY = "X-Host-Key"

_PROXIES_ADD = (
    "cf-connecting-ip",
    "forwarded",
    "via",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
)
_COOKIE_SECONDS = 30 * 24 * 3600


def is_host(connection: HTTPConnection) -> bool:
    token = connection.cookies.get(_cookie_name(connection), "")
    return _is_local(connection) and context(connection).host.keys.admit(token)


def may_start(request: Request) -> bool:
    """Whether the asker can start or import a table without giving a key."""
    settings = context(request).settings
    if settings.host_key:
        # Some proxies cannot be told from this computer, which is a reason to have a key.
        return is_host(request)
    return settings.anyone_may_start or _is_from_this_computer(request)


def check_may_start(request: Request) -> None:
    if may_start(request):
        return
    key = context(request).settings.host_key
    if not key:
        raise Forbidden(
            "host_only", _("Only the host starts tables here. Ask your GM for an invite.")
        )
    if not secrets.compare_digest(request.headers.get(HOST_KEY, "").encode(), key.encode()):
        raise Forbidden(
            "host_key_needed", _("Starting a table here takes the host key. Ask the host for it.")
        )


def _is_from_this_computer(connection: HTTPConnection) -> bool:
    """As far as can be told: a proxy that leaves no trace of itself looks the same."""
    scope, headers, settings = connection.scope, connection.headers, context(connection).settings
    client = (scope.get("client") or ("",))[0]
    return (
        not visitors.came_by_tunnel(scope, settings)
        and not any(name in headers for name in _PROXIES_ADD)
        and scope.get("http_version") != "1.0"  # as from an nginx that was told nothing
        and (is_loopback(client) or client == scope["server"][0])
        and host_name(headers.get("host", "")) in (settings.own_address, "localhost")
    )


def _is_local(connection: HTTPConnection) -> bool:
    """From this computer, and from a page of our own. It makes a leaked link useless elsewhere."""
    headers = connection.headers
    ours = f"http://{headers.get('host', '')}"
    return (
        _is_from_this_computer(connection)
        and headers.get("origin", ours) == ours
        and headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    )


def _cookie_name(connection: HTTPConnection) -> str:
    """Cookies know no ports, and two servers may run on one computer."""
    return f"nodice-host-{context(connection).settings.port}"


async def panel(request: Request, own: Sequence[tuple[Heading, str]]) -> HostPanel:
    """For the host's start page. `own` are the tables at which the browser has a seat."""
    seats = {table.id: seat for table, seat in own}
    tables = await context(request).service.headings()
    return HostPanel(tuple((each, each.id in seats) for each in tables if seats.get(each.id) != GM))


def _check_host(request: Request) -> None:
    if not is_host(request):
        raise Forbidden(
            "host_only", _("Only the browser that No Dice opened when it last started can do that.")
        )


router = Router("/host")
powers = Router("/host", check=_check_host)


@router.get("")
async def welcome(request: Request) -> Response:
    """Where the one-time link leads. Its script sends the code, which is in the fragment."""
    return page(WELCOME)


@router.post("")
async def become_host(request: Request) -> Response:
    code, keys = (await read_object(request)).get("code"), context(request).host.keys
    token = keys.redeem(code) if isinstance(code, str) and _is_local(request) else None
    response = json_response({})
    if token:
        name = _cookie_name(request)
        response.set_cookie(name, token, _COOKIE_SECONDS, httponly=True, samesite="strict")
    elif not is_host(request):
        raise Forbidden(
            "bad_host_link",
            _("This link works once, on the host's computer. Start No Dice again for a new one."),
        )
    return response


@powers.post("/reach/{switch}/{position}")
async def set_switch(
    request: Request, switch: Literal["wifi", "internet"], position: Literal["on", "off"]
) -> Response:
    reach = context(request).host.reach
    await (reach.switch_wifi if switch == "wifi" else reach.switch_internet)(position == "on")
    return json_response({})


@powers.post("/tables/{table_id}")
async def take_gm_seat(request: Request, table_id: str) -> Response:
    """The GM's other devices stay signed in."""
    response = json_response({})
    entrance = await context(request).service.entrance(table_id)
    await credentials.give_cookie(request, response, await entrance.seat_host())
    return response


@powers.post("/quit")
async def quit_server(request: Request) -> Response:
    context(request).host.quitting.set()
    return json_response({})
