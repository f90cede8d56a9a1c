"""What weapons, spells and actions have in common."""

from nodice.character import DamagePart
from nodice.importers.dnd5e.beyond.ids import Adjustment
from nodice.importers.dnd5e.beyond.sheet import BeyondSheet
from nodice.importers.draft import whole
from nodice.importers.node import Node
from nodice.terms import DAMAGE_TYPES


def name_of(sheet: BeyondSheet, thing: Node) -> str:
    own = sheet.adjusted(Adjustment.NAME, thing["id"].text)
    return own.text or thing["definition.name"].text or thing["name"].text


def to_hit(sheet: BeyondSheet, thing: Node, worked_out: float) -> int:
    key = thing["id"].text
    usual = worked_out + sheet.added(Adjustment.TO_HIT_BONUS, of=key)
    return whole(sheet.adjusted(Adjustment.TO_HIT, key).number(usual))


def save_dc(sheet: BeyondSheet, thing: Node, worked_out: float) -> int:
    key = thing["id"].text
    usual = worked_out + sheet.added(Adjustment.DC_BONUS, of=key)
    return whole(sheet.adjusted(Adjustment.DC, key).number(usual))


def damage_part(dice: Node, kind: str | None, bonus: float = 0) -> DamagePart:
    """`dice` has a count, a number of sides and a fixed value, any of which may be missing."""
    fixed = whole(bonus + dice["fixedValue"].number(0))
    known = kind.lower() if kind and kind.lower() in DAMAGE_TYPES else None
    if not (dice["diceCount"] and (sides := dice["diceValue"] or dice["diceType"])):
        return DamagePart(str(max(fixed, 0)), known)
    added = f"{fixed:+}" if fixed else ""
    return DamagePart(f"{dice['diceCount'].text}d{sides.text}{added}", known)


def larger(*dice: Node) -> Node:
    return max(dice, key=lambda each: each["diceCount"].number(0) * each["diceValue"].number(0))
