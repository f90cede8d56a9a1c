"""How a refusal is answered: with a problem document (RFC 9457), or for a person with a page."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

import orjson
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response
from starlette.types import Scope

from nodice.errors import Forbidden, Illegal, Malformed, Refusal
from nodice.messages import Text, _
from nodice.service import NoSeat, NotFound, TooMany, Unreadable
from nodice.store import Trouble
from nodice.web.access.doorway import MessagePage
from nodice.web.parts import Part
from nodice.workers import Busy

MEDIA_TYPE = "application/problem+json"

logger = logging.getLogger(__name__)


class TooLarge(Malformed):
    """The request is longer than is allowed."""


_STATUSES: dict[type, HTTPStatus] = {
    Unreadable: HTTPStatus.BAD_REQUEST,
    NoSeat: HTTPStatus.UNAUTHORIZED,
    Forbidden: HTTPStatus.FORBIDDEN,
    NotFound: HTTPStatus.NOT_FOUND,
    Illegal: HTTPStatus.CONFLICT,
    TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    Busy: HTTPStatus.TOO_MANY_REQUESTS,
    TooMany: HTTPStatus.TOO_MANY_REQUESTS,
    Trouble: HTTPStatus.SERVICE_UNAVAILABLE,
    Refusal: HTTPStatus.UNPROCESSABLE_ENTITY,
}
_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "5"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "5"},
}
_ROUTING: dict[HTTPStatus, tuple[str, Text]] = {
    HTTPStatus.NOT_FOUND: ("not_found", _("There is nothing at this address.")),
    HTTPStatus.METHOD_NOT_ALLOWED: ("wrong_method", _("This address does not take that method.")),
}


def status_of(refusal: Refusal) -> HTTPStatus:
    return next(_STATUSES[kind] for kind in type(refusal).__mro__ if kind in _STATUSES)


def problem(status: HTTPStatus, code: str, detail: Text, field: str | None = None) -> Response:
    body = {"title": status.phrase, "status": status.value, "code": code, "detail": str(detail)}
    if field:
        body["field"] = field
    return Response(orjson.dumps(body), status.value, _HEADERS.get(status), MEDIA_TYPE)


def problem_of(error: Exception) -> Response:
    if isinstance(error, Refusal):
        if isinstance(error, Trouble):
            logger.warning("%s", error)
        return problem(status_of(error), error.code, error.detail, error.field)
    if isinstance(error, HTTPException):
        status = HTTPStatus(error.status_code)
        response = problem(status, *_ROUTING.get(status, ("bad_request", error.detail)))
        response.headers.update(error.headers or {})
        return response
    detail = _("No Dice has a fault here. The server's log has the details.")
    return problem(HTTPStatus.INTERNAL_SERVER_ERROR, "internal_error", detail)


def page(part: Part, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return HTMLResponse(part.drawn(), status, headers)


def answer_to(scope: Scope, error: Exception) -> Response:
    document = problem_of(error)
    if scope["type"] != "http" or "text/html" not in Headers(scope=scope).get("accept", ""):
        return document
    if document.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
        text = _("The link may be old, or cut short. Ask for it again.")
        shown = MessagePage(_("There is nothing at this address"), text)
    else:
        shown = MessagePage(_("This page cannot be shown"), orjson.loads(document.body)["detail"])
    kept = {name: value for name, value in document.headers.items() if "content" not in name}
    return page(shown, document.status_code, kept)
