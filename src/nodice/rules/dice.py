"""The dice that cards do not replace, in the notation that players know from Avrae."""

import re
from dataclasses import dataclass

from nodice.cards.chance import Chance
from nodice.errors import Malformed
from nodice.text import plain_signs, quoted

MAX_DICE = 200
MAX_SIDES = 1_000
MAX_TERMS = 20

_TERM = re.compile(
    r"""\s*(?P<sign>[+-]?)\s*
    (?: (?P<count>\d{1,9})?\s*d(?P<sides>\d{1,9}|%) (?:(?P<rule>[kp][hl])(?P<amount>\d{1,9})?)?
      | (?P<constant>\d{1,6}) )
    \s*(?:\[(?P<label>[^\[\]]*)\])?\s*""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Term:
    """`count` dice of which the `keep` highest or lowest count; with no sides, just `count`."""

    sign: int
    count: int
    sides: int | None = None
    keep: int = 0
    highest: bool = True
    label: str = ""


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    kept: bool


@dataclass(frozen=True, slots=True)
class RolledTerm:
    sign: int
    dice: tuple[Die, ...]
    value: int
    label: str


def parse(notation: str) -> tuple[Term, ...]:
    """Read `2d6+3`, `4d6kh3`, `d%` or `1d8 [fire] - 1`."""
    text = plain_signs(notation)
    terms: list[Term] = []
    position = 0
    while position < len(text) or not terms:
        match = _TERM.match(text, position)
        if not match or (terms and not match["sign"]):
            raise Malformed(
                "bad_dice", f"{quoted(notation)} is not a dice roll. Try 3d6, 2d6+3 or 4d6kh3."
            )
        terms.append(_term(match))
        position = match.end()
        if len(terms) > MAX_TERMS or sum(term.count for term in terms if term.sides) > MAX_DICE:
            raise Malformed("bad_dice", f"Roll at most {MAX_DICE} dice in {MAX_TERMS} terms.")
    return tuple(terms)


def is_roll(notation: str) -> bool:
    try:
        parse(notation)
    except Malformed:
        return False
    return True


def _term(match: re.Match[str]) -> Term:
    sign = -1 if match["sign"] == "-" else 1
    label = (match["label"] or "").strip()
    if match["constant"]:
        return Term(sign, int(match["constant"]), label=label)
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if count < 1 or not 1 <= sides <= MAX_SIDES:
        raise Malformed("bad_dice", f"Roll at least one die, with 1 to {MAX_SIDES} sides.")
    rule = (match["rule"] or "").lower()
    amount = int(match["amount"] or 1) if rule else count
    keep = count - amount if rule.startswith("p") else amount
    if not 1 <= keep <= count:
        raise Malformed("bad_dice", f"Of {count} dice, keep at least 1 and at most {count}.")
    return Term(sign, count, sides, keep, highest=rule not in ("kl", "ph"), label=label)


def roll(notation: str, chance: Chance) -> tuple[RolledTerm, ...]:
    return tuple(_roll_term(term, chance) for term in parse(notation))


def total(terms: tuple[RolledTerm, ...]) -> int:
    return sum(term.sign * term.value for term in terms)


def _roll_term(term: Term, chance: Chance) -> RolledTerm:
    if term.sides is None:
        return RolledTerm(term.sign, (), term.count, term.label)
    faces = [chance.roll(term.sides) for _ in range(term.count)]
    kept = sorted(range(term.count), key=faces.__getitem__, reverse=term.highest)[: term.keep]
    dice = tuple(Die(term.sides, face, index in kept) for index, face in enumerate(faces))
    return RolledTerm(term.sign, dice, sum(faces[index] for index in kept), term.label)


def doubled(notation: str) -> str:
    """The damage of a critical hit in 5e: each term with dice is rolled twice."""

    def twice(match: re.Match[str]) -> str:
        if match["constant"]:
            return match[0]
        sign, term = match["sign"], match[0].strip().lstrip("+- ")
        if match["rule"]:
            return f"{sign}{term}{sign or '+'}{term}"
        return f"{sign}{2 * int(match['count'] or 1)}{term.lstrip('0123456789 ')}"

    return _TERM.sub(twice, plain_signs(notation))
