"""The arithmetic that character sheets store as text: `($dx+$ht)/4`, `10 + @abilities.dex.mod`."""

import ast
import math
import operator
import re
from collections import defaultdict
from collections.abc import Callable

from nodice.importers.draft import Unknown
from nodice.messages import _
from nodice.text import quoted

# The text that a variable stands for, or None if it is not known.
Lookup = Callable[[str], float | str | None]

_MAX_LENGTH = 200
_LARGEST = 1e9
_VARIABLE = re.compile(r"[@$]([a-zA-Z]\w*(?:\.\w+(?:-[a-zA-Z]\w*)*)*)")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_ARITHMETIC = re.compile(r"(?:[-+*/(), ]|[0-9.]++(?![a-z])|[a-z]++(?= ?\())*+")
_DICE = re.compile(r"(?:(\d*)|(\(.*\)))d(\d+)")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + 0.5),
    "abs": abs,
    "min": min,
    "max": max,
}


def evaluate(formula: str, lookup: Lookup) -> float:
    """The value of a formula without dice. An empty one is 0."""
    return _constant(_filled_in(formula, lookup), formula) if formula else 0


def dice_roll(formula: str, lookup: Lookup = lambda name: None) -> str:
    """A formula with dice in its simplest form: `1d8 + @mod + 1` may give `1d8+4`."""
    counts: dict[tuple[int, str], float] = defaultdict(float)
    constant = 0.0
    for sign, term in _terms(_filled_in(formula, lookup).replace(" ", "")):
        if match := _DICE.fullmatch(term):
            counts[sign, match[3]] += _constant(match[1] or match[2] or "1", formula)
        else:
            constant += sign * _constant(term, formula)
    dice = "".join(f"{sign * n:+g}d{sides}" for (sign, sides), n in counts.items() if n)
    whole = math.floor(constant)
    return (f"{dice}{whole:+}" if whole or not dice else dice).removeprefix("+")


def _not_worked_out(formula: str) -> Unknown:
    return Unknown(_("No Dice does not work out {formula}.", formula=quoted(formula)))


def _filled_in(formula: str, lookup: Lookup) -> str:
    def value(variable: re.Match[str]) -> str:
        found = lookup(variable[1])
        if found is None:
            raise _not_worked_out(variable[0])
        return str(found)[:_MAX_LENGTH]

    if len(formula) <= _MAX_LENGTH:
        text = _VARIABLE.sub(value, _LABEL.sub("", formula)).lower().strip()
        if len(text) <= _MAX_LENGTH:
            return text
    raise _not_worked_out(formula)


def _terms(text: str) -> list[tuple[int, str]]:
    """Split a sum at the signs that stand outside brackets."""
    terms: list[tuple[int, str]] = []
    sign, term, depth = 1, "", 0
    for char in f"{text}+":
        depth += (char == "(") - (char == ")")
        if char not in "+-" or depth or term.endswith(("*", "/")):
            term += char
            continue
        if term:
            terms.append((sign, term))
            sign, term = 1, ""
        sign = -sign if char == "-" else sign
    return [*terms, (sign, term)] if term else terms


def _constant(text: str, formula: str) -> float:
    try:
        if _ARITHMETIC.fullmatch(text):
            value = _value(ast.parse(text or "0", mode="eval").body)
            if abs(value) < _LARGEST:
                return value
    except (SyntaxError, ArithmeticError, LookupError, TypeError, ValueError, MemoryError):
        pass  # Python's parser reports too many brackets as a MemoryError.
    raise _not_worked_out(formula)


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return number
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](_value(operand))
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value(left), _value(right))
        case ast.Call(ast.Name(name), arguments, []):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError(node)
