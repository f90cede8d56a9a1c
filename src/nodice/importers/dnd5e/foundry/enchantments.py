"""Enchantments, which rewrite the values of the item that they lie on."""

import json
import re
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from nodice.importers import foundry
from nodice.importers.draft import Unknown
from nodice.importers.node import Node

_MAX_CHANGES = 100
_IN_ACTIVITIES = re.compile(r"activities\[(\w+)\]\.(.+)")
# The others are names, prices and the like.
_MATTERS = re.compile(
    r"armor|damage|attack|save|magicalBonus|properties|proficient|attunement|ability|type"
)
_MOVED = {
    "system.ability": "activities[attack].attack.ability",
    "system.attack.bonus": "activities[attack].attack.bonus",
    "system.damage.bonus": "system.damage.base.bonus",
    "system.damage.types": "system.damage.base.types",
}


class Enchanted(NamedTuple):
    """`passing` ones, such as Shillelagh, are left out. `unknown` ones could not be applied."""

    name: str
    data: dict[str, Any]
    passing: list[str]
    unknown: list[str]


def is_enchantment(effect: Node) -> bool:
    return "enchantment" in (effect["type"].text, effect["flags.dnd5e.type"].text)


def enchanted(document: Node, data: dict[str, Any]) -> Enchanted:
    """With those that lie on the item, as against those that it can lay on another."""
    item = Enchanted(document["name"].text, data, [], [])
    offered = {each["_id"].text for use in Node(data)["activities"] for each in use["effects"]}
    changes = []
    for effect in filter(foundry.is_enabled, document["effects"]):
        if is_enchantment(effect) and effect["_id"].text not in offered:
            if any(effect["duration"][unit] for unit in ("seconds", "rounds", "turns", "value")):
                item.passing.append(foundry.effect_name(effect))
            else:
                changes += [(effect, change) for path, change in foundry.changes(effect)]
    for effect, change in changes[:_MAX_CHANGES]:
        try:
            item = _changed(item, change)
        except Unknown:
            item.unknown.append(foundry.effect_name(effect))
    return item


def _changed(item: Enchanted, change: Node) -> Enchanted:
    key = change["key"].text
    if key == "name":
        name = change["value"].text[:200]
        is_added = foundry.mode(change) == "add"
        return item._replace(
            name=f"{item.name} {name}" if is_added else name.replace("{}", item.name[:200], 1)
        )
    if "activities" in item.data:
        key = _MOVED.get(key, key)
    if inner := _IN_ACTIVITIES.fullmatch(key):
        activities = [
            _with(each.value, inner[2], change) if each["type"].text == inner[1] else each.value
            for each in islice(Node(item.data)["activities"], _MAX_CHANGES)
        ]
        return item._replace(data=item.data | {"activities": activities})
    if _MATTERS.match(path := key.removeprefix("system.")):
        return item._replace(data=_with(item.data, path, change))
    return item


def _with(values: Any, path: str, change: Node) -> dict[str, Any]:
    """A copy that has the change made."""
    known: dict[str, Any] = values if isinstance(values, dict) else {}
    key, rest = path[:100].partition(".")[::2]
    old = known.get(key)
    return known | {key: _with(old, rest, change) if rest else _new_value(key, old, change)}


def _new_value(key: str, old: Any, change: Node) -> Any:
    mode, new = foundry.mode(change), change["value"].value
    if isinstance(new, str) and len(new) < 1_000:
        with suppress(ValueError, RecursionError):
            new = json.loads(new)
    if isinstance(old, list) or key in ("properties", "types", "parts"):
        more = new if isinstance(new, list) else [new]
        if mode == "override":
            return more
        if mode == "add":
            return [each.value for each in Node(old) if f"-{each.text}" not in more] + more
    elif mode == "override" or (not old and mode in ("add", "upgrade")):
        return new
    elif mode == "add":
        return f"{Node(old).text[:200]} + {Node(new).text}"
    elif mode in ("upgrade", "downgrade"):
        return (max if mode == "upgrade" else min)(Node(old).number(), Node(new).number())
    raise Unknown(key)
