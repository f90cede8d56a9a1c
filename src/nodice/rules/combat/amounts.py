"""Damage, healing and hit points, each of which may be typed as a number or as dice."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, TypeAlias, get_args

from annotated_types import Interval

from nodice import terms
from nodice.character import Character, DamagePart, Property, Shortcut
from nodice.errors import Malformed
from nodice.limits import MAX_HIT_POINTS, Name
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.frozen import replace
from nodice.rules.games.dice_rules import DiceRules
from nodice.rules.games.registry import game_of
from nodice.rules.initiative.arrivals import check_edges
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.damage import MAX_PARTS
from nodice.text import quoted, read_whole_number

NumberOrDice: TypeAlias = Annotated[int, Interval(ge=0, le=MAX_HIT_POINTS - 1)] | Name

PROPERTIES: tuple[Property, ...] = get_args(Property)
OF_DAMAGE = terms.PROPERTIES | {
    **dict.fromkeys(("half", "halved", "saved", "halb", "halbiert"), "half"),
    **dict.fromkeys(("crit", "critical", "krit", "kritisch"), "critical"),
}
OF_HEALING = {
    **dict.fromkeys(("temp", "temporary", "thp", "temporär", "temporäre"), "temp_hp"),
    **dict.fromkeys(("fp", "fat", "fatigue", "ep"), "fp"),
    **dict.fromkeys(("hp", "tp", "healing", "heilung"), "hp"),
}


def with_words(typed: str, known: Mapping[str, str]) -> tuple[str, set[str]]:
    """What is left of `10 fire half` without the `known` words, and what those mean."""
    words = [(word, known.get(word.casefold().strip(",.()"))) for word in typed.split()]
    rest = " ".join(word for word, meaning in words if not meaning)
    return rest.rstrip(","), {meaning for _word, meaning in words if meaning}


def not_understood(words: str, field: str = "amount") -> Malformed:
    return Malformed("bad_dice", _("{words} is not understood here.", words=quoted(words)), field)


def is_signed(typed: str) -> bool:
    return typed.startswith(("+", "-", "−"))


def read(board: AnyBoard, typed: str, field: str) -> dice.Formula:
    formula = game_of(board).dice.read(typed, field)
    if formula.notation.startswith("-") and not formula.pools:
        raise Malformed("bad_number", _("Give an amount of 0 or more."), field=field)
    return formula


def bounded(amount: int) -> int:
    return max(0, min(amount, MAX_HIT_POINTS))


def check_parts(board: AnyBoard, parts: Sequence[DamagePart], field: str) -> None:
    """Only the first has to be an amount. The rest may be penalties."""
    for part in parts[:1]:
        read(board, part.dice, field)
    for kind, _divisor in kinds(board, parts, field):
        if kind and " " in kind and all(kind != part.type for part in parts):
            raise not_understood(kind, field)


def kinds(
    board: AnyBoard, parts: Sequence[DamagePart], field: str = "dice"
) -> list[tuple[str | None, float | None]]:
    """The types that the damage will have, each with its armour divisor."""
    rules = game_of(board).dice
    return list(dict.fromkeys(k for e in parts for k in _kinds(rules, e.dice, e.type, field)))


@lru_cache(maxsize=1024)
def _kinds(
    rules: DiceRules, typed: str, usual: str | None, field: str
) -> tuple[tuple[str | None, float | None], ...]:
    runs = dice.by_type(rules.read(typed, field), usual)
    return tuple((kind and terms.damage_type(kind), run.divisor) for run, kind in runs)


def damage(
    board: AnyBoard, parts: Sequence[DamagePart], cup: dice.Cup, *, critical: bool, field: str
) -> tuple[dice.RolledDamage, ...]:
    rules = game_of(board).dice
    check_parts(board, parts, field)
    for formula in rules.damage_formulas(parts, critical):
        dice.check_reach(formula.sum, field)
    rolled = rules.damage(parts, cup, critical=critical)
    return tuple(replace(part, amount=bounded(part.amount)) for part in rolled)


def parts_of(shortcut: Shortcut | None, higher: int = 0) -> tuple[DamagePart, ...]:
    """From a slot that is so many levels `higher` than the spell."""
    if shortcut is None:
        return ()
    first = [shortcut.damage, *shortcut.added_by(higher)]
    return (
        *(DamagePart(each, shortcut.damage_type) for each in first if each),
        *shortcut.more_damage,
    )


def with_typed(
    board: AnyBoard, parts: Sequence[DamagePart], typed: str, field: str, kept: int = 0
) -> tuple[DamagePart, ...]:
    """Dice that start with a sign are added. Others take the place of all but the last `kept`."""
    if parts and is_signed(typed):
        usual = kinds(board, parts)[0][0]
        found = (*parts[: MAX_PARTS - 1], DamagePart(typed.removeprefix("+"), usual))
    else:
        found = (DamagePart(typed, parts[0].type if parts else None), *parts[len(parts) - kept :])
    check_parts(board, found, field)
    return found


def all_of_type(board: AnyBoard, parts: Sequence[DamagePart], kind: str) -> tuple[DamagePart, ...]:
    """Also where another type is written among the dice."""
    read_as = (game_of(board).dice.read(part.dice) for part in parts)
    runs = (run for formula in read_as for run, _kind in dice.by_type(formula, None))
    written = (replace(run, damage_type=run.damage_type and kind).notation for run in runs)
    return tuple(DamagePart(each, kind) for each in written)[:MAX_PARTS]


def check(characters: Iterable[Character]) -> None:
    """Refuse Edges that clash, and dice that no game could read: a roster outlasts its game."""
    typed: dict[str | None, str] = {}
    for character in characters:
        check_edges(character.edges)
        hit_points(character.hp_dice or character.hp)
        for shortcut in character.shortcuts:
            parts = parts_of(shortcut, higher=1) + shortcut.save_damage
            typed |= {part.dice: "damage" for part in parts} | {shortcut.bonus_dice: "bonus_dice"}
    for text, field in typed.items():
        if text and not dice.is_roll(text, gurps=True):
            dice.parse(text, field=field)


def hit_points(typed: int | str | None) -> dict[str, Any]:
    """A character's `hp` for a number, and its `hp_dice` for dice."""
    if typed is None:
        return {}
    is_roll = isinstance(typed, str) and dice.is_roll(typed, gurps=True)
    if is_roll and dice.parse(str(typed), gurps=True).pools:
        return {"hp": None, "hp_dice": typed}
    try:
        hp = read_whole_number(str(typed))
    except Malformed as refusal:
        raise Malformed(refusal.code, refusal.message, field="hp") from None
    if not 0 <= hp <= MAX_HIT_POINTS:
        why = _("The maximum of hit points runs from 0 to {most}.", most=MAX_HIT_POINTS)
        raise Malformed("bad_request", why, field="hp")
    return {"hp": hp}
