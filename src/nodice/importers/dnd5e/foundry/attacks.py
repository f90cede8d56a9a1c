"""Attacks with weapons and natural features. Version 4 moved them from items to activities."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from nodice.character import Shortcut
from nodice.importers.dnd5e.actions import note_further_damage
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.items import Item
from nodice.importers.draft import Draft, Unknown
from nodice.importers.formula import dice_roll, evaluate
from nodice.importers.node import Node

_MAX_PARTS = 10
_ACTION_TYPES = ("mwak", "rwak", "msak", "rsak")
_DICE = re.compile(r"d\d|@scale")


@dataclass(frozen=True, slots=True)
class _Attack:
    """`action_type` is melee or ranged, weapon or spell. Of `abilities`, the best counts."""

    name: str
    action_type: str
    abilities: tuple[str, ...]
    bonus: str
    is_flat: bool
    damage: list[str]


def add_attacks(draft: Draft, actor: Actor) -> None:
    for item in actor.items:
        if item.kind == "weapon" or (item.kind == "feat" and actor.is_npc):
            read = _from_activities if "activities" in item.data else _from_item
            with draft.attempt(item.name):
                for attack in read(actor, item):
                    _add(draft, actor, item, attack)
        if draft.is_full:
            return


def _from_item(actor: Actor, item: Item) -> Iterator[_Attack]:
    data = item.data
    action_type = data["actionType"].text
    if action_type in _ACTION_TYPES:
        is_ranged = action_type == "rwak" or item.category.endswith("R")
        usual = ("str", "dex") if item.has_property("fin") else ("dex" if is_ranged else "str",)
        yield _Attack(
            item.name,
            action_type,
            _abilities(actor, [data["ability"]], action_type, usual),
            (data["attack.bonus"] or data["attackBonus"]).text,
            bool(data["attack.flat"]),
            [part.first.text for part in islice(data["damage.parts"], _MAX_PARTS)],
        )
    elif item.kind == "weapon" and "actionType" not in data and (dice := data["damage"].text):
        # In the earliest files every weapon attacks, and adds its ability to the damage.
        ability = data["ability"].text or "str"
        yield _Attack(item.name, "mwak", (ability,), data["bonus"].text, False, [f"{dice} + @mod"])


def _from_activities(actor: Actor, item: Item) -> Iterator[_Attack]:
    activities = [each for each in item.data["activities"] if each["type"].text == "attack"]
    for activity in activities[:_MAX_PARTS]:
        attack = activity["attack"]
        reach = attack["type.value"].text or ("ranged" if item.category.endswith("R") else "melee")
        is_spell = attack["type.classification"].text == "spell"
        action_type = ("r" if reach == "ranged" else "m") + ("sak" if is_spell else "wak")
        damage = [_formula(part) for part in islice(activity["damage.parts"], _MAX_PARTS)]
        base = _formula(item.data["damage.base"])
        if base and activity["damage.includeBase"].value is not False:
            is_bare = (
                "@mod" in base
                or not _DICE.search(base)
                or (is_spell and item.category == "natural")
            )
            damage.insert(0, base if is_bare else f"{base} + @mod")
        chosen = [attack["ability"], *islice(attack["abilities"], _MAX_PARTS)]
        variant = activity["name"].text if len(activities) > 1 else ""
        yield _Attack(
            f"{item.name[:200]} ({variant})" if variant else item.name,
            action_type,
            _abilities(actor, chosen, action_type, _usual(actor, item, reach)),
            attack["bonus"].text,
            bool(attack["flat"]),
            damage,
        )


def _usual(actor: Actor, item: Item, reach: str) -> tuple[str, ...]:
    if item.has_property("fin") or item.category == "natural":
        return ("str", "dex")
    if item.category.endswith(("M", "R")):
        return ("str",) if item.category.endswith("M") else ("dex",)
    return ("str", "dex") if actor.is_npc else ("dex" if reach == "ranged" else "str",)


def _abilities(
    actor: Actor, chosen: list[Node], action_type: str, usual: tuple[str, ...]
) -> tuple[str, ...]:
    keys = [key.text for key in chosen if key] or (
        ["spellcasting"] if action_type.endswith("sak") else usual
    )
    casting = actor.text("attributes.spellcasting") or "int"
    return tuple(casting if key == "spellcasting" else key for key in keys if key != "none")


def _formula(part: Node) -> str:
    if part["custom.enabled"]:
        return part["custom.formula"].text
    has_dice = part["number"] and part["denomination"]
    dice = f"{part['number'].text}d{part['denomination'].text}" if has_dice else ""
    return " + ".join(filter(None, (dice, part["bonus"].text)))


def _add(draft: Draft, actor: Actor, item: Item, attack: _Attack) -> None:
    item.refuse_enchantments()
    actor.refuse_effects_on(
        r"bonuses\.(All-\w+|weapon\.\w+)|attack|damage|d20|rolls\.(attack|damage)\.bonus"
    )
    modifier = max(map(actor.modifier, attack.abilities), default=0)

    def variable(name: str) -> float | str | None:
        return modifier if name == "mod" else actor.variable(name)

    to_hit = evaluate(attack.bonus, variable)
    if not attack.is_flat:
        to_hit += modifier + math.floor(_training(actor, item) * actor.proficiency)
        to_hit += evaluate(item.magical_bonus, variable)
        to_hit += actor.bonus(f"bonuses.{attack.action_type}.attack")
    damage = None
    if parts := [part for part in attack.damage if part]:
        try:
            extra = actor.text(f"bonuses.{attack.action_type}.damage")
            damage = dice_roll(" + ".join((parts[0], item.magical_bonus, extra)), variable)
            note_further_damage(draft, attack.name, [dice_roll(p, variable) for p in parts[1:]])
        except Unknown as why:
            draft.note(f"{attack.name} lacks {'some of ' if damage else ''}its damage: {why}.")
    draft.add(Shortcut(attack.name, "attack", int(to_hit), damage))


def _training(actor: Actor, item: Item) -> float:
    if item.data["proficient"].given:
        return item.data["proficient"].number()
    if actor.is_npc or item.category == "natural":
        return 1
    if item.category == "improv":
        return actor.flag("tavernBrawlerFeat")
    base_item = (item.data["type.baseItem"] or item.data["baseItem"]).text
    return not actor.weapon_training.isdisjoint({item.category[:3], base_item} - {""})
