"""Wounds in GURPS. Every hit is on the torso."""

from dataclasses import replace
from fractions import Fraction
from math import floor

from nodice.character import Character
from nodice.limits import MAX_HIT_POINTS
from nodice.messages import pgettext
from nodice.rules.dice import RolledDamage
from nodice.rules.games.game import Game, losing
from nodice.rules.games.gurps.rolls import GurpsRolls
from nodice.rules.model.creatures import Creature
from nodice.rules.model.damage import Harm, Taken
from nodice.rules.model.member import Health, Member, Owed

_MULTIPLIERS = {"pi-": 0.5, "cut": 1.5, "pi+": 1.5, "imp": 2.0, "pi++": 2.0}
_FATIGUE = "fat"
_MOST_SHOCK = 4
_DEAD_AT = 5
"""Times the maximum, below 0."""
_CONDITIONS = {
    "stunned": pgettext("condition", "stunned"),
    "prone": pgettext("condition", "prone"),
    "kneeling": pgettext("condition", "kneeling"),
    "grappled": pgettext("condition", "grappled"),
    "unconscious": pgettext("condition", "unconscious"),
}
_DAMAGE_TYPES = {
    "cr": pgettext("GURPS damage", "cr"),
    "cut": pgettext("GURPS damage", "cut"),
    "imp": pgettext("GURPS damage", "imp"),
    "pi-": pgettext("GURPS damage", "pi-"),
    "pi": pgettext("GURPS damage", "pi"),
    "pi+": pgettext("GURPS damage", "pi+"),
    "pi++": pgettext("GURPS damage", "pi++"),
    "burn": pgettext("GURPS damage", "burn"),
    "cor": pgettext("GURPS damage", "cor"),
    "fat": pgettext("GURPS damage", "fat"),
    "tox": pgettext("GURPS damage", "tox"),
}


class Gurps(Game):
    name = "gurps"
    title = "GURPS"
    numbers = ("hp", "fp", "speed", "dx", "ht", "will", "per", "dodge", "parry", "block", "dr")
    conditions = _CONDITIONS
    damage_types = _DAMAGE_TYPES
    rolls = GurpsRolls()

    def health(self, member: Member) -> Health:
        if member.down or not member.most:
            return super().health(member)
        hp = member.hp or 0
        return "collapsing" if hp <= 0 else "reeling" if 3 * hp < member.most else "up"

    def settle(self, creature: Creature, member: Member) -> Member:
        member = super().settle(creature, member)
        return member if self.health(member) == "collapsing" else member.excused("consciousness")

    def lessen(self, stats: Character, taken: Taken, part: RolledDamage, harm: Harm) -> Taken:
        """DR comes off, the rest is multiplied, and any penetration injures by at least 1."""
        divisor = Fraction(str(harm.divisor or part.divisor or 1))
        dr = (stats.dr or 0) if harm.dr is None else harm.dr
        if dr := floor((max(dr, 1) if divisor < 1 else dr) / divisor):
            taken = taken.after("dr", max(0, taken.taken - dr), by=dr)
        multiplier = harm.multiplier or _MULTIPLIERS.get(taken.type or "", 1)
        if multiplier == 1 or not taken.taken:
            return taken
        injury = max(1, floor(taken.taken * Fraction(str(multiplier))))
        return taken.after("multiplier", injury, by=multiplier)

    def injure(
        self, creature: Creature, member: Member, parts: tuple[Taken, ...], harm: Harm
    ) -> Member:
        tiring = sum(part.taken for part in parts if part.type == _FATIGUE)
        hurt = losing(member, sum(part.taken for part in parts) - tiring)
        hurt = replace(hurt, fatigue=min(hurt.fatigue + tiring, MAX_HIT_POINTS))
        before, hp, most = member.hp or 0, hurt.hp or 0, member.most
        if most and hp <= -_DEAD_AT * most:
            return hurt.killed()
        if member.defeated:
            return hurt
        shock = (before - hp) // (most // 10 if most >= 20 else 1)
        hurt = replace(
            hurt,
            shock=min(_MOST_SHOCK, hurt.shock + shock),
            new_shock=min(_MOST_SHOCK, hurt.new_shock + shock),
        )
        major = [Owed("major_wound")] if most and 2 * (before - hp) > most else []
        passed = [times for times in range(1, _DEAD_AT) if most and hp <= -times * most < before]
        return hurt.owing(*major, *[Owed("death")] * len(passed))

    def begin_turn(self, member: Member) -> Member:
        member = replace(member, new_shock=0)
        if self.health(member) != "collapsing" or member.has("unconscious"):
            return member
        multiples = min(-(member.hp or 0) // member.most, _DEAD_AT)
        return member.excused("consciousness").owing(Owed("consciousness", modifier=-multiples))

    def end_turn(self, member: Member) -> Member:
        return replace(member, shock=member.new_shock)

    def defences(self, creature: Creature, member: Member) -> dict[str, int]:
        """Dodge is Basic Speed + 3 unless it is given. Reeling halves it, rounded up."""
        stats = creature.stats
        dodge = floor(creature.profile.basic_speed) + 3 if stats.dodge is None else stats.dodge
        if self.health(member) in ("reeling", "collapsing"):
            dodge = -(-dodge // 2)
        levels = {"dodge": dodge, "parry": stats.parry, "block": stats.block}
        return {name: level for name, level in levels.items() if level is not None}
