"""Characters of D&D Beyond, whose files hold choices and modifiers but no totals."""

import re
from functools import partial

from nodice.character import DEFENCES, Character
from nodice.importers.dnd5e.beyond import checks, features, spells, weapons
from nodice.importers.dnd5e.beyond.armour import armour_class, is_noisy
from nodice.importers.dnd5e.beyond.ids import CONDITION_BY_ID, CONSTITUTION, DEFENCE_BY_ID
from nodice.importers.dnd5e.beyond.sheet import BeyondSheet
from nodice.importers.dnd5e.defences import add_condition_immunities, read_defences
from nodice.importers.dnd5e.features import NOISY_ARMOUR
from nodice.importers.draft import Draft
from nodice.importers.node import Node
from nodice.messages import _
from nodice.terms import PHYSICAL

FORMAT = "D&D Beyond"

_FIXED_HIT_POINTS = 1
_AGAINST_A_CONDITION, _AGAINST_DAMAGE = 1, 2


def matches(document: Node) -> bool:
    return "baseHitPoints" in document and "stats" in document


def read(document: Node, default_name: str) -> Character:
    draft = Draft(document["name"].text or default_name)
    sheet = BeyondSheet(document)
    draft.work_out("ac", partial(armour_class, sheet))
    draft.work_out("hp", partial(_hit_points, sheet))
    draft.work_out("initiative", partial(checks.initiative, sheet))
    if is_noisy(sheet):
        draft.add_trait(NOISY_ARMOUR)
    _add_defences(draft, sheet)
    _add_condition_immunities(draft, sheet)
    weapons.add_weapons(draft, sheet)
    unread = features.add_actions(draft, sheet)
    spells.add_spells(draft, sheet)
    features.add_features(draft, sheet, unread)
    checks.add_checks(draft, sheet)
    if sheet.has_class("Artificer"):
        draft.note(_("Infusions are not in this file, and are not counted."))
    return draft.finish()


def _hit_points(sheet: BeyondSheet) -> float:
    data = sheet.data
    if data["overrideHitPoints"]:
        return data["overrideHitPoints"].number()
    total = _from_hit_dice(sheet) + sheet.ability(CONSTITUTION) * sheet.level
    for bonus in sheet.always("bonus", "hit-points-per-level"):
        total += sheet.amount(bonus.node) * (bonus.levels or sheet.level)
    # With dice, it is what a potion or a feature heals.
    total += sheet.total(b for b in sheet.always("bonus", "hit-points") if not b.node["dice"])
    return max(total + data["bonusHitPoints"].number(0), 1)


def _from_hit_dice(sheet: BeyondSheet) -> float:
    """With fixed hit points the site ignores `baseHitPoints`, which can be out of date."""
    dice = [each["definition.hitDice"] for each in sheet.classes]
    first = [each["definition.hitDice"] for each in sheet.classes if each["isStartingClass"]]
    if (
        sheet.data["preferences.hitPointType"].code != _FIXED_HIT_POINTS
        or not all(dice)
        or not first
    ):
        return sheet.data["baseHitPoints"].number()
    usual = sum(
        (die.number() // 2 + 1) * each["level"].number()
        for die, each in zip(dice, sheet.classes, strict=True)
    )
    return usual + first[0].number() // 2 - 1


def _add_defences(draft: Draft, sheet: BeyondSheet) -> None:
    for defence, kind in zip(DEFENCES, ("resistance", "immunity", "vulnerability"), strict=True):
        always: list[str] = []
        sometimes: list[str] = []
        for subject in sheet.subjects(kind):
            found = read_defences(subject.replace("--", ", ").replace("-", " "))
            if sheet.always(kind, subject):
                always += found.always
            elif not _comes_with_rage(sheet, kind, subject):
                sometimes += found.always
            sometimes += found.sometimes
        draft.defend(defence, always, sometimes)
    for own in sheet.data["customDefenseAdjustments"]:
        known = DEFENCE_BY_ID.get((own["adjustmentId"] or own["id"]).text)
        if known and own["type"].code == _AGAINST_DAMAGE:
            draft.defend(known[0], [known[1]])


def _add_condition_immunities(draft: Draft, sheet: BeyondSheet) -> None:
    immune = [each for each in sheet.subjects("immunity") if sheet.always("immunity", each)]
    for own in sheet.data["customDefenseAdjustments"]:
        if own["type"].code == _AGAINST_A_CONDITION:
            immune.append(CONDITION_BY_ID.get((own["adjustmentId"] or own["id"]).text, ""))
    add_condition_immunities(draft, ", ".join(immune))


def _comes_with_rage(sheet: BeyondSheet, kind: str, subject: str) -> bool:
    """Which the effect `raging` works out."""
    in_rage = (re.search(r"\brag(e|ing)\b", each.condition) for each in sheet.every(kind, subject))
    return sheet.has_class("Barbarian") and subject in PHYSICAL and all(in_rage)
