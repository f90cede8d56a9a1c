"""From what was typed to a `Formula`.

roll    = [command] sum [divisor] [damage type] [words] [goal] [words | "#" anything]
sum     = [signs] product [label] {signs product [label]}
product = factor {("*" | "×" | "x") factor | "/" number}
factor  = pool | number | "(" sum ")" | "{" sum {"," sum} "}" [keeps]
"""

import re
from functools import lru_cache

from nodice.errors import Malformed
from nodice.limits import MAX_NAME, MAX_NUMBER
from nodice.messages import _
from nodice.rules.dice.formula import (
    DicePool,
    Formula,
    Goal,
    Group,
    Number,
    Part,
    Product,
    Sum,
    Term,
    reach,
)
from nodice.rules.dice.pools import read_keeps, read_pool
from nodice.rules.dice.scanner import Scanner, pattern
from nodice.rules.frozen import replace
from nodice.terms import GURPS_DAMAGE_IN_FULL
from nodice.text import tidy

MAX_DICE = 200
MAX_TERMS = 20
MAX_DEPTH = 8
MAX_TOTAL = MAX_NUMBER // 2
"""A table can store it, with any modifier on top."""

GURPS_TYPES = ("pi++", "pi+", "pi-", "pi", *GURPS_DAMAGE_IN_FULL.values())
_IN_FULL = GURPS_DAMAGE_IN_FULL | {"piercing": "pi"}

_COMMAND = pattern(r"[/!] r(?:oll)? \b")
_SIGNS = pattern(r"\s* [+-] (?: \s* [+-] )?")
_NUMBER = pattern(r"\s* (\d{1,6}) (?!\d)")
_TIMES = pattern(r"\s* (?: [*×] | x (?= \s*[\d(] ) )")
_OVER = pattern(r"\s* [/÷]")
_OPEN, _CLOSE = pattern(r"\s* \("), pattern(r"\s* \)")
_OPEN_GROUP, _COMMA, _CLOSE_GROUP = pattern(r"\s* \{"), pattern(r"\s* ,"), pattern(r"\s* \}")
_LABEL = pattern(r"\s* \[ ([^\[\]]*) \]")
_VERSUS = r"(?: vs\.? | versus )"
# Words hold no digits, so that a slip such as `2d6 kh1` or `2d6 plus 3` is not taken for a label.
_WORD = rf"\s+ (?! {_VERSUS} \s*-?\d ) [^\W\d_]++ (?: ['’-] [^\W\d_]++ )*+ (?!\d)"
_WORDS = pattern(rf"(?: {_WORD} )++")
_WORDS_IN_A_SUM = pattern(rf"( (?: {_WORD} )++ ) (?= \s*[+-] \s*(?:[\d({{]|d\d) )")
_COMMENT = pattern(r"\s* \# (.*)")
_GOAL = pattern(rf"\s* (?: (?P<sign> [<>]=? | [≤≥] ) | {_VERSUS} ) (?= \s*-?\d )")
_DIVISOR = pattern(r"\s* \( \s* (\d{1,3} (?:[.,]\d{1,2})? ) \s* \)")
# A type can be followed by tags, such as `ex` for an explosion, which change no number.
_TYPE = pattern(
    rf"""\s* (?<![a-z]) (?P<type> {"|".join(map(re.escape, GURPS_TYPES))} )
    (?P<tags> (?: \s+ (?: ex | exp | inc | dkb | nkb | nw | sur | rad | tbb ) )* )
    (?= \s*(?:\#|$) )"""
)
_TYPE_IN_FULL = pattern(rf"\s+ (?P<type> {'|'.join(_IN_FULL)} ) (?P<tags>) $")
_SIDELESS = pattern(r"\d[dw] \s* [+-]")
_ADVANTAGE = pattern(r"\b (?: adv | advantage | dis | disadv | disadvantage ) \b")


@lru_cache(maxsize=2048)
def parse(typed: str, *, gurps: bool = False, field: str = "dice") -> Formula:
    """Read `2d6+3 fire`, `4d6kh3` or `3d vs 14`, or refuse it as the request's `field`.

    In `gurps`, an `x` before a number always multiplies, and does so after the adds.
    """
    return _Reader(Scanner(typed, field), gurps).formula()


def is_roll(typed: str, *, gurps: bool = False) -> bool:
    try:
        parse(typed, gurps=gurps)
    except Malformed:
        return False
    return True


def check_reach(whole: Sum, field: str) -> None:
    if reach(whole) > MAX_TOTAL:
        raise Malformed("bad_dice", _("That roll could come to far too much."), field=field)


class _Reader:
    def __init__(self, scanner: Scanner, gurps: bool) -> None:
        self.scanner = scanner
        self.gurps = gurps or bool(_TYPE.search(scanner.text))
        self.terms = self.dice = 0

    def formula(self) -> Formula:
        scanner = self.scanner
        scanner.take(_COMMAND)
        whole = self._sum(depth=0)
        divisor = self._divisor()
        damage_type, tags = self._damage_type()
        before, goal, after = self._words(), self._goal(), self._words()
        comment = scanner.take(_COMMENT)
        if scanner.rest:
            raise scanner.unreadable()
        if damage_type or divisor or self._multiplies_after_adding():
            whole = as_gurps_damage(whole, damage_type)
        check_reach(whole, scanner.field)
        return Formula(
            sum=whole,
            label=tidy(f"{tags} {before} {after} {comment[1] if comment else ''}")[:MAX_NAME],
            goal=goal,
            damage_type=damage_type,
            divisor=divisor,
        )

    def _multiplies_after_adding(self) -> bool:
        text = self.scanner.text
        return (self.gurps or bool(_SIDELESS.search(text))) and "*" not in text

    def _sum(self, depth: int) -> Sum:
        scanner = self.scanner
        if depth > MAX_DEPTH:
            raise scanner.refusal(_("Nest at most {most} brackets.", most=MAX_DEPTH))
        terms: list[Term] = []
        while (signs := scanner.take(_SIGNS)) or not terms:
            sign = -1 if signs and signs[0].count("-") == 1 else 1
            part = self._product(depth)
            label = scanner.take(_LABEL) or scanner.take(_WORDS_IN_A_SUM)
            terms.append(Term(sign=sign, part=part, label=tidy(label[1]) if label else ""))
        return Sum(tuple(terms))

    def _product(self, depth: int) -> Part:
        scanner, part = self.scanner, self._factor(depth)
        while True:
            if scanner.take(_TIMES):
                part = Product(part, "*", self._factor(depth))
            elif scanner.take(_OVER):
                divisor = self._factor(depth)
                if not isinstance(divisor, Number) or not divisor.value:
                    raise scanner.refusal(_("Divide by a number from 1 up."))
                part = Product(part, "/", divisor)
            else:
                return part

    def _factor(self, depth: int) -> Part:
        scanner = self.scanner
        if scanner.take(_OPEN):
            inside = self._sum(depth + 1)
            scanner.need(_CLOSE)
            return inside
        if scanner.take(_OPEN_GROUP):
            return self._group(depth + 1)
        leaf = read_pool(scanner, self.gurps) or Number(int(scanner.need(_NUMBER)[1]))
        self.terms += 1
        self.dice += leaf.count if isinstance(leaf, DicePool) else 0
        if self.terms > MAX_TERMS or self.dice > MAX_DICE:
            raise scanner.refusal(
                _("Roll at most {dice} dice in {terms} terms.", dice=MAX_DICE, terms=MAX_TERMS)
            )
        return leaf

    def _group(self, depth: int) -> Group:
        rolls = [self._sum(depth)]
        while self.scanner.take(_COMMA):
            rolls.append(self._sum(depth))
        self.scanner.need(_CLOSE_GROUP)
        return Group(rolls=tuple(rolls), keeps=read_keeps(self.scanner, len(rolls)))

    def _divisor(self) -> float | None:
        match = self.scanner.take(_DIVISOR)
        if not match:
            return None
        if not (divisor := float(match[1].replace(",", "."))):
            raise self.scanner.refusal(_("An armour divisor is more than 0."))
        return divisor

    def _damage_type(self) -> tuple[str | None, str]:
        match = self.scanner.take(_TYPE) or (self.gurps and self.scanner.take(_TYPE_IN_FULL))
        if not match:
            return None, ""
        written = match["type"].lower()
        return _IN_FULL.get(written, written), match["tags"]

    def _words(self) -> str:
        match = self.scanner.take(_WORDS)
        if match and _ADVANTAGE.search(match[0]):
            raise self.scanner.refusal(
                _("Write 2d20kh for advantage, or 2d20kl for disadvantage, in place of the d20.")
            )
        return match[0] if match else ""

    def _goal(self) -> Goal | None:
        """Its number can have modifiers of its own: `vs 14-2`."""
        scanner = self.scanner
        if not (match := scanner.take(_GOAL)):
            return None
        numbers: list[int] = []
        while len(numbers) < MAX_TERMS and ((signs := scanner.take(_SIGNS)) or not numbers):
            number = int(scanner.need(_NUMBER)[1])
            numbers.append(-number if signs and signs[0].count("-") == 1 else number)
        sign = match["sign"] or "vs"
        return Goal(comparison={"≤": "<=", "≥": ">="}.get(sign, sign), target=sum(numbers))


def as_gurps_damage(whole: Sum, damage_type: str | None) -> Sum:
    """Dice and adds come first, then the least that the type does, and then the multiplier."""
    least = None if damage_type is None else 0 if damage_type == "cr" else 1
    *first, last = whole.terms
    match last.part:
        case Product(left=Sum() as inside, sign="*", right=Number() as times) if not first:
            base = inside.terms
        case Product(left=DicePool() as pool, sign="*", right=Number() as times) if not first:
            base = (Term(sign=1, part=pool),)
        case Product(left=Number() as adds, sign="*", right=Number() as times) if first:
            base, last = (*first, replace(last, part=adds)), Term(sign=1, part=last.part)
        case _:
            return replace(whole, least=least)
    lone = len(base) == 1 and base[0].sign > 0 and isinstance(base[0].part, DicePool)
    scaled = Product(base[0].part if lone else Sum(base, least), "*", times)
    return Sum((replace(last, part=scaled),))


@lru_cache(maxsize=512)
def bounds(typed: str) -> tuple[int, int] | None:
    """The least and the most that a sum of plain dice and numbers gives, or None for others."""
    least = most = 0
    for term in parse(typed).sum.terms if typed else ():
        if not (plain := re.fullmatch(r"([0-9]+)(?:d([0-9]+))?", str(term.part))):
            return None
        ends = sorted(term.sign * int(plain[1]) * face for face in (1, int(plain[2] or 1)))
        least, most = least + ends[0], most + ends[1]
    return least, most
