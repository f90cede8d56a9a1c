"""Using a shortcut: what it costs, and spells, breath and traps that need no attack."""

import re
from collections.abc import Sequence
from typing import ClassVar

from nodice import spells, terms
from nodice.cards.chance import Chance
from nodice.character import DamagePart, Grant, Property, Shortcut, SpellLevel
from nodice.errors import Illegal, Malformed
from nodice.limits import Id, Label, Name, Score
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM, Actor, Events
from nodice.rules.combat import amounts, blows, conditions, healing, members, pools
from nodice.rules.combat.actions import OnTargets, Reach
from nodice.rules.combat.events import EffectUsed
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.damage import Blow, Victim
from nodice.rules.model.member import A_MINUTE, MAX_MADE, Member, Restored
from nodice.rules.model.targets import Target

_WITH_A_PLUS = re.compile(r"(?:^|\s)\+[1-3]\b")
_FROM_SHORTCUT = ("damage", "damage_type", "save", "dc", "half")


def use(
    board: AnyBoard,
    seat: str,
    user: Target | None,
    shortcut: Shortcut,
    slot: int | None,
    anyway: bool,
) -> tuple[AnyBoard, Blow, Events]:
    """Pay for a shortcut, and give the blow that it strikes, as yet at nobody."""
    higher, spell = 0, None
    events: Events = ()
    if user:
        user = targets.now(board, user)
        member, higher = _paid(board, user, shortcut, slot, anyway)
        made = (*(member.made if len(member.made) < MAX_MADE else ()), shortcut.name)
        board = targets.keep_members(board, [user.changed(replace(member, made=made))])
        if shortcut.spell is not None and not shortcut.repeats:
            board, events = members.end(board, targets.now(board, user), member.lasting("attack"))
        if shortcut.concentration:
            board, spell, more = _concentrating(board, seat, user, shortcut)
            events += more
        elif shortcut.repeats:
            spell = _still_concentrating(board, user, shortcut.repeats)
    blow = Blow(
        seat=seat,
        attacker=user.id if user else None,
        label=shortcut.name,
        parts=amounts.parts_of(shortcut, higher),
        properties=properties_of(shortcut),
        save=shortcut.save and (terms.ability(shortcut.save) or shortcut.save),
        dc=shortcut.dc,
        half=shortcut.half,
        gives=shortcut.gives,
        spell=spell,
    )
    return board, blow, events


def _paid(
    board: AnyBoard, user: Target, shortcut: Shortcut, slot: int | None, anyway: bool
) -> tuple[Member, int]:
    """A spell's further rays are paid for, and one that is used again keeps the slot it had."""
    member, name = user.member, shortcut.name
    spell = spells.key(shortcut.repeats or name) or name
    if left := member.rays.get(name):
        return member.with_rays(name, left - 1), member.raised.get(spell, 0)
    if shortcut.repeats and slot is None:
        return member, member.raised.get(spell, 0)
    kit = targets.kit_of(board, user.creature)
    member, higher = pools.spend(kit, member, shortcut, slot, anyway=anyway)
    rays = shortcut.times - 1 + (higher if shortcut.upcast == "attack" else 0)
    return member.having_raised(spell, higher).with_rays(name, rays), higher


def properties_of(shortcut: Shortcut) -> tuple[Property, ...]:
    """A spell is magical, and so is a weapon with a plus."""
    magical = shortcut.spell is not None or _WITH_A_PLUS.search(shortcut.name)
    more: tuple[Property, ...] = ("magical",) if magical else ()
    return tuple(dict.fromkeys(shortcut.properties + more))


def _concentrating(
    board: AnyBoard, seat: str, caster: Target, shortcut: Shortcut
) -> tuple[AnyBoard, str | None, Events]:
    """It takes the place of any concentration before it, whose spell then ends."""
    if not (effect := game_of(board).book(board).sustaining):
        return board, None, ()
    board, spell = blows.new_id(board, seat)
    caster = targets.now(board, caster)  # a save that is due for the old spell cannot end this one
    board = targets.keep_members(board, [caster.changed(caster.member.without(effect.name))])
    # What it gives for a minute or more lasts as long as the spell, and so tells how long that is.
    rounds = max((each.rounds or 0 for each in shortcut.gives), default=0)
    grant = Grant(effect.name, rounds=rounds if rounds >= A_MINUTE else None, own_turns=True)
    board, events = conditions.give(board, [caster], grant, spell=spell)
    return board, spell, events


def _still_concentrating(board: AnyBoard, caster: Target, name: str) -> str | None:
    """The id of the concentration that keeps up the spell of that name, if it needs any."""
    known = targets.kit_of(board, caster.creature).shortcuts
    effect = game_of(board).book(board).sustaining
    held = effect and caster.member.condition(effect.name)
    return held.spell if held and any(e.concentration for e in known if e.name == name) else None


@frozen
class UseEffect(OnTargets):
    """Uses a spell or another effect that needs no roll to hit, on any `targets` in sight.

    Each target who is standing owes the save, and the damage waits for `roll_damage`. Healing, and
    a condition that allows no save, come at once. The `shortcut` supplies what is left out.
    """

    type: ClassVar[str] = "use_effect"
    shortcut: Name | None = None
    attacker: Id | None = None
    label: Label = ""
    damage: Name | None = None
    damage_type: Id | None = None
    save: Id | None = None
    dc: Score | None = None
    half: bool | None = None
    """Whether a target who saves takes half the damage, or none."""
    slot: SpellLevel | None = None
    anyway: bool = False

    @classmethod
    def reaches(cls, board: AnyBoard) -> Reach:
        return "all"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found = _one_by_one(self.found(state, actor))
        by_nobody = actor.seat == GM and not (self.attacker or self.shortcut)
        user = None if by_nobody else targets.acting(state, actor, self.attacker)
        effect = self._effect(state, targets.shortcut_named(state, user, self.shortcut))
        # A crowd is told apart now, so that it is not found too mixed once the saves are made.
        board = targets.keep_members(state, [*found, *([user] if user else [])])
        board, blow, cast = use(board, actor.seat, user, effect, self.slot, self.anyway)
        blow = replace(blow, label=self.label or blow.label)
        if effect.kind == "healing":
            board, healed = self._heal(board, actor, found, blow, effect, chance)
            blow, cast = replace(blow, parts=()), cast + healed
        victims = tuple(Victim(each.id, None if blow.save else False) for each in found)
        blow = blows.with_bonuses(replace(blow, targets=victims), members.effects_on(board, user))
        board, left = blows.leave(board, blow)
        told = _told(actor, user, found, blow, self.slot)
        if effect.reach == "self" and told.targets == (told.name,):
            told = replace(told, targets=())  # such as Rage, which needs no "on whom"
        return board, (told, *cast, *left)

    def _effect(self, board: AnyBoard, shortcut: Shortcut | None) -> Shortcut:
        if shortcut and shortcut.kind == "extra":  # its damage is for later hits
            shortcut = replace(shortcut, damage=None, more_damage=(), per_slot=None)
        given = {name: getattr(self, name) for name in _FROM_SHORTCUT}
        effect = replace(
            shortcut or Shortcut(""),
            **{name: value for name, value in given.items() if value is not None},
        )
        if shortcut and shortcut.damage and self.damage and amounts.is_signed(self.damage):
            more = (*effect.more_damage, DamagePart(self.damage, effect.damage_type))
            effect = replace(effect, damage=shortcut.damage, more_damage=more)
        parts = amounts.parts_of(effect)
        if not (effect.save or parts or effect.gives or effect.pool or effect.spell is not None):
            why = _("An effect needs damage, a save or both.")
            raise Malformed("bad_effect", why, field="damage")
        if effect.save and effect.dc is None:
            raise Malformed("bad_effect", _("Give the DC of the save."), field="dc")
        amounts.check_parts(board, parts, "damage")
        if shortcut and shortcut.kind == "healing" and not shortcut.damage:
            if not (self.damage or "").isdecimal():
                raise Illegal("no_dice", _("Type how much it heals."), field="damage")
            return replace(effect, cost=int(self.damage or 0))
        return effect

    def _heal(
        self,
        board: AnyBoard,
        actor: Actor,
        found: list[Target],
        blow: Blow,
        effect: Shortcut,
        chance: Chance,
    ) -> tuple[AnyBoard, Events]:
        if not board.switches.players_apply_damage and not actor.by_gm:
            targets.check_run(found, actor)
        found = [targets.now(board, each) for each in found]
        typed = "+".join(part.dice for part in blow.parts).replace("++", "+")
        pool: Restored = "temp_hp" if effect.temporary else "hp"
        return healing.roll_healing(board, actor.seat, found, typed, pool, chance)


def _told(
    actor: Actor, user: Target | None, found: Sequence[Target], blow: Blow, slot: int | None
) -> EffectUsed:
    in_sight = tuple(each.name for each in found if not each.hidden)
    return EffectUsed(
        _audience=(user.audience if user else EVERYONE) if in_sight else actor.seat,
        seat=actor.seat,
        name=user.name if user else None,
        label=blow.label,
        targets=in_sight,
        save=None if blow.saves_later else blow.save,
        dc=None if actor.seat == GM or blow.saves_later else blow.dc,
        slot=None if actor.seat == GM else slot,
    )


def _one_by_one(found: list[Target]) -> list[Target]:
    standing = [each for each in found if not each.member.defeated] or found
    targets.check_count(sum(each.member.count for each in standing))
    return targets.one_by_one(standing)
