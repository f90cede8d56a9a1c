"""What a card does for a dying character. The tally itself is the creature's."""

from dataclasses import dataclass
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.messages import _
from nodice.rules.base import Actor, Events, Objection
from nodice.rules.caching import cached_for_each
from nodice.rules.checks.cards_on_the_table.events import DeathSavesTallied, Roll
from nodice.rules.checks.cards_on_the_table.state import State
from nodice.rules.combat import owed
from nodice.rules.model import targets
from nodice.rules.model.board import Board, BoardAction
from nodice.rules.model.creatures import Creatures

_FAILURES = {"failure": 1, "critical_failure": 2}


def tallies(board: Board[State], seat: str) -> dict[str, tuple[int, int]]:
    """The successes and failures of each player's character who has any, as far as `seat` sees."""
    return _tallies(board.creatures, seat)


@cached_for_each
def _tallies(creatures: Creatures, seat: str) -> dict[str, tuple[int, int]]:
    party = creatures.by_player.items()
    members = {player: each.members[0] for player, each in party if each.seen_by(seat)}
    counts = {player: (each.successes, each.failures) for player, each in members.items()}
    return {player: count for player, count in counts.items() if any(count)}


def count(board: Board[State], roll: Roll, actor: Actor) -> tuple[Board[State], Events]:
    """A King is a success, a 20 revives, and a 1 or a joker is two failures."""
    board, tally, events = owed.death_save(
        board,
        actor,
        creature=actor.seat,
        successes=int(roll.outcome in ("success", "success_at_cost")),
        failures=_FAILURES.get(roll.outcome or "", 0),
        revived=roll.outcome == "critical_success",
    )
    tallied = DeathSavesTallied(
        player=actor.seat,
        name=roll.name,
        successes=tally.successes,
        failures=tally.failures,
        result=tally.status,
    )
    return board, (tallied, *events)


@dataclass(frozen=True, slots=True)
class ClearDeathSaves(BoardAction[State]):
    """For a character who is healed at a table that keeps no hit points."""

    type: ClassVar[str] = "clear_death_saves"
    by = "player"

    @classmethod
    def objection(cls, state: Board[State], actor: Actor) -> Objection:
        if actor.seat in tallies(state, actor.seat):
            return None
        return "not_dying", _("There are no death saves to clear.")

    def apply(
        self, state: Board[State], actor: Actor, chance: Chance
    ) -> tuple[Board[State], Events]:
        own = targets.leader(targets.own(state, actor, actor.seat))
        name = targets.name_in_a_fight(state, own, actor.seat) or ""
        cleared = DeathSavesTallied(
            player=actor.seat, name=name, successes=0, failures=0, result="cleared"
        )
        return owed.clear_tally(state, actor.seat), (cleared,)
