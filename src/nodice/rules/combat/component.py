"""The creatures, as a table sees them."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from itertools import pairwise

from nodice.cards.chance import Chance
from nodice.rules.base import GM, Actor, Events, Moments, Players, require
from nodice.rules.combat import (
    blows,
    clock,
    conditions,
    editing,
    effects,
    entering,
    heroes,
    leaving,
    order,
    owed,
    wounds,
)
from nodice.rules.combat.sentences import EVENTS
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.component import Component
from nodice.rules.model.creatures import Creature


class Combat(Component):
    actions = (
        entering.AddCombatant,
        entering.AddCombatants,
        entering.AddParty,
        entering.JoinFight,
        leaving.RemoveCombatant,
        leaving.RemoveFoes,
        leaving.SplitGroup,
        leaving.EndCombat,
        editing.EditCombatant,
        editing.SetPace,
        editing.SetSpeed,
        editing.Hide,
        wounds.Damage,
        wounds.Heal,
        wounds.Rest,
        wounds.ChangeHp,
        wounds.Defeat,
        conditions.AddCondition,
        conditions.RemoveCondition,
        conditions.SetConditions,
        effects.UseEffect,
        blows.RollDamage,
        blows.DismissDamage,
        owed.SettleRoll,
    )
    events = EVENTS

    def moments(self, board: AnyBoard) -> Moments:
        found: dict[str, Hashable] = {}
        found |= Counter(owed.topic(each.creature, each.reason) for each in owed.due(board, None))
        waiting = board.creatures.blows
        for blow in waiting:
            found[f"damage {blow.id}"] = (blow.rolled,)
        for seat in {each.seat for each in waiting}:
            found[f"damage of {seat}"] = tuple((b.id, b.rolled) for b in waiting if b.seat == seat)
        return found

    def follow(
        self, before: AnyBoard, board: AnyBoard, actor: Actor, chance: Chance
    ) -> tuple[AnyBoard, Events]:
        events: Events = ()
        if board.creatures is not before.creatures:
            board, events = _tidied(board, chance)
        if board.fight is before.fight:
            return board, events
        board, timed = clock.follow(before.fight, board)
        return board, events + timed

    def reseat(self, board: AnyBoard, gm: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        creatures = heroes.reseat(board, gm)
        seats = {GM, *gm.players}
        if not seats.issuperset(creatures.blows_struck):
            waiting = tuple(each for each in creatures.blows if each.seat in seats)
            struck = {seat: n for seat, n in creatures.blows_struck.items() if seat in seats}
            creatures = replace(creatures, blows=waiting, blows_struck=struck)
        if creatures is board.creatures:
            return board, ()
        return _tidied(replace(board, creatures=creatures), chance)

    def audit(self, board: AnyBoard, players: Players) -> None:
        creatures, fight = board.creatures, board.fight
        require(len(creatures.by_id) == len(creatures.all), "two creatures share an id")
        own = [each.player for each in creatures.all if each.player]
        require(len(own) == len(set(own)), "a player has two characters")
        require(
            {each.id for each in creatures.all if each.listed} == set(fight.ids_run_by(GM))
            and order.as_it_should_be(fight, creatures) == fight.order,
            "the order does not fit its creatures",
        )
        for creature in creatures.all:
            _audit(creature, players)
        require(
            all(each.seat == GM or each.seat in players for each in creatures.blows)
            and len({each.id for each in creatures.blows}) == len(creatures.blows),
            "some damage is nobody's to roll",
        )


def _tidied(board: AnyBoard, chance: Chance) -> tuple[AnyBoard, Events]:
    if board.creatures.blows:
        board = replace(board, creatures=blows.without_spent(board.creatures))
    return order.align(board, chance)


def _audit(creature: Creature, players: Players) -> None:
    require(creature.seat is None or creature.seat in players, "a creature belongs to no player")
    require(
        creature.listed or creature.id == (creature.player or creature.character),
        "a creature is nowhere",
    )
    members = creature.members
    require(
        all(one.key + one.count <= other.key for one, other in pairwise(members)),
        "two members of a group share an id",
    )
    require(
        all(max(each.successes, each.failures) < 3 for each in members),
        "a tally of death saves was never settled",
    )
