"""Live odds, against the real rules played over every order that the unseen cards can have."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import pytest

from benchmarks import odds as benchmark
from nodice.cards.chance import Chance
from nodice.odds.suit_checks.flip import Chances
from nodice.odds.suit_checks.live import check_chances
from nodice.rules.base import GM, SPECTATOR, Actor, perform
from nodice.rules.checks.suit_checks.abilities import BOOSTS, RESCUES
from nodice.rules.checks.suit_checks.checks import Flip
from nodice.rules.checks.suit_checks.pictures import Spend
from nodice.rules.checks.suit_checks.result import Result
from nodice.rules.checks.suit_checks.state import PICTURES, SUIT_CARDS, Check, Pile, Settings, State
from nodice.rules.checks.suit_checks.view import view

SUITS = {"ada": "S", "bo": "C", "cy": "D", "di": "H"}


class Stacked(Chance):
    """Shuffles to order: the cards in `first` come first."""

    def __init__(self, first=()):
        super().__init__("stacked")
        self.first = first

    def shuffle(self, items):
        front = [card for card in self.first if card in items]
        return (*front, *(card for card in items if card not in front))


class Reshuffles(Chance):
    """The player's pile and the GM's can hold the same card, so each has its own order."""

    def __init__(self, orders):
        super().__init__("stacked")
        self.orders = orders

    def shuffle(self, items):
        return Stacked(self.orders[frozenset(items)]).shuffle(items)


def fresh(check, **piles):
    dealt = {seat: Pile(suit, SUIT_CARDS[suit]) for seat, suit in SUITS.items()}
    return State(Settings(), {GM: Pile(None, Settings().gm_cards), **dealt, **piles}, check)


def holding(suit, *held):
    return Pile(suit, tuple(card for card in SUIT_CARDS[suit] if card not in held), (), held)


def late_in_a_game(seed):
    """Short draw piles, so that every order can be played and reshuffles are common."""
    rng = random.Random(seed)
    settings = Settings(straight=rng.choice(["numbers", "any", "any", "off"]))
    gm_cards = rng.sample(settings.gm_cards, 36)
    left = rng.choice([1, 2, 3, 4, 4])
    piles = {GM: Pile(None, tuple(gm_cards[:left]), tuple(gm_cards[left:]))}
    for seat, suit in SUITS.items():
        cards = rng.sample(SUIT_CARDS[suit], 9)
        held = tuple(card for card in cards if card in PICTURES and rng.random() < 0.6)
        cards = tuple(card for card in cards if card not in held)
        left = rng.choice([0, 1, 2, 3] if seat == "ada" else [2, 4, 9])
        piles[seat] = Pile(suit, cards[:left], cards[left:], held)
    skill = rng.choice(["strength", "other"])
    spent = rng.choice([(), (), ("QS",), ("QC",), ("JH",)])
    return State(settings, piles, Check("ada", skill, rng.randint(-2, 3), spent=spent))


def orders(pile, count):
    """Each way that the next `count` cards can fall: a draw pile, and the top of a reshuffle."""
    for top in permutations(pile.draw, min(count, len(pile.draw))):
        for then in permutations(pile.discard, count - len(top)):
            yield Stacked(top).shuffle(pile.draw), then


def played_out(state, king=None, holder=None):
    """The shares of the outcomes over all orders, with the King spent if the flip is not won."""
    player = state.check.player
    boosts = [BOOSTS[card] for card in (*(() if state.paused else state.check.spent), king) if card]
    mine = (not state.paused) + sum(boost.player_cards for boost in boosts)
    theirs = (not state.paused) + sum(boost.gm_cards for boost in boosts)
    pile, gm_pile = state.piles[player], state.piles[GM]
    shuffled = tuple(card for card in pile.discard if card not in state.check.own_spent)
    tally = Counter()
    for draw, then in orders(replace(pile, discard=shuffled), mine):
        for gm_draw, gm_then in orders(gm_pile, theirs):
            piles = {player: replace(pile, draw=draw), GM: replace(gm_pile, draw=gm_draw)}
            game, events = replace(state, piles=state.piles | piles), ()
            chance = Reshuffles({frozenset(shuffled): then, frozenset(gm_pile.discard): gm_then})
            if not game.paused:
                game, events = perform(Flip(), game, Actor(GM), chance)
            if king and game.paused:
                game, events = perform(Spend(king), game, Actor(holder), chance)
            result = events[-1] if isinstance(events[-1], Result) else events[-1].so_far
            tally[result.outcome.removesuffix("_with_catch")] += 1
    return Chances(*(Fraction(tally[key], tally.total()) for key in ("success", "tie", "failure")))


def few_orders(state, card):
    """Reshuffling the GM's discards for more than one card makes too many orders to play."""
    turned = 1 + sum(BOOSTS[each].gm_cards for each in (*state.check.spent, card))
    return turned <= len(state.piles[GM].draw) + 1


@pytest.mark.parametrize("seed", range(24))
def test_before_the_flip(seed):
    state = late_in_a_game(seed)
    assert check_chances(view(state, GM), GM).now == played_out(state)
    for seat in SUITS:
        for card, chances in check_chances(view(state, seat), seat).with_card.items():
            if not few_orders(state, card):
                continue
            if card in RESCUES:
                assert chances == played_out(state, card, seat), card
            else:
                spent, _ = perform(Spend(card), state, Actor(seat), Chance("unused"))
                assert chances == played_out(spent), card


def test_in_the_pause():
    kings = Counter()
    for seed in range(150):
        state, _ = perform(Flip(), late_in_a_game(seed), Actor(GM), Chance(str(seed)))
        for seat in SUITS if state.paused else ():
            seen = view(state, seat)
            live = check_chances(seen, seat)
            assert getattr(live.now, seen.check.so_far.outcome) == 1
            assert set(live.with_card) == RESCUES.intersection(state.piles[seat].held)
            for king, chances in live.with_card.items():
                assert chances == played_out(state, king, seat)
                kings[king] += 1
    assert kings.keys() == RESCUES


def test_only_pictures_that_can_help_this_check_are_listed():
    piles = {"ada": holding("S", "JS", "QS", "KS"), "bo": holding("C", "JC", "QC")}
    state = fresh(Check("ada", "other"), **piles, cy=holding("D", "JD", "QD", "KD"))
    listed = {
        seat: list(check_chances(view(state, seat), seat).with_card)
        for seat in ("ada", "bo", "cy", GM, SPECTATOR)
    }
    assert listed == {"ada": ["JS", "KS"], "bo": ["QC"], "cy": [], GM: [], SPECTATOR: []}


def test_no_check_has_no_odds():
    assert check_chances(view(fresh(None), "ada"), "ada") is None


def test_a_peek_changes_the_odds_for_that_seat_alone():
    ace_next = Pile("S", SUIT_CARDS["S"][::-1])
    before = fresh(Check("ada", "other"), ada=ace_next, cy=holding("D", "QD"))
    state, _ = perform(Spend("QD", "ada"), before, Actor("cy"), Chance("unused"))
    assert check_chances(view(state, "cy"), "cy").now.success == 1
    for seat in ("ada", GM):
        assert check_chances(view(state, seat), seat) == check_chances(view(before, seat), seat)


def test_the_order_of_the_draw_piles_makes_no_difference():
    state = late_in_a_game(3)
    turned = {seat: replace(pile, draw=pile.draw[::-1]) for seat, pile in state.piles.items()}
    other = replace(state, piles=turned)
    assert other != state
    for seat in (*SUITS, GM):
        assert check_chances(view(state, seat), seat) == check_chances(view(other, seat), seat)


def test_the_benchmark_still_fits_the_code(capsys):
    benchmark.live_odds()
    assert capsys.readouterr().out.count("Live odds") == 2
