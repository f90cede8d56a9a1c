"""Spending a held picture, and putting back the cards that a Diamond looked at."""

from typing import Annotated, ClassVar

from annotated_types import MaxLen

from nodice.cards import Card, Cards
from nodice.cards.chance import Chance
from nodice.cards.piles import same_cards, without
from nodice.errors import Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import GM, Action, Actor, CardOffer, Events, Objection, refuse
from nodice.rules.checks.suit_checks.abilities import BOOSTS, RESCUES
from nodice.rules.checks.suit_checks.course import NO_CHECK, cards_in_play, judge
from nodice.rules.checks.suit_checks.events import Arranged, Spent
from nodice.rules.checks.suit_checks.state import PEEK_SIZE, Peek, State
from nodice.rules.frozen import frozen, replace


@frozen
class SpendOffer(CardOffer):
    targets: dict[Card, tuple[str, ...]]
    """For each Diamond, the players whose pile it can reach."""


def _reach(state: State, seat: str, diamond: Card) -> tuple[str, ...]:
    players = [player for player in state.piles if player != GM]
    if diamond == "KD":
        return tuple(players)
    return tuple(player for player in players if (player == seat) == (diamond == "JD"))


def _mistimed(state: State, seat: str, card: Card) -> Objection:
    if card not in BOOSTS:
        if not _reach(state, seat, card):
            return "no_target", _("That card needs another player's pile.")
        return cards_in_play(state)
    if state.check is None:
        return NO_CHECK
    if card in RESCUES:
        return None if state.paused else ("wrong_time", _("That card is spent after the flip."))
    if state.paused:
        return "wrong_time", _("That card is spent before the flip.")
    own = state.check.player == seat
    if card[0] == "J":
        return None if own else ("wrong_check", _("That card helps only your own check."))
    return ("wrong_check", _("That card helps only another player's check.")) if own else None


def helpers(state: State) -> dict[str, Cards]:
    """The pictures that others hold for the open check, whether before its flip or after."""
    if state.check is None:
        return {}
    ranks = "K" if state.paused else "QK"
    found = {
        seat: tuple([c for c in pile.held if c[0] in ranks and (c in BOOSTS or not state.paused)])
        for seat, pile in state.piles.items()
        if seat != state.check.player
    }
    return {seat: cards for seat, cards in found.items() if cards}


@frozen
class Spend(Action[State]):
    """Spends a picture card that the player holds.

    With `seen`, it is too late once the flip that it was meant for has been made or settled, and a
    Diamond once any cards have been turned.
    """

    type: ClassVar[str] = "spend"
    by = "player"
    card: Id
    target: Id | None = None
    """The seat whose pile a Diamond looks at. By default, the player's own."""

    @classmethod
    def offer(cls, state: State, actor: Actor) -> SpendOffer | None:
        seat = actor.seat
        held = state.piles[seat].held if seat in state.piles else ()
        cards = tuple([card for card in held if not _mistimed(state, seat, card)])
        if not cards:
            return None
        targets = {card: _reach(state, seat, card) for card in cards if card not in BOOSTS}
        return SpendOffer(type=cls.type, cards=cards, targets=targets)

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        """A Diamond needs no check, so only cards that were turned meanwhile make it late."""
        return ("flip",) if self.card in BOOSTS else ("turned",)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        if self.card not in state.player_pile(actor.seat).held:
            raise Illegal("card_not_held", _("You do not hold that card."), field="card")
        refuse(_mistimed(state, actor.seat, self.card))
        return (self._boost if self.card in BOOSTS else self._peek)(state, actor, chance)

    def _boost(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        check = state.check
        assert check
        check = replace(check, spent=(*check.spent, self.card))
        if actor.seat == check.player:
            check = replace(check, own_spent=(*check.own_spent, self.card))
        spent = Spent(seat=actor.seat, card=self.card, target=check.player)
        piles = dict(state.piles)
        if state.paused:
            boost, pile = BOOSTS[self.card], piles[check.player]
            piles[check.player] = pile.turn(boost.player_cards, chance, check.own_spent)
            piles[GM] = piles[GM].turn(boost.gm_cards, chance)
        piles[actor.seat] = piles[actor.seat].spend(self.card)
        state = replace(state, piles=piles, check=check)
        if not state.paused:
            return state, (spent,)
        state, events = judge(state, chance, actor.away)
        return state, (spent, *events)

    def _peek(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        target = self.target or actor.seat
        pile = state.player_pile(target)
        if target not in _reach(state, actor.seat, self.card):
            own = _("That card reorders only your own pile.")
            other = _("That card reorders only another player's pile.")
            raise Illegal("wrong_target", own if self.card == "JD" else other, field="target")
        spent = state.check.own_spent if state.check and state.check.player == target else ()
        state = state.with_pile(target, pile.topped_up(PEEK_SIZE, chance, spent))
        peek = Peek(seat=actor.seat, card=self.card, target=target, shown_to_gm=actor.by_gm)
        return replace(state, peek=peek), (Spent(seat=actor.seat, card=self.card, target=target),)


Peeked = Annotated[tuple[Id, ...], MaxLen(PEEK_SIZE)]


@frozen
class Arrange(Action[State]):
    """Puts back the three cards that a Diamond showed. With no fields, they stay as they were."""

    type: ClassVar[str] = "arrange"
    by = "either"
    order: Peeked | None = None
    """The cards that are kept, with the next to be turned first."""
    discard: Peeked = ()

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        if state.peek is None or actor.seat not in (GM, state.peek.seat):
            return "no_peek", _("You are not looking at any cards.")
        return None

    def about(self, state: State, actor: Actor) -> tuple[str, ...]:
        return ("peek",)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        peek = state.peek
        assert peek
        pile = state.piles[peek.target]
        kept = self._kept(pile.draw[:PEEK_SIZE], peek, actor)
        pile = replace(pile, draw=kept + pile.draw[PEEK_SIZE:], discard=self.discard + pile.discard)
        state = state.with_pile(peek.target, pile)
        state = state.with_pile(peek.seat, state.piles[peek.seat].spend(peek.card))
        arranged = Arranged(seat=peek.seat, target=peek.target, discarded=self.discard)
        return replace(state, peek=None), (arranged,)

    def _kept(self, top: Cards, peek: Peek, actor: Actor) -> Cards:
        if self.order is None and not self.discard:
            return top
        # Refused before any card is compared, or guesses would tell the GM what they are.
        if (actor.by_gm or actor.seat == GM) and not peek.shown_to_gm:
            raise Illegal("cards_unseen", _("The GM can only put these cards back unchanged."))
        if self.discard and peek.card != "KD":
            raise Illegal("cannot_discard", _("That card can reorder, but not discard."))
        kept = without(top, self.discard) if self.order is None else self.order
        if not same_cards(kept + self.discard, top):
            raise Illegal("wrong_cards", _("Name each of the cards that you see, once."))
        return kept
