"""House rules and targets as people type them."""

import re
from typing import Any

from nodice.errors import Malformed
from nodice.text import quoted, read_whole_number, tidy

_SWITCHED = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def read_targets(text: str) -> list[int]:
    """`10, 15, 20`."""
    return [read_whole_number(word) for word in re.split(r"[,;\s]+", text) if word]


def read_switch(text: str) -> bool | int | str:
    """`on`, `off` or `52`. Anything else stays text, for the settings to read or refuse."""
    return read_whole_number(text) if text.isdecimal() else _SWITCHED.get(text, text)


def rule_sets(system: str, rules: str, versus: str) -> list[dict[str, Any]]:
    """The first game, and a second with the changes in `versus`, if there are any."""
    first, changes = {"system": system, **_switches(rules)}, _switches(versus)
    if not changes:
        return [first]
    same_system = changes.get("system", first["system"]) == first["system"]
    return [first, first | changes if same_system else changes]


def _switches(text: str) -> dict[str, Any]:
    """`hand_limit=6 kings-rest=on`."""
    switches: dict[str, Any] = {}
    for word in filter(None, re.split(r"[; ]+|,(?!\d)", re.sub(" ?= ?", "=", tidy(text)))):
        name, _, value = word.lower().partition("=")
        if not (name and value):
            fault = f"{quoted(word)} is no house rule. Write it like hand_limit=6 or treasure=off."
            raise Malformed("bad_settings", fault)
        switches[name.replace("-", "_")] = read_switch(value)
    return switches
