"""Odds at the table. They are worked out from a seat's view, so they can give nothing away."""

from dataclasses import dataclass, replace

from nodice.cards import Card, Cards
from nodice.cards.piles import without
from nodice.odds.suit_checks.flip import Chances, Flip, Side, chances
from nodice.rules.base import GM, Actor
from nodice.rules.checks.suit_checks.abilities import BOOSTS, RESCUES
from nodice.rules.checks.suit_checks.pictures import Spend
from nodice.rules.checks.suit_checks.state import Check, Pile, State
from nodice.rules.checks.suit_checks.view import CheckView, View


@dataclass(frozen=True, slots=True)
class LiveCheck:
    """`with_card` has each Spade, Club and Heart that the seat could spend on this flip.

    Before the flip, a King's entry assumes that it is spent if the flip is not won without it.
    """

    now: Chances
    with_card: dict[Card, Chances]


def check_chances(view: View, seat: str) -> LiveCheck | None:
    """The chances of the open check's present flip. In the pause, `now` is the result so far."""
    check = view.check
    if check is None:
        return None
    state = _as_seen(view, check)
    flip = _flip(state, view, check)
    offer = Spend.offer(state, Actor(seat))
    with_card = {}
    for card in state.piles[seat].held if seat in state.piles else ():
        if card not in BOOSTS or not (card in RESCUES or (offer and card in offer.cards)):
            continue
        # A spent card is not turned in this flip, but may come to top another player's discards.
        tops = _flip(state.with_pile(seat, state.piles[seat].spend(card)), view, check).tops
        boosted = replace(flip, tops=tops).boosted(card)
        with_card[card] = chances(flip, boosted) if card in RESCUES else chances(boosted)
    return LiveCheck(chances(flip), with_card)


def _as_seen(view: View, check: CheckView) -> State:
    """The game as the next card finds it, with each draw pile in an order that means nothing."""
    so_far = check.so_far
    turned = {check.player: so_far.player_cards, GM: so_far.gm_cards} if so_far else {}
    piles = {}
    for seat, pile in view.piles.items():
        own = view.settings.cards_of(pile.suit)
        unseen, out = without(own, pile.discard + pile.held), turned.get(seat, ())
        piles[seat] = Pile(pile.suit, unseen, without(pile.discard, out), pile.held, out)
    if reordering := view.reordering:
        piles[reordering.seat] = piles[reordering.seat].spend(reordering.card)
    return State(view.settings, piles, Check(check.player, check.skill, phase=check.phase))


def _flip(state: State, view: View, check: CheckView) -> Flip:
    pile, gm_pile = state.piles[check.player], state.piles[GM]
    others = [each for seat, each in state.piles.items() if seat not in (GM, check.player)]
    peeked = view.peek if view.reordering and view.reordering.target == check.player else None
    pile = replace(pile, discard=without(pile.discard, check.own_spent))
    player, gm = _side(pile, peeked or ()), _side(gm_pile, ())
    tops = tuple([each.discard[-1] for each in others if each.discard])
    flip = Flip(pile.suit, check.skill, check.difficulty, player, gm, (), tops)
    flip = replace(flip, straights=view.settings.straight)
    if check.so_far:
        player = Side(player.heaps, 0, check.so_far.player_card)
        gm = Side(gm.heaps, 0, check.so_far.gm_card)
        return replace(flip, player=player, gm=gm, spent=check.spent)
    for card in check.spent:
        flip = flip.boosted(card)
    return flip


def _side(pile: Pile, peeked: Cards) -> Side:
    return Side((*[(card,) for card in peeked], without(pile.draw, peeked), pile.discard))
