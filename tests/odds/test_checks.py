"""The odds of a suit check from fresh piles, against a plain count and the rules themselves."""

from collections import Counter
from dataclasses import asdict
from fractions import Fraction
from math import sqrt

import icepool
import pytest

import nodice
from nodice.cards.chance import Chance
from nodice.odds.suit_checks.exact import Question, worths
from nodice.rules.base import GM, Actor, perform
from nodice.rules.checks.suit_checks.checks import Flip
from nodice.rules.checks.suit_checks.state import SUIT_CARDS, Check, Pile, Settings, State

OWN = list(range(6, 15))
# One card of each rank is of the player's suit, and so as good as 1 lower.
GM_CARDS = [value - same_suit for value in OWN for same_suit in (0, 0, 0, 1)]


def wins(own, gm):
    return (own == 14) | (own > gm)


@pytest.mark.parametrize(
    ("proficient", "difficulty", "gm_deck"), [(False, 0, 36), (True, 3, 52), (True, -1, 36)]
)
def test_against_the_rules(proficient, difficulty, gm_deck):
    checks, chance, seen = 6_000, Chance("checks"), Counter()
    settings = Settings(gm_deck=gm_deck, straight="off")
    check = Check("di", "intelligence" if proficient else "other", difficulty)
    for _ in range(checks):
        gm, own = chance.shuffle(settings.gm_cards), chance.shuffle(SUIT_CARDS["D"])
        state = State(settings, {GM: Pile(None, gm), "di": Pile("D", own)}, check)
        while state.check:
            state, (result,) = perform(Flip(), state, Actor(GM), chance)
        seen[result.outcome] += 1
    odds = nodice.check_odds(proficient=proficient, difficulty=difficulty, gm_deck=gm_deck)
    for outcome, p in asdict(odds).items():
        assert abs(seen[outcome] / checks - p) <= 4 * sqrt(p * (1 - p) / checks)


def test_against_brute_force():
    """At difficulty 5 only four cards can tie, so every run of ties can be followed."""

    def ends(own, gm):
        found = Counter()
        for mine in own:
            for index, theirs in enumerate(gm):
                share = Fraction(1, len(own) * len(gm))
                if mine == 14:
                    found["success_with_catch"] += share
                elif mine != theirs + 5:
                    found["success" if mine > theirs + 5 else "failure"] += share
                else:
                    for end, p in ends(own - {mine}, gm[:index] + gm[index + 1 :]).items():
                        found[end] += share * p
        return found

    assert asdict(nodice.check_odds(difficulty=5)) == ends(set(OWN), GM_CARDS)


def test_what_the_pictures_are_worth_against_icepool():
    def won(own=OWN, cards=1, gm_cards=1, bonus=0):
        mine = icepool.Deck(own).deal(cards).highest(1).sum()
        theirs = icepool.Deck(GM_CARDS).deal(gm_cards).lowest(1).sum() - bonus
        return icepool.map(wins, mine, theirs).probability(True)

    no_jack = [value for value in OWN if value != 11]
    found = {worth.picture: worth for worth in worths(Question())}
    king_of_diamonds = found.pop("KD")
    assert {picture: worth.spent for picture, worth in found.items()} == {
        "JS": won(no_jack, bonus=1),
        "QS": won(bonus=1),
        "KS": won(bonus=2),
        "JC": won(no_jack, cards=2),
        "QC": won(cards=2),
        "KC": won(cards=2),
        "JD": won(no_jack, cards=3),
        "QD": won(cards=3),
        "JH": won(no_jack, gm_cards=2),
        "QH": won(gm_cards=3),
        "KH": won(gm_cards=2),
    }
    assert (found["JS"].unspent, found["QS"].unspent) == (won(no_jack), won())
    assert won(cards=3) < king_of_diamonds.spent < won(cards=4)


@pytest.mark.parametrize("options", [{"difficulty": 6}, {"gm_deck": 40}, {"proficient": "maybe"}])
def test_nonsense_is_refused(options):
    with pytest.raises(nodice.Refusal, match=next(iter(options))):
        nodice.check_odds(**options)
