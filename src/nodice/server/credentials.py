"""How a request shows its seat: a bearer token, or in a browser a cookie for each table."""

import re

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from nodice.errors import Forbidden
from nodice.limits import PRACTICE_PREFIX
from nodice.messages import _
from nodice.server.context import context
from nodice.service import Doorkeeper, NoSeat, NotFound, Seated, Visit
from nodice.store import Heading
from nodice.table import GM

# These make a Cookie header of 5.4 KB. Browsers keep 180, and proxies often take 8 KB.
MAX_COOKIES = 100
_PREFIX = "nodice_"
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow
# A practice table is only played at: it has no invite, no channel and no downloads.
_IN_PRACTICE = re.compile(r"(/(actions|live|previews|readings|changes|turns|print|trial)(/.+)?)?")


def token_of(connection: HTTPConnection, table_id: str) -> str | None:
    authorization = connection.headers.get("authorization", "")
    scheme, _space, token = authorization.partition(" ")
    # Any other scheme is meant for a proxy in front of us.
    return token.strip() if scheme.lower() == "bearer" else _cookie(connection, table_id)


async def visit(
    connection: HTTPConnection, table_id: str, token: str | None = None, *, to_act: bool = False
) -> Visit:
    """The seat of the asker, or of a `token` that they sent apart. Raises NoSeat or NotFound."""
    if table_id.startswith(PRACTICE_PREFIX):
        if not _IN_PRACTICE.fullmatch(connection.scope["path"].partition(table_id)[2]):
            raise Forbidden("practice_only", _("For this, start a table of your own."))
        return await context(connection).practice.visit(table_id)
    token = token_of(connection, table_id) if token is None else token
    return await context(connection).service.visit(table_id, token, to_act=to_act)


async def doorkeeper(request: Request, table_id: str) -> Doorkeeper:
    """Raises unless the asker is the table's GM."""
    return Doorkeeper(await visit(request, table_id))


async def seat_in_cookie(request: Request, table_id: str) -> str | None:
    try:
        return (await context(request).service.visit(table_id, _cookie(request, table_id))).seat
    except (NoSeat, NotFound):
        return None


async def tables_of_browser(request: Request) -> list[tuple[Heading, str]]:
    """The tables at which this browser has a seat, with that seat. The last played is first."""
    return await context(request).service.seats(_cookies(request))


async def give_cookie(request: Request, response: Response, seated: Seated) -> None:
    """Give a browser the cookie for its new seat.

    Only browsers send Origin. A program gets no cookie, or its cookie jar would speak for
    whichever seat it made first whenever it left out a token.
    """
    if "origin" not in request.headers:
        return
    others = _cookies(request).keys() - {seated.table_id}
    if len(others) >= MAX_COOKIES:
        # Dead cookies go first, then the players' seats, which a GM can give back.
        held = sorted(await tables_of_browser(request), key=lambda pair: pair[1] != GM)
        kept = {table.id for table, _seat in held[: MAX_COOKIES - 1]}
        for table_id in sorted(others - kept)[:10]:
            forget(response, table_id)
    _set_cookie(request, response, seated.table_id, seated.token)


def renew(request: Request, response: Response, visit: Visit) -> None:
    """Start the life of a table's cookie anew, so that it outlasts a long campaign."""
    if token := _cookie(request, visit.table_id):
        _set_cookie(request, response, visit.table_id, f"{token}.{visit.seat}")


def former_seat(request: Request, table_id: str) -> str:
    """What the browser says it last held. That grants nothing, but explains a dead token."""
    return request.cookies.get(_PREFIX + table_id, "").partition(".")[2]


def forget(response: Response, table_id: str) -> None:
    response.delete_cookie(_PREFIX + table_id, httponly=True)


def _cookie(connection: HTTPConnection, table_id: str) -> str | None:
    return connection.cookies.get(_PREFIX + table_id, "").partition(".")[0] or None


def _cookies(request: Request) -> dict[str, str]:
    return {
        table_id: token.partition(".")[0]
        for name, token in request.cookies.items()
        if (table_id := name.removeprefix(_PREFIX)) != name
        and table_id.isascii()
        and table_id.isalnum()
    }


def _set_cookie(request: Request, response: Response, table_id: str, token: str) -> None:
    secure = request.url.is_secure or request.headers.get("origin", "").startswith("https:")
    # Lax, so that a link to the table from a chat or a calendar opens with its seat.
    response.set_cookie(
        _PREFIX + table_id, token, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax"
    )
