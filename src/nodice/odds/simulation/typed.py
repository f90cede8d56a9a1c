"""House rules and targets as people type them."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from nodice.errors import Malformed
from nodice.rules.checks.registry import SYSTEMS
from nodice.text import quoted, read_whole_number, tidy

_SWITCHED = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def as_typed(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "on" if value else "off"
        case float():
            return f"{value:g}"
        case tuple():
            return ", ".join(map(str, value))
    return str(value)


def read_targets(text: str) -> list[int]:
    """`10, 15, 20`."""
    return [read_whole_number(word) for word in re.split(r"[,;\s]+", text) if word]


def read_switch(text: str) -> bool | int | str:
    """`on`, `off` or `52`. Anything else stays text, for the settings to read or refuse."""
    return read_whole_number(text) if text.isdecimal() else _SWITCHED.get(text, text)


def rule_sets(system: str, rules: str, versus: str) -> list[dict[str, Any]]:
    """The first game, and a second with the changes in `versus`, if there are any."""
    first, changes = {"system": system, **_switches(rules)}, _switches(versus)
    same_system = changes.get("system", first["system"]) == first["system"]
    games = [first, first | changes if same_system else changes] if changes else [first]
    return [read_rules(game) for game in games]


def read_rules(typed: Mapping[str, str]) -> dict[str, Any]:
    """A switch whose settings are words keeps its word: `straight=off` is not a no."""
    system = SYSTEMS.get(typed["system"])
    usual = asdict(system.settings()) if system else {}
    return {
        key: text if isinstance(usual.get(key), str) else read_switch(text)
        for key, text in typed.items()
    }


def _switches(text: str) -> dict[str, str]:
    """`hand_limit=6 kings-rest=on`."""
    switches = {}
    for word in filter(None, re.split(r"[; ]+|,(?!\d)", re.sub(" ?= ?", "=", tidy(text)))):
        name, _, value = word.lower().partition("=")
        if not (name and value):
            fault = f"{quoted(word)} is no house rule. Write it like hand_limit=6 or treasure=off."
            raise Malformed("bad_settings", fault)
        switches[name.replace("-", "_")] = value
    return switches
