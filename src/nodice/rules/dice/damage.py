"""Damage: dice in parts, each of a type."""

from collections.abc import Iterable

from nodice.rules.caching import cached
from nodice.rules.dice.cup import Roller
from nodice.rules.dice.formula import (
    DicePool,
    Faces,
    Formula,
    Group,
    Number,
    Part,
    Product,
    Sum,
    Term,
)
from nodice.rules.dice.reading import GURPS_TYPES, as_gurps_damage
from nodice.rules.dice.rolling import RolledTerm, roll, total
from nodice.rules.frozen import frozen, replace
from nodice.terms import damage_type as type_named


@frozen
class RolledDamage:
    """The damage of one type. `amount` is the total of the terms, but never below 0."""

    dice: str
    terms: tuple[RolledTerm, ...]
    amount: int
    type: str | None = None
    divisor: float | None = None


def roll_damage(
    formulas: Iterable[tuple[Formula, str | None]], roller: Roller
) -> tuple[RolledDamage, ...]:
    """One part for each type, penalties included. Each formula comes with its usual type."""
    found: dict[tuple[str | None, float | None], RolledDamage] = {}
    for part, kind in (each for formula in formulas for each in by_type(*formula)):
        terms = roll(_with_least(part, type_named(kind or "")), roller)
        key, notation = (kind and type_named(kind), part.divisor), part.notation
        if earlier := found.get(key):
            terms, kind = earlier.terms + terms, earlier.type
            notation = f"{earlier.dice}+{notation}".replace("+-", "-")
        found[key] = RolledDamage(notation, terms, max(0, total(terms)), kind, part.divisor)
    return tuple(found.values())


def exploding(formula: Formula) -> Formula:
    """With every plain die set to explode on its highest face."""
    return replace(formula, sum=_sum_exploding(formula.sum))


def twice(formula: Formula) -> Formula:
    """With every die rolled twice, and modifiers counted once."""
    return replace(formula, sum=_sum_twice(formula.sum))


@cached
def by_type(formula: Formula, otherwise: str | None) -> list[tuple[Formula, str | None]]:
    """A label covers the terms before it, and a last modifier or penalty goes with its dice."""
    if formula.damage_type:
        return [(formula, formula.damage_type)]
    runs: list[tuple[list[Term], str]] = []
    loose: list[Term] = []
    for term in formula.sum.terms:
        loose.append(replace(term, label="") if term.label else term)
        if term.label:
            runs.append((loose, term.label))
            loose = []
    adjusting = all(isinstance(term.part, Number) or term.sign < 0 for term in loose)
    if runs and not formula.label and adjusting:
        runs[-1][0].extend(loose)
    elif loose:
        runs.append((loose, formula.label))
    return [
        (replace(formula, sum=Sum(tuple(terms))), type_named(label) if label else otherwise)
        for terms, label in runs
    ]


def _with_least(formula: Formula, damage_type: str) -> Formula:
    """A type of GURPS sets the least that dice do, also if it was given apart from them."""
    if formula.damage_type or not formula.pools or damage_type not in GURPS_TYPES:
        return formula
    return replace(formula, sum=as_gurps_damage(formula.sum, damage_type))


def _sum_exploding(whole: Sum) -> Sum:
    terms = (replace(term, part=_exploding(term.part)) for term in whole.terms)
    return replace(whole, terms=tuple(terms))


def _exploding(part: Part) -> Part:
    match part:
        case DicePool(explode=None, fate=False) if part.sides > 1:
            return replace(part, explode=Faces(part.sides))
        case Group():
            return replace(part, rolls=tuple(map(_sum_exploding, part.rolls)))
        case Sum():
            return _sum_exploding(part)
        case Product():
            return Product(_exploding(part.left), part.sign, _exploding(part.right))
        case _:
            return part


def _sum_twice(whole: Sum) -> Sum:
    terms = (replace(term, part=part) for term in whole.terms for part in _twice(term.part))
    return replace(whole, terms=tuple(terms))


def _twice(part: Part) -> tuple[Part, ...]:
    """What to add up in place of `part`. Where the best are kept, that is done in each roll."""
    match part:
        case Number():
            return (part,)
        case DicePool(keeps=()):
            return (replace(part, count=2 * part.count),)
        case DicePool():
            return (part, part)
        case Group():
            return (replace(part, rolls=tuple(map(_sum_twice, part.rolls))),)
        case Sum():
            return (_sum_twice(part),)
        case Product():
            return (Product(_factor_twice(part.left), part.sign, _factor_twice(part.right)),)


def _factor_twice(part: Part) -> Part:
    first, *more = parts = _twice(part)
    return Sum(tuple(Term(sign=1, part=each) for each in parts)) if more else first
