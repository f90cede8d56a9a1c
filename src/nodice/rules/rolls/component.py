"""Rolls, as a table sees them."""

from collections.abc import Hashable

from nodice.cards.chance import Chance
from nodice.rules import dice
from nodice.rules.base import GM, Actor, Events, Moments, Players, replaces_d20, require
from nodice.rules.combat import blows, reactions
from nodice.rules.combat.events import DamageDismissed
from nodice.rules.frozen import replace
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.component import Component
from nodice.rules.model.rolls import Threat
from nodice.rules.rolls import actions, calls, defending, dice_calls, rerolls
from nodice.rules.rolls.sentences import EVENTS


class Rolling(Component):
    actions = (
        actions.RollDice,
        actions.MakeRoll,
        defending.Defend,
        actions.RollOwed,
        dice_calls.CallDice,
        dice_calls.AnswerDice,
        dice_calls.EndDiceCall,
        rerolls.SpendFate,
    )
    events = EVENTS

    def moments(self, board: AnyBoard) -> Moments:
        found: dict[str, Hashable] = {}
        for call in board.rolls.calls:
            found[calls.topics(call.player, call.kind)[0]] = call.number
        for victim, threat in reactions.threatened(board):
            found[f"defence {victim.id}"] = threat.number
            for seat in (GM, victim.runner):
                found.setdefault(f"defences of {seat}", (victim.id, threat.number))
        return found

    def follow(
        self, before: AnyBoard, board: AnyBoard, actor: Actor, chance: Chance
    ) -> tuple[AnyBoard, Events]:
        """Nothing waits on through a change of game, nor an attack past its victim or its fight."""
        rolls, new_game = board.rolls, board.game != before.game
        if rolls.calls and (new_game or replaces_d20(board.checks) != replaces_d20(before.checks)):
            board = replace(board, rolls=replace(rolls, calls=(), answers=()))
        if rolls.last and (new_game or not any(each.fate for each in board.fight.order)):
            board = replace(board, rolls=replace(board.rolls, last=()))
        over = new_game or (before.fight.round and not board.fight.round)
        return _without(board, [e for e in rolls.threats if over or not _stands(board, e.victim)])

    def reseat(self, board: AnyBoard, gm: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        seated = (GM, *gm.players)
        board, events = _without(board, [e for e in board.rolls.threats if e.seat not in seated])
        rolls = board.rolls
        contests = {each.group for each in rolls.calls if each.contest}
        answers = (e for e in rolls.answers if e.seat in seated or e.group not in contests)
        last = (each for each in rolls.last if each.seat in seated)
        if (kept := replace(rolls, last=tuple(last), answers=tuple(answers))) != rolls:
            board = replace(board, rolls=kept)
        if not (absent := [each.player for each in rolls.calls if each.player not in gm.present]):
            return board, events
        board, ended = calls.end(board, absent, seated=gm.players)
        return board, events + ended

    def audit(self, board: AnyBoard, players: Players) -> None:
        rolls, seated = board.rolls, {GM, *players}
        readable = (dice.is_roll(each.dice, gurps=True) for each in rolls.last if each.dice)
        require(all(readable), "a roll cannot be repeated")
        seats = {e.seat for e in rolls.threats} | {b.seat for e in rolls.threats for b in e.blows}
        require(seated.issuperset(seats), "an attack is by nobody")
        called = [each.player for each in rolls.calls]
        require(len(called) == len(players.keys() & called), "a call is to nobody")
        contests = {each.group for each in rolls.calls if each.contest}
        require(
            all(each.rival.seat == GM for each in rolls.calls if each.rival)
            and all(each.seat in seated for each in rolls.answers if each.group in contests),
            "a contest is against nobody",
        )


def _stands(board: AnyBoard, creature: str) -> bool:
    target = targets.lookup(board, creature)
    return bool(target and not target.member.defeated)


def _without(board: AnyBoard, gone: list[Threat]) -> tuple[AnyBoard, Events]:
    if not gone:
        return board, ()
    told = (blows.told(board, each.blows[0]) for each in gone if each.blows)
    events = tuple(DamageDismissed(**each, lapsed=True) for each in told)
    return reactions.with_threats(board, (e for e in board.rolls.threats if e not in gone)), events
