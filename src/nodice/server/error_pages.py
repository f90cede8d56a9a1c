"""A person who follows a wrong address gets a page, where a program gets a problem document."""

from collections.abc import Mapping
from http import HTTPStatus

import orjson
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import Scope

from nodice.messages import _
from nodice.server.problems import problem_of
from nodice.web.access.doorway import MessagePage
from nodice.web.parts import Part


def page(part: Part, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return HTMLResponse(part.drawn(), status, headers)


def answer_to(scope: Scope, error: Exception) -> Response:
    problem = problem_of(error)
    if scope["type"] != "http" or "text/html" not in Headers(scope=scope).get("accept", ""):
        return problem
    if problem.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
        text = _("The link may be old, or cut short. Ask for it again.")
        shown = MessagePage(_("There is nothing at this address"), text)
    else:
        shown = MessagePage(_("This page cannot be shown"), orjson.loads(problem.body)["detail"])
    kept = {name: value for name, value in problem.headers.items() if "content" not in name}
    return page(shown, problem.status_code, kept)
