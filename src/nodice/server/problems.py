"""Refusals as application/problem+json (RFC 9457)."""

import logging
from http import HTTPStatus

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from nodice.errors import Forbidden, Illegal, Malformed, Refusal
from nodice.messages import Text, _
from nodice.service import NoSeat, NotFound, TooMany, Unreadable
from nodice.store import Trouble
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


def refuse(refusal: Refusal) -> Response:
    return problem(status_of(refusal), refusal.code, refusal.detail, refusal.field)


def problem(status: HTTPStatus, code: str, detail: Text, field: str | None = None) -> Response:
    body = {"title": status.phrase, "status": status.value, "code": code, "detail": str(detail)}
    if field:
        body["field"] = field
    return Response(orjson.dumps(body), status.value, _HEADERS.get(status), MEDIA_TYPE)


def answer_errors_with_problems(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        if isinstance(refusal, Trouble):
            logger.warning("%s", refusal)
        return refuse(refusal)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        name = str(first["loc"][-1])
        why = _("{field}: {problem}", field=name, problem=f"{first['msg']}.")
        return refuse(Malformed("bad_parameter", why, name))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        status = HTTPStatus(error.status_code)
        response = problem(status, *_ROUTING.get(status, ("bad_request", error.detail)))
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def failed(request: Request, error: Exception) -> Response:
        detail = _("No Dice has a fault here. The server's log has the details.")
        return problem(HTTPStatus.INTERNAL_SERVER_ERROR, "internal_error", detail)
