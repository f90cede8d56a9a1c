"""One class as a section of the reference: its docstrings, and a table of its fields."""

import ast
import inspect
import json
from dataclasses import is_dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from nodice.table.schemas import REF, Schema, name_of

_MANY_FIELDS = 5
"""A base class with so many is described once, and linked to."""
_PLAIN = {"string": "text", "integer": "integer", "number": "number", "boolean": "boolean"}


@cache
def _classes_in(path: str) -> dict[str, ast.ClassDef]:
    module = ast.parse(Path(path).read_text(encoding="utf-8"))
    return {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}


def _source(kind: type) -> ast.ClassDef:
    return _classes_in(inspect.getfile(kind))[kind.__name__]


def explanation(kind: type) -> str:
    """The class's own docstring, never an inherited one, with a line for each paragraph."""
    paragraphs = (ast.get_docstring(_source(kind)) or "").split("\n\n")
    return "\n\n".join(" ".join(each.split()) for each in paragraphs)


def _field_notes(kind: type) -> dict[str, str]:
    notes = {}
    for owner in filter(is_dataclass, reversed(kind.__mro__)):
        for pair in pairwise(_source(owner).body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    notes[name] = " ".join(text.split())
    return notes


def shared_bases(kind: type) -> list[type]:
    """The nearest base classes that have a section of their own."""
    found = []
    for base in filter(is_dataclass, kind.__bases__):
        large = len(inspect.get_annotations(base)) >= _MANY_FIELDS
        found += [base] if large and not base.__name__.startswith("_") else shared_bases(base)
    return found


def link(name: str) -> str:
    return f"[{name}](objects.md#{name.lower()})"


def _span(schema: Schema, least: str, most: str) -> str:
    low, high = (schema.get(key) for key in (least, most))
    if high is None:
        return "" if low is None else f"at least {low:,.10g}"
    return f"up to {high:,.10g}" if low is None else f"{low:,.10g} to {high:,.10g}"


def _bounds(schema: Schema) -> str:
    bounds = [
        f"over {schema['exclusiveMinimum']:g}" if "exclusiveMinimum" in schema else "",
        _span(schema, "minimum", "maximum"),
        (length := _span(schema, "minLength", "maxLength")) and f"{length} characters",
        (items := _span(schema, "minItems", "maxItems")) and f"{items} items",
        (keys := _span(schema, "minProperties", "maxProperties")) and f"{keys} entries",
    ]
    return f" ({', '.join(filter(None, bounds))})" if any(bounds) else ""


def _type(schema: Any) -> str:
    match schema:
        case {"$ref": name}:
            return link(name.removeprefix(REF))
        case {"anyOf": options}:
            return " or ".join(dict.fromkeys(map(_type, options)))
        case {"const": value}:
            return f"`{value}`"
        case {"enum": values}:
            return "card" if "10H" in values else ", ".join(f"`{each}`" for each in values)
        case {"type": "array"}:
            items = schema.get("items") or {"anyOf": schema.get("prefixItems", [{}])}
            return f"list{_bounds(schema)} of {_type(items)}"
        case {"type": "object"}:
            return f"object{_bounds(schema)} of {_type(schema.get('additionalProperties'))}"
        case {"type": name}:
            return _PLAIN.get(name, str(name)) + _bounds(schema)
    return "anything"


def _default(name: str, schema: Schema, required: set[str]) -> str:
    if name in required:
        return "required"
    value = schema["properties"][name].get("default")
    return "" if value in (None, "", []) else f"`{json.dumps(value)}`"


def section(kind: type, schema: Schema, *, lead: str = "", sent: bool = False) -> str:
    """Of a class that is `sent` in requests, the defaults are listed too."""
    bases, notes, own = shared_bases(kind), _field_notes(kind), inspect.get_annotations(kind)
    declared = vars(kind)["__dataclass_fields__"]
    inherited = {name for base in bases for name in vars(base)["__dataclass_fields__"]}
    names = [name for name in schema["properties"] if name in declared and name[0] != "_"]
    required = set(schema.get("required", ()))
    rows = [
        [f"`{name}`", _type(schema["properties"][name])]
        + [_default(name, schema, required)] * sent
        + [notes.get(name, "").replace("|", r"\|")]
        for name in names
        if name in own or name not in inherited
    ]
    linked = " and ".join(link(name_of(base)) for base in bases)
    blocks = [
        f"{lead} {explanation(kind)}".strip(),
        linked and f"It has the fields of {linked}{', and these:' if rows else '.'}",
        table(["Field", "Type", *["Default"] * sent, "Meaning"], rows) if rows else "",
    ]
    return "\n\n".join(filter(None, blocks))


def table(head: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
