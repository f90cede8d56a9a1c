"""The OpenAPI document. Routes read their own bodies, so here they say what those hold."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from nodice.limits import MAX_NAME
from nodice.server.problems import MEDIA_TYPE
from nodice.table.schemas import Schema, answer_schemas, ref, request_schemas

IDEMPOTENCY_KEY = "Idempotency-Key"
MAX_RETRY_KEY = 200

_TEXT = {"type": "string"}
_NUMBER = {"type": "integer"}
_OBJECT = {"type": "object"}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _object(optional: Schema | None = None, /, **required: Schema) -> Schema:
    return {**_OBJECT, "properties": required | (optional or {}), "required": list(required)}


_SCHEMAS = {
    "Problem": _object({"field": _TEXT}, title=_TEXT, status=_NUMBER, code=_TEXT, detail=_TEXT),
    "NewTable": _object(id=_TEXT, token=_TEXT, invite=_TEXT),
    "Join": _object(
        {"suit": {"enum": ["S", "C", "D", "H", None]}},
        invite=_TEXT,
        name={**_TEXT, "minLength": 1, "maxLength": MAX_NAME},
    ),
    "NewSeat": _object(seat=_TEXT, token=_TEXT),
    "SeatCode": _object(code=_TEXT),
    "Links": _object(invite=_TEXT, watch=_TEXT),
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


def described(
    status: int,
    answer: str | None = None,
    *,
    download: str | None = None,
    body: str | None = None,
    header: str | None = None,
    seated: bool = True,
) -> dict[str, Any]:
    """The arguments for a route's decorator that name its schemas and its optional header.

    `download` is the media type of an answer that is not JSON.
    """

    def content(name: str, media_type: str = "application/json") -> Schema:
        return {"content": {media_type: {"schema": ref(name)}}}

    extra: Schema = {"security": [{"seat": []}]} if seated else {}
    if body:
        extra["requestBody"] = content(body)
    if header:
        extra["parameters"] = [{"name": header, "in": "header", "schema": _TEXT}]
    success = content(answer) if answer else {}
    responses = {
        status: {"content": {download: {}}} if download else success,
        "4XX": {"description": "Refused; nothing changed", **content("Problem", MEDIA_TYPE)},
        503: {"description": "The database is in trouble", **content("Problem", MEDIA_TYPE)},
    }
    return {"status_code": status, "responses": responses, "openapi_extra": extra}


def document(app: FastAPI) -> Schema:
    whole = get_openapi(title=app.title, version=app.version, routes=app.routes)
    components = whole.setdefault("components", {})
    components["securitySchemes"] = {"seat": {"type": "http", "scheme": "bearer"}}
    components.setdefault("schemas", {}).update(request_schemas() | answer_schemas() | _SCHEMAS)
    return whole
