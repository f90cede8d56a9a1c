"""The dice, as a table sees them."""

from collections.abc import Hashable
from dataclasses import replace

from nodice.cards.chance import Chance
from nodice.rules import dice
from nodice.rules.base import GM, Actor, Events, Moments, Players, replaces_d20, require
from nodice.rules.combat import owed
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.component import Component
from nodice.rules.model.rolls import Rolls
from nodice.rules.rolls import attacks, calls
from nodice.rules.rolls.actions import MakeRoll, RollDice, SpendFate
from nodice.rules.rolls.owed import RollOwed
from nodice.rules.rolls.sentences import EVENTS


class Rolling(Component):
    actions = (
        RollDice,
        MakeRoll,
        attacks.Defend,
        RollOwed,
        calls.CallDice,
        calls.AnswerDice,
        calls.EndDiceCall,
        SpendFate,
    )
    events = EVENTS

    def moments(self, board: AnyBoard) -> Moments:
        found: dict[str, Hashable] = attacks.moments(board)
        if call := board.rolls.call:
            found["dice call"] = call.number
            found |= {f"dice call {seat}": call.number for seat in call.waiting}
        for seat in {each.seat or GM for each in owed.due(board, None)}:
            found[f"rolls owed by {seat}"] = tuple(
                (d.creature, d.reason) for d in owed.due(board, seat)
            )
        return found

    def follow(
        self, before: AnyBoard, board: AnyBoard, actor: Actor, chance: Chance
    ) -> tuple[AnyBoard, Events]:
        """Nothing waits on through a change of game, nor an attack past its victim or its fight."""
        if board.game != before.game:
            return replace(board, rolls=Rolls()), ()
        if board.rolls.call and replaces_d20(board.checks) != replaces_d20(before.checks):
            board = replace(board, rolls=replace(board.rolls, call=None))
        if before.fight.round and not board.fight.round:
            return attacks.with_threats(board, ()), ()
        standing = (each for each in board.rolls.threats if _stands(board, each.victim))
        return attacks.with_threats(board, tuple(standing)), ()

    def reseat(self, board: AnyBoard, gm: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        seated, rolls = (GM, *gm.players), board.rolls
        kept = replace(
            rolls,
            last=tuple(each for each in rolls.last if each.seat in seated),
            threats=tuple(each for each in rolls.threats if each.seat in seated),
        )
        board = board if kept == rolls else replace(board, rolls=kept)
        return calls.waiting_for(board, gm.present, gm.players)

    def audit(self, board: AnyBoard, players: Players) -> None:
        rolls, seated = board.rolls, {GM, *players}
        readable = (dice.is_roll(each.dice, gurps=True) for each in rolls.last)
        require(all(readable), "a roll cannot be repeated")
        swings = (*rolls.threats, *(each.missed for each in rolls.last if each.missed))
        require(all(each.seat in seated for each in swings), "an attack is by nobody")
        if call := rolls.call:
            called = {*call.waiting, *(each.seat for each in call.answers)}
            require(call.waiting and called <= players.keys(), "a call is to nobody")
            require(not call.opponent or call.opponent.seat == GM, "a contest is against nobody")


def _stands(board: AnyBoard, creature: str) -> bool:
    target = targets.lookup(board, creature)
    return bool(target and not target.member.defeated)
