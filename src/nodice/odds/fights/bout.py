"""One fight in progress. Actions go through the table's rules, but nobody is told of them."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any, Literal, TypeAlias

from nodice.cards import Card
from nodice.odds.cards_on_the_table.session import Chooser
from nodice.odds.fights.tactics import Tactics
from nodice.rules import dice
from nodice.rules.base import GM, Action
from nodice.rules.caching import cached_for_each
from nodice.rules.checks.cards_on_the_table import spending
from nodice.rules.checks.cards_on_the_table.real_pack import dealer_of
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creatures
from nodice.rules.model.member import Member
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Terms
from nodice.rules.rolls.actions import RollAction
from nodice.rules.rolls.preparing import prepare_all
from nodice.rules.views.choices import ActionBody, Choice
from nodice.table.actions import action_named, carry_out
from nodice.table.play import actor_for
from nodice.table.state import TableState

Outcome: TypeAlias = Literal["win", "loss", "draw"]

_ABOVE_AVERAGE = 11
"""What is aimed for where there is no number to beat, as in initiative."""

_chooser = lru_cache(maxsize=256)(Chooser)


class Bout:
    """`taken` is each seat and action so far, as `table.act` takes them."""

    def __init__(self, state: TableState, tactics: Tactics) -> None:
        self.state, self.tactics = state, tactics
        self.board: AnyBoard = state.board
        self.whim = Random(state.secret)
        self.taken: list[tuple[str, ActionBody]] = []
        self.gm_rolls = self.blind_rolls = 0
        self.fallen: set[str] = set()
        self.outcome: Outcome = "draw"
        self._chance = state.chance()
        self.seats = (GM, *state.players)
        self._actors = {seat: actor_for(state, seat, None) for seat in self.seats}

    def do(self, seat: str, body: ActionBody) -> None:
        self.state = carry_out(self._action(body), self.state, self._actors[seat], self._chance)[0]
        self.board = self.state.board
        self.taken.append((seat, body))

    def choose(self, seat: str, choice: Choice, **more: Any) -> None:
        """Take a choice, with `more` fields and any cards that it needs."""
        body = choice.action | more
        if choice.cards:
            body["cards"] = tuple(self._picks(seat, body))
        self.do(seat, body)

    def take_stock(self) -> None:
        """See who still stands, once the table waits for nothing."""
        heroes = foes = False
        for creature in self.board.creatures.all:
            for member in creature.members if creature.listed else ():
                if stands(member):
                    heroes, foes = heroes or bool(creature.seat), foes or not creature.seat
                elif creature.seat:
                    self.fallen.add(creature.id_of(member))
        self.outcome = "loss" if not heroes else "draw" if foes else "win"

    @property
    def decided(self) -> bool:
        return self.outcome != "draw"

    def may_pay(self, seat: str, left: int | None) -> bool:
        """`left` is how often something can still be paid for, or None if it is free."""
        return left is None or (left > 0 and not (self.tactics.hold_back and seat != GM))

    def side(self, *, party: bool) -> list[Target]:
        """All of one side, also those who have fallen."""
        return _side(self.board.creatures, party)

    def standing(self, *, party: bool) -> list[Target]:
        return _standing(self.board.creatures, party)

    def now(self, target: Target) -> Target:
        return targets.now(self.board, target)

    def _action(self, body: ActionBody) -> Action[Any]:
        """A choice is well formed, so it need not be read as a request is."""
        fields = {name: each for name, each in body.items() if name != "type"}
        return action_named(body["type"], self.state)(**fields)

    def _picks(self, seat: str, body: ActionBody) -> Iterator[Card]:
        action, actor = self._action(body | {"cards": ()}), self._actors[seat]
        assert isinstance(action, RollAction)
        dealer = dealer_of(self.board.checks)
        left = list(dealer.may_pick(gm=seat == GM))
        strategy = self.tactics.gm_strategy if seat == GM else self.tactics.strategy
        for terms in prepare_all(self.board, actor, action.requests(self.board, actor)):
            if terms.fails:
                continue
            if seat == GM:
                count = CARDS_NEEDED[terms.mode]
                self.gm_rolls += 1
                self.blind_rolls += len(left) < count
            else:
                count = spending.table_picks(dealer, terms.mode)
            chooser = _chooser(strategy, _needed(terms), dealer.settings)
            for card in chooser.pick(left, count, terms.mode, self.whim):
                left.remove(card)
                yield card


@cached_for_each
def _standing(creatures: Creatures, party: bool) -> list[Target]:
    return [each for each in _side(creatures, party) if stands(each.member)]


def _side(creatures: Creatures, party: bool) -> list[Target]:
    return [
        Target(creature, member)
        for creature in creatures.all
        if creature.listed and (creature.seat is not None) == party
        for member in creature.members
    ]


def stands(member: Member) -> bool:
    return not (member.defeated or member.down)


def _needed(terms: Terms) -> int:
    """The least that is sure to succeed, whatever any bonus dice show."""
    if terms.target is None:
        return _ABOVE_AVERAGE
    least = (dice.bounds(terms.bonus_dice) or (0, 0))[0]
    needed = terms.target - terms.modifier - least
    if terms.kind == "attack":
        return max(2, min(needed, terms.shortcut.critical_on))
    return max(1, min(needed, 21))
