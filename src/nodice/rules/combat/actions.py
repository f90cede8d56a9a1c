"""The two kinds of action on creatures: on one combatant, and on any number of targets."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from annotated_types import Len

from nodice.limits import Id
from nodice.rules.base import EVERYONE, GM, Actor, Objection, Offer, refuse
from nodice.rules.caching import cached_for_each
from nodice.rules.frozen import frozen
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Creature, Creatures
from nodice.rules.model.damage import MAX_TARGETS
from nodice.rules.model.fight import NO_SUCH_COMBATANT
from nodice.rules.model.targets import Target

Targets = Annotated[tuple[Id, ...], Len(1, MAX_TARGETS)]
Reach = Literal["own", "party", "all"]
"""Whom a player can name, of those that they see."""


def anyone(board: AnyBoard, actor: Actor) -> Objection:
    return None if actor.players or board.fight.order else NO_SUCH_COMBATANT


def audience_for(found: Iterable[Target]) -> str:
    """For a roll that was made for all of them."""
    return EVERYONE if all(target.trusted == EVERYONE for target in found) else GM


def combatants_offer(action: str, board: AnyBoard, actor: Actor) -> CombatantOffer | None:
    ids = board.fight.ids_run_by(actor.seat)
    return CombatantOffer(action, ids) if ids else None


def combatant(board: AnyBoard, actor: Actor, id: str) -> Creature:
    """A whole combatant whom the actor runs, which one member of a group is not."""
    creature = targets.run(board, actor, id).creature
    refuse(None if creature.listed and id in (creature.id, creature.player) else NO_SUCH_COMBATANT)
    return creature


@frozen
class OnCreature(BoardAction[Any]):
    combatant: Id

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer | None:
        return combatants_offer(cls.type, state, actor)

    def creature(self, board: AnyBoard, actor: Actor) -> Creature:
        return combatant(board, actor, self.combatant)

    def members(self, board: AnyBoard, actor: Actor) -> list[Target]:
        found = targets.find_all(board, actor, [self.combatant])
        targets.check_run(found, actor)
        refuse(None if found[0].creature.listed else NO_SUCH_COMBATANT)
        return found


@frozen
class TargetOffer(Offer):
    targets: tuple[str, ...]
    """Whole creatures. Any member of a group among them will do too."""


@frozen
class OnTargets(BoardAction[Any]):
    """The GM reaches anyone, and a player the creatures that they run."""

    by = "either"
    targets: Targets

    @classmethod
    def reaches(cls, board: AnyBoard) -> Reach:
        return "own"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return anyone(state, actor)

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> TargetOffer:
        reach = "all" if actor.seat == GM else cls.reaches(state)
        return TargetOffer(cls.type, _within(state.creatures, (actor.seat, reach), actor.players))

    def found(self, board: AnyBoard, actor: Actor) -> list[Target]:
        found = targets.find_all(board, actor, self.targets)
        reach = self.reaches(board)
        if reach != "all":
            targets.check_run([each for each in found if reach == "own" or not each.seat], actor)
        return found


@cached_for_each
def _within(
    creatures: Creatures, who: tuple[str, str], players: tuple[str, ...]
) -> tuple[str, ...]:
    seat, reach = who
    kept = (
        each.id
        for each in creatures.all
        if reach == "all" or each.seat == seat or (reach == "party" and each.seat)
        if each.in_play and each.seen_by(seat)
    )
    by_seat = targets.out_of_sight(creatures, seat, players)
    return (*kept, *(each for each in by_seat if reach != "own" or each == seat))
