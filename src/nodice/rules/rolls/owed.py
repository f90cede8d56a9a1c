"""Dice for the rolls that wounds and effects call for."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.character import Shortcut
from nodice.errors import Illegal
from nodice.limits import Id, Modifier, Name
from nodice.rules.base import EVERYONE, GM, Actor, Events, Objection, Restricted, replaces_d20
from nodice.rules.combat import owed
from nodice.rules.combat.owed import Due
from nodice.rules.games.rolls import Kind, Mode, Outcome, Trial
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.member import Reason
from nodice.rules.model.targets import Target
from nodice.rules.rolls.events import DeathSaveCounted
from nodice.rules.rolls.throwing import forgotten, remembered, throw
from nodice.rules.rolls.trials import Attempt, runner

_KINDS: dict[Reason, Kind] = {"save": "save", "concentration": "save", "death_save": "death_save"}


def with_dice(board: AnyBoard, seat: str) -> list[Due]:
    """Those that the seat may roll. Where cards stand in for the d20, they answer the saves."""
    cards = replaces_d20(board.checks)
    found = owed.due(board, None if seat == GM else seat)
    return [each for each in found if each.level is not None or not cards]


def count_death_save(
    board: AnyBoard, actor: Actor, target: Target, outcome: Outcome | None, audience: str
) -> tuple[AnyBoard, Events]:
    """A 1 is two failures, and a 20 gives 1 hit point."""
    board, tally, events = owed.death_save(
        board,
        actor,
        creature=target.id,
        successes=int(outcome == "success"),
        failures={"failure": 1, "critical_failure": 2}.get(outcome or "", 0),
        revived=outcome == "critical_success",
    )
    counted = DeathSaveCounted(
        name=target.name, successes=tally.successes, failures=tally.failures, status=tally.status
    )
    return board, (Restricted(counted, audience), *events)


@dataclass(frozen=True, slots=True)
class RollOwed(BoardAction[Any]):
    """The first that `combatant` owes, or with none all that the seat's own creatures owe."""

    type: ClassVar[str] = "roll_owed"
    by = "either"
    combatant: Id | None = None
    reason: Reason | None = None
    modifier: Modifier = 0
    mode: Mode = "normal"
    bonus_dice: Name | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if with_dice(state, actor.seat) else owed.NOT_OWED

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer:
        owing = dict.fromkeys(each.creature for each in with_dice(state, actor.seat))
        return CombatantOffer(cls.type, tuple(owing))

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        named = targets.lookup(state, self.combatant)
        if named and self.reason and named.creature.run_by(actor.seat):
            return (owed.topic(named.id, self.reason),)
        return (f"rolls owed by {actor.seat}",)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        board = state
        events: Events = ()
        for due in self._chosen(state, actor):
            # A failure can end what a later roll was to keep.
            if due.reason == "save" or due in owed.due(board, None):
                board, more = self._roll(board, actor, due, chance)
                events += more
        return board, events

    def _chosen(self, board: AnyBoard, actor: Actor) -> list[Due]:
        found = [
            each for each in with_dice(board, actor.seat) if self.reason in (None, each.reason)
        ]
        if self.combatant:
            named = targets.run(board, actor, self.combatant)
            found = [each for each in found if each.creature == named.id][:1]
        else:
            found = [each for each in found if (each.seat or GM) == actor.seat]
        if not found:
            raise Illegal(*owed.NOT_OWED)
        return found

    def _roll(
        self, board: AnyBoard, actor: Actor, due: Due, chance: Chance
    ) -> tuple[AnyBoard, Events]:
        target = targets.run(board, actor, due.creature)
        label = f"{due.ability} save" if due.reason == "save" else ""
        attempt = Attempt(
            seat=runner(target),
            by=target,
            shortcut=Shortcut("", modifier=due.modifier, level=due.level),
            trial=Trial(
                modifier=self.modifier, target=due.dc, mode=self.mode, bonus_dice=self.bonus_dice
            ),
            kind=_KINDS.get(due.reason, "check"),
            secret=due.audience != EVERYONE,
            withheld=("target",) if due.hide_dc else (),
            owed=True,
        )
        roll = replace(attempt.throw(board), label=label, reason=due.reason)
        thrown = throw(board, roll, chance)
        if due.reason == "death_save":
            board, events = count_death_save(
                board, actor, target, thrown.verdict.outcome, due.audience
            )
        else:
            board, events = owed.answer(
                board,
                actor,
                creature=target.id,
                reason=due.reason,
                success=thrown.verdict.succeeded,
            )
        # A save has been counted, so Fate comes too late. What an HT roll means is still open.
        board = forgotten(board, roll.seat) if due.level is None else remembered(board, roll)
        return board, thrown.events + events
