"""How a refusal is answered: with a problem document (RFC 9457), or for a person with a page."""

import logging
from http import HTTPStatus
from typing import NamedTuple

import orjson
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Scope

from nodice.errors import Forbidden, Illegal, Malformed, Refusal
from nodice.messages import Text, _
from nodice.server.answers import page
from nodice.service import NoSeat, NotFound, TooMany, Unreadable
from nodice.store import Trouble
from nodice.web.access.doorway import MessagePage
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


class _Problem(NamedTuple):
    status: HTTPStatus
    code: str
    detail: Text
    field: str | None = None

    def document(self) -> bytes:
        status, detail = self.status, str(self.detail)
        body = {"title": status.phrase, "status": status.value, "code": self.code, "detail": detail}
        return orjson.dumps(body | {"field": self.field} if self.field else body)

    def for_a_person(self) -> MessagePage:
        if self.status in _ROUTING:
            text = _("The link may be old, or cut short. Ask for it again.")
            return MessagePage(_("There is nothing at this address"), text)
        return MessagePage(_("This page cannot be shown"), self.detail)


def status_of(refusal: Refusal) -> HTTPStatus:
    return next(_STATUSES[kind] for kind in type(refusal).__mro__ if kind in _STATUSES)


def answer_to(scope: Scope, error: Exception) -> Response:
    if isinstance(error, Trouble):
        logger.warning("%s", error)
    problem = _problem_of(error)
    status = problem.status.value
    headers = error.headers if isinstance(error, HTTPException) else _HEADERS.get(problem.status)
    if scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", ""):
        return page(problem.for_a_person(), status, headers)
    return Response(problem.document(), status, headers, MEDIA_TYPE)


def _problem_of(error: Exception) -> _Problem:
    if isinstance(error, Refusal):
        return _Problem(status_of(error), error.code, error.detail, error.field)
    if isinstance(error, HTTPException):
        status = HTTPStatus(error.status_code)
        return _Problem(status, *_ROUTING.get(status, ("bad_request", error.detail)))
    detail = _("No Dice has a fault here. The server's log has the details.")
    return _Problem(HTTPStatus.INTERNAL_SERVER_ERROR, "internal_error", detail)
