"""JSON that someone else wrote."""

from codecs import BOM_UTF8
from typing import Any

import orjson

from nodice.messages import _
from nodice.service.refusals import Unreadable

MAX_DEPTH = 32


def parse_object(data: bytes | bytearray) -> dict[str, Any]:
    try:
        value = orjson.loads(data.removeprefix(BOM_UTF8))
    except orjson.JSONDecodeError as error:
        where = {"line": str(error.lineno), "column": str(error.colno)}
        why = _("This is not JSON: see line {line}, column {column}.", **where)
        raise Unreadable("bad_json", why) from None
    if not isinstance(value, dict):
        raise Unreadable("bad_json", _("This must be a JSON object, in curly brackets."))
    _check_depth(value)
    return value


def _check_depth(value: dict[str, Any]) -> None:
    level: list[Any] = [value]
    for _depth in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (dict, list)
        ]
        if not level:
            return
    raise too_deep()


def too_deep() -> Unreadable:
    return Unreadable("too_deep", _("JSON can be nested at most {depth} deep.", depth=MAX_DEPTH))
