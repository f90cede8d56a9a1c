"""Routes as functions of the request, whose further parameters come from its path and query."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias, TypeVar

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from nodice.errors import Malformed
from nodice.table.wire import adapter, worded
from nodice.text import quoted

Handler: TypeAlias = Callable[..., Awaitable[Response]]
Check: TypeAlias = Callable[[Request], None]
H = TypeVar("H", bound=Handler)


@dataclass(frozen=True, slots=True)
class Described:
    """What the OpenAPI document says of a route: its schemas by name, and its optional header."""

    status: int
    answer: str | None = None
    _: KW_ONLY
    download: str | None = None
    """The media type of an answer that is not JSON."""
    body: str | None = None
    header: str | None = None
    seated: bool = True


class Endpoint:
    def __init__(self, handler: Handler, described: Described | None, check: Check | None) -> None:
        self.handler = handler
        self.described = described
        self.parameters = [*inspect.signature(handler).parameters.values()][1:]
        self._check = check

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if self._check:
            self._check(request)
        given = scope["path_params"]
        if scope["query_string"]:
            given = {**request.query_params, **given}
        arguments = {p.name: _read(p, given[p.name]) for p in self.parameters if p.name in given}
        response = await self.handler(request, **arguments)
        await response(scope, receive, send)


def _read(parameter: inspect.Parameter, text: str) -> Any:
    if parameter.annotation is str:
        return text
    try:
        return adapter(parameter.annotation).validate_python(text)
    except ValidationError as error:
        why = worded(error.errors()[0], quoted(parameter.name))
        raise Malformed("bad_parameter", why, parameter.name) from None


class Router:
    """`check` sees each request first. Only routes that are described are public."""

    def __init__(self, prefix: str = "", *, check: Check | None = None) -> None:
        self.routes: list[Route] = []
        self._prefix = prefix
        self._check = check

    def add(self, method: str, path: str, described: Described | None = None) -> Callable[[H], H]:
        def decorate(handler: H) -> H:
            route = Route(self._prefix + path, Endpoint(handler, described, self._check))
            route.methods = {method}  # as an argument, GET would bring HEAD with it
            self.routes.append(route)
            return handler

        return decorate

    def get(self, path: str, described: Described | None = None) -> Callable[[H], H]:
        return self.add("GET", path, described)

    def post(self, path: str, described: Described | None = None) -> Callable[[H], H]:
        return self.add("POST", path, described)

    def put(self, path: str, described: Described | None = None) -> Callable[[H], H]:
        return self.add("PUT", path, described)

    def delete(self, path: str, described: Described | None = None) -> Callable[[H], H]:
        return self.add("DELETE", path, described)
