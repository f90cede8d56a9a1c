"""A person who follows a wrong address gets a page, where a program gets a problem document."""

from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import cast

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import Headers
from starlette.types import Scope

from nodice.messages import _
from nodice.server.problems import MEDIA_TYPE
from nodice.web.access.doorway import MessagePage
from nodice.web.parts import Part

Handler = Callable[[Request, Exception], Awaitable[Response]]


def page(part: Part, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return HTMLResponse(part.drawn(), status, headers)


def for_reader(scope: Scope, problem: Response) -> Response:
    navigating = scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", "")
    if not navigating or problem.media_type != MEDIA_TYPE:
        return problem
    if problem.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
        text = _("The link may be old, or cut short. Ask for it again.")
        shown = MessagePage(_("There is nothing at this address"), text)
    else:
        shown = MessagePage(_("This page cannot be shown"), orjson.loads(problem.body)["detail"])
    kept = {name: value for name, value in problem.headers.items() if "content" not in name}
    return page(shown, problem.status_code, kept)


def show_problems_as_pages(app: FastAPI) -> None:
    """Call this once the handlers that make the problem documents are in place."""

    def as_page(handler: Handler) -> Handler:
        async def handle(request: Request, error: Exception) -> Response:
            return for_reader(request.scope, await handler(request, error))

        return handle

    for kind, handler in app.exception_handlers.items():
        app.exception_handlers[kind] = as_page(cast(Handler, handler))
