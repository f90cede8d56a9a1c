"""What classes, species and feats give: actions with figures of their own, and features by name."""

from collections.abc import Iterator
from dataclasses import replace

from nodice.character import Shortcut
from nodice.importers.dnd5e import features
from nodice.importers.dnd5e.abilities import BASE_DC
from nodice.importers.dnd5e.attacks import with_damage
from nodice.importers.dnd5e.beyond import rolls
from nodice.importers.dnd5e.beyond.ids import DAMAGE_TYPE_BY_ID, DEXTERITY, MELEE, RANGED, STRENGTH
from nodice.importers.dnd5e.beyond.sheet import BeyondSheet
from nodice.importers.draft import Draft
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _

_UNARMED = 3


def add_actions(draft: Draft, sheet: BeyondSheet) -> list[str]:
    """Gives the names of those that are neither a shortcut nor a pool."""
    unread = []
    for action in bounded((*_granted_actions(sheet), *sheet.data["customActions"])):
        with draft.attempt(action["name"].text):
            pool = rolls.add_uses(draft, sheet, action)
            if shortcut := _shortcut(sheet, action):
                draft.add(replace(shortcut, pool=pool, takes=rolls.takes(action)), once=True)
            elif not pool:
                unread.append(action["name"].text)
    return unread


def add_features(draft: Draft, sheet: BeyondSheet, unread: list[str]) -> None:
    with draft.attempt(_("Features")):
        unread = [*unread, *_giving_advantage(sheet)]
        features.add_features(draft, sheet.hero, bounded(_names(sheet)), unread)
        dice = ((each["definition.hitDice"].code, each["level"].code) for each in sheet.classes)
        features.add_levels(draft, sheet.hero, dice)


def _granted_actions(sheet: BeyondSheet) -> Iterator[Node]:
    return (each for group in sheet.data["actions"] for each in group)


def _giving_advantage(sheet: BeyondSheet) -> Iterator[str]:
    """The names of all that gives advantage or disadvantage, but for what armour does."""
    data = sheet.data
    sources = {
        "race": (*data["race.racialTraits"], *data["options.race"]),
        "class": (*(e for c in sheet.classes for e in c["classFeatures"]), *data["options.class"]),
        "feat": (*data["feats"], *data["options.feat"]),
        "item": sheet.items,
    }
    owners = {
        (source, each["definition.id"].text): each["definition"]
        for source, listed in sources.items()
        for each in listed
    }
    for kind in ("advantage", "disadvantage"):
        for each in sheet.every(kind, *sheet.subjects(kind)):
            owner, subject = owners.get(each.origin, Node()), each.node["subType"].text
            if not (owner["armorTypeId"] and (kind, subject) == ("disadvantage", "stealth")):
                yield owner["name"].text or f"{kind}: {subject.replace('-', ' ')}"


def _names(sheet: BeyondSheet) -> Iterator[str]:
    data = sheet.data
    replaced = {each["affectedClassFeatureId"].code for each in data["optionalClassFeatures"]}
    for owner in sheet.classes:
        for feature in (each["definition"] for each in owner["classFeatures"]):
            is_reached = (feature["requiredLevel"].code or 0) <= (owner["level"].code or 0)
            if is_reached and feature["id"].code not in replaced - {None}:
                yield feature["name"].text
    for group in (data["race.racialTraits"], data["feats"], *data["options"]):
        yield from (each["definition.name"].text for each in group)
    yield from (each["name"].text for each in _granted_actions(sheet))


def _shortcut(sheet: BeyondSheet, action: Node) -> Shortcut | None:
    """An action that a player has made has its figures under other names."""
    kind = DAMAGE_TYPE_BY_ID.get(action["damageTypeId"].text)
    reach = (action["attackTypeRange"] or action["rangeId"]).code
    if not kind or action["displayAsAttack"].value is False:
        return None
    name, which = rolls.name_of(sheet, action), action["abilityModifierStatId"] or action["statId"]
    dice = action["dice"] or (action if "diceCount" in action else Node())
    if action["saveStatId"] and dice:
        worked_out = BASE_DC + sheet.proficiency + (sheet.ability(which) if which else 0)
        dc = rolls.save_dc(sheet, action, action["fixedSaveDc"].number(worked_out))
        words = " ".join(action[key].text for key in ("saveSuccessDescription", "description"))
        effect = rolls.effect(name, action["saveStatId"], dc, half="half" in words.lower())
        return with_damage(effect, [rolls.damage_part(dice, kind)])
    if reach in (MELEE, RANGED):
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
        return with_damage(Shortcut(name, "attack", to_hit, ranged=reach == RANGED), [part])
    return None
