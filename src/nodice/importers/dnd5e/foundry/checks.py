"""Initiative, skills, saves and ability checks."""

import math
from functools import partial

from nodice.character import SKILLS
from nodice.importers.dnd5e.abilities import add_abilities, short_name
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.draft import Draft

_SKILLS = {
    "acr": "Acrobatics",
    "ani": "Animal Handling",
    "arc": "Arcana",
    "ath": "Athletics",
    "dec": "Deception",
    "his": "History",
    "ins": "Insight",
    "itm": "Intimidation",
    "inv": "Investigation",
    "med": "Medicine",
    "nat": "Nature",
    "prc": "Perception",
    "prf": "Performance",
    "per": "Persuasion",
    "rel": "Religion",
    "slt": "Sleight of Hand",
    "ste": "Stealth",
    "sur": "Survival",
}


def initiative(actor: Actor) -> float:
    actor.refuse_effects_on(r"attributes\.init\.(total|mod|prof)")
    stored = actor.data["attributes.init"]
    # Beside a `value`, a numeric `bonus` is only a total that was worked out from it.
    if "value" in stored and not isinstance(stored["bonus"].value, str):
        bonus = actor.changed("attributes.init.bonus", actor.bonus("attributes.init.value"))
    else:
        bonus = actor.changed("attributes.init.value", actor.bonus("attributes.init.bonus"))
    ability = actor.text("attributes.init.ability") or "dex"
    if _has_of_2014(actor, "initiativeAlert", "Alert"):
        return _check(actor, ability) + bonus + 5
    return _check(actor, ability, training=actor.flag("initiativeAlert")) + bonus


def add_checks(draft: Draft, actor: Actor) -> None:
    for key, name in _SKILLS.items():
        with draft.attempt(name):
            if (total := _skill(actor, key, short_name(SKILLS[name]))) is not None:
                draft.add_roll(name, "check", total)
    add_abilities(draft, save=partial(_save, actor), check=partial(_check, actor))


def _has_of_2014(actor: Actor, flag: str, feature: str) -> bool:
    return actor.flag(flag) and not actor.uses_2024_rules(feature)


def _check(actor: Actor, ability: str, training: float = 0) -> float:
    actor.refuse_effects_on("check|d20")
    may_be_athletic = training < 1 and ability in ("str", "dex", "con")
    if may_be_athletic and _has_of_2014(actor, "remarkableAthlete", "Remarkable Athlete"):
        proficiency = math.ceil(actor.proficiency / 2)
    else:
        share = training or 0.5 * _has_of_2014(actor, "jackOfAllTrades", "Jack of All Trades")
        proficiency = math.floor(share * actor.proficiency)
    bonus = _bonus(actor, ability, "check")
    return actor.modifier(ability) + proficiency + bonus


def _skill(actor: Actor, key: str, usual_ability: str) -> float | None:
    """None for a skill that is no more than the check of its ability."""
    actor.refuse_effects_on(rf"skills\.{key}\.(total|mod|bonus|prof)")
    ability = actor.text(f"skills.{key}.ability") or usual_ability
    training = actor.number(f"skills.{key}.value", 0)
    bonus = actor.bonus(f"skills.{key}.bonuses.check") + actor.bonus("bonuses.abilities.skill")
    if (
        not training
        and actor.flag("jackOfAllTrades")
        and actor.uses_2024_rules("Jack of All Trades")
    ):
        training = 0.5
    if not training and not bonus and ability == usual_ability:
        return None
    return _check(actor, ability, training) + bonus


def _save(actor: Actor, ability: str) -> float:
    actor.refuse_effects_on(rf"abilities\.{ability}\.(save|save\.value|saveBonus)|save|d20")
    training = (
        1 if actor.flag("diamondSoul") else actor.number(f"abilities.{ability}.proficient", 0)
    )
    bonus = _bonus(actor, ability, "save")
    return actor.modifier(ability) + math.floor(training * actor.proficiency) + bonus


def _bonus(actor: Actor, ability: str, roll: str) -> float:
    """That of the ability's own checks or saves, and that of them all."""
    paths = (f"abilities.{ability}.bonuses.{roll}", f"bonuses.abilities.{roll}")
    return sum(map(actor.bonus, paths))
