"""What weapons, spells and actions have in common."""

from nodice.character import DamagePart, Pool, Rest, Shortcut, Takes
from nodice.importers.dnd5e import features
from nodice.importers.dnd5e.beyond.ids import ABILITY_BY_ID, Adjustment
from nodice.importers.dnd5e.beyond.sheet import BeyondSheet
from nodice.importers.draft import Draft, Unknown, whole
from nodice.importers.node import Node
from nodice.messages import _
from nodice.terms import DAMAGE_TYPES

_TAKES: dict[int | None, Takes] = {3: "bonus action", 4: "reaction"}
# The third is at dawn.
_RESETS: dict[int | None, Rest] = {1: "short rest", 2: "long rest", 3: "long rest"}
_MULTIPLY = 2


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


def effect(name: str, ability: Node, dc: int, half: bool) -> Shortcut:
    if (save := ABILITY_BY_ID.get(int(ability.number()))) is None:
        raise Unknown(_("The file does not say which save it forces."))
    return Shortcut(name, "effect", save=save, dc=dc, half=half)


def takes(thing: Node) -> Takes:
    return _TAKES.get(thing["activation.activationType"].code, "action")


def add_uses(draft: Draft, sheet: BeyondSheet, thing: Node) -> str | None:
    """Gives the name of its pool, if it has limited uses that a rest brings back."""
    uses = thing["limitedUse"]
    if not (back := _RESETS.get(uses["resetType"].code)):
        return None
    most = uses["maxUses"].number(0)
    if uses["statModifierUsesId"]:
        most += sheet.ability(uses["statModifierUsesId"])
    if uses["useProficiencyBonus"]:
        is_factor = uses["proficiencyBonusOperator"].code == _MULTIPLY
        most = most * sheet.proficiency if is_factor else most + sheet.proficiency
    if most <= 0 and not uses["statModifierUsesId"]:
        return None
    return features.add_uses(draft, Pool(name_of(sheet, thing), whole(max(most, 1)), back))
