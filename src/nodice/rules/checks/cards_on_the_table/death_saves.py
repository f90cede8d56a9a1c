"""The tally of a dying character's saves."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.rules.base import Action, Actor, Events, Objection
from nodice.rules.checks.cards_on_the_table.events import DeathSavesTallied, Roll
from nodice.rules.checks.cards_on_the_table.state import DeathSaves, State

_ENOUGH = 3


def tally(
    tallies: tuple[DeathSaves, ...], roll: Roll
) -> tuple[tuple[DeathSaves, ...], DeathSavesTallied]:
    """Count one save. A tally that is settled, either way, is put away."""
    so_far = next((each for each in tallies if each.player == roll.seat), DeathSaves(roll.seat))
    others = tuple(each for each in tallies if each is not so_far)
    successes = so_far.successes + (roll.outcome in ("success", "success_at_cost"))
    lost = 2 if roll.outcome == "critical_failure" else int(roll.outcome == "failure")
    counts = (roll.seat, successes, min(_ENOUGH, so_far.failures + lost))
    if roll.outcome == "critical_success":
        return others, DeathSavesTallied(*counts, "revived")
    if _ENOUGH in counts:
        return others, DeathSavesTallied(*counts, "stable" if successes == _ENOUGH else "dead")
    return (*others, DeathSaves(*counts)), DeathSavesTallied(*counts, "dying")


@dataclass(frozen=True, slots=True)
class ClearDeathSaves(Action[State]):
    """For a character who is healed."""

    type: ClassVar[str] = "clear_death_saves"
    by = "player"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if any(each.player == actor.seat for each in state.death_saves):
            return None
        return "not_dying", "There are no death saves to clear."

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        others = tuple(each for each in state.death_saves if each.player != actor.seat)
        return replace(state, death_saves=others), (DeathSavesTallied(actor.seat, 0, 0, "cleared"),)
