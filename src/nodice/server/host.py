"""The host's browser, and its powers: the two switches, every table's GM seat, and quitting."""

from collections.abc import Sequence
from typing import Literal

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from nodice.errors import Forbidden
from nodice.messages import _
from nodice.server import credentials, visitors
from nodice.server.bodies import json_response, read_object
from nodice.server.context import context
from nodice.server.error_pages import page
from nodice.server.routes import Router
from nodice.server.settings import host_name, is_loopback
from nodice.store import Heading
from nodice.table import GM
from nodice.web.access.doorway import HostedTable, HostPanel, WelcomePage

_PROXIES_ADD = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_COOKIE_SECONDS = 30 * 24 * 3600


def is_host(connection: HTTPConnection) -> bool:
    token = connection.cookies.get(_cookie_name(connection), "")
    return _is_local(connection) and context(connection).host.keys.admit(token)


def _is_local(connection: HTTPConnection) -> bool:
    """Whether this seems to come straight from this computer, and from a page of our own.

    A proxy can look like that too, so it proves nothing. It makes a leaked key useless elsewhere.
    """
    scope, headers, settings = connection.scope, connection.headers, context(connection).settings
    client, host = (scope.get("client") or ("",))[0], headers.get("host", "")
    return (
        not visitors.came_by_tunnel(scope, settings)
        and not any(name in headers for name in _PROXIES_ADD)
        and (is_loopback(client) or client == scope["server"][0])
        and host_name(host) in (settings.own_address, "localhost")
        and headers.get("origin", f"http://{host}") == f"http://{host}"
        and headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    )


def _cookie_name(connection: HTTPConnection) -> str:
    """Cookies know no ports, and two servers may run on one computer."""
    return f"nodice-host-{context(connection).settings.port}"


async def panel(request: Request, own: Sequence[tuple[Heading, str]]) -> HostPanel:
    """For the host's start page. `own` are the tables at which the browser has a seat."""
    seats = {table.id: seat for table, seat in own}
    others = [
        HostedTable(
            id=each.id, name=each.name, played_at=each.played_at, as_player=each.id in seats
        )
        for each in await context(request).service.headings()
        if seats.get(each.id) != GM
    ]
    return HostPanel(tuple(others))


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
    return page(WelcomePage())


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
    await credentials.remember(request, response, await entrance.seat_host())
    return response


@powers.post("/quit")
async def quit_server(request: Request) -> Response:
    context(request).host.quitting.set()
    return json_response({})
