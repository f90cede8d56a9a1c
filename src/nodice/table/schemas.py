"""JSON Schemas of requests, views and events, made from the types that read and build them."""

import sys
from collections.abc import Iterable
from copy import deepcopy
from typing import Any, TypeAlias, get_args, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from nodice.rules.base import Action, Event, Offer
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.views.previews import Preview
from nodice.table.actions import all_actions
from nodice.table.log import book_of
from nodice.table.play import Setup
from nodice.table.views import TableView
from nodice.table.wire import adapter

Schema: TypeAlias = dict[str, Any]

REF = "#/components/schemas/"
_NULL = {"type": "null"}
_EVERY_EVENT = {
    "version": {"type": "integer"},
    "text": {"type": "string"},
    "headline": {"type": "string"},
    "secret": {"type": "boolean"},
}


def ref(name: str) -> Schema:
    return {"$ref": REF + name}


def _camel(words: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in words.replace("-", "_").split("_"))


def name_of(kind: type) -> str:
    """With the package that it is from, as many have a `View` or a `Settings`."""
    _nodice, *_parents, package, module = f"nodice.{kind.__module__}".split(".")
    owner = _camel(module if package in ("model", "views") else package)
    plain = owner in ("Nodice", "Rules", "Table") or f"{kind.__name__}s".startswith(owner)
    return kind.__name__ if plain else owner + kind.__name__


class _Generator(GenerateJsonSchema):
    """Notes each dataclass that it meets."""

    def dataclass_schema(self, schema: Any) -> Schema:
        return super().dataclass_schema(schema) | {"class": schema["cls"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def described(kinds: Iterable[type], suffix: str = "") -> dict[type, Schema]:
    """The schema of each of these and of all that they hold, referring to each other by name."""
    _found, top = TypeAdapter.json_schemas(
        [(kind, "validation", adapter(kind)) for kind in kinds],
        ref_template="{model}",
        schema_generator=_Generator,
    )
    classes = {key: schema.pop("class") for key, schema in top["$defs"].items()}

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(each) for each in value]
        if not isinstance(value, dict):
            return value
        if "$ref" in value:
            return ref(name_of(classes[value["$ref"]]) + suffix)
        return {key: renamed(each) for key, each in value.items()}

    return {classes[key]: renamed(schema) for key, schema in top["$defs"].items()}


def request_schemas() -> dict[str, Schema]:
    """By name. `TableSetup` and `TableAction` are the two that routes take."""
    settings, actions = [system.settings for system in SYSTEMS.values()], all_actions()
    schemas = described([Setup, *settings, *actions], "Request")
    for action in actions:
        schemas[action]["properties"] |= {
            "type": {"const": action.type},
            "as": {"type": "string"},
            "seen": {"type": "integer"},
        }
        schemas[action]["required"] = ["type", *schemas[action].get("required", [])]
    setup = schemas.pop(Setup)
    setup["properties"] |= {
        "checks": {"anyOf": [*(ref(f"{name_of(kind)}Request") for kind in settings), _NULL]},
        "seed": {"type": ["integer", "string", "null"]},
    }
    return {f"{name_of(kind)}Request": schema for kind, schema in schemas.items()} | {
        "TableSetup": setup,
        "TableAction": {"anyOf": [ref(f"{name_of(action)}Request") for action in actions]},
    }


def answer_schemas() -> dict[str, Schema]:
    """By name. `TableView` and `Event` are the two that routes give."""
    events = [kind for system in (None, *SYSTEMS) for kind in book_of(system).wordings]
    offers: dict[type, list[str]] = {}
    for action in all_actions():
        offers.setdefault(offer_of(action), []).append(action.type)
    views = {name: system.views[0] for name, system in SYSTEMS.items()}
    schemas = with_wider_views([TableView, Preview, *views.values(), *offers, *events])

    named = {name_of(kind): schema for kind, schema in schemas.items()}
    for kind in events:
        named[f"{name_of(kind)}Event"] = _as_logged(kind, schemas[kind])
    for kind, types in offers.items():
        schemas[kind]["properties"]["type"] = {"enum": sorted(set(types))}
    for name, kind in views.items():
        schemas[kind]["properties"]["system"] = {"const": name}
    schemas[TableView]["properties"]["checks"] = _any_of(map(name_of, views.values()), _NULL)
    named["PlainOffer"] = schemas[Offer]
    named["Offer"] = _any_of("PlainOffer" if kind is Offer else name_of(kind) for kind in offers)
    named["Event"] = _any_of(f"{name_of(kind)}Event" for kind in events)
    return _reached(named, "TableView", "Preview", "Event")


def _any_of(names: Iterable[str], *others: Schema) -> Schema:
    return {"anyOf": [*map(ref, names), *others]}


def offer_of(action: type[Action[Any]]) -> type:
    returned = get_type_hints(action.offer)["return"]
    kind: type = next(iter(get_args(returned)), returned)
    return kind


def with_wider_views(kinds: list[type]) -> dict[type, Schema]:
    """Some seats get a subclass of a view, with more. Its fields are the view's optional ones."""
    schemas = described(kinds)
    wider = {kind: _subclasses_beside(kind) for kind in schemas}
    if more := [each for found in wider.values() for each in found if each not in schemas]:
        return with_wider_views(kinds + more)
    for schema in schemas.values():
        properties = schema.get("properties", {}).items()
        schema["properties"] = {name: each for name, each in properties if name[0] != "_"}
        schema["required"] = list(schema["properties"])
    for kind, subclasses in wider.items():
        for subclass in subclasses:
            schemas[kind]["properties"] |= schemas[subclass]["properties"]
    return schemas


def _subclasses_beside(kind: type) -> list[type]:
    if issubclass(kind, Event | Offer):
        return []
    members = vars(sys.modules[kind.__module__]).values()
    return [each for each in members if isinstance(each, type) and kind in each.__mro__[1:]]


def _as_logged(kind: type[Event], fields: Schema) -> Schema:
    schema = deepcopy(fields)
    schema["properties"] = {"type": {"const": kind.type}, **_EVERY_EVENT, **schema["properties"]}
    schema["required"] = ["type", "version", "text", *schema["required"]]
    return schema


def _reached(schemas: dict[str, Schema], *roots: str) -> dict[str, Schema]:
    found: dict[str, Schema] = {}
    values: list[Any] = [ref(root) for root in roots]
    for value in values:
        if isinstance(value, dict) and "$ref" in value:
            name = value["$ref"].removeprefix(REF)
            if name not in found:
                found[name] = schemas[name]
                values.append(schemas[name])
        elif isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
    return found
