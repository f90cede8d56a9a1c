"""Version 6 moved the bonuses to rolls. The other modules use the earlier paths throughout."""

import re
from functools import lru_cache

_MOVES = (
    (re.compile(r"attributes\.init\.bonus"), "attributes.init.roll.bonus"),
    (re.compile(r"abilities\.(\w+)\.bonuses\.(\w+)"), r"abilities.\1.\2.roll.bonus"),
    (re.compile(r"skills\.(\w+)\.bonuses\.check"), r"skills.\1.roll.bonus"),
    (re.compile(r"bonuses\.abilities\.(\w+)"), r"rolls.ability.\1.bonus"),
    (re.compile(r"bonuses\.(\wwak|\wsak)\.(\w+)"), r"rolls.\2.\1.bonus"),
)


@lru_cache(maxsize=256)
def current_path(path: str) -> str:
    for earlier, current in _MOVES:
        if match := earlier.fullmatch(path):
            return match.expand(current)
    return path
