"""Write `nodice/shapes.py`, the types of the library's dicts: `python -m scripts.write_shapes`."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from nodice.table.schemas import REF, Schema, answer_schemas

TARGET = Path(__file__).parents[1] / "src" / "nodice" / "shapes.py"

_HEAD = '''"""Views and events as the library gives them, for type checkers.

Written by `python -m scripts.write_shapes` from the classes that build them. Do not edit it.
"""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict
'''
_PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}


def _type(schema: Any) -> str:
    match schema:
        case {"$ref": name}:
            return str(name).removeprefix(REF)
        case {"anyOf": options}:
            return " | ".join(dict.fromkeys(map(_type, options)))
        case {"const": value}:
            return f"Literal[{json.dumps(value)}]"
        case {"enum": values}:
            return f"Literal[{', '.join(map(json.dumps, values))}]"
        case {"type": "array"}:
            items = schema.get("items") or {"anyOf": schema.get("prefixItems", [{}])}
            return f"list[{_type(items)}]"
        case {"type": "object"}:
            return f"dict[str, {_type(schema.get('additionalProperties'))}]"
        case {"type": name}:
            return _PLAIN[name]
    return "Any"


def _class(name: str, schema: Schema) -> str:
    fields = [
        f"    {key}: {_type(each) if key in schema['required'] else f'NotRequired[{_type(each)}]'}"
        for key, each in schema["properties"].items()
    ]
    return "\n".join([f"class {name}(TypedDict):", *(fields or ["    pass"])])


def source() -> str:
    schemas = sorted(answer_schemas().items())
    classes = [_class(name, schema) for name, schema in schemas if "properties" in schema]
    unions = [
        f"{name}: TypeAlias = {_type(schema)}" for name, schema in schemas if "anyOf" in schema
    ]
    text = "\n\n\n".join([_HEAD, *classes, *unions])
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(TARGET)]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8", newline="\n")
