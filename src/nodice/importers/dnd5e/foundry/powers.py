"""An actor's weapons, features and spells, with the uses and slots that they spend."""

from dataclasses import replace
from functools import partial

from nodice import spells
from nodice.character import Pool, Shortcut
from nodice.importers.dnd5e import casting, features
from nodice.importers.dnd5e.actions import BASE_DC
from nodice.importers.dnd5e.foundry import attacks, monsters
from nodice.importers.dnd5e.foundry.actor import Actor
from nodice.importers.dnd5e.foundry.items import Item
from nodice.importers.dnd5e.foundry.uses import caster_level, casting_ability, per_slot
from nodice.importers.draft import Draft, whole
from nodice.importers.formula import dice_roll, evaluate
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _

_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_RESTS = {"sr", "lr", "day", "dawn", "dusk"}


def add_powers(draft: Draft, actor: Actor) -> None:
    with draft.attempt(_("Spell slots")):
        _add_slots(draft, actor)
    if actor.is_npc and not actor.classes:
        monsters.add_monster(draft, actor, partial(_pool, draft, actor))
        _add_spells(draft, actor)
        return
    unread = []
    for item in (each for each in actor.items if each.kind in ("weapon", "feat")):
        with draft.attempt(item.name):
            if not draft.is_full and not _add_own(draft, actor, item) and _is_used(item):
                unread.append(item.name)
    _add_spells(draft, actor)
    with draft.attempt(_("Features")):
        feats = [item for item in actor.items if item.kind == "feat"]
        had = [_feature(item) or item.name for item in feats]
        had += bounded(each["name"].text for item in feats for each in item.data["activities"])
        hero = replace(actor.hero, dc_bonus=whole(actor.bonus("bonuses.spell.dc")))
        features.add_features(draft, hero, had, unread)
        if not actor.is_npc:
            features.add_levels(draft, actor.hero, map(_hit_dice, actor.classes))


def _feature(item: Item) -> str | None:
    """A translated sheet keeps the English identifiers."""
    known = features.standard_name(item.name) or features.standard_name(item.identifier)
    return known if item.kind == "feat" else None


def _is_used(item: Item) -> bool:
    is_active = item.data["activities"] or item.data["activation.type"].text not in ("", "none")
    return item.kind == "feat" and bool(is_active) and not _feature(item)


def _hit_dice(owner: Item) -> tuple[int | None, int | None]:
    die = owner.data["hd.denomination"] or owner.data["hitDice"]
    return Node(die.text.removeprefix("d")).code, owner.data["levels"].code


def _add_own(draft: Draft, actor: Actor, item: Item) -> bool:
    """Whether the item's own figures give anything. A weapon's charges are not for its attacks."""
    pool = _add_uses(draft, actor, item) if item.kind == "feat" else None
    found = [] if features.has_shortcut(_feature(item)) else attacks.shortcuts(draft, actor, item)
    for shortcut in found:
        draft.add(replace(shortcut, pool=pool), once=item.kind != "weapon")
    return bool(pool or found)


def _add_uses(draft: Draft, actor: Actor, item: Item) -> str | None:
    """Gives the name of the item's pool, if it has one."""
    if not (pool := _pool(draft, actor, item)):
        return None
    name = _feature(item) or features.standard_name(item.name) or item.name
    draft.add_pool(replace(pool, name=name))
    return name


def _pool(draft: Draft, actor: Actor, item: Item) -> Pool | None:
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


def _add_slots(draft: Draft, actor: Actor) -> None:
    classes, pact = [], 0
    for item in (each for each in actor.items if each.kind in ("class", "subclass")):
        progression = (item.data["spellcasting.progression"] or item.data["spellcasting"]).text
        level = actor.hero.classes.get(item.data["classIdentifier"].text or item.identifier, 0)
        is_2024 = progression == "half" and item.data["source.rules"].text == "2024"
        if progression in _DIVISORS:
            rounds_up = is_2024 or progression == "artificer"
            classes.append(casting.CastingClass(level, _DIVISORS[progression], rounds_up))
        pact += level if progression == "pact" else 0
    if actor.is_npc and not actor.classes:
        classes = [casting.CastingClass(whole(caster_level(actor)))]
    usual = dict(enumerate(casting.slot_counts(classes), 1))
    counts = (
        whole(actor.data[f"spells.spell{level}.override"].number(usual.get(level, 0)))
        for level in range(1, 10)
    )
    casting.add_slots(draft, counts, pact)


def _add_spells(draft: Draft, actor: Actor) -> None:
    """A caster who has marked no spell as prepared is taken to know them all."""
    known = [item for item in actor.items if item.kind == "spell"]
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
    name = item.name if spells.find(item.name, spells.ANYONE) else item.identifier
    if not spells.find(name, spells.ANYONE):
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
    modifier = actor.modifier(casting_ability(actor, item))
    return spells.Caster(
        level=whole(caster_level(actor)),
        attack=whole(modifier + actor.proficiency + actor.bonus("bonuses.rsak.attack")),
        dc=whole(BASE_DC + modifier + actor.proficiency + actor.bonus("bonuses.spell.dc")),
        modifier=whole(modifier),
    )
