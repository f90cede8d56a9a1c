"""Active effects, which Foundry applies on loading and does not store the results of."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from nodice.importers import foundry
from nodice.importers.dnd5e.foundry.items import Item, unknown_effect
from nodice.importers.draft import Unknown
from nodice.importers.imported import bad_entry
from nodice.importers.node import Node
from nodice.messages import _
from nodice.text import tidy

_MAX_CHANGES = 500
_NO_BONUS = ("dnd5e.advantage", "dnd5e.minimum", "dnd5e.maximum")
_NOT_ADDED = ("roll.mode", "roll.min", "roll.max", "initiativeAdv")
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda old, new: new,
}
# Version 6 moved the bonuses to rolls. The other modules use the earlier paths throughout.
_MOVES = (
    (re.compile(r"attributes\.init\.bonus"), "attributes.init.roll.bonus"),
    (re.compile(r"abilities\.(\w+)\.bonuses\.(\w+)"), r"abilities.\1.\2.roll.bonus"),
    (re.compile(r"skills\.(\w+)\.bonuses\.check"), r"skills.\1.roll.bonus"),
    (re.compile(r"bonuses\.abilities\.(\w+)"), r"rolls.ability.\1.bonus"),
    (re.compile(r"bonuses\.(\wwak|\wsak)\.(\w+)"), r"rolls.\2.\1.bonus"),
)


@dataclass(frozen=True, slots=True)
class ValueChange:
    effect: str
    mode: str
    value: str
    priority: float

    def apply(self, old: float, amount: float) -> float:
        if self.mode not in _ARITHMETIC:
            raise self.unknown()
        return _ARITHMETIC[self.mode](old, amount)

    def unknown(self) -> Unknown:
        return unknown_effect(self.effect)


def changes_by_path(actor: Node, items: Sequence[Item]) -> dict[str, list[ValueChange]]:
    """The changes in force, in the order in which they apply."""
    every_change = (
        (current_path(tidy(path[:200])), _change(effect, change))
        for effect in filter(foundry.is_enabled, _effects(actor, items))
        for path, change in foundry.changes(effect)
        if change["type"].text not in _NO_BONUS
    )
    found = list(islice(every_change, _MAX_CHANGES + 1))
    if len(found) > _MAX_CHANGES:
        raise bad_entry(_("Its effects make more than {most} changes.", most=_MAX_CHANGES))
    changes = defaultdict(list)
    for path, change in sorted(found, key=lambda pair: pair[1].priority):
        changes[path].append(change)
    return dict(changes)


def beside_bonuses(actor: Node, items: Sequence[Item]) -> Iterator[str]:
    """The names of the effects that give a roll advantage, disadvantage or a limit."""
    for effect in filter(foundry.is_enabled, _effects(actor, items)):
        changes = foundry.changes(effect)
        if any(c["type"].text in _NO_BONUS or path.endswith(_NOT_ADDED) for path, c in changes):
            yield foundry.effect_name(effect)


def _effects(actor: Node, items: Sequence[Item]) -> Iterator[Node]:
    unused = {item.document["_id"].text for item in items if not item.is_in_use} - {""}
    yield from (effect for effect in actor["effects"] if _origin(effect) not in unused)
    # Before version 3 an item's effects are copied to the actor, and only the copy counts.
    copies = {(_origin(effect), _paths(effect)) for effect in actor["effects"]}
    for item in items:
        for effect in item.passive_effects() if item.is_in_use else ():
            origins = (item.document["_id"].text, _origin(effect))
            if not any((origin, _paths(effect)) in copies for origin in origins):
                yield effect


def _origin(effect: Node) -> str:
    return effect["origin"].text.rpartition(".")[2]


def _paths(effect: Node) -> frozenset[str]:
    return frozenset(path for path, change in foundry.changes(effect))


def _change(effect: Node, change: Node) -> ValueChange:
    mode = foundry.mode(change)
    conditions = (change["conditions"], effect["system.conditions"])
    if any(each and each.text != "{}" for each in conditions):
        mode = "conditional"
    usual = 10 * foundry.MODES.index(mode if mode in foundry.MODES else "add")
    priority = int(text) if (text := change["priority"].text[:9]).isdecimal() else usual
    value = "true" if change["value"].value is True else change["value"].text
    return ValueChange(foundry.effect_name(effect), mode, value, priority)


@lru_cache(maxsize=256)
def current_path(path: str) -> str:
    for earlier, current in _MOVES:
        if match := earlier.fullmatch(path):
            return match.expand(current)
    return path
