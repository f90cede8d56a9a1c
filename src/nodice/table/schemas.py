"""JSON Schemas of the requests, made from the same types that read them."""

from typing import Any

from pydantic import TypeAdapter

from nodice.rules.checks.registry import SYSTEMS
from nodice.table.actions import all_actions
from nodice.table.play import Setup
from nodice.table.wire import adapter


def request_schemas() -> dict[str, Any]:
    """`setup` and `action`, and the `$defs` that they refer to as an OpenAPI document does."""
    settings = [system.settings for system in SYSTEMS.values()]
    kinds = [Setup, *settings, *all_actions()]
    found, top = TypeAdapter.json_schemas(
        [(kind, "validation", adapter(kind)) for kind in kinds],
        ref_template="#/components/schemas/{model}",
    )
    refs = {kind: found[kind, "validation"] for kind in kinds}
    defs = top["$defs"]
    schemas = {kind: defs[ref["$ref"].rpartition("/")[2]] for kind, ref in refs.items()}
    for action in all_actions():
        schema = schemas[action]
        schema["properties"] |= {
            "type": {"const": action.type},
            "as": {"type": "string"},
            "seen": {"type": "integer"},
        }
        schema["required"] = ["type", *schema.get("required", [])]
    schemas[Setup]["properties"] |= {
        "checks": {"anyOf": [*(refs[kind] for kind in settings), {"type": "null"}]},
        "seed": {"type": ["integer", "string", "null"]},
    }
    actions = {"anyOf": [refs[action] for action in all_actions()]}
    return {"setup": refs[Setup], "action": actions, "$defs": defs}
