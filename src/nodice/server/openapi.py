"""The OpenAPI document. Routes read their own bodies, and name the schemas of those."""

import inspect
import re
from collections.abc import Iterable

from starlette.routing import Route

from nodice.limits import MAX_NAME
from nodice.server.problems import MEDIA_TYPE
from nodice.server.routes import Described, Endpoint
from nodice.table.schemas import Schema, answer_schemas, ref, request_schemas
from nodice.table.wire import adapter
from nodice.version import __version__

_TEXT = {"type": "string"}
_TEXT_OR_NULL = {"type": ["string", "null"]}
_NUMBER = {"type": "integer"}
_OBJECT = {"type": "object"}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _object(optional: Schema | None = None, /, **required: Schema) -> Schema:
    return {**_OBJECT, "properties": required | (optional or {}), "required": list(required)}


_SCHEMAS = {
    "Problem": _object({"field": _TEXT}, title=_TEXT, status=_NUMBER, code=_TEXT, detail=_TEXT),
    "Health": _object(status=_TEXT),
    "Reading": _OBJECT,
    "NewTable": _object(id=_TEXT, token=_TEXT, invite=_TEXT),
    "Join": _object(
        {"suit": {"enum": ["S", "C", "D", "H", None]}},
        invite=_TEXT,
        name={**_TEXT, "minLength": 1, "maxLength": MAX_NAME},
    ),
    "NewSeat": _object(seat=_TEXT, token=_TEXT),
    "SeatCode": _object(code=_TEXT),
    "Links": _object(invite=_TEXT, watch=_TEXT),
    "SetDiscord": _object({"webhook": _TEXT_OR_NULL, "language": _TEXT_OR_NULL}),
    "Discord": _object(state={"enum": ["off", "on", "failing", "gone"]}, language=_TEXT_OR_NULL),
    "AskForSeat": _object(invite=_TEXT, seat=_TEXT),
    "NewRequest": _object(id=_TEXT, number=_NUMBER, token=_TEXT),
    "RequestState": _object(state={"enum": ["waiting", "approved", "declined"]}),
    "Requests": _object(
        requests=_list(_object(id=_TEXT, seat=_TEXT, name=_TEXT, device=_TEXT, number=_NUMBER))
    ),
    "Update": _object(version=_NUMBER, events=_list(ref("Event")), view=ref("TableView")),
    "Log": _object(events=_list(ref("Event")), next={"type": ["integer", "null"]}),
    "Backup": _object(
        kind=_TEXT,
        format=_NUMBER,
        state=_OBJECT,
        roster={},
        log=_list(_OBJECT),
        earlier=_list(_OBJECT),
    ),
}


def document(routes: Iterable[Route]) -> Schema:
    paths: dict[str, Schema] = {}
    for route in routes:
        if isinstance(route.app, Endpoint) and (described := route.app.described):
            (method,) = map(str.lower, route.methods or ())
            name = route.app.handler.__name__
            paths.setdefault(route.path_format, {})[method] = {
                "summary": name.replace("_", " ").title(),
                "description": inspect.getdoc(route.app.handler),
                # Generated clients name their methods by this, so it must not change.
                "operationId": re.sub(r"\W", "_", f"{name}{route.path_format}_{method}"),
                **_operation(route.app.parameters, described),
            }
    return {
        "openapi": "3.1.0",
        "info": {"title": "No Dice", "version": __version__},
        "paths": paths,
        "components": {
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
            "schemas": request_schemas() | answer_schemas() | _SCHEMAS,
        },
    }


def _operation(parameters: Iterable[inspect.Parameter], route: Described) -> Schema:
    success = _content(route.answer) if route.answer else {}
    if route.download:
        success = {"content": {route.download: {}}}
    problem = _content("Problem", MEDIA_TYPE)
    header = [{"name": route.header, "in": "header", "schema": _TEXT}] if route.header else []
    operation: Schema = {
        "parameters": [*map(_parameter, parameters), *header],
        "requestBody": route.body and _content(route.body),
        "responses": {
            str(route.status): {"description": "Done", **success},
            "4XX": {"description": "Refused; nothing changed", **problem},
            "503": {"description": "The database is in trouble", **problem},
        },
        "security": route.seated and [{"seat": []}],
    }
    return {name: value for name, value in operation.items() if value}


def _parameter(parameter: inspect.Parameter) -> Schema:
    """Those of the query are the ones that have a default."""
    name, schema = parameter.name, adapter(parameter.annotation).json_schema()
    if parameter.default is parameter.empty:
        return {"name": name, "in": "path", "required": True, "schema": schema}
    return {"name": name, "in": "query", "schema": schema | {"default": parameter.default}}


def _content(name: str, media_type: str = "application/json") -> Schema:
    return {"content": {media_type: {"schema": ref(name)}}}
