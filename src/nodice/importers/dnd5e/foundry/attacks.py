"""Shortcuts for weapons, spells and features: what they need to hit, and what they deal."""

import math
from dataclasses import replace

from nodice.character import DamagePart, Property, Shortcut
from nodice.importers.dnd5e.attacks import weapon_properties, with_damage, with_save
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.items import PROPERTIES, Item
from nodice.importers.dnd5e.foundry.uses import (
    Attack,
    DamageFormula,
    Healing,
    Save,
    casting_ability,
    ways_to_use,
)
from nodice.importers.draft import Draft, Unknown, whole
from nodice.importers.formula import Lookup, dice_roll, evaluate
from nodice.messages import _, sentences
from nodice.terms import ABILITIES, DAMAGE_TYPES
from nodice.text import quoted


def shortcuts(draft: Draft, actor: Actor, item: Item) -> list[Shortcut]:
    """Of spells and of a player's features, only those that heal or deal damage."""
    needs_damage = item.kind == "spell" or (item.kind == "feat" and not actor.is_npc)
    attacks: list[Shortcut] = []
    others: list[Shortcut] = []
    for use in ways_to_use(actor, item):
        if isinstance(use, Healing):
            others += _healing(draft, actor, item, use)
        elif not needs_damage or any(part.hurts for part in use.damage):
            item.refuse_enchantments()
            if isinstance(use, Attack):
                attacks.append(_attack(draft, actor, item, use))
            elif use.ability in ABILITIES and (use.dc_from or use.flat):
                others.append(_effect(draft, actor, item, use))
    for name in item.passing_enchantments[:1] if attacks else ():
        draft.note(_("{item} is given without {spell}.", item=item.name, spell=quoted(name)))
    # A monster's save comes with each hit. That of a hero's weapon is a use of its own.
    if attacks and others and others[0].save and actor.is_npc and item.kind != "spell":
        save = others.pop(0)
        attacks = [with_save(attack, save) for attack in attacks]
    found: dict[str, Shortcut] = {}
    for each in (*attacks, *others):
        label = "save" if each.save else each.kind
        name = f"{each.name} ({label})" if each.name in found else each.name
        found[name] = replace(each, name=name, takes=item.takes or "action")
    return list(found.values())


def _healing(draft: Draft, actor: Actor, item: Item, healing: Healing) -> list[Shortcut]:
    variable = _variables(actor, item, actor.modifier(casting_ability(actor, item)))
    parts = _rolled(draft, healing.name, healing.damage, variable)
    temporary = any("temphp" in part.types for part in healing.damage)
    return [Shortcut(healing.name, "healing", damage=p.dice, temporary=temporary) for p in parts]


def _attack(draft: Draft, actor: Actor, item: Item, attack: Attack) -> Shortcut:
    actor.refuse_effects_on(
        r"bonuses\.(All-\w+|weapon\.\w+)|attack|damage|d20|rolls\.(attack|damage)\.bonus"
    )
    modifier = max(map(actor.modifier, attack.abilities), default=0)
    variable = _variables(actor, item, modifier)
    to_hit = evaluate(attack.bonus, variable)
    if not attack.is_flat:
        to_hit += modifier + math.floor(_training(actor, item) * actor.proficiency)
        to_hit += evaluate(item.magical_bonus, variable)
        to_hit += actor.bonus(f"bonuses.{attack.action_type}.attack")
    extra = (item.magical_bonus, actor.text(f"bonuses.{attack.action_type}.damage"))
    parts = _rolled(draft, attack.name, attack.damage, variable, extra)
    of = "spell" if attack.action_type.endswith("sak") else "weapon"
    critical_on = attack.critical_on or actor.document[f"flags.dnd5e.{of}CriticalThreshold"].code
    shortcut = Shortcut(
        attack.name,
        "attack",
        whole(to_hit),
        ranged=attack.action_type.startswith("r"),
        properties=_properties(item) if item.kind == "weapon" else (),
        critical_on=max(2, min(critical_on or 20, 20)),
    )
    return with_damage(shortcut, parts)


def _properties(item: Item) -> tuple[Property, ...]:
    return weapon_properties(
        item.name, **{name: item.has_property(key) for key, name in PROPERTIES.items()}
    )


def _effect(draft: Draft, actor: Actor, item: Item, save: Save) -> Shortcut:
    variable = _variables(actor, item, actor.modifier(save.mod_from))
    dc = actor.save_dc(save.dc_from) if save.dc_from else evaluate(save.flat, variable)
    parts = _rolled(draft, save.name, save.damage, variable)
    effect = Shortcut(
        save.name,
        "effect",
        save=ABILITIES[save.ability],
        dc=whole(dc),
        half=save.half and bool(parts),
    )
    return with_damage(effect, parts)


def _variables(actor: Actor, item: Item, modifier: float) -> Lookup:
    own: dict[str, float | str] = {"mod": modifier, "item.level": item.data["level"].text or 0}
    return lambda name: own[name] if name in own else actor.variable(name)


def _rolled(
    draft: Draft,
    name: str,
    damage: list[DamageFormula],
    variable: Lookup,
    extra: tuple[str, ...] = (),
) -> list[DamagePart]:
    """`extra` goes with the first part. What cannot be worked out is left off, with a note."""
    parts: list[DamagePart] = []
    try:
        for formula, types in (part for part in damage if part.formula):
            roll = dice_roll(" + ".join((formula, *(() if parts else extra))), variable)
            kind = types[0] if len(types) == 1 and types[0] in DAMAGE_TYPES else None
            if roll != "0" or not parts:
                parts.append(DamagePart(roll, kind))
    except Unknown as unknown:
        lacks = (
            _("{name} lacks some of its damage.", name=name)
            if parts
            else _("{name} lacks its damage.", name=name)
        )
        draft.note(sentences(lacks, unknown.why))
    return parts


def _training(actor: Actor, item: Item) -> float:
    if item.data["proficient"].given:
        return item.data["proficient"].number()
    if actor.is_npc or item.category == "natural" or item.kind != "weapon":
        return 1
    if item.category == "improv":
        return actor.flag("tavernBrawlerFeat")
    base_item = (item.data["type.baseItem"] or item.data["baseItem"]).text
    return not actor.weapon_training.isdisjoint({item.category[:3], base_item} - {""})
