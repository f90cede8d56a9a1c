"""Initiative, skills, saves and ability checks."""

import math

from nodice.character import SKILLS
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.draft import Draft, Unknown
from nodice.terms import ABILITIES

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
_CHANGED_IN_2024 = {
    "initiativeAlert": "Alert",
    "jackOfAllTrades": "Jack of All Trades",
    "remarkableAthlete": "Remarkable Athlete",
}


def initiative(actor: Actor) -> float:
    actor.refuse_effects_on(r"attributes\.init\.(total|mod|prof)")
    for flag, feature in _CHANGED_IN_2024.items():
        if actor.flag(flag) and _may_use_2024_rules(actor):
            raise Unknown(
                f"{feature} differs in the 2014 and 2024 rules, and the file names neither"
            )
    stored = actor.data["attributes.init"]
    # Beside a `value`, a numeric `bonus` is only a total that was worked out from it.
    if "value" in stored and not isinstance(stored["bonus"].value, str):
        bonus = actor.changed("attributes.init.bonus", actor.bonus("attributes.init.value"))
    else:
        bonus = actor.changed("attributes.init.value", actor.bonus("attributes.init.bonus"))
    ability = actor.text("attributes.init.ability") or "dex"
    return _check(actor, ability) + bonus + (5 if actor.flag("initiativeAlert") else 0)


def add_shortcuts(draft: Draft, actor: Actor) -> None:
    for key, name in _SKILLS.items():
        with draft.attempt(name):
            if (total := _skill(actor, key, SKILLS[name][:3].lower())) is not None:
                draft.add_roll(name, "check", total)
    for key, name in ABILITIES.items():
        with draft.attempt(f"{name} save"):
            draft.add_roll(f"{name} save", "save", _save(actor, key))
    for key, name in ABILITIES.items():
        with draft.attempt(f"{name} check"):
            draft.add_roll(f"{name} check", "check", _check(actor, key))


def _may_use_2024_rules(actor: Actor) -> bool:
    """They came with version 4, as did activities."""
    version = actor.document["_stats.systemVersion"].text.partition(".")[0]
    return version not in ("", "0", "1", "2", "3") or any(
        "activities" in item.data for item in actor.items
    )


def _check(actor: Actor, ability: str, training: float = 0) -> float:
    actor.refuse_effects_on("check|d20")
    if training < 1 and ability in ("str", "dex", "con") and actor.flag("remarkableAthlete"):
        proficiency = math.ceil(actor.proficiency / 2)
    else:
        share = training or (0.5 if actor.flag("jackOfAllTrades") else 0)
        proficiency = math.floor(share * actor.proficiency)
    bonus = actor.bonus(f"abilities.{ability}.bonuses.check") + actor.bonus(
        "bonuses.abilities.check"
    )
    return actor.modifier(ability) + proficiency + bonus


def _skill(actor: Actor, key: str, usual_ability: str) -> float | None:
    """None for a skill that is no more than the check of its ability."""
    actor.refuse_effects_on(rf"skills\.{key}\.(total|mod|bonus|prof)")
    ability = actor.text(f"skills.{key}.ability") or usual_ability
    training = actor.number(f"skills.{key}.value", 0)
    bonus = actor.bonus(f"skills.{key}.bonuses.check") + actor.bonus("bonuses.abilities.skill")
    if not training and not bonus and ability == usual_ability:
        return None
    return _check(actor, ability, training) + bonus


def _save(actor: Actor, ability: str) -> float:
    actor.refuse_effects_on(rf"abilities\.{ability}\.(save|save\.value|saveBonus)|save|d20")
    training = (
        1 if actor.flag("diamondSoul") else actor.number(f"abilities.{ability}.proficient", 0)
    )
    bonus = actor.bonus(f"abilities.{ability}.bonuses.save") + actor.bonus("bonuses.abilities.save")
    return actor.modifier(ability) + math.floor(training * actor.proficiency) + bonus
