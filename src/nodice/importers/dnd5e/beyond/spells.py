"""The spells that can be cast today, and the slots for them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nodice import spells
from nodice.character import DamagePart, Shortcut
from nodice.importers.dnd5e import casting
from nodice.importers.dnd5e.abilities import BASE_DC
from nodice.importers.dnd5e.attacks import halves, note_unused_dice, with_damage
from nodice.importers.dnd5e.beyond import rolls
from nodice.importers.dnd5e.beyond.ids import MELEE, Adjustment
from nodice.importers.dnd5e.beyond.sheet import BeyondSheet
from nodice.importers.draft import Draft, Unknown, whole
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _

_ROUNDS_UP = 2


def add_spells(draft: Draft, sheet: BeyondSheet) -> None:
    with draft.attempt(_("Spell slots")):
        _add_slots(draft, sheet)
    book = casting.Spellbook()
    for spell, owner, takes_slot in bounded(_ready(sheet)):
        name = rolls.name_of(sheet, spell)
        with draft.attempt(name):
            if not (shortcut := _Spell(sheet, spell, owner).shortcut(draft)):
                book.leave_out(name)
            elif pool := rolls.add_uses(draft, sheet, spell):
                book.add(replace(shortcut, pool=pool))
            else:
                book.add(shortcut if takes_slot else casting.without_a_slot(shortcut))
    book.add_to(draft)


def _add_slots(draft: Draft, sheet: BeyondSheet) -> None:
    classes = [
        casting.CastingClass(
            whole(each["level"].number()),
            each["definition.spellRules.multiClassSpellSlotDivisor"].code or 1,
            each["definition.spellRules.multiClassSpellSlotRounding"].code == _ROUNDS_UP,
        )
        for each in sheet.classes
        if (each["definition.canCastSpells"] or each["subclassDefinition.canCastSpells"])
        and each["definition.name"].text != "Warlock"
    ]
    casting.add_slots(draft, casting.slot_counts(classes), sheet.hero.classes.get("warlock", 0))


def _ready(sheet: BeyondSheet) -> Iterator[tuple[Node, Node, bool]]:
    """The spells that can be cast today, each with the class that casts it, if any does.

    The third value says whether it takes a slot.
    """
    owners = {each["id"].text: each for each in sheet.classes}
    for group in sheet.data["classSpells"]:
        owner = owners.get(group["characterClassId"].text, Node())
        for spell in group["spells"]:
            is_ready = spell["prepared"] or spell["alwaysPrepared"] or not spell["definition.level"]
            if is_ready or not owner["definition.spellPrepareType"]:
                yield spell, owner, spell["usesSpellSlot"].value is not False
    casters = [each for each in sheet.classes if _casting_ability(each)]
    only_caster = casters[0] if len(casters) == 1 else Node()
    at_hand = {item["definition.id"].text for item in sheet.items if sheet.is_attuned(item)}
    for source, granted in sheet.data["spells"].items():
        for spell in granted:
            if source != "item" or spell["componentId"].text in at_hand:
                is_of_class = source == "class" or not spell["spellCastingAbilityId"]
                takes_slot = source != "item" and spell["usesSpellSlot"].value is not False
                yield spell, only_caster if is_of_class else Node(), takes_slot


def _casting_ability(owner: Node) -> Node:
    return (
        owner["definition.spellCastingAbilityId"]
        or owner["subclassDefinition.spellCastingAbilityId"]
    )


class _Spell:
    def __init__(self, sheet: BeyondSheet, spell: Node, owner: Node) -> None:
        self._sheet, self._spell, self._definition = sheet, spell, spell["definition"]
        self._class = owner["definition.name"].text.lower()
        self._cast_with = spell["spellCastingAbilityId"] or _casting_ability(owner)
        self._ability = sheet.ability(self._cast_with) if self._cast_with else 0
        self._level = min(self._definition["level"].code or 0, 9)

    def shortcut(self, draft: Draft) -> Shortcut | None:
        name = rolls.name_of(self._sheet, self._spell)
        caster = spells.Caster(
            level=self._sheet.hero.level,
            attack=self._to_hit(),
            dc=self._dc(),
            modifier=self._ability,
        )
        known = spells.find(self._definition["name"].text, caster)
        if not (found := casting.merged(known, self._own(draft, name, caster))):
            return None
        needs_ability = found.kind == "attack" or (found.save and not self._spell["overrideSaveDc"])
        if needs_ability and not self._cast_with:
            raise Unknown(_("The file does not say which ability casts it."))
        return replace(found, name=name)

    def _to_hit(self) -> int:
        sheet = self._sheet
        reach = "melee" if self._definition["attackType"].code == MELEE else "ranged"
        bonus = sheet.bonus(
            "spell-attacks", f"{reach}-spell-attacks", f"{self._class}-spell-attacks"
        )
        return rolls.to_hit(sheet, self._spell, self._ability + sheet.proficiency + bonus)

    def _dc(self) -> int:
        sheet = self._sheet
        bonus = sheet.bonus("spell-save-dc", f"{self._class}-spell-save-dc")
        usual = BASE_DC + self._ability + sheet.proficiency + bonus
        return rolls.save_dc(sheet, self._spell, self._spell["overrideSaveDc"].number(usual))

    def _own(self, draft: Draft, name: str, caster: spells.Caster) -> Shortcut | None:
        """By the file's figures, if it heals, or deals damage by an attack or against a save."""
        definition = self._definition
        rolled = [each for each in definition["modifiers"] if each["die"]]
        dice = [each for each in rolled if each["type"].text == "damage"]
        description = definition["description"].text
        if definition["asPartOfWeaponAttack"]:
            return None
        if dice and definition["requiresAttackRoll"]:
            ranged = definition["attackType"].code != MELEE
            own = Shortcut(name, "attack", caster.attack, ranged=ranged)
        elif dice and definition["requiresSavingThrow"]:
            half = halves(description, usually=bool(self._level))
            own = rolls.effect(name, definition["saveDcAbilityId"], caster.dc, half)
            own = replace(own, reach="area" if definition["range.aoeType"] else None)
        else:
            dice = [each for each in rolled if each["subType"].text == "hit-points"][:1]
            own = Shortcut(name, "healing")
            if not any(each["die.diceCount"] for each in dice):
                return None
        parts = self._parts(dice)
        dealt = _dealt_together(parts, description)
        others = dict.fromkeys(
            each.dice for each in parts[len(dealt) :] if each.dice != dealt[0].dice
        )
        note_unused_dice(draft, name, list(others))
        return replace(
            with_damage(own, dealt),
            spell=self._level,
            per_slot=_per_slot(dice[0], self._level),
            concentration=bool(definition["concentration"]),
            takes=rolls.takes(definition),
        )

    def _parts(self, dice: list[Node]) -> list[DamagePart]:
        sheet = self._sheet
        extra = sheet.added(Adjustment.DAMAGE_BONUS, of=self._spell["id"].text)
        if not self._level:
            extra += sheet.bonus("cantrip-damage", f"{self._class}-cantrip-damage")
        if self._definition["name"].text == "Eldritch Blast":
            extra += sheet.total(sheet.always("eldritch-blast", "bonus-damage"))
        return [
            rolls.damage_part(
                each["die"] if self._level else _cantrip_dice(each, sheet.level),
                each["subType"].text,
                (self._ability if each["usePrimaryStat"] else 0) + (0 if number else extra),
            )
            for number, each in enumerate(dice)
        ]


def _per_slot(dice: Node, level: int) -> str | None:
    """Newer files say what each level adds, and older ones give the total at each level."""
    scale = dice["atHigherLevels"]
    for step in scale["higherLevelDefinitions"] if level else ():
        if step["level"].code == 1 and step["dice.diceCount"]:
            return rolls.damage_part(step["dice"], None).dice
    totals = {step["level"].code: step["die.diceCount"].number(0) for step in scale["points"]}
    more = whole(totals.get(level + 1, 0) - dice["die.diceCount"].number(0))
    return f"{more}d{dice['die.diceValue'].text}" if level and more > 0 else None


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
