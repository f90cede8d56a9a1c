"""Wounds in GURPS. Every hit is on the torso."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import Any

from nodice.messages import _, pgettext
from nodice.rules.dice import RolledDamage
from nodice.rules.games.game import Game, losing
from nodice.rules.games.gurps.dice_rules import GurpsDice
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.damage import Blow, Taken
from nodice.rules.model.effects import Active
from nodice.rules.model.member import Condition, Health, Member, Owed
from nodice.rules.model.targets import Target

_MULTIPLIERS = {"pi-": 0.5, "cut": 1.5, "pi+": 1.5, "imp": 2.0, "pi++": 2.0}
_FATIGUE = "fat"
_MOST_SHOCK = 4
_DEAD_AT = 5
"""Times the maximum, below 0."""
_REASONS = {
    **Game.reasons,
    "major_wound": _("HT roll for a major wound"),
    "consciousness": _("HT roll to stay conscious"),
    "death": _("HT roll against death"),
    "dodge": _("Dodge"),
    "parry": _("Parry"),
    "block": _("Block"),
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
    damage_types = _DAMAGE_TYPES
    reasons = _REASONS
    dice = GurpsDice()

    def implied(self, target: Target) -> Iterator[Condition]:
        if shock := target.member.tally("shock"):
            yield Condition("shock", level=shock)
        if self.health(target.member) in ("reeling", "collapsing"):
            yield Condition("reeling")

    def health(self, member: Member) -> Health:
        if member.down or not member.most:
            return super().health(member)
        hp = member.hp or 0
        return "collapsing" if hp <= 0 else "reeling" if 3 * hp < member.most else "up"

    def figures(self, creature: Creature, member: Member) -> dict[str, Any]:
        most, lost = creature.stats.fp, member.tally("fatigue")
        fp = (most or 0) - lost if most is not None or lost else None
        own = {"fp": fp, "max_fp": most, "shock": member.tally("shock")}
        return super().figures(creature, member) | own

    def fit(self, board: AnyBoard, target: Target) -> Member:
        member = super().fit(board, target)
        if member.defeated or not targets.in_fight(board, target.creature):
            member = _without_shock(member)  # it would never wear off
        return member if self.health(member) == "collapsing" else member.excused("consciousness")

    def lessen(
        self, target: Target, held: Sequence[Active], taken: Taken, part: RolledDamage, blow: Blow
    ) -> Taken:
        """DR comes off, the rest is multiplied, and any penetration injures by at least 1."""
        divisor = Fraction(str(blow.divisor or part.divisor or 1))
        armour = (target.stats.dr or 0) if blow.dr is None else blow.dr
        if dr := floor(armour / divisor) if armour else int(divisor < 1):
            taken = taken.after("dr", max(0, taken.taken - dr), by=dr)
        multiplier = blow.multiplier or _MULTIPLIERS.get(taken.type or "", 1)
        if multiplier != 1 and taken.taken:
            injury = max(1, floor(taken.taken * Fraction(str(multiplier))))
            taken = taken.after("multiplier", injury, by=multiplier)
        return super().lessen(target, held, taken, part, blow)

    def injure(self, board: AnyBoard, target: Target, parts: Sequence[Taken], blow: Blow) -> Member:
        member = target.member
        tiring = sum(part.taken for part in parts if part.type == _FATIGUE)
        injury = sum(part.taken for part in parts) - tiring + _past_exhaustion(target, tiring)
        hurt = losing(member, injury).with_tallies(fatigue=member.tally("fatigue") + tiring)
        before, hp, most = member.hp or 0, hurt.hp or 0, member.most
        if most and hp <= -_DEAD_AT * most:
            return hurt.killed()
        if member.defeated:
            return hurt
        shock = (before - hp) // (most // 10 if most >= 20 else 1)
        hurt = hurt.with_tallies(
            shock=min(_MOST_SHOCK, hurt.tally("shock") + shock),
            new_shock=min(_MOST_SHOCK, hurt.tally("new_shock") + shock),
        )
        major = [Owed("major_wound")] if most and 2 * (before - hp) > most else []
        passed = [times for times in range(1, _DEAD_AT) if most and hp <= -times * most < before]
        return hurt.owing(*major, *[Owed("death")] * len(passed))

    def begin_turn(self, board: AnyBoard, target: Target) -> Member:
        """`new_shock` is the part that comes after this, and so outlasts the turn."""
        member = target.member.with_tallies(new_shock=0)
        if self.health(member) != "collapsing" or member.has("unconscious"):
            return member
        multiples = min(-(member.hp or 0) // member.most, _DEAD_AT)
        return member.excused("consciousness").owing(Owed("consciousness", modifier=-multiples))

    def end_turn(self, board: AnyBoard, target: Target) -> Member:
        return target.member.with_tallies(shock=target.member.tally("new_shock"))

    def end_fight(self, member: Member) -> Member:
        return _without_shock(member).excused("consciousness")

    def defences(self, target: Target) -> dict[str, int]:
        """Dodge is Basic Speed + 3 unless it is given."""
        stats, speed = target.stats, target.creature.profile.basic_speed
        dodge = floor(speed) + 3 if stats.dodge is None else stats.dodge
        levels = {"dodge": dodge, "parry": stats.parry, "block": stats.block}
        return {name: level for name, level in levels.items() if level is not None}


def _without_shock(member: Member) -> Member:
    return member.with_tallies(shock=0, new_shock=0)


def _past_exhaustion(target: Target, tiring: int) -> int:
    """Each fatigue point that is lost below 0 costs a hit point as well."""
    if target.stats.fp is None:
        return 0
    return max(0, tiring - max(0, target.stats.fp - target.member.tally("fatigue")))
