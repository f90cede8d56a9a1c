"""Spells and features that deal damage, by an attack or against a save."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nodice.character import DamagePart, Shortcut
from nodice.importers.dnd5e.actions import BASE_DC, halves, note_unused_dice, with_damage
from nodice.importers.dnd5e.beyond import rolls
from nodice.importers.dnd5e.beyond.ids import (
    ABILITY_IDS,
    DAMAGE_TYPE_IDS,
    DEXTERITY,
    MELEE,
    RANGED,
    STRENGTH,
    Adjustment,
)
from nodice.importers.dnd5e.beyond.sheet import BeyondSheet
from nodice.importers.draft import Draft, Unknown
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _

_UNARMED = 3


def add_spells_and_actions(draft: Draft, sheet: BeyondSheet) -> None:
    actions = (each for group in sheet.data["actions"] for each in group)
    for action in bounded((*actions, *sheet.data["customActions"])):
        with draft.attempt(action["name"].text):
            _add_action(draft, sheet, action)
    for spell, owner in bounded(_ready(sheet)):
        with draft.attempt(spell["definition.name"].text):
            _add_spell(draft, sheet, spell, owner)


def _ready(sheet: BeyondSheet) -> Iterator[tuple[Node, Node]]:
    """The spells that can be cast today, each with the class that casts it, if any does."""
    owners = {each["id"].text: each for each in sheet.classes}
    for group in sheet.data["classSpells"]:
        owner = owners.get(group["characterClassId"].text, Node())
        for spell in group["spells"]:
            is_ready = spell["prepared"] or spell["alwaysPrepared"] or not spell["definition.level"]
            if is_ready or not owner["definition.spellPrepareType"]:
                yield spell, owner
    casters = [each for each in sheet.classes if _casting_ability(each)]
    only_caster = casters[0] if len(casters) == 1 else Node()
    at_hand = {item["definition.id"].text for item in sheet.items if sheet.is_attuned(item)}
    for source, spells in sheet.data["spells"].items():
        for spell in spells:
            if source != "item" or spell["componentId"].text in at_hand:
                is_of_class = source == "class" or not spell["spellCastingAbilityId"]
                yield spell, only_caster if is_of_class else Node()


def _casting_ability(owner: Node) -> Node:
    return (
        owner["definition.spellCastingAbilityId"]
        or owner["subclassDefinition.spellCastingAbilityId"]
    )


def _add_spell(draft: Draft, sheet: BeyondSheet, spell: Node, owner: Node) -> None:
    definition, name = spell["definition"], rolls.name_of(sheet, spell)
    damage = [m for m in definition["modifiers"] if m["type"].text == "damage" and m["die"]]
    is_rolled = definition["requiresAttackRoll"] or definition["requiresSavingThrow"]
    if not damage or not is_rolled or definition["asPartOfWeaponAttack"]:
        return
    which = spell["spellCastingAbilityId"] or _casting_ability(owner)
    if not which and (definition["requiresAttackRoll"] or not spell["overrideSaveDc"]):
        raise Unknown(_("The file does not say which ability casts it."))
    ability = sheet.ability(which) if which else 0
    caster = owner["definition.name"].text.lower()
    if definition["requiresAttackRoll"]:
        reach = "melee" if definition["attackType"].code == MELEE else "ranged"
        bonus = sheet.bonus("spell-attacks", f"{reach}-spell-attacks", f"{caster}-spell-attacks")
        to_hit = rolls.to_hit(sheet, spell, ability + sheet.proficiency + bonus)
        shortcut = Shortcut(name, "attack", to_hit)
    else:
        bonus = sheet.bonus("spell-save-dc", f"{caster}-spell-save-dc")
        dc = spell["overrideSaveDc"].number(BASE_DC + ability + sheet.proficiency + bonus)
        half = halves(definition["description"].text, usually=bool(definition["level"]))
        shortcut = _effect(
            name, definition["saveDcAbilityId"], rolls.save_dc(sheet, spell, dc), half
        )
    extra = sheet.added(Adjustment.DAMAGE_BONUS, of=spell["id"].text)
    if not definition["level"]:
        extra += sheet.bonus("cantrip-damage", f"{caster}-cantrip-damage")
    if definition["name"].text == "Eldritch Blast":
        extra += sheet.total(sheet.always("eldritch-blast", "bonus-damage"))
    parts = [
        rolls.damage_part(
            each["die"] if definition["level"] else _cantrip_dice(each, sheet.level),
            each["subType"].text,
            (ability if each["usePrimaryStat"] else 0) + (0 if number else extra),
        )
        for number, each in enumerate(damage)
    ]
    dealt = _dealt_together(parts, definition["description"].text)
    draft.add(with_damage(shortcut, dealt), once=True)
    others = dict.fromkeys(part.dice for part in parts[len(dealt) :] if part.dice != dealt[0].dice)
    note_unused_dice(draft, name, list(others))


def _dealt_together(parts: list[DamagePart], description: str) -> list[DamagePart]:
    """The file lists alternatives and later damage alike. Only the words tell them apart."""
    first = parts[0]
    if len(parts) == 2 and re.search(rf"{first.type} damage,? (?:and|plus) \d", description, re.I):
        return parts if parts[1].type != first.type else [first]
    is_choice = any(part.dice == first.dice and part.type != first.type for part in parts)
    return [replace(first, type=None) if is_choice else first]


def _cantrip_dice(damage: Node, level: float) -> Node:
    scale = damage["atHigherLevels"]
    steps = {
        step["level"].number(): dice
        for step in (*scale["points"], *scale["higherLevelDefinitions"])
        if (dice := step["dice"] or step["die"]) and step["level"].number() <= level
    }
    return steps[max(steps)] if steps else damage["die"]


def _add_action(draft: Draft, sheet: BeyondSheet, action: Node) -> None:
    """An action that a player has made has its figures under other names."""
    kind = DAMAGE_TYPE_IDS.get(action["damageTypeId"].text)
    reach = (action["attackTypeRange"] or action["rangeId"]).code
    if not kind or action["displayAsAttack"].value is False:
        return
    name, which = rolls.name_of(sheet, action), action["abilityModifierStatId"] or action["statId"]
    dice = action["dice"] or (action if "diceCount" in action else Node())
    if action["saveStatId"] and dice:
        worked_out = BASE_DC + sheet.proficiency + (sheet.ability(which) if which else 0)
        dc = rolls.save_dc(sheet, action, action["fixedSaveDc"].number(worked_out))
        words = " ".join(action[key].text for key in ("saveSuccessDescription", "description"))
        effect = _effect(name, action["saveStatId"], dc, half="half" in words.lower())
        draft.add(with_damage(effect, [rolls.damage_part(dice, kind)]), once=True)
    elif reach in (MELEE, RANGED):
        ability = sheet.ability(which or (DEXTERITY if reach == RANGED else STRENGTH))
        if action["isMartialArts"] and (monks_die := sheet.martial_arts_die):
            ability, dice = max(ability, sheet.ability(DEXTERITY)), rolls.larger(dice, monks_die)
        subjects = ("unarmed-attacks",) if action["attackSubtype"].code == _UNARMED else ()
        to_hit = ability + sheet.bonus(*subjects) + action["toHitBonus"].number(0)
        to_hit += sheet.proficiency if action["isProficient"] else 0
        bonus = (
            ability + action["damageBonus"].number(0) + (0 if dice else action["value"].number(0))
        )
        bonus += sheet.total(sheet.always("damage", *subjects))
        to_hit = rolls.to_hit(sheet, action, action["fixedToHit"].number(to_hit))
        part = rolls.damage_part(dice, kind, bonus)
        draft.add(with_damage(Shortcut(name, "attack", to_hit), [part]), once=True)


def _effect(name: str, ability: Node, dc: int, half: bool) -> Shortcut:
    if (save := ABILITY_IDS.get(int(ability.number()))) is None:
        raise Unknown(_("The file does not say which save it forces."))
    return Shortcut(name, "effect", save=save, dc=dc, half=half)
