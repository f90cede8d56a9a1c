"""The ways to use an item: its attacks, saves and healing. Version 4 moved them into activities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from nodice import spells
from nodice.character import Pool
from nodice.importers.dnd5e.attacks import halves
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.items import Item
from nodice.importers.draft import Draft, whole
from nodice.importers.formula import evaluate
from nodice.importers.node import Node
from nodice.messages import _
from nodice.terms import DAMAGE_TYPES

_MAX_PARTS = 10
_RESTS = {"sr", "lr", "day", "dawn", "dusk"}
_ACTION_TYPES = ("mwak", "rwak", "msak", "rsak")
_DICE = re.compile(r"d\d|@scale")
_FIRST_DICE = re.compile(r"(\d{0,3})d(\d{1,3})")
_BEST_OF_TWO_FOR_NATURAL_WEAPONS = (5, 1)


class DamageFormula(NamedTuple):
    """Of several `types`, the attacker chooses one."""

    formula: str
    types: tuple[str, ...] = ()

    @property
    def hurts(self) -> bool:
        """As against healing, or the hit points that Sleep affects."""
        return bool(self.formula) and any(each in DAMAGE_TYPES for each in self.types)


@dataclass(frozen=True, slots=True)
class Attack:
    """`action_type` is melee or ranged, weapon or spell. Of `abilities`, the best counts."""

    name: str
    action_type: str
    abilities: tuple[str, ...]
    bonus: str
    is_flat: bool
    damage: list[DamageFormula]
    critical_on: int | None = None


@dataclass(frozen=True, slots=True)
class Save:
    """The DC is `flat`, or else comes from the user's ability `dc_from`. @mod is `mod_from`'s."""

    name: str
    ability: str
    dc_from: str
    mod_from: str
    flat: str
    half: bool
    damage: list[DamageFormula]


@dataclass(frozen=True, slots=True)
class Healing:
    name: str
    damage: list[DamageFormula]


def ways_to_use(actor: Actor, item: Item) -> Iterator[Attack | Save | Healing]:
    if "activities" not in item.data:
        yield from _before_version_4(actor, item)
        return
    # A passing enchantment, such as True Strike, brings activities that depend on it.
    lasting = [
        each
        for each in item.data["activities"]
        if not (item.passing_enchantments and each["flags.dnd5e.dependentOn"])
    ]
    for kind, read in (("attack", _attack), ("save", _save), ("heal", _healing)):
        activities = [each for each in lasting if each["type"].text == kind]
        by_name = {each["name"].text: each for each in reversed(activities[:_MAX_PARTS])}
        for variant, activity in reversed(by_name.items()):
            name = f"{item.name[:200]} ({variant})" if variant and len(by_name) > 1 else item.name
            yield read(actor, item, activity, name)


def limited_uses(draft: Draft, actor: Actor, item: Item) -> Pool | None:
    """None for an item that has no limit, or that no rest or recharge brings back."""
    uses = item.data["uses"]
    recovery = {each["period"].text: each for each in uses["recovery"]}
    if least := (recovery.get("recharge", Node())["formula"] or item.data["recharge.value"]).code:
        return Pool(item.name, 1, "recharge", recharge_on=max(2, min(least, 6)))
    in_full = {period for period, each in recovery.items() if each["type"].text == "recoverAll"}
    if not (periods := _RESTS & {uses["per"].text, *in_full}):
        return None
    with draft.attempt(_("The uses of {name}", name=item.name[:100])):
        if (most := evaluate(uses["max"].text, actor.variable)) >= 1:
            return Pool(
                item.name, whole(most // 1), "short rest" if "sr" in periods else "long rest"
            )
    return None


def casting_ability(actor: Actor, item: Item) -> str:
    source = item.data["sourceClass"].text or item.data["sourceItem"].text.partition(":")[2]
    of_class = (
        c.data["spellcasting.ability"].text for c in actor.classes if c.identifier == source
    )
    own = item.data["ability"].text if item.kind == "spell" else ""
    return own or next(of_class, "") or actor.text("attributes.spellcasting") or "int"


def caster_level(actor: Actor) -> float:
    stored = actor.data["attributes.spell.level"] or actor.data["details.spellLevel"]
    return actor.level or stored.number(0)


def per_slot(item: Item) -> str | None:
    """What each level of a higher slot adds to a spell's first dice."""
    if item.data["scaling.mode"].text == "level":
        return item.data["scaling.formula"].text or None
    parts = (each["damage.parts"].first or each["healing"] for each in item.data["activities"])
    part = next(filter(None, parts), Node())
    if item.is_cantrip or part["scaling.mode"].text != "whole":
        return None
    return " + ".join(filter(None, _growth(part))) or None


def _before_version_4(actor: Actor, item: Item) -> Iterator[Attack | Save | Healing]:
    data = item.data
    action_type = data["actionType"].text
    damage = _paired(data["damage.parts"])
    if damage and data["scaling.mode"].text == "cantrip":
        steps, (first, types) = _cantrip_steps(actor, item), damage[0]
        each_step = data["scaling.formula"].text or _dice_of(first)
        damage[0] = DamageFormula(" + ".join([first, *[each_step] * steps]), types)
    if action_type in _ACTION_TYPES:
        is_ranged = action_type == "rwak" or item.category.endswith("R")
        usual = ("str", "dex") if item.has_property("fin") else ("dex" if is_ranged else "str",)
        abilities = _abilities(actor, item, [data["ability"]], action_type, usual)
        bonus = (data["attack.bonus"] or data["attackBonus"]).text
        is_flat, critical_on = bool(data["attack.flat"]), data["critical.threshold"].code
        yield Attack(item.name, action_type, abilities, bonus, is_flat, damage, critical_on)
        # What a save wards off, such as poison, is the item's other formula.
        damage = [DamageFormula(data["formula"].text)] if data["formula"] else []
    elif action_type == "heal":
        yield Healing(item.name, damage[:1])
    elif item.kind == "weapon" and "actionType" not in data and (dice := data["damage"].text):
        # In the earliest files every weapon attacks, and adds its ability to the damage.
        hit = DamageFormula(f"{dice} + @mod", (data["damageType"].text,))
        ability = data["ability"].text or "str"
        yield Attack(item.name, "mwak", (ability,), data["bonus"].text, False, [hit])
    if action_type in (*_ACTION_TYPES, "save") and (ability := data["save.ability"].text):
        scaling = data["save.scaling"].text or "flat"
        dc_from = {"flat": "", "spell": casting_ability(actor, item)}.get(scaling, scaling)
        half = halves(data["description.value"].text, usually=not item.is_cantrip)
        by_default = casting_ability(actor, item) if item.kind == "spell" else ability
        mod_from = data["ability"].text.replace("none", "") or dc_from or by_default
        yield Save(item.name, ability, dc_from, mod_from, data["save.dc"].text, half, damage)


def _attack(actor: Actor, item: Item, activity: Node, name: str) -> Attack:
    attack = activity["attack"]
    reach = attack["type.value"].text or ("ranged" if item.category.endswith("R") else "melee")
    is_spell = (attack["type.classification"].text or item.kind) == "spell"
    action_type = ("r" if reach == "ranged" else "m") + ("sak" if is_spell else "wak")
    damage = _parts(actor, item, activity) + _paired(item.data["damage.parts"])
    base, types = _part(item.data["damage.base"])
    if base and activity["damage.includeBase"].value is not False:
        is_bare = (
            "@mod" in base or not _DICE.search(base) or (is_spell and item.category == "natural")
        )
        damage.insert(0, DamageFormula(base if is_bare else f"{base} + @mod", types))
    chosen = [attack["ability"], *islice(attack["abilities"], _MAX_PARTS)]
    abilities = _abilities(actor, item, chosen, action_type, _usual(actor, item, reach))
    bonus, critical_on = attack["bonus"].text, attack["critical.threshold"].code
    return Attack(name, action_type, abilities, bonus, bool(attack["flat"]), damage, critical_on)


def _healing(actor: Actor, item: Item, activity: Node, name: str) -> Healing:
    return Healing(name, [_part(activity["healing"])])


def _save(actor: Actor, item: Item, activity: Node, name: str) -> Save:
    save = activity["save"]
    dc_from = save["dc.calculation"].text
    dc_from = casting_ability(actor, item) if dc_from == "spellcasting" else dc_from
    ability = save["ability"].first.text or save["ability"].text
    return Save(
        name,
        ability=ability,
        dc_from=dc_from,
        mod_from=dc_from or ability,
        flat=save["dc.formula"].text,
        half=activity["damage.onSave"].text == "half",
        damage=_parts(actor, item, activity),
    )


def _usual(actor: Actor, item: Item, reach: str) -> tuple[str, ...]:
    by_reach = ("dex" if reach == "ranged" else "str",)
    if item.has_property("fin"):
        return ("str", "dex")
    if item.category == "natural":
        is_earlier = () < actor.version < _BEST_OF_TWO_FOR_NATURAL_WEAPONS
        return by_reach if is_earlier else ("str", "dex")
    if item.category.endswith(("M", "R")):
        return ("str",) if item.category.endswith("M") else ("dex",)
    return ("str", "dex") if actor.is_npc else by_reach


def _abilities(
    actor: Actor, item: Item, chosen: list[Node], action_type: str, usual: tuple[str, ...]
) -> tuple[str, ...]:
    keys = [key.text for key in chosen if key] or (
        ["spellcasting"] if action_type.endswith("sak") else usual
    )
    casting = casting_ability(actor, item)
    return tuple(casting if key == "spellcasting" else key for key in keys if key != "none")


def _paired(parts: Node) -> list[DamageFormula]:
    """Damage as pairs of a formula and a type."""
    pairs = ([each.text for each in islice(part, 2)] for part in islice(parts, _MAX_PARTS))
    return [DamageFormula(pair[0], tuple(pair[1:])) for pair in pairs if pair and pair[0]]


def _parts(actor: Actor, item: Item, activity: Node) -> list[DamageFormula]:
    steps = _cantrip_steps(actor, item)
    return [_part(part, steps) for part in islice(activity["damage.parts"], _MAX_PARTS)]


def _part(part: Node, steps: int = 0) -> DamageFormula:
    """`steps` are those by which a cantrip has grown."""
    terms = _terms(part)
    if mode := part["scaling.mode"].text:
        terms += _growth(part) * (steps // 2 if mode == "half" else steps)
    return DamageFormula(
        " + ".join(filter(None, terms)), tuple(each.text for each in part["types"])
    )


def _terms(part: Node) -> list[str]:
    if part["custom.enabled"]:
        return [part["custom.formula"].text]
    has_dice = part["number"] and part["denomination"]
    dice = f"{part['number'].text}d{part['denomination'].text}" if has_dice else ""
    return [dice, part["bonus"].text]


def _growth(part: Node) -> list[str]:
    """What one step adds."""
    die = _FIRST_DICE.search(_terms(part)[0])
    more = f"{part['scaling.number'].text or 1}d{die[2]}" if die else ""
    return [more, part["scaling.formula"].text]


def _dice_of(formula: str) -> str:
    return dice[0] if (dice := _FIRST_DICE.search(formula)) else "0"


def _cantrip_steps(actor: Actor, item: Item) -> int:
    if not item.is_cantrip:
        return 0
    is_innate = actor.is_npc and item.method == "innate"
    level = actor.number("details.cr", 0) if is_innate else caster_level(actor)
    return spells.cantrip_steps(level)
