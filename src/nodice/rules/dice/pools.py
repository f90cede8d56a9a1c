"""Reading like dice and the rules that follow them: `4d6`, `ro1`, `!`, `kh3`."""

import re

from nodice.messages import _
from nodice.rules.dice.formula import DicePool, Faces, Keep
from nodice.rules.dice.scanner import Scanner, pattern
from nodice.rules.frozen import replace

MAX_SIDES = 1_000
_MAX_KEEPS = 2

# German Würfel, Nordic tärning, Polish kostka, Finnish noppa, Turkish zar, Russian кость and дайс.
_LETTER = "[dwtknzкд]"
_NO_WORD = r"(?![^\W\d])"
_DICE = pattern(rf"\s* (?P<count>\d{{1,9}})? \s* {_LETTER} (?P<sides>\d{{1,9}} | % | f{_NO_WORD})")
_SIX_SIDED = pattern(rf"\s* (?P<count>\d{{1,9}}) {_LETTER} (?P<sides>) (?: {_NO_WORD} | (?=x) )")

_FACES = r"(?: (?P<comparison>[<>]=?) | = )? (?P<number>\d{1,4})"
_KEEP = pattern(r"(?P<rule> [kdp][hl] | k | d(?=\d) ) (?P<amount>\d{1,9})?")
_REROLL = pattern(rf"r (?P<how>[or])? {_FACES}")
_EXPLODE_ON = pattern(rf"(?: e | !(?=\d) ) {_FACES}")
_EXPLODE = pattern(r"! | x (?! \s*[\d(] )")
_FLOOR = pattern(r"min? (\d{1,4})")
_X_NUMBER = pattern(r"x (\d{1,4}) (?![\dd])")


def read_pool(scanner: Scanner, gurps: bool) -> DicePool | None:
    """The dice that stand next, if any do. Only GURPS leaves out the sides, or needs no `*`."""
    match = scanner.take(_DICE) or scanner.take(_SIX_SIDED)
    if not match:
        return None
    count, written = int(match["count"] or 1), match["sides"].lower()
    sides = {"": 6, "%": 100, "f": 3}.get(written) or int(written)
    if count < 1 or not 1 <= sides <= MAX_SIDES:
        raise scanner.refusal(_("Roll at least one die, with 1 to {most} sides.", most=MAX_SIDES))
    pool = DicePool(count=count, sides=sides, fate=written == "f")
    while ruled := _with_next_rule(scanner, pool):
        pool = ruled
    if written and not gurps:
        _refuse_unclear_x(scanner, pool)
    return pool


def read_keeps(scanner: Scanner, count: int) -> tuple[Keep, ...]:
    keeps: list[Keep] = []
    while len(keeps) < _MAX_KEEPS and (match := scanner.take(_KEEP)):
        rule = match["rule"].lower()
        keep = Keep(
            amount=int(match["amount"] or 1),
            highest=rule == "k" or rule.endswith("h"),
            drop=not rule.startswith("k"),
        )
        if not 1 <= keep.left_of(count) <= count:
            raise scanner.refusal(_("Keep at least 1 and at most {count}.", count=count))
        keeps.append(keep)
        count = keep.left_of(count)
    return tuple(keeps)


def _with_next_rule(scanner: Scanner, pool: DicePool) -> DicePool | None:
    if not pool.keeps and (keeps := read_keeps(scanner, pool.count)):
        return replace(pool, keeps=keeps)
    if not pool.reroll and (match := scanner.take(_REROLL)):
        return _rerolling(scanner, pool, match)
    if not pool.explode and (match := scanner.take(_EXPLODE_ON)):
        return replace(pool, explode=_some_faces(scanner, pool, _faces(match)))
    if not pool.explode and scanner.take(_EXPLODE):
        return replace(pool, explode=_some_faces(scanner, pool, Faces(pool.faces[-1])))
    if pool.floor is None and (match := scanner.take(_FLOOR)):
        return replace(pool, floor=int(match[1]))
    return None


def _rerolling(scanner: Scanner, pool: DicePool, match: re.Match[str]) -> DicePool:
    faces = _some_faces(scanner, pool, _faces(match))
    once = replace(pool, reroll=faces, once=True)
    repeatedly = replace(once, once=False)
    if not match["how"]:
        raise scanner.refusal(
            _(
                "Dice rollers disagree about {rule}. Write {once} to roll again once,"
                " or {repeatedly} to go on until another face comes up.",
                rule=match[0],
                once=str(once),
                repeatedly=str(repeatedly),
            )
        )
    return once if match["how"].lower() == "o" else repeatedly


def _faces(match: re.Match[str]) -> Faces:
    return Faces(number=int(match["number"]), comparison=match["comparison"] or "")


def _some_faces(scanner: Scanner, pool: DicePool, faces: Faces) -> Faces:
    """A rule about no face is a slip, and one about every face would never end."""
    if not 0 < sum(face in faces for face in pool.faces) < pool.sides:
        raise scanner.refusal(
            _("A die can explode or be rolled again on some of its faces, but not on all or none.")
        )
    return faces


def _refuse_unclear_x(scanner: Scanner, pool: DicePool) -> None:
    match = _X_NUMBER.match(scanner.rest)
    if match and (number := int(match[1])) in pool.faces and not pool.explode:
        raise scanner.refusal(
            _(
                "Dice rollers disagree about {rule}. Write {exploding} to explode,"
                " or {multiplied} to multiply.",
                rule=match[0],
                exploding=str(replace(pool, explode=Faces(number))),
                multiplied=f"{pool}*{number}",
            )
        )
