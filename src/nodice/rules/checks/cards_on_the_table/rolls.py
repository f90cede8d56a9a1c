"""A player's roll from the table, and the GM's from the hand."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, TypeVar, get_args

from annotated_types import Interval, MaxLen

from nodice.cards.chance import Chance
from nodice.errors import Illegal, Refusal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM, Actor, Events, Restricted
from nodice.rules.checks.cards_on_the_table import calls, contests, purposes, rewards, spending
from nodice.rules.checks.cards_on_the_table.dealer import Dealer
from nodice.rules.checks.cards_on_the_table.events import DrewBlind, GroupResult, Roll, told_apart
from nodice.rules.checks.cards_on_the_table.picks import (
    MAX_GROUP,
    PickOffer,
    Picks,
    hand_offer,
    table_offer,
)
from nodice.rules.checks.cards_on_the_table.purposes import Purpose, Wanted
from nodice.rules.checks.cards_on_the_table.state import Call, State
from nodice.rules.checks.cards_on_the_table.values import SUCCESSES, Kind
from nodice.rules.model import targets
from nodice.rules.model.board import Board, BoardAction

W = TypeVar("W", bound=Wanted)


def _without_stray_combatant(board: Board[State], wanted: W, actor: Actor) -> W:
    """A plain roll passes over a `combatant` that the seat does not run, as version 1.0 did."""
    needed = wanted.kind == "initiative" or wanted.against or wanted.shortcut or wanted.owed
    if wanted.combatant and not needed:
        try:
            targets.run(board, actor, wanted.combatant)
        except Refusal:
            return replace(wanted, combatant=None)
    return wanted


@dataclass(frozen=True, slots=True)
class Play(Wanted, BoardAction[State]):
    """Answers the GM's call unless it is of another kind; the call then fills what is left out."""

    type: ClassVar[str] = "play"
    by = "player"
    cards: Picks

    @classmethod
    def offer(cls, state: Board[State], actor: Actor) -> PickOffer:
        return table_offer(state.checks, cls.type)

    def about(self, state: Board[State], actor: Actor) -> tuple[str, ...]:
        kinds = (self.kind,) if self.kind else get_args(Kind)
        topics = [] if self.owed else [calls.topic(actor.seat, kind) for kind in kinds]
        if reason := self.owed or (self.kind == "death_save" and self.kind):
            topics += purposes.debts(state, [self.combatant or actor.seat], reason, actor.seat)
        return tuple(topics)

    def apply(
        self, state: Board[State], actor: Actor, chance: Chance
    ) -> tuple[Board[State], Events]:
        purpose, call = self._purpose(state, actor)
        checks = state.checks
        dealer = Dealer(checks.piles, checks.settings, chance)
        rival = contests.rival_in(call, state) if call else None
        roll, opposed = spending.from_table(dealer, self.cards, purpose.terms, rival)
        player = actor.names.get(actor.seat, "")
        tally, earned = rewards.earn(checks.rewards, roll, player, checks.settings)
        checks = replace(checks, piles=dealer.finish(), rewards=tally)
        told: Events = (roll,)
        if call:
            checks, told = calls.answer(checks, call, roll)
        if purpose.audience != EVERYONE and not (call and call.hide_outcome):
            told = (Restricted(told[0], purpose.audience),)
        board, following = purposes.follow(
            replace(state, checks=checks), purpose, roll, actor, chance
        )
        if opposed:
            told = (opposed, *told)
        return board, (*told, *following, *earned)

    def _purpose(self, board: Board[State], actor: Actor) -> tuple[Purpose, Call | None]:
        """A roll that says nothing of itself is the one called for, or else a save that is owed."""
        call = board.checks.call_on(actor.seat)
        unsaid = self.kind is None and not (self.owed or self.against or self.shortcut)
        wanted = replace(self, kind=call.kind) if call and unsaid else self
        wanted = _without_stray_combatant(board, wanted, actor)
        if unsaid and not call and not self.label and self.target is None:
            wanted = replace(wanted, owed=purposes.first_owed(board, actor.seat))
        purpose = purposes.purpose_of(board, wanted, actor)
        terms = purpose.terms
        if call is None or call.kind != terms.kind or purpose.due:
            return purpose, None
        terms = replace(terms, mode=self.mode or call.mode, label=terms.label or call.label)
        if call.target is not None:
            terms = replace(terms, target=call.target, hide_target=call.hide_target)
        return replace(purpose, terms=terms), call


@dataclass(frozen=True, slots=True)
class GmPlay(Wanted, BoardAction[State]):
    """`count` creatures, or the `combatants` named, each roll with the next of the cards."""

    type: ClassVar[str] = "gm_play"
    cards: Picks
    secret: bool = False
    count: Annotated[int, Interval(ge=1, le=MAX_GROUP)] = 1
    combatants: Annotated[tuple[Id, ...], MaxLen(MAX_GROUP)] = ()

    @classmethod
    def offer(cls, state: Board[State], actor: Actor) -> PickOffer:
        return hand_offer(cls.type, state.checks)

    def about(self, state: Board[State], actor: Actor) -> tuple[str, ...]:
        if _without_stray_combatant(state, self, actor) is not self:
            return ("all places",)  # a hidden foe's roll must not turn into an open one
        rollers = self.combatants or (self.combatant or "",)
        return tuple(purposes.debts(state, rollers, self.owed, GM)) if self.owed else ()

    def apply(
        self, state: Board[State], actor: Actor, chance: Chance
    ) -> tuple[Board[State], Events]:
        wanted = _without_stray_combatant(state, self, actor)._purposes(state, actor)
        terms = tuple(purpose.terms for purpose in wanted)
        checks = state.checks
        dealer = Dealer(checks.piles, checks.settings, chance)
        made = spending.from_hand(dealer, self.cards, terms)
        board = replace(state, checks=replace(checks, piles=dealer.finish()))
        events: Events = ()
        rolls = [roll for roll, _blind in made]
        for purpose, (roll, blind) in zip(wanted, made, strict=True):
            if blind:
                events += (DrewBlind(cards=blind),)
            board, following = purposes.follow(board, purpose, roll, actor, chance)
            events += (*_told(roll, purpose, rolls), *following)
        return board, events

    def _purposes(self, board: Board[State], actor: Actor) -> list[Purpose]:
        if len(set(self.combatants)) < len(self.combatants):
            raise Illegal("same_creature_twice", _("Name each creature once."), "combatants")
        found = []
        for roller in self.combatants or (self.combatant,) * (1 if self.owed else self.count):
            purpose = purposes.purpose_of(board, replace(self, combatant=roller), actor)
            if self.secret or purpose.audience == GM:
                purpose = replace(purpose, terms=replace(purpose.terms, secret=True), audience=GM)
            if self.count > 1 and not self.combatants:
                purpose = purposes.for_the_whole_group(purpose)
            if purpose.holder and roller is None:
                # The next card is for the next foe who lacks one.
                board = replace(board, fight=board.fight.without(purpose.holder.id))
            found.append(purpose)
        return found


def _told(roll: Roll, purpose: Purpose, group: list[Roll]) -> Events:
    """Players see a foe's card and how it came out, but not the numbers on its sheet."""
    whole = _with_count(roll, group)
    if purpose.audience != EVERYONE:
        return (Restricted(whole, purpose.audience),)
    public = _with_count(roll, [each for each in group if not each.secret])
    if purpose.from_sheet:
        public = replace(public, modifier=0, bonus_dice="", bonus=0, total=None)
    return (whole,) if public == whole else told_apart(whole, public)


def _with_count(roll: Roll, group: list[Roll]) -> Roll:
    """The last of a group counts them all, unless there was no target to judge them by."""
    if len(group) < 2 or roll is not group[-1] or any(each.outcome is None for each in group):
        return roll
    succeeded = sum(each.outcome in SUCCESSES for each in group)
    return replace(roll, group=GroupResult(rolled=len(group), succeeded=succeeded))
