"""A roll as it was read. `str` gives its one spelling, which reads the same in every game."""

import operator
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, TypeAlias

from nodice.rules.caching import Caching
from nodice.rules.frozen import frozen

MAX_EXPLOSIONS = 500
"""In one roll. After that, a die that would explode only counts its face."""

COMPARISONS = {
    "": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@frozen
class Faces:
    """The faces that a rule is about: `1`, `<3`."""

    number: int
    comparison: str = ""

    def __contains__(self, face: int) -> bool:
        return bool(COMPARISONS[self.comparison](face, self.number))

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"


@frozen
class Keep:
    """Keep the `amount` highest or lowest, or with `drop` all but those."""

    amount: int
    highest: bool
    drop: bool = False

    def left_of(self, count: int) -> int:
        return count - self.amount if self.drop else self.amount

    def __str__(self) -> str:
        return f"{'d' if self.drop else 'k'}{'h' if self.highest else 'l'}{self.amount}"


@frozen
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@frozen
class DicePool:
    """Like dice, which are rerolled, exploded, raised and kept, always in that order."""

    count: int
    sides: int
    fate: bool = False
    reroll: Faces | None = None
    once: bool = True
    explode: Faces | None = None
    floor: int | None = None
    keeps: tuple[Keep, ...] = ()

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}"
        if self.reroll:
            text += f"{'ro' if self.once else 'rr'}{self.reroll}"
        if self.explode:
            text += "!" if self.explode == Faces(self.faces[-1]) else f"e{self.explode}"
        if self.floor is not None:
            text += f"mi{self.floor}"
        return text + "".join(map(str, self.keeps))


@frozen
class Term:
    sign: int
    part: "Part"
    label: str = ""


@frozen
class Sum:
    """Terms that are added up, to no less than `least`."""

    terms: tuple[Term, ...]
    least: int | None = None

    def __str__(self) -> str:
        return "".join(
            f"{'-' if term.sign < 0 else '+'}{_bracketed(term.part)}"
            + (f" [{term.label}]" if term.label else "")
            for term in self.terms
        ).removeprefix("+")


@frozen
class Product:
    """A division rounds down."""

    left: "Part"
    sign: Literal["*", "/"]
    right: "Part"

    def __str__(self) -> str:
        return f"{_bracketed(self.left)}{self.sign}{_bracketed(self.right)}"


@frozen
class Group:
    """Whole rolls, of which some are kept: `{1d8!,1d6!}kh1`."""

    rolls: tuple[Sum, ...]
    keeps: tuple[Keep, ...] = ()

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.rolls))}}}{''.join(map(str, self.keeps))}"


Part: TypeAlias = Number | DicePool | Sum | Product | Group


def _bracketed(part: Part) -> str:
    return f"({part})" if isinstance(part, Sum) else str(part)


def leaves(part: Part) -> Iterator[Number | DicePool]:
    """The numbers and the dice, from left to right."""
    match part:
        case Sum():
            for term in part.terms:
                yield from leaves(term.part)
        case Product():
            yield from leaves(part.left)
            yield from leaves(part.right)
        case Group():
            for each in part.rolls:
                yield from leaves(each)
        case _:
            yield part


def reach(part: Part) -> int:
    """No result is further from 0 than this."""
    match part:
        case Number():
            return part.value
        case DicePool():
            dice = part.count + (MAX_EXPLOSIONS if part.explode else 0)
            return dice * max(part.sides, part.floor or 0)
        case Sum():
            return max(1, sum(reach(term.part) for term in part.terms))
        case Product():
            return max(1, reach(part.left)) * max(1, reach(part.right) if part.sign == "*" else 1)
        case Group():
            return sum(map(reach, part.rolls))


@frozen
class Goal:
    """What the total is tested against. The meaning of `vs` is the game's."""

    comparison: str
    target: int

    def __str__(self) -> str:
        return f"{self.comparison} {self.target}"


@frozen
class Formula(Caching):
    """`label` is the words at the end. `damage_type` and `divisor` are those of GURPS."""

    sum: Sum
    label: str = ""
    goal: Goal | None = None
    damage_type: str | None = None
    divisor: float | None = None

    @cached_property
    def pools(self) -> tuple[DicePool, ...]:
        return tuple(leaf for leaf in leaves(self.sum) if isinstance(leaf, DicePool))

    @cached_property
    def notation(self) -> str:
        """All but the label."""
        divisor = f"({self.divisor:g})" if self.divisor else ""
        pieces = (f"{self.sum}{divisor}", self.damage_type, self.goal)
        return " ".join(str(piece) for piece in pieces if piece)

    def __str__(self) -> str:
        return f"{self.notation} # {self.label}" if self.label else self.notation
