import random

from nodice import Refusal
from nodice.cards.chance import Chance
from nodice.rules import dice
from nodice.rules.dice.formula import MAX_EXPLOSIONS
from nodice.rules.dice.reading import MAX_DICE, MAX_TOTAL

DICE = ["d6", "2d20", "3d", "4dF", "d%", "2W6", "199d2", "d1000", "0", "1", "3", "999999", "٣"]
RULES = ["", "", "", "kh", "kl1", "d1", "!", "x", "e>1", "ro<3", "rr1", "r1", "mi2", " [a]", " b"]
JOINS = ["+", "-", "+-", "*", "x", "×", "/", " + "]
ENDS = ["", "", " cut", " pi+", "(2) cr ex", " fire", " vs 4", ">=3-5", " # 1"]
NOISE = "(){},[]<>=!#%. dkx\n\x00ß²"


def some_sum(rng, depth=0):
    def factor():
        if depth < 2 and rng.random() < 0.2:
            shape = rng.choice(["({})", "{{{},{}}}kh"])
            return shape.format(some_sum(rng, depth + 1), some_sum(rng, depth + 1))
        return rng.choice(DICE) + rng.choice(RULES)

    return factor() + "".join(rng.choice(JOINS) + factor() for _ in range(rng.randrange(3)))


def some_text(rng):
    text = some_sum(rng) + rng.choice(ENDS)
    cut = rng.randrange(len(text))
    return text[:cut] + rng.choice(NOISE) + text[cut + 1 :] if rng.random() < 0.3 else text


def test_any_text_is_a_bounded_roll_or_a_refusal():
    rng, rolled = random.Random(1), 0
    for _ in range(4_000):
        typed, gurps = some_text(rng), rng.random() < 0.5
        try:
            formula = dice.parse(typed, gurps=gurps)
        except Refusal as refusal:
            assert refusal.code == "bad_dice"
            continue
        rolled += 1
        terms = dice.roll(formula, Chance(typed))
        assert sum(len(term.dice) for term in terms) <= 2 * (MAX_DICE + MAX_EXPLOSIONS), typed
        assert abs(dice.total(terms)) <= MAX_TOTAL, typed
        assert dice.parse(str(formula), gurps=not gurps) == formula, typed
    assert rolled > 500
