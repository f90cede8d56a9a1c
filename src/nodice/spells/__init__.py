"""The spells of D&D 5e that matter in a fight, as shortcuts. `spells.toml` has their figures."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from nodice.character import Pool, Shortcut, built

_CANTRIPS_GROW_AT = (5, 11, 17)


@dataclass(frozen=True, slots=True, kw_only=True)
class Caster:
    """`attack` is the bonus of its spell attacks, and `modifier` that of its casting ability."""

    level: int
    attack: int
    dc: int
    modifier: int


_ANYONE = Caster(level=1, attack=0, dc=10, modifier=0)


def find(name: str, caster: Caster = _ANYONE) -> Shortcut | None:
    """The spell as this caster casts it. None for one that is not in the table."""
    if (entry := _by_key().get(key(name))) is None:
        return None
    figures = {field: value for field, value in entry.items() if field not in ("also", "again")}
    steps = 1 + cantrip_steps(caster.level)
    match figures.pop("grows", None):
        case "damage":
            figures["damage"] = f"{steps}{figures['damage'].removeprefix('1')}"
        case "times":
            figures["times"] = steps
    if figures.pop("adds_modifier", False) and caster.modifier:
        figures["damage"] += f"{caster.modifier:+}"
    if figures.get("kind") == "attack":
        figures["modifier"] = caster.attack
    if "save" in figures:
        figures["dc"] = caster.dc
    return shortcut(figures)


def cantrip_steps(caster_level: float) -> int:
    """How often a cantrip has grown."""
    return sum(caster_level >= level for level in _CANTRIPS_GROW_AT)


def again(spell: Shortcut) -> Shortcut | None:
    """What uses a lasting spell once more, such as Moonbeam, and so costs no slot.

    Of those that are not in the table, one with dice and concentration is taken to last.
    """
    usual = {"again": spell.takes} if spell.concentration and spell.damage else {}
    takes = _by_key().get(key(spell.name), usual).get("again")
    free = replace(spell, cost=0, pool=None, concentration=False, repeats=spell.name)
    return takes and replace(free, name=f"{spell.name} (again)", takes=takes)


def names() -> list[str]:
    return sorted({entry["name"] for entry in _by_key().values()})


def slots(counts: Iterable[int]) -> list[Pool]:
    """The pools for so many slots of level 1, of level 2, and so on."""
    return [slots_of(level, count) for level, count in enumerate(counts, 1) if count > 0]


def slots_of(level: int, count: int) -> Pool:
    return Pool(f"Level {level} slots", count, slot=level)


def shortcut(figures: dict[str, Any]) -> Shortcut:
    """From an entry of a table, which is an effect unless it says otherwise."""
    usual = {"kind": "effect", "half": "damage" in figures or "save" not in figures}
    return built(Shortcut, usual | figures)


@lru_cache(maxsize=1024)
def key(name: str) -> str:
    """What is left of a name without its case, its punctuation and a remark such as `(ritual)`."""
    return re.sub(r"\(.*|\[.*|[\W_]", "", name[:200].casefold())


@cache
def _by_key() -> dict[str, dict[str, Any]]:
    table = tomllib.loads(files(__name__).joinpath("spells.toml").read_text("utf-8"))
    return {
        key(alias): {"name": name, **entry}
        for name, entry in table.items()
        for alias in (name, *entry.get("also", ()))
    }
