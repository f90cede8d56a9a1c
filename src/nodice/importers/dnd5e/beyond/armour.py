"""Armour class: the best of the suits that are worn and of the ways to do without."""

import math
from collections.abc import Iterator

from nodice.importers.dnd5e.beyond.ids import (
    DEXTERITY,
    HEAVY_ARMOUR,
    LIGHT_ARMOUR,
    MEDIUM_ARMOUR,
    SHIELD,
    Adjustment,
)
from nodice.importers.dnd5e.beyond.modifiers import Modifier
from nodice.importers.dnd5e.beyond.sheet import BeyondSheet
from nodice.importers.node import Node

_UNARMOURED = 10
_HINDERS_STEALTH = 2
_MOST_DEXTERITY_IN_MEDIUM = 2


def armour_class(sheet: BeyondSheet) -> float:
    if (override := sheet.adjusted(Adjustment.AC)).given:
        return override.number()
    suits = _worn(sheet, LIGHT_ARMOUR, MEDIUM_ARMOUR, HEAVY_ARMOUR)
    base = max((*(_in_suit(sheet, suit) for suit in suits), *_without(sheet, bool(suits))))
    shields = (_protection(sheet, shield) for shield in _worn(sheet, SHIELD))
    has_off_hand = any(sheet.adjusted(Adjustment.OFF_HAND, it["id"].text) for it in sheet.items)
    second_weapon = sheet.bonus("dual-wield-armor-class") if has_off_hand else 0
    own = sheet.added(Adjustment.AC_MAGIC, Adjustment.AC_MISC)
    return base + max((*shields, second_weapon)) + sheet.bonus("armor-class") + own


def is_noisy(sheet: BeyondSheet) -> bool:
    """Whether its armour gives Stealth disadvantage. A feat takes that from medium armour only."""
    suits = _worn(sheet, LIGHT_ARMOUR, MEDIUM_ARMOUR, HEAVY_ARMOUR)
    suit = max(suits, key=lambda each: each["definition.armorClass"].code or 0, default=Node())
    is_medium = suit["definition.armorTypeId"].code == MEDIUM_ARMOUR
    removed = sheet.every("stealth-disadvantage", "remove")
    is_muffled = any(is_medium or each.source != "feat" for each in removed)
    return suit["definition.stealthCheck"].code == _HINDERS_STEALTH and not is_muffled


def _worn(sheet: BeyondSheet, *kinds: int) -> list[Node]:
    return [item for item in sheet.items if item["definition.armorTypeId"].code in kinds]


def _protection(sheet: BeyondSheet, item: Node) -> float:
    magic = (node for node in sheet.own_bonuses(item, "armor-class") if not node["restriction"])
    return item["definition.armorClass"].number() + sum(map(sheet.amount, magic))


def _in_suit(sheet: BeyondSheet, suit: Node) -> float:
    kind = suit["definition.armorTypeId"].code
    dexterity: float = 0 if kind == HEAVY_ARMOUR else sheet.ability(DEXTERITY)
    if kind == MEDIUM_ARMOUR:
        raised = sheet.every("set", "ac-max-dex-armored-modifier", "ac-max-dex-modifier")
        dexterity = min(dexterity, max(_MOST_DEXTERITY_IN_MEDIUM, _highest(sheet, raised)))
    base = sheet.adjusted(Adjustment.BASE_ARMOUR).number(_protection(sheet, suit) + dexterity)
    base += _highest(sheet, sheet.always("set", "armored-armor-class"))
    return base + sheet.bonus("armored-armor-class")


def _without(sheet: BeyondSheet, is_armoured: bool) -> Iterator[float]:
    """Each feature is a way of its own. Only natural armour serves under a suit."""
    bonus = 0 if is_armoured else sheet.bonus("unarmored-armor-class")
    override = sheet.adjusted(Adjustment.BASE_ARMOUR)
    if not is_armoured:
        yield override.number(_UNARMOURED + sheet.ability(DEXTERITY)) + bonus
    for way in sheet.every("set", "unarmored-armor-class"):
        if way.source == "race" or not is_armoured:
            base = override.number(_UNARMOURED + _dexterity_with(sheet, way))
            yield base + sheet.amount(way.node) + bonus
    yield from (sheet.amount(least.node) for least in sheet.every("set", "minimum-base-armor"))


def _dexterity_with(sheet: BeyondSheet, way: Modifier) -> float:
    if any(each.source == way.source for each in sheet.every("ignore", "unarmored-dex-ac-bonus")):
        return 0
    limits = sheet.every("set", "ac-max-dex-modifier", "ac-max-dex-unarmored-modifier")
    own = (sheet.amount(each.node) for each in limits if each.origin == way.origin)
    return min(sheet.ability(DEXTERITY), min(own, default=math.inf))


def _highest(sheet: BeyondSheet, modifiers: list[Modifier]) -> float:
    return max((sheet.amount(each.node) for each in modifiers), default=0)
