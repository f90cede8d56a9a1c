"""Initiative, skills, saves and ability checks."""

from nodice.character import SKILLS
from nodice.importers.dnd5e.abilities import add_abilities, short_name
from nodice.importers.dnd5e.beyond.ids import (
    ABILITY_BY_ID,
    ABILITY_IDS,
    DEXTERITY,
    SKILL_IDS,
    Adjustment,
)
from nodice.importers.dnd5e.beyond.sheet import BeyondSheet
from nodice.importers.draft import Draft
from nodice.importers.node import Node

# The levels that a player can set by hand, as shares of the proficiency bonus.
_SHARES = {"1": 0, "2": 0.5, "3": 1, "4": 2}


def initiative(sheet: BeyondSheet) -> float:
    """It is a Dexterity check. What adds to both counts once."""
    own = sheet.always("bonus", "initiative")
    counted = {each.origin for each in own}
    general = [b for b in sheet.always("bonus", *_checks(DEXTERITY)) if b.origin not in counted]
    training = sheet.training("initiative", "dexterity-ability-checks")
    return sheet.ability(DEXTERITY) + training + sheet.total(own + general)


def add_checks(draft: Draft, sheet: BeyondSheet) -> None:
    for skill, ability in sorted(SKILLS.items()):
        with draft.attempt(skill):
            usual = ABILITY_IDS[short_name(ability)]
            if (total := _skill(sheet, skill, usual)) != _check(sheet, usual):
                draft.add_roll(skill, "check", total)
    add_abilities(
        draft,
        save=lambda ability: _save(sheet, ABILITY_IDS[ability]),
        check=lambda ability: _check(sheet, ABILITY_IDS[ability]),
    )


def _checks(ability: int) -> tuple[str, str]:
    return "ability-checks", f"{ABILITY_BY_ID.get(ability, '').lower()}-ability-checks"


def _check(sheet: BeyondSheet, ability: int) -> float:
    """Jack of All Trades adds to plain checks only in 2014, when it adds to initiative too."""
    every, own = subjects = _checks(ability)
    is_2014 = sheet.every("half-proficiency", "initiative")
    training = sheet.training(every, own) if is_2014 else sheet.training(own)
    return sheet.ability(ability) + training + sheet.bonus(*subjects)


def _skill(sheet: BeyondSheet, skill: str, usual_ability: int) -> float:
    number = SKILL_IDS[skill]
    if (override := sheet.adjusted(Adjustment.SKILL, number)).given:
        return override.number()
    ability = int(sheet.adjusted(Adjustment.SKILL_ABILITY, number).number(usual_ability))
    subjects = (skill.lower().replace(" ", "-"), *_checks(ability))
    training = _training(sheet, sheet.adjusted(Adjustment.SKILL_TRAINING, number), subjects)
    own = sheet.added(Adjustment.SKILL_MISC, Adjustment.SKILL_MAGIC, of=number)
    return sheet.ability(ability) + training + sheet.bonus(*subjects) + own


def _save(sheet: BeyondSheet, ability: int) -> float:
    if (override := sheet.adjusted(Adjustment.SAVE, ability)).given:
        return override.number()
    subjects = ("saving-throws", f"{ABILITY_BY_ID[ability].lower()}-saving-throws")
    training = _training(sheet, sheet.adjusted(Adjustment.SAVE_TRAINING, ability), subjects)
    own = sheet.added(Adjustment.SAVE_MISC, Adjustment.SAVE_MAGIC, of=ability)
    return sheet.ability(ability) + training + sheet.bonus(*subjects) + own


def _training(sheet: BeyondSheet, by_hand: Node, subjects: tuple[str, ...]) -> int:
    if by_hand.text in _SHARES:
        return int(_SHARES[by_hand.text] * sheet.proficiency)
    return sheet.training(*subjects)
