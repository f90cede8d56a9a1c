"""Fights in Savage Worlds. Damage to a creature with no Toughness goes on the plain counter."""

from collections.abc import Iterator, Sequence
from typing import Any

from nodice.messages import _
from nodice.rules.frozen import replace
from nodice.rules.games.game import Game
from nodice.rules.games.savage_worlds import wounds
from nodice.rules.games.savage_worlds.dice_rules import RECOVERY, SOAK, SavageWorldsDice
from nodice.rules.games.savage_worlds.wounds import SHAKEN
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.damage import Blow, Taken
from nodice.rules.model.effects import Factor
from nodice.rules.model.member import Condition, Member, Owed, Restored, Wounds
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Terms, Verdict

_PENALTY = "wound penalty"
_REASONS = {**Game.reasons, RECOVERY: _("Spirit roll to recover"), SOAK: _("Soak")}


class SavageWorlds(Game):
    name = "savage-worlds"
    title = "Savage Worlds"
    numbers = ("parry", "toughness", "wild_card")
    reasons = _REASONS
    dice = SavageWorldsDice()

    def implied(self, target: Target) -> Iterator[Condition]:
        if count := target.member.tally("wounds"):
            yield Condition(_PENALTY, level=min(count, wounds.MOST))

    def adjusted(self, terms: Terms, found: list[Factor]) -> list[Factor]:
        """A Soak does not suffer from the wounds that it may yet cancel."""
        if not (terms.due and terms.due.owed.reason == SOAK):
            return found
        member = terms.due.target.member
        old = max(0, min(member.tally("wounds") - wounds.unsoaked(member), wounds.MOST))
        return [
            replace(each, level=old, add=-old) if each.name == _PENALTY else each
            for each in found
            if old or each.name != _PENALTY
        ]

    def looks(self, member: Member) -> Wounds | None:
        if count := member.tally("wounds"):
            return "hurt" if count == 1 else "bloodied"
        return super().looks(member)

    def figures(self, creature: Creature, member: Member) -> dict[str, Any]:
        return super().figures(creature, member) | {"wound_count": wounds.count(creature, member)}

    def harm(self, target: Target, after: Member) -> dict[str, Any]:
        if target.stats.toughness is None:
            return {}
        return {
            "toughness": target.stats.toughness,
            "new_wounds": after.tally("wounds") - target.member.tally("wounds"),
            "wound_count": after.tally("wounds"),
        }

    def fit(self, board: AnyBoard, target: Target) -> Member:
        """One whom the GM stands up again has as many wounds as it can bear."""
        member = super().fit(board, target)
        if not member.tally("wounds") or member.defeated or wounds.unsoaked(member):
            return member
        most = wounds.borne(target.creature)
        return member.with_tallies(wounds=min(member.tally("wounds"), most))

    def injure(self, board: AnyBoard, target: Target, parts: Sequence[Taken], blow: Blow) -> Member:
        if target.stats.toughness is None:
            return super().injure(board, target, parts, blow)
        return wounds.injured(target, sum(part.taken for part in parts) - target.stats.toughness)

    def healing(self, target: Target) -> Restored:
        return "hp" if target.stats.toughness is None else "wounds"

    def restore(self, target: Target, amount: int, pool: Restored) -> tuple[Member, int]:
        if pool != "wounds":
            return super().restore(target, amount, pool)
        before = wounds.count(target.creature, target.member)
        settled = target.member.excused(SOAK).with_tallies(wounds=before)
        return wounds.healed(target.changed(settled), amount), min(before, amount)

    def begin_turn(self, board: AnyBoard, target: Target) -> Member:
        member = target.member.excused(RECOVERY)
        return member.owing(Owed(RECOVERY, to_end=SHAKEN)) if member.has(SHAKEN) else member

    def end_turn(self, board: AnyBoard, target: Target) -> Member:
        return target.member.excused(SOAK)

    def end_fight(self, member: Member) -> Member:
        return member.excused(SOAK, RECOVERY)

    def after_owed(self, target: Target, owed: Owed, verdict: Verdict) -> Member:
        if owed.reason == SOAK and verdict.succeeded:
            return wounds.soaked(target, owed, verdict.raises or 0)
        return target.member
