"""Shortcuts for weapons, spells and features: what they need to hit, and what they deal."""

import math
from collections.abc import Iterator
from dataclasses import replace

from nodice.character import DamagePart, Shortcut
from nodice.importers.dnd5e.actions import BASE_DC, rider_name, with_damage
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.items import Item
from nodice.importers.dnd5e.foundry.uses import Attack, Damage, Save, uses
from nodice.importers.draft import Draft, Unknown, whole
from nodice.importers.formula import Lookup, dice_roll, evaluate
from nodice.messages import _, sentences
from nodice.terms import ABILITIES, DAMAGE_TYPES
from nodice.text import quoted


def add_attacks(draft: Draft, actor: Actor) -> None:
    for item in _at_hand(actor):
        with draft.attempt(item.name):
            _add_uses(draft, actor, item)
        if draft.is_full:
            return


def _at_hand(actor: Actor) -> Iterator[Item]:
    """A caster who has marked no spell as prepared is taken to know them all."""
    yield from (item for item in actor.items if item.kind in ("weapon", "feat"))
    spells = [item for item in actor.items if item.kind == "spell"]
    prepares = not actor.is_npc and any(item.is_prepared and not item.is_cantrip for item in spells)
    yield from (item for item in spells if item.is_cantrip or item.is_prepared or not prepares)


def _add_uses(draft: Draft, actor: Actor, item: Item) -> None:
    """Of spells and of a player's features, only those that deal damage."""
    needs_damage = item.kind == "spell" or (item.kind == "feat" and not actor.is_npc)
    has_attack = False
    for use in uses(actor, item):
        if needs_damage and not any(part.hurts for part in use.damage):
            continue
        item.refuse_enchantments()
        if isinstance(use, Attack):
            has_attack = True
            draft.add(_attack(draft, actor, item, use), once=item.kind != "weapon")
        elif use.ability in ABILITIES and (use.dc_from or use.flat):
            effect = _effect(draft, actor, item, use)
            if has_attack and effect.dc is not None:
                effect = replace(effect, name=rider_name(use.name, effect.dc))
            draft.add(effect, once=True)
    for name in item.passing_enchantments[:1] if has_attack else ():
        draft.note(_("{item} is given without {spell}.", item=item.name, spell=quoted(name)))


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
    return with_damage(Shortcut(attack.name, "attack", whole(to_hit)), parts)


def _effect(draft: Draft, actor: Actor, item: Item, save: Save) -> Shortcut:
    variable = _variables(actor, item, actor.modifier(save.mod_from))
    if save.dc_from:
        modifier = actor.modifier(save.dc_from)
        dc = BASE_DC + actor.proficiency + modifier + actor.bonus("bonuses.spell.dc")
    else:
        dc = evaluate(save.flat, variable)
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
    draft: Draft, name: str, damage: list[Damage], variable: Lookup, extra: tuple[str, ...] = ()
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
