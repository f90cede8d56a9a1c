"""Combatants who come, go or split up. Nobody else's turn is skipped or repeated by it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal, Malformed
from nodice.limits import MAX_COMBATANTS, MAX_NAME, Count
from nodice.rules.base import Actor, Events, Objection, refuse
from nodice.rules.initiative import turns
from nodice.rules.initiative.events import changed
from nodice.rules.initiative.rounds import start_when_ready
from nodice.rules.initiative.state import Combatant, Edges, Fight, Profile
from nodice.rules.initiative.targeting import FightAction, OnCombatant


def no_room(fight: Fight, arrivals: int = 1) -> Objection:
    if len(fight.order) + arrivals > MAX_COMBATANTS:
        return "fight_full", f"A fight holds at most {MAX_COMBATANTS} combatants. Group some."
    return None


def check_edges(edges: Edges) -> None:
    if "hesitant" in edges and len(set(edges)) > 1:
        raise Malformed("bad_edges", "Hesitant does not combine with Quick or Level Headed.")


def add(
    fight: Fight, profiles: Sequence[Profile], actor: Actor, chance: Chance
) -> tuple[Fight, Events]:
    """Those who arrive together in mid-fight count each other's speeds."""
    refuse(no_room(fight, len(profiles)))
    for profile in profiles:
        check_edges(profile.edges)
        if profile.seat is not None:
            actor.check_player(profile.seat)
    about = str([(profile.name, profile.hidden) for profile in profiles])
    ids = chance.names(about, (each.id for each in fight.order))
    arrivals = [Combatant(next(ids), profile, profile.hp) for profile in profiles]
    fight = replace(fight, order=(*fight.order, *arrivals))
    events: Events = tuple(changed(arrival, "added") for arrival in arrivals)
    if not fight.round:
        return fight, events
    fight, entered = draw_in(fight, arrivals, chance)
    return fight, events + entered


def draw_in(fight: Fight, latecomers: Sequence[Combatant], chance: Chance) -> tuple[Fight, Events]:
    """Deal to latecomers, who are listed already, and give each a place."""
    fight = turns.deal_to(fight, latecomers, chance)
    ids = {each.id for each in latecomers}
    dealt = [each for each in fight.order if each.id in ids]
    fight = replace(fight, order=tuple(each for each in fight.order if each.id not in ids))
    events: Events = ()
    # The best first, since in a fight with nobody standing the first to enter takes the turn.
    for newcomer in turns.in_order(replace(fight, order=tuple(dealt))).order:
        fight, entered = turns.enter(fight, newcomer)
        events += entered
    return fight, events


def carry_on(fight: Fight, chance: Chance) -> tuple[Fight, Events]:
    """After someone has dropped out: pass on their turn, or stop waiting for their card."""
    current = fight.find(fight.current)
    if fight.current and not (current and current.able):
        return turns.pass_turn(fight, chance)
    return start_when_ready(fight)


@dataclass(frozen=True, slots=True)
class AddCombatant(Profile, FightAction):
    type: ClassVar[str] = "add_combatant"

    @classmethod
    def objection(cls, state: Fight, actor: Actor) -> Objection:
        return no_room(state)

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        profile = Profile(*(getattr(self, field.name) for field in fields(Profile)))
        return add(state, [profile], actor, chance)


@dataclass(frozen=True, slots=True)
class RemoveCombatant(OnCombatant):
    type: ClassVar[str] = "remove_combatant"

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        fight, events = carry_on(fight.without(combatant.id), chance)
        return fight, (changed(combatant, "removed"), *events)


@dataclass(frozen=True, slots=True)
class RemoveFoes(FightAction):
    """Between fights, remove every combatant who is not a player's."""

    type: ClassVar[str] = "remove_foes"

    @classmethod
    def objection(cls, state: Fight, actor: Actor) -> Objection:
        if state.round or state.gathering:
            return "fight_under_way", "End the fight first."
        if all(each.profile.seat for each in state.order):
            return "no_combatants", "There are no foes to remove."
        return None

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        party = tuple(each for each in state.order if each.profile.seat)
        gone = tuple(changed(each, "removed") for each in state.order if not each.profile.seat)
        return replace(state, order=party), gone


@dataclass(frozen=True, slots=True)
class SplitGroup(OnCombatant):
    """Split `count` off as a group of their own, or else everyone. All keep the group's place."""

    type: ClassVar[str] = "split_group"
    count: Count | None = None

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        if combatant.profile.count == 1:
            return "not_a_group", "That combatant is not a group."
        return no_room(fight)

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        group = combatant.profile
        if self.count and self.count >= group.count:
            raise Illegal("group_too_small", f"Split off at most {group.count - 1}.")
        sizes = [group.count - self.count, self.count] if self.count else [1] * group.count
        refuse(no_room(fight, len(sizes) - 1))
        first, *rest = (
            replace(group, name=f"{group.name[: MAX_NAME - 5].rstrip()} {number}", count=size)
            for number, size in enumerate(sizes, 1)
        )
        # The hand, and what a joker gave, stay with the first: no card is doubled.
        draw = combatant.draw and replace(combatant.draw, cards=())
        member = replace(combatant, draw=draw, fate=False, choosing=False)
        ids = chance.names(combatant.id, (each.id for each in fight.order))
        others = [replace(member, id=next(ids), profile=profile) for profile in rest]
        fight = fight.with_combatant(replace(combatant, profile=first))
        return fight.inserting(fight.index(combatant.id) + 1, *others), (
            changed(combatant, "split"),
        )
