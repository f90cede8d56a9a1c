"""Wounds in D&D 5e."""

from collections.abc import Iterable, Sequence

from nodice import terms
from nodice.limits import MAX_HIT_POINTS
from nodice.messages import _
from nodice.rules.frozen import replace
from nodice.rules.games import death_saves
from nodice.rules.games.dnd5e.dice_rules import Dnd5eDice
from nodice.rules.games.game import Game, losing
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.damage import Blow, Taken
from nodice.rules.model.effects import Active
from nodice.rules.model.member import Condition, Member, Owed
from nodice.rules.model.rolls import Outcome
from nodice.rules.model.targets import Target

_AT_ZERO = (Condition("unconscious"),)
_REASONS = {
    **Game.reasons,
    "death_save": _("Death save"),
    "concentration": _("Concentration save"),
}
_DAMAGE_TYPES = {kind: terms.damage_type_name(kind) for kind in terms.DAMAGE_TYPES}


class Dnd5e(Game):
    name = "dnd5e"
    title = "D&D 5e"
    numbers = ("hp", "ac", "initiative", "resistances", "immunities", "vulnerabilities")
    sheet_numbers = ("level", "attacks")
    damage_types = _DAMAGE_TYPES
    reasons = _REASONS
    rests = True
    features = True
    monsters = True
    dice = Dnd5eDice()

    def implied(self, target: Target) -> Iterable[Condition]:
        return _AT_ZERO if target.member.down else ()

    def fit(self, board: AnyBoard, target: Target) -> Member:
        """Hit points run from 0 to the maximum, and a player's creature at 0 is dying."""
        member = target.member
        if member.down == "dead":
            return replace(death_saves.cleared(member), hp=0 if member.most else member.hp)
        if not member.most or (member.hp or 0) > 0:
            if not member.down:
                return member
            return replace(death_saves.cleared(member).excused("death_save"), down=None)
        member = replace(member, hp=0, down=member.down or ("dying" if target.seat else None))
        # With no turns to wait for, each death save follows the last.
        waiting = targets.in_fight(board, target.creature) or member.defeated
        return member if waiting else _owing_a_death_save(target.changed(member))

    def injure(self, board: AnyBoard, target: Target, parts: Sequence[Taken], blow: Blow) -> Member:
        member, amount = target.member, sum(part.taken for part in parts)
        if not amount or member.down == "dead":
            return member
        held, hurt = self.effects_on(board, target), losing(member, amount)
        dc = min(max(10, amount // 2), MAX_HIT_POINTS)
        for each in held:
            if each.effect.sustains:
                hurt = hurt.owing(Owed("concentration", dc, "Constitution", to_keep=each.name))
        hp = hurt.hp or 0
        if not member.most or hp > 0 or amount <= member.temp_hp:
            return hurt
        if clinging := next((each for each in held if each.effect.at_zero), None):
            return _clinging(hurt, clinging, parts, blow)
        if not target.seat or -hp >= member.most:
            return hurt.killed()
        failed: Outcome = "critical_failure" if blow.critical else "failure"
        return death_saves.counted(hurt, failed)[0] if member.down else hurt

    def rested(self, member: Member) -> Member:
        """It takes 1 hit point to gain by a rest, which one who is stable has by then."""
        return member if member.down == "dying" else super().rested(member)

    def begin_turn(self, board: AnyBoard, target: Target) -> Member:
        """A creature of the GM's that is still down has not regenerated, and dies."""
        if target.member.down == "dying" and not target.seat:
            return target.member.killed()
        return _owing_a_death_save(target)


def _owing_a_death_save(target: Target) -> Member:
    member = target.member
    due = target.seat and member.down == "dying" and death_saves.OWED not in member.owed
    return member.owing(death_saves.OWED) if due else member


def _clinging(member: Member, by: Active, parts: Sequence[Taken], blow: Blow) -> Member:
    """At 0 hit points, with a trait that may keep it alive."""
    if by.effect.at_zero == "down":
        return replace(member, down="dying")
    if blow.critical or any(part.taken and part.type in by.stopped_by for part in parts):
        return member.killed()
    dc = min((by.level or 0) + sum(part.taken for part in parts), MAX_HIT_POINTS)
    return member.owing(Owed("save", dc, by.effect.save, to_live=True, hide_dc=True))
