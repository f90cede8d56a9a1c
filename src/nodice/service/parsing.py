"""JSON that someone else wrote."""

from typing import Any

import orjson

from nodice.service.refusals import Unreadable

MAX_DEPTH = 32
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def parse_object(data: bytes | bytearray) -> dict[str, Any]:
    try:
        value = orjson.loads(data[3:] if data.startswith(_BYTE_ORDER_MARK) else data)
    except orjson.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Unreadable("bad_json", f"This is not JSON ({where}: {error.msg}).") from None
    if not isinstance(value, dict):
        raise Unreadable("bad_json", "This must be a JSON object, in curly brackets.")
    if _nests_too_deep(value):
        raise Unreadable("too_deep", f"JSON can be nested at most {MAX_DEPTH} deep.")
    return value


def _nests_too_deep(value: dict[str, Any]) -> bool:
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (dict, list)
        ]
        if not level:
            return False
    return True
