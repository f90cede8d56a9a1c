"""From JSON that anyone may have sent to typed values, or to a refusal that says what is wrong."""

import re
from collections.abc import Callable, Mapping, Sized
from functools import cache
from typing import Any, TypeVar, cast

import orjson
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from nodice.errors import Malformed
from nodice.messages import Message, Text, _, listed
from nodice.text import quoted, read_number, read_whole_number, tidy

T = TypeVar("T")

_DEEPEST = 8
_LONGEST = 1_000  # of a list or an object. No field takes as many
_MOST_FAULTS = 20_000  # numbers typed as text count too, and each costs a kilobyte to look at
_READERS = {"int_type": read_whole_number, "float_type": read_number}
_FAULTS: dict[str, Callable[[Text, dict[str, Any]], Message]] = {
    "missing": lambda field, limits: _("{field} is missing.", field=field),
    "unexpected_keyword_argument": lambda field, limits: _(
        "{field} is not known here.", field=field
    ),
    "string_too_short": lambda field, limits: _("{field} cannot be empty.", field=field),
    "string_too_long": lambda field, limits: _(
        "{field} can have at most {most} characters.", field=field, most=limits["max_length"]
    ),
    "too_short": lambda field, limits: _(
        "{field} needs at least {least}.", field=field, least=limits["min_length"]
    ),
    "too_long": lambda field, limits: _(
        "{field} can hold at most {most}.", field=field, most=limits["max_length"]
    ),
    "greater_than": lambda field, limits: _(
        "{field} must be more than {least}.", field=field, least=_bound(limits["gt"])
    ),
    "greater_than_equal": lambda field, limits: _(
        "{field} must be at least {least}.", field=field, least=_bound(limits["ge"])
    ),
    "less_than_equal": lambda field, limits: _(
        "{field} must be at most {most}.", field=field, most=_bound(limits["le"])
    ),
    "literal_error": lambda field, limits: _(
        "{field} must be {choices}.",
        field=field,
        choices=listed(re.split(", | or ", limits["expected"]), "or"),
    ),
    "int_type": lambda field, limits: _("{field} must be a whole number.", field=field),
    "float_type": lambda field, limits: _("{field} must be a number.", field=field),
    "string_type": lambda field, limits: _("{field} must be text.", field=field),
    "bool_type": lambda field, limits: _("{field} must be true or false.", field=field),
    "tuple_type": lambda field, limits: _("{field} must be a list.", field=field),
    "dataclass_type": lambda field, limits: _("{field} must be an object.", field=field),
    "dict_type": lambda field, limits: _("{field} must be an object.", field=field),
}
_NO_LABELS: Mapping[str, Text] = {}


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def plain(value: object) -> Any:
    """As the dicts and lists of its JSON."""
    return orjson.loads(orjson.dumps(value))


def cleaned(body: object) -> dict[str, Any]:
    """A copy of a request, with each text tidied into one printable line."""
    if not isinstance(body, Mapping):
        raise Malformed("bad_request", _("The request must be a JSON object."))
    _check_length(body)
    return {tidy(str(key)): _cleaned(value, 1) for key, value in body.items()}


def _check_length(values: Sized) -> None:
    if len(values) > _LONGEST:
        why = _("A list or an object in a request can hold at most {most}.", most=_LONGEST)
        raise Malformed("bad_request", why)


def _cleaned(value: object, depth: int) -> Any:
    if depth > _DEEPEST:
        raise Malformed("bad_request", _("The request is nested too deeply."))
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, (int, float)):
        if not -(2**63) <= value < 2**64:
            raise Malformed("bad_number", _("A number in the request is too large, or no number."))
        return value
    if isinstance(value, (list, tuple)):
        _check_length(value)
        return [_cleaned(item, depth + 1) for item in value]
    if isinstance(value, Mapping):
        _check_length(value)
        return {tidy(str(k)): _cleaned(v, depth + 1) for k, v in value.items() if v is not None}
    if value is None:
        return None
    raise Malformed("bad_request", _("A request cannot hold a {kind}.", kind=type(value).__name__))


def read(kind: type[T], fields: Mapping[str, Any], labels: Mapping[str, Text] = _NO_LABELS) -> T:
    """`fields` come from `cleaned`. A number may be typed as text.

    A null is left out, unless it has a meaning: `kind` lists such fields as `nullable`. A refusal
    calls a field by its label, if it has one.
    """
    nullable = getattr(kind, "nullable", ())
    given = {key: value for key, value in fields.items() if value is not None or key in nullable}
    try:
        return _validated(kind, given)
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS:
            why = _("The request has too many values of the wrong kind.")
            raise Malformed("bad_request", why) from None
        for fault in error.errors():
            _read_typed_number(given, fault, labels)
    try:
        return _validated(kind, given)
    except ValidationError as error:
        raise _explained(error.errors(), labels) from None


def _validated(kind: type[T], fields: dict[str, Any]) -> T:
    reader: TypeAdapter[T] = adapter(cast(Any, kind))
    return reader.validate_json(orjson.dumps(fields), strict=True, extra="forbid")


def _read_typed_number(
    fields: dict[str, Any], fault: ErrorDetails, labels: Mapping[str, Text]
) -> None:
    typed, reader = fault["input"], _READERS.get(fault["type"])
    if reader is None or not isinstance(typed, str | float):
        return
    *path, last = _path(fault)
    holder: Any = fields
    for step in path:
        holder = holder[step]
    try:
        holder[last] = reader(str(typed))
    except Malformed as refusal:
        name = _field(fault)
        why = _("{field}: {problem}", field=_label(name, labels), problem=refusal.message)
        raise Malformed(refusal.code, why, name) from None


def _path(fault: ErrorDetails) -> list[int | str]:
    # pydantic also lists the branches of a union, such as `tuple[...]`, among the names.
    return [
        step
        for step in fault["loc"]
        if isinstance(step, int) or not ("[" in step or step.startswith("constrained-"))
    ]


def _field(fault: ErrorDetails) -> str:
    names = [step for step in _path(fault) if isinstance(step, str)]
    return tidy(names[-1][:60]) if names else "request"


def _label(name: str, labels: Mapping[str, Text]) -> Text:
    return labels.get(name) or quoted(name)


def _bound(limit: float) -> float:
    return int(limit) if limit == int(limit) else limit


def _explained(faults: list[ErrorDetails], labels: Mapping[str, Text]) -> Malformed:
    # Of a union's branches, the one that was meant is one whose type was right.
    fault = next((f for f in faults if f["type"] != "literal_error"), faults[0])
    if fault["type"].endswith("_type") and fault["loc"][0] == faults[0]["loc"][0]:
        fault = faults[0]
    name = _field(fault)
    return Malformed("bad_request", worded(fault, _label(name, labels)), name)


def worded(fault: ErrorDetails, label: Text) -> Message:
    if wording := _FAULTS.get(fault["type"].replace("_parsing", "_type")):
        return wording(label, fault.get("ctx", {}))
    return _("{field} is not valid.", field=label)
