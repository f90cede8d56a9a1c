"""Spell slots, Rage, a breath weapon: uses that are spent and come back."""

from collections.abc import Collection
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.character import Character, Pool, Shortcut
from nodice.errors import Illegal, Malformed
from nodice.limits import Id, Score
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import GM, Actor, Events
from nodice.rules.combat.events import PoolChanged, about
from nodice.rules.frozen import frozen
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.member import Member
from nodice.rules.model.targets import Target


def left(member: Member, pool: Pool) -> int:
    return max(0, pool.most - member.spent.get(pool.name, 0))


def sources(kit: Character, shortcut: Shortcut) -> list[Pool] | None:
    """The pools that could pay for it, the cheapest first. None if it is free."""
    if shortcut.pool and shortcut.cost:
        return [each for each in kit.pools if each.name == shortcut.pool] or None
    slots = [each for each in kit.pools if each.slot]
    if not (shortcut.spell and shortcut.cost and slots):
        return None
    enough = (each for each in slots if (each.slot or 0) >= shortcut.spell)
    return sorted(enough, key=lambda each: (each.slot, each.back != "short rest"))


def payable(kit: Character, member: Member, shortcut: Shortcut) -> list[Pool] | None:
    found = sources(kit, shortcut)
    return found and [each for each in found if left(member, each) >= shortcut.cost]


def spend(
    kit: Character, member: Member, shortcut: Shortcut, slot: int | None, *, anyway: bool
) -> tuple[Member, int]:
    """Pay for one use, and say by how many levels its slot is above the spell.

    No higher slot is taken unless it is asked for, or the sheet has none that is lower.
    """
    if slot is not None and not (shortcut.spell and slot >= shortcut.spell):
        raise Malformed("bad_slot", _("That cannot be cast from such a slot."), field="slot")
    found = sources(kit, shortcut)
    level = slot or (found and found[0].slot) or shortcut.spell or 0
    higher = shortcut.levels_higher(level)
    if found is None:
        return member, higher
    found = [each for each in found if each.slot in (None, level)]
    pool = max(found, key=lambda each: left(member, each) >= shortcut.cost, default=None)
    if not anyway and not (pool and left(member, pool) >= shortcut.cost):
        why = _("There is not enough left for {name}.", name=shortcut.name)
        raise Illegal("none_left", why)
    if pool is None:
        return member, higher
    spent = min(pool.most, member.spent.get(pool.name, 0) + shortcut.cost)
    return member.with_spent({pool.name: spent}), higher


def refilled(kit: Character, member: Member, backs: Collection[str]) -> Member:
    if not member.spent:
        return member
    return member.with_spent({each.name: 0 for each in kit.pools if each.back in backs})


def after_a_long_rest(kit: Character, member: Member) -> Member:
    """All comes back, but only half of all Hit Dice, and at least one."""
    hit_dice = [each for each in kit.pools if each.back == "hit dice"]
    spent, regained = dict.fromkeys(member.spent, 0), max(1, sum(e.most for e in hit_dice) // 2)
    for pool in hit_dice:
        used = member.spent.get(pool.name, 0)
        spent[pool.name], regained = max(0, used - regained), max(0, regained - used)
    return member.with_spent(spent)


def recharged(kit: Character, target: Target, chance: Chance) -> tuple[Member, Events]:
    """As a turn starts, a d6 is rolled for each such pool that has been used."""
    member = refilled(kit, target.member, ("turn",))
    events: Events = ()
    for pool in kit.pools if member.spent else ():
        if pool.back == "recharge" and pool.name in member.spent:
            rolled = dice.Cup(chance, f"{target.runner} recharge", secret=True).roll(6)
            member = member.with_spent({pool.name: 0}) if rolled >= pool.recharge_on else member
            events += (_changed(target.changed(member), pool, rolled),)
    return member, events


def _changed(target: Target, pool: Pool, rolled: int | None = None) -> PoolChanged:
    subject, now = about(target, target.runner), left(target.member, pool)
    return PoolChanged(**subject, pool=pool.name, left=now, most=pool.most, rolled=rolled)


@frozen
class SetPool(BoardAction[Any]):
    """Sets how many uses are `left` in a creature's pool, such as its spell slots of one level."""

    type: ClassVar[str] = "set_pool"
    by = "either"
    combatant: Id
    pool: Id
    left: Score

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer | None:
        heroes = (targets.own(state, actor, e) for e in actor.players if actor.seat in (GM, e))
        run = (*heroes, *(e for e in targets.listed_for(state, actor.seat) if not e.player))
        ids = tuple([each.id for each in run if targets.kit_of(state, each).pools])
        return CombatantOffer(cls.type, ids) if ids else None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        target = targets.run(state, actor, self.combatant)
        pools = targets.kit_of(state, target.creature).pools
        if not (pool := next((each for each in pools if each.name == self.pool), None)):
            raise Illegal("no_such_pool", _("The sheet has no pool of that name."), field="pool")
        if self.left > pool.most:
            why = _("That pool holds at most {most}.", most=pool.most)
            raise Malformed("bad_number", why, field="left")
        target = target.changed(target.member.with_spent({pool.name: pool.most - self.left}))
        return targets.keep_members(state, [target]), (_changed(target, pool),)
