"""Each request and socket is answered in its reader's language."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from nodice import i18n
from nodice.messages import ENGLISH, Language, reading_in

COOKIE = "language"


class InReadersLanguage:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with reading_in(ENGLISH if scope["type"] == "lifespan" else language_of(scope)):
            await self._app(scope, receive, send)


def language_of(scope: Scope) -> Language:
    """`?lang=` comes first. The API knows nothing else, as programs rely on its English."""
    connection = HTTPConnection(scope)
    if scope["query_string"] and (asked := i18n.find(connection.query_params.get("lang", ""))):
        return asked
    if scope["path"].startswith(("/api/", "/static/")):
        return ENGLISH
    chosen = i18n.find(connection.cookies.get(COOKIE, ""))
    return chosen or i18n.negotiate(connection.headers.get("accept-language", ""))
