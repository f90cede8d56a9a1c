"""Keeping the order in step with the creatures, so that no action has to."""

from nodice.cards.chance import Chance
from nodice.rules.base import Event, Events
from nodice.rules.frozen import replace
from nodice.rules.initiative import arrivals
from nodice.rules.initiative.events import Changed
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature, Creatures
from nodice.rules.model.fight import Combatant, Fight


def combatant_for(creatures: Creatures, creature: Creature) -> Combatant:
    return _in_step(Combatant(creature.id, creature.profile), creature, creatures)


def _in_step(combatant: Combatant, creature: Creature, creatures: Creatures) -> Combatant:
    profile, defeated, away = creature.profile, creature.defeated, creature.seat in creatures.away
    if (profile, defeated, away) == (combatant.profile, combatant.defeated, combatant.away):
        return combatant
    return replace(combatant, profile=profile, defeated=defeated, away=away)


def as_it_should_be(fight: Fight, creatures: Creatures) -> tuple[Combatant, ...]:
    known = creatures.by_id
    return tuple([_in_step(e, known[e.id], creatures) for e in fight.order if e.id in known])


def align(board: AnyBoard, chance: Chance) -> tuple[AnyBoard, Events]:
    """Whoever has fallen or left drops out, and the turn passes on if it was theirs."""
    order = as_it_should_be(board.fight, board.creatures)
    if order == board.fight.order:
        return board, ()
    fight, events = arrivals.restate(board.fight, order, chance)
    return replace(board, fight=fight), tuple([_counted(each, board.creatures) for each in events])


def _counted(event: Event, creatures: Creatures) -> Event:
    """The order does not know how large a group is."""
    if not (isinstance(event, Changed) and event.change == "defeated"):
        return event
    fallen = creatures.by_id[event.combatant]
    return replace(event, count=fallen.count) if fallen.is_group else event
