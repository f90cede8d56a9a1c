"""The creatures, as a table sees them."""

from collections.abc import Hashable
from itertools import pairwise

from nodice.cards.chance import Chance
from nodice.rules.base import GM, Actor, Events, Moments, Players, require
from nodice.rules.combat import (
    blows,
    casting,
    clock,
    conditions,
    damage,
    damage_rolls,
    editing,
    entering,
    healing,
    heroes,
    leaving,
    order,
    owed,
    pools,
)
from nodice.rules.combat.sentences import EVENTS
from nodice.rules.frozen import replace
from nodice.rules.games import death_saves
from nodice.rules.games.registry import GAMES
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
        editing.Hide,
        damage.Damage,
        healing.Heal,
        healing.Stabilise,
        healing.Rest,
        healing.EndRest,
        healing.ChangeHp,
        healing.Defeat,
        conditions.AddCondition,
        conditions.RemoveCondition,
        conditions.DefineEffect,
        conditions.ForgetEffect,
        casting.UseEffect,
        pools.SetPool,
        damage_rolls.RollDamage,
        damage_rolls.DismissDamage,
        owed.SettleRoll,
    )
    events = EVENTS

    def moments(self, board: AnyBoard) -> Moments:
        found: dict[str, Hashable] = {}
        for each in owed.due(board):
            # Outside a fight one death save follows another, and only the tally tells them apart.
            (topic,) = owed.topics(board, GM, each.owed.reason, each.target.id)
            for key in (topic, f"rolls owed by {each.target.runner}"):
                found[key] = (found.get(key), topic, death_saves.tally_of(each.target.member))
        waiting = board.creatures.blows
        for blow in waiting:
            found[f"damage {blow.id}"] = (blow.rolled,)
        for seat in {each.seat for each in waiting}:
            found[f"damage of {seat}"] = tuple((b.id, b.rolled) for b in waiting if b.seat == seat)
        return found

    def follow(
        self, before: AnyBoard, board: AnyBoard, actor: Actor, chance: Chance
    ) -> tuple[AnyBoard, Events]:
        """A turn that begins can fell a creature, which passes the turn on again."""
        events: Events = ()
        while board.creatures is not before.creatures or board.fight is not before.fight:
            if board.creatures is not before.creatures:
                board, tidied = _tidied(board, chance)
                events += tidied
            was, before = before.fight, board
            if board.fight is not was:
                board, timed = clock.follow(was, board, chance)
                events += timed
        return board, events

    def reseat(self, board: AnyBoard, gm: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        seats = {GM, *gm.players}
        after, lapsed = blows.lapse(board, lambda blow: blow.seat not in seats)
        creatures = heroes.reseat(after, gm)
        if not seats.issuperset(creatures.blows_struck):
            struck = {seat: n for seat, n in creatures.blows_struck.items() if seat in seats}
            creatures = replace(creatures, blows_struck=struck)
        if creatures is board.creatures:
            return board, ()
        board, tidied = _tidied(replace(board, creatures=creatures), chance)
        return board, lapsed + tidied

    def audit(self, board: AnyBoard, players: Players) -> None:
        creatures, fight = board.creatures, board.fight
        require(board.game in GAMES, "its game is not known")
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
        for effect in creatures.effects:
            conditions.check_dice(effect)
        require(
            all(each.seat == GM or each.seat in players for each in creatures.blows)
            and len({each.id for each in creatures.blows}) == len(creatures.blows),
            "some damage is nobody's to roll",
        )


def _tidied(board: AnyBoard, chance: Chance) -> tuple[AnyBoard, Events]:
    events: Events = ()
    for step in (owed.fail_the_helpless, conditions.end_lost_spells, blows.without_spent):
        board, more = step(board)
        events += more
    board, aligned = order.align(board, chance)
    return board, events + aligned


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
        all(max(death_saves.tally_of(each)) < death_saves.ENOUGH for each in members),
        "a tally of death saves was never settled",
    )
