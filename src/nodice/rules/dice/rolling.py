"""Rolling a formula, and keeping the working."""

from collections.abc import Iterable, Sequence

from nodice.rules.dice.cup import Roller
from nodice.rules.dice.formula import (
    MAX_EXPLOSIONS,
    DicePool,
    Formula,
    Group,
    Keep,
    Number,
    Part,
    Product,
    Sum,
)
from nodice.rules.dice.reading import parse
from nodice.rules.frozen import frozen, replace
from nodice.text import figure


@frozen
class Die:
    """A Fate die has 3 sides and the faces −1 to 1.

    One that was rolled again is not `kept`. `raised_to` is the floor that lifted it.
    """

    sides: int
    face: int
    kept: bool
    exploded: bool = False
    raised_to: int | None = None

    @property
    def counts(self) -> int:
        return self.face if self.raised_to is None else self.raised_to

    def __str__(self) -> str:
        shown = figure(self.face) + "!" * self.exploded
        shown += "" if self.raised_to is None else f"→{self.raised_to}"
        return shown if self.kept else f"({shown})"


@frozen
class RolledTerm:
    """`working` says how the dice came to `value`, where that is more than adding those kept."""

    sign: int
    dice: tuple[Die, ...]
    value: int
    label: str
    working: str = ""


def roll(formula: Formula | str, roller: Roller) -> tuple[RolledTerm, ...]:
    whole = (parse(formula) if isinstance(formula, str) else formula).sum
    throw = _Throw(roller)
    return throw.terms(whole) if whole.least is None else (throw.whole(whole),)


def total(terms: Iterable[RolledTerm]) -> int:
    return sum(term.sign * term.value for term in terms)


def working(terms: Iterable[RolledTerm]) -> str:
    """`[6!, 2, (1)] fire + 3`, in no language. Round brackets hold what was dropped."""
    text = " ".join(
        f"{'−' if term.sign < 0 else '+'} {_shown(term)} {term.label}".rstrip() for term in terms
    )
    return text.removeprefix("+ ")


def equation(terms: Iterable[RolledTerm], result: int) -> str:
    """`[4] + 3 = 7`, or only the `result` where there is nothing to work out."""
    how, whole = working(terms), figure(result)
    return whole if how in ("", whole) else f"{how} = {whole}"


def _shown(term: RolledTerm) -> str:
    if term.working:
        return term.working
    return f"[{', '.join(map(str, term.dice))}]" if term.dice else str(term.value)


def _rolled(dice: Iterable[Die], value: int, shown: str = "") -> RolledTerm:
    return RolledTerm(sign=1, dice=tuple(dice), value=value, label="", working=shown)


def _kept(values: Sequence[int], among: Iterable[int], keeps: Iterable[Keep]) -> set[int]:
    """The places that count. Of equal values, the earlier is kept."""
    places = list(among)
    for keep in keeps:
        best_first = sorted(places, key=values.__getitem__, reverse=keep.highest != keep.drop)
        places = sorted(best_first[: keep.left_of(len(places))])
    return set(places)


class _Throw:
    def __init__(self, roller: Roller) -> None:
        self._roller = roller
        self._explosions_left = MAX_EXPLOSIONS

    def terms(self, whole: Sum) -> tuple[RolledTerm, ...]:
        return tuple(
            replace(self._part(term.part), sign=term.sign, label=term.label) for term in whole.terms
        )

    def whole(self, whole: Sum) -> RolledTerm:
        terms = self.terms(whole)
        value, shown = total(terms), working(terms)
        if whole.least is not None and value < whole.least:
            value, shown = whole.least, f"{shown} → {whole.least}"
        return _rolled((die for term in terms for die in term.dice), value, shown)

    def _part(self, part: Part) -> RolledTerm:
        match part:
            case Number():
                return _rolled((), part.value)
            case DicePool():
                return self._pool(part)
            case Sum():
                inside = self.whole(part)
                return replace(inside, working=f"({inside.working})")
            case Product():
                left, right = self._part(part.left), self._part(part.right)
                value = left.value * right.value if part.sign == "*" else left.value // right.value
                shown = f"{_shown(left)} {part.sign.replace('*', '×')} {_shown(right)}"
                return _rolled(left.dice + right.dice, value, shown)
            case Group():
                return self._group(part)

    def _group(self, group: Group) -> RolledTerm:
        rolls = [self.whole(each) for each in group.rolls]
        kept = _kept([each.value for each in rolls], range(len(rolls)), group.keeps)
        dice = (
            replace(die, kept=die.kept and place in kept)
            for place, each in enumerate(rolls)
            for die in each.dice
        )
        shown = ", ".join(
            each.working if place in kept else f"({each.working})"
            for place, each in enumerate(rolls)
        )
        return _rolled(dice, sum(rolls[place].value for place in kept), f"{{{shown}}}")

    def _pool(self, pool: DicePool) -> RolledTerm:
        dice = [die for _ in range(pool.count) for die in self._chain(pool)]
        if pool.keeps:
            standing = (place for place, die in enumerate(dice) if die.kept)
            kept = _kept([die.counts for die in dice], standing, pool.keeps)
            dice = [replace(die, kept=place in kept) for place, die in enumerate(dice)]
        return _rolled(dice, sum(die.counts for die in dice if die.kept))

    def _chain(self, pool: DicePool) -> Iterable[Die]:
        """One die, with those that replace it or that it sets off."""
        exploded = True
        while exploded:
            face = self._face(pool.faces)
            if pool.reroll and face in pool.reroll:
                yield Die(sides=pool.sides, face=face, kept=False)
                # Rolling until another face comes up is the same as one roll among the others.
                others = [each for each in pool.faces if pool.once or each not in pool.reroll]
                face = self._face(others)
            exploded = bool(pool.explode and face in pool.explode and self._explosions_left)
            self._explosions_left -= exploded
            raised = pool.floor if pool.floor is not None and face < pool.floor else None
            yield Die(sides=pool.sides, face=face, kept=True, exploded=exploded, raised_to=raised)

    def _face(self, faces: Sequence[int]) -> int:
        return faces[self._roller.roll(len(faces)) - 1]
