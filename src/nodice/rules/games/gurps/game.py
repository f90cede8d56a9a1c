"""Fights in GURPS."""

from collections.abc import Iterator, Sequence
from math import floor
from typing import Any

from nodice.messages import _, pgettext
from nodice.rules.dice import RolledDamage, Roller
from nodice.rules.frozen import replace
from nodice.rules.games.game import Game
from nodice.rules.games.gurps import injury, locations
from nodice.rules.games.gurps.dice_rules import GurpsDice
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.damage import Blow, Taken, Victim
from nodice.rules.model.effects import Active, Factor
from nodice.rules.model.member import Condition, Health, Member, Owed, Restored
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Terms, Verdict

_REMEMBERED = {"parry": "parried", "block": "blocked", "retreat": "retreated"}
"""What a defender does, and the state that it is then in until its next turn."""
_MOST_PARRIES = 10
_REASONS = {
    **Game.reasons,
    "major_wound": _("HT roll for a major wound"),
    "knockdown": _("HT roll against knockdown"),
    "stun": _("HT roll to recover from stun"),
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
    own_numbers = locations.WITH_OWN_DR
    own_heading = _("DR by hit location")
    damage_types = _DAMAGE_TYPES
    reasons = _REASONS
    locations = locations.TITLES
    dice = GurpsDice()

    def implied(self, target: Target) -> Iterator[Condition]:
        member, fp = target.member, target.stats.fp
        if shock := member.tally("shock"):
            yield Condition("shock", level=shock)
        if self.health(member) in ("reeling", "collapsing"):
            yield Condition("reeling")
        if fp and 3 * (fp - member.tally("fatigue")) < fp:
            yield Condition("exhausted")
        for state in _REMEMBERED.values():
            if times := member.lately.get(state):
                yield Condition(state, level=min(times, _MOST_PARRIES))

    def adjusted(self, terms: Terms, found: list[Factor]) -> list[Factor]:
        """Aiming adds the weapon's Acc, and a location is harder to hit than the torso."""
        accuracy, location = terms.shortcut.accuracy or 0, terms.request.location
        found = [replace(e, add=e.add + accuracy) if e.name == "aim" else e for e in found]
        penalty = locations.at(location).to_hit
        return [*found, Factor(location, add=penalty)] if location and penalty else found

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

    def harm(self, target: Target, after: Member) -> dict[str, Any]:
        return {
            "fatigue": after.tally("fatigue") - target.member.tally("fatigue"),
            "shock": after.tally("shock") if after.hp != target.member.hp else 0,
        }

    def fit(self, board: AnyBoard, target: Target) -> Member:
        member = super().fit(board, target)
        if member.defeated or not targets.in_fight(board, target.creature):
            member = _without_shock(member)  # it would never wear off
        return member if self.health(member) == "collapsing" else member.excused("consciousness")

    def located(self, location: str | None, roller: Roller) -> str | None:
        return locations.rolled(roller) if location == locations.RANDOM else location

    def armour(self, target: Target, blow: Blow) -> int | None:
        if blow.dr is not None:
            return blow.dr
        dr = locations.resistance(target.stats, blow.location)
        return dr if dr or target.stats.dr is not None else None

    def working(
        self, board: AnyBoard, target: Target, blow: Blow, victim: Victim
    ) -> tuple[Taken, ...]:
        parts = super().working(board, target, blow, victim)
        return tuple(injury.limited(parts, blow, target.member.most))

    def lessen(
        self, target: Target, held: Sequence[Active], taken: Taken, part: RolledDamage, blow: Blow
    ) -> Taken:
        taken = injury.through(self.armour(target, blow) or 0, taken, part, blow)
        return super().lessen(target, held, taken, part, blow)

    def injure(self, board: AnyBoard, target: Target, parts: Sequence[Taken], blow: Blow) -> Member:
        return injury.injured(target, parts, blow)

    def restore(self, target: Target, amount: int, pool: Restored) -> tuple[Member, int]:
        if pool != "fp":
            return super().restore(target, amount, pool)
        lost = target.member.tally("fatigue")
        return target.member.with_tallies(fatigue=max(0, lost - amount)), min(lost, amount)

    def begin_turn(self, board: AnyBoard, target: Target) -> Member:
        """`new_shock` is the part that comes after this, and so outlasts the turn."""
        member = target.member.with_tallies(new_shock=0)
        if not injury.is_awake(member):
            return member
        if self.health(member) == "collapsing":
            multiples = min(-(member.hp or 0) // member.most, injury.DEAD_AT)
            member = member.excused("consciousness")
            member = member.owing(Owed("consciousness", modifier=-multiples))
        if (stun := member.condition("stunned")) and not stun.timer:
            member = member.excused("stun").owing(Owed("stun", to_end="stunned"))
        return member

    def end_turn(self, board: AnyBoard, target: Target) -> Member:
        return target.member.with_tallies(shock=target.member.tally("new_shock"))

    def end_fight(self, member: Member) -> Member:
        return _without_shock(member).excused("consciousness", "stun")

    def defences(self, target: Target) -> dict[str, int]:
        """Dodge is Basic Speed + 3 unless it is given."""
        stats, speed = target.stats, target.creature.profile.basic_speed
        dodge = floor(speed) + 3 if stats.dodge is None else stats.dodge
        levels = {"dodge": dodge, "parry": stats.parry, "block": stats.block}
        return {name: level for name, level in levels.items() if level is not None}

    def after_roll(self, board: AnyBoard, terms: Terms, member: Member) -> Member:
        """Where there are no turns, nothing would ever be forgotten."""
        if terms.roller and terms.threat and targets.in_fight(board, terms.roller.creature):
            done = {terms.request.defence, *(each.name for each in terms.counted)}
            for state in (state for what, state in _REMEMBERED.items() if what in done):
                member = member.noting(state)
        return member

    def after_owed(self, target: Target, owed: Owed, verdict: Verdict) -> Member:
        if verdict.succeeded:
            return target.member
        return injury.after_failing(target.member, owed.reason, verdict)


def _without_shock(member: Member) -> Member:
    return member.with_tallies(shock=0, new_shock=0)
