"""Creatures who leave the fight or their group, and the end of the fight."""

from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Count
from nodice.messages import _
from nodice.rules.base import Actor, Events, Objection, refuse
from nodice.rules.caching import cached
from nodice.rules.combat import blows, clock, heroes, numbering, order, stats
from nodice.rules.combat.actions import OnCreature
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative import arrivals, rounds
from nodice.rules.initiative.events import Changed, CombatEnded, changed
from nodice.rules.initiative.targeting import NOT_DEALT, CombatantOffer
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Creature, Creatures
from nodice.rules.model.member import Member


@frozen
class RemoveCombatant(OnCreature):
    """Takes a combatant out of the fight. A player's character keeps its wounds."""

    type: ClassVar[str] = "remove_combatant"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        creature = self.creature(state, actor)
        board = replace(state, creatures=heroes.unlisted(state.creatures, creature))
        kept = board.creatures.by_player.get(creature.player or "")
        return targets.keep(board, stats.after_the_fight(board, kept)) if kept else board, ()


@frozen
class RemoveFoes(BoardAction[Any]):
    """Between fights, removes every combatant who is not a player's."""

    type: ClassVar[str] = "remove_foes"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        if state.fight.under_way:
            return "fight_under_way", _("End the fight first.")
        if all(each.profile.seat for each in state.fight.order):
            return "no_combatants", _("There are no foes to remove.")
        return None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        foes = [each.id for each in state.fight.order if not each.profile.seat]
        return replace(state, creatures=state.creatures.without(*foes)), ()


@cached
def _groups(creatures: Creatures) -> frozenset[str]:
    return frozenset(each.id for each in creatures.all if each.is_group)


@frozen
class SplitGroup(OnCreature):
    """Splits the last `count` members off a group, or with no `count` splits everyone.

    All keep their name, wounds and place.
    """

    type: ClassVar[str] = "split_group"
    count: Count | None = None

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer | None:
        groups = _groups(state.creatures)
        ids = tuple([each.id for each in state.fight.order if each.id in groups]) if groups else ()
        return CombatantOffer(cls.type, ids) if ids and not arrivals.no_room(state.fight) else None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        group = self.creature(state, actor)
        first, *rest = self._parts(state, group)
        ids = chance.names(group.id, state.creatures.by_id)
        others = [
            replace(group, id=next(ids), members=each, companion=bool(group.seat)) for each in rest
        ]
        parts = [replace(group, members=first), *others]
        board = targets.renaming(targets.keep(state, *parts), group, *parts)
        creatures = board.creatures
        fight = arrivals.split(state.fight, group.id, [each.id for each in others])
        told = changed(order.combatant_for(creatures, group), "split")
        # Those who had fallen before are no news.
        after = order.as_it_should_be(fight, creatures)
        fight, events = arrivals.restate(fight, after, chance)
        news = tuple(each for each in events if not isinstance(each, Changed))
        return replace(board, fight=fight), (told, *news)

    def _parts(self, board: AnyBoard, group: Creature) -> list[tuple[Member, ...]]:
        if not group.is_group:
            raise Illegal("not_a_group", _("That combatant is not a group."))
        refuse(arrivals.no_room(board.fight, 1 if self.count else group.count - 1))
        if self.count is None:
            return [(each.part(skip, 1),) for each in group.members for skip in range(each.count)]
        if self.count >= group.count:
            why = _("Split off at most {most}.", most=group.count - 1)
            raise Illegal("group_too_small", why, field="count")
        return list(stats.divided(group.members, group.count - self.count))


@frozen
class EndCombat(BoardAction[Any]):
    """Ends the fight. Defeated foes leave and short conditions end, but wounds stay."""

    type: ClassVar[str] = "end_combat"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if state.fight.under_way else NOT_DEALT

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return ("deal",)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        board, lapsed = blows.lapse(state, lambda _blow: True)
        over = replace(board, fight=rounds.ended(board.fight))
        survivors = filter(None, map(_survivors, board.creatures.all))
        creatures = replace(
            board.creatures, all=tuple(stats.after_the_fight(over, c) for c in survivors)
        )
        fight = replace(board.fight, order=order.as_it_should_be(board.fight, creatures))
        board = numbering.numbered(replace(board, creatures=creatures, fight=rounds.ended(fight)))
        board, ended = clock.run_timers(board, clock.fight_ended)
        return board, (CombatEnded(rounds=state.fight.round), *lapsed, *ended)


def _survivors(creature: Creature) -> Creature | None:
    leaving = creature.listed and not creature.seat
    members = tuple(each for each in creature.members if not (leaving and each.defeated))
    return replace(creature, members=members) if members else None
