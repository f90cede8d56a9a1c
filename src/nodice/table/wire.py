"""From JSON that anyone may have sent to typed values, or to a refusal that says what is wrong."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, cast

import orjson
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from nodice.errors import Malformed
from nodice.text import quoted, read_number, read_whole_number, tidy

T = TypeVar("T")

_DEEPEST = 8
_READERS = {"int_type": read_whole_number, "float_type": read_number}
_FAULTS = {
    "missing": "is missing",
    "unexpected_keyword_argument": "is not known here",
    "string_too_short": "cannot be empty",
    "string_too_long": "can have at most {max_length} characters",
    "too_short": "needs at least {min_length}",
    "too_long": "can hold at most {max_length}",
    "greater_than": "must be more than {gt:g}",
    "greater_than_equal": "must be at least {ge:g}",
    "less_than_equal": "must be at most {le:g}",
    "literal_error": "must be {expected}",
    "int_type": "must be a whole number",
    "float_type": "must be a number",
    "string_type": "must be text",
    "bool_type": "must be true or false",
    "tuple_type": "must be a list",
    "dataclass_type": "must be an object",
}


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def plain(value: object) -> Any:
    """As the dicts and lists of its JSON."""
    return orjson.loads(orjson.dumps(value))


def cleaned(body: object) -> dict[str, Any]:
    """A copy of a request, with each text tidied into one printable line."""
    if not isinstance(body, Mapping):
        raise Malformed("bad_request", "The request must be a JSON object.")
    return {tidy(str(key)): _cleaned(value, 1) for key, value in body.items()}


def _cleaned(value: object, depth: int) -> Any:
    if depth > _DEEPEST:
        raise Malformed("bad_request", "The request is nested too deeply.")
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, int | float):
        if not -(2**63) <= value < 2**64:
            raise Malformed("bad_number", "A number in the request is too large, or no number.")
        return value
    if isinstance(value, list | tuple):
        return [_cleaned(item, depth + 1) for item in value]
    if isinstance(value, Mapping):
        items = ((key, item) for key, item in value.items() if item is not None)
        return {tidy(str(key)): _cleaned(item, depth + 1) for key, item in items}
    if value is None:
        return None
    raise Malformed("bad_request", f"A request cannot hold a {type(value).__name__}.")


def read(kind: type[T], fields: Mapping[str, Any]) -> T:
    """`fields` come from `cleaned`. A number may be typed as text.

    A null is left out, unless it has a meaning: `kind` lists such fields as `nullable`.
    """
    nullable = getattr(kind, "nullable", ())
    given = {key: value for key, value in fields.items() if value is not None or key in nullable}
    try:
        return _validated(kind, given)
    except ValidationError as error:
        for fault in error.errors():
            _read_typed_number(given, fault)
    try:
        return _validated(kind, given)
    except ValidationError as error:
        raise Malformed("bad_request", _explained(error.errors())) from None


def _validated(kind: type[T], fields: dict[str, Any]) -> T:
    reader: TypeAdapter[T] = adapter(cast(Any, kind))
    return reader.validate_json(orjson.dumps(fields), strict=True, extra="forbid")


def _read_typed_number(fields: dict[str, Any], fault: ErrorDetails) -> None:
    typed, reader = fault["input"], _READERS.get(fault["type"])
    if reader is None or not isinstance(typed, str | float):
        return
    *path, last = fault["loc"]
    holder: Any = fields
    for step in path:
        holder = holder[step]
    try:
        holder[last] = reader(str(typed))
    except Malformed as refusal:
        raise Malformed(refusal.code, f"{_field(fault)}: {refusal}") from None


def _field(fault: ErrorDetails) -> str:
    # pydantic also lists the branches of a union, such as `tuple[...]`, among the names.
    steps = [step for step in fault["loc"] if isinstance(step, str)]
    names = [step for step in steps if "[" not in step and not step.startswith("constrained-")]
    return quoted(names[-1] if names else "request")


def _explained(faults: list[ErrorDetails]) -> str:
    # Of a union's branches, the one that was meant is one whose type was right.
    fault = next((f for f in faults if f["type"] != "literal_error"), faults[0])
    if fault["type"].endswith("_type") and fault["loc"][0] == faults[0]["loc"][0]:
        fault = faults[0]
    wording = _FAULTS.get(fault["type"], "is not valid")
    return f"{_field(fault)} {wording.format_map(fault.get('ctx', {}))}."
