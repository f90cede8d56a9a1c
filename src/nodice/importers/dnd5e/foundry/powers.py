"""An actor's weapons, features and spells, with the uses and slots that they spend."""

from dataclasses import replace

from nodice import spells
from nodice.character import Shortcut
from nodice.importers.dnd5e import casting, features
from nodice.importers.dnd5e.foundry import attacks, monsters
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.effects import beside_bonuses
from nodice.importers.dnd5e.foundry.items import Item
from nodice.importers.dnd5e.foundry.uses import (
    caster_level,
    casting_ability,
    limited_uses,
    per_slot,
)
from nodice.importers.draft import Draft, whole
from nodice.importers.formula import dice_roll
from nodice.importers.imported import bounded
from nodice.messages import _

_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def add_powers(draft: Draft, actor: Actor) -> None:
    with draft.attempt(_("Spell slots")):
        _add_slots(draft, actor)
    if actor.is_monster:
        monsters.add_monster(draft, actor)
        _add_spells(draft, actor)
        return
    unread = []
    for item in actor.items_of("weapon", "feat"):
        with draft.attempt(item.name):
            if not draft.is_full and not _add_own(draft, actor, item) and _is_used(item):
                unread.append(item.name)
    _add_spells(draft, actor)
    with draft.attempt(_("Features")):
        feats = actor.items_of("feat")
        had = [_feature(item) or item.name for item in feats]
        had += bounded(each["name"].text for item in feats for each in item.data["activities"])
        hero = replace(actor.hero, dc_bonus=whole(actor.bonus("bonuses.spell.dc")))
        unread += beside_bonuses(actor.document, actor.items)
        features.add_features(draft, hero, had, unread)
        if not actor.is_npc:
            dice = ((each.hit_die.code, each.data["levels"].code) for each in actor.classes)
            features.add_levels(draft, actor.hero, dice)


def _feature(item: Item) -> str | None:
    """A translated sheet keeps the English identifiers."""
    known = features.standard_name(item.name) or features.standard_name(item.identifier)
    return known if item.kind == "feat" else None


def _is_used(item: Item) -> bool:
    is_active = item.data["activities"] or item.data["activation.type"].text not in ("", "none")
    return item.kind == "feat" and bool(is_active) and not _feature(item)


def _add_own(draft: Draft, actor: Actor, item: Item) -> bool:
    """Whether the item's own figures give anything. A weapon's charges are not for its attacks."""
    pool = _add_uses(draft, actor, item) if item.kind == "feat" else None
    found = [] if features.has_shortcut(_feature(item)) else attacks.shortcuts(draft, actor, item)
    found = [replace(each, pool=pool) for each in found]
    if found and not pool and item.kind == "feat":
        found[0] = _paid_by_another(draft, actor, item, found[0])
    for shortcut in found:
        draft.add(shortcut, once=item.kind != "weapon")
    return bool(pool or found)


def _paid_by_another(draft: Draft, actor: Actor, item: Item, shortcut: Shortcut) -> Shortcut:
    """A feature may spend the uses of another, such as Ki or Channel Divinity."""
    spent = item.data["activities"].first["consumption.targets"].first or item.data["consume"]
    if spent["type"].text in ("itemUses", "charges") and spent["target"]:
        cost = (spent["value"] or spent["amount"]).code or 1
        for other in actor.items_of("feat"):
            if other.goes_by(spent["target"].text) and cost > 0:
                return replace(shortcut, pool=_add_uses(draft, actor, other), cost=min(cost, 999))
    return shortcut


def _add_uses(draft: Draft, actor: Actor, item: Item) -> str | None:
    """Gives the name of the item's pool, if it has one."""
    if not (pool := limited_uses(draft, actor, item)):
        return None
    return features.add_uses(draft, replace(pool, name=_feature(item) or item.name))


def _add_slots(draft: Draft, actor: Actor) -> None:
    classes, pact = [], 0
    for item in actor.items_of("class", "subclass"):
        progression = (item.data["spellcasting.progression"] or item.data["spellcasting"]).text
        level = actor.hero.classes.get(item.data["classIdentifier"].text or item.identifier, 0)
        is_2024 = progression == "half" and item.data["source.rules"].text == "2024"
        if progression in _DIVISORS:
            rounds_up = is_2024 or progression == "artificer"
            classes.append(casting.CastingClass(level, _DIVISORS[progression], rounds_up))
        pact += level if progression == "pact" else 0
    if actor.is_monster:
        classes = [casting.CastingClass(whole(caster_level(actor)))]
    usual = dict(enumerate(casting.slot_counts(classes), 1))
    counts = (
        whole(actor.data[f"spells.spell{level}.override"].number(usual.get(level, 0)))
        for level in range(1, 10)
    )
    casting.add_slots(draft, counts, pact)


def _add_spells(draft: Draft, actor: Actor) -> None:
    """A caster who has marked no spell as prepared is taken to know them all."""
    known = actor.items_of("spell")
    prepares = not actor.is_npc and any(item.is_prepared and not item.is_cantrip for item in known)
    book = casting.Spellbook()
    for item in (each for each in known if each.is_cantrip or each.is_prepared or not prepares):
        with draft.attempt(item.name):
            if not (found := _spell(draft, actor, item)):
                book.leave_out(item.name)
                continue
            pool = _add_uses(draft, actor, item)
            for spell in found:
                if not spell.spell or item.method not in ("atwill", "innate", "ritual"):
                    book.add(spell)
                elif not pool:
                    book.add(replace(spell, cost=0))
                if pool:
                    book.add(replace(spell, pool=pool))
    book.add_to(draft)


def _spell(draft: Draft, actor: Actor, item: Item) -> list[Shortcut]:
    own = [_as_spell(actor, item, each) for each in attacks.shortcuts(draft, actor, item)]
    name = item.spell_name
    if not spells.find(name):
        # A flat figure is no healing, but the hit point of Raise Dead or the maximum of Aid.
        own = [each for each in own if each.kind != "healing" or "d" in (each.damage or "")]
        return own[:1] if own and own[0].concentration else own
    known = spells.find(name, _caster(actor, item))
    merged = casting.merged(known, own[0] if own else None)
    return [replace(merged, name=item.name)] if merged else []


def _as_spell(actor: Actor, item: Item, shortcut: Shortcut) -> Shortcut:
    data, more = item.data, per_slot(item)
    is_area = data["target.template.type"] or data["target.units"].text in ("ft", "m")
    return replace(
        shortcut,
        spell=min(data["level"].code or 0, 9),
        per_slot=more and dice_roll(more, actor.variable),
        concentration=item.has_property("concentration") or bool(data["components.concentration"]),
        reach="area" if is_area and shortcut.kind == "effect" else None,
    )


def _caster(actor: Actor, item: Item) -> spells.Caster:
    ability = casting_ability(actor, item)
    modifier = actor.modifier(ability)
    return spells.Caster(
        level=whole(caster_level(actor)),
        attack=whole(modifier + actor.proficiency + actor.bonus("bonuses.rsak.attack")),
        dc=whole(actor.save_dc(ability)),
        modifier=whole(modifier),
    )
