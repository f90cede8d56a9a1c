"""Damage, healing and hit points, each of which may be typed as a number or as dice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeAlias

from annotated_types import Interval

from nodice.character import DamagePart, Shortcut
from nodice.errors import Malformed
from nodice.limits import MAX_HIT_POINTS, Name
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.games.registry import game_of
from nodice.rules.model.board import AnyBoard
from nodice.text import read_whole_number

NumberOrDice: TypeAlias = Annotated[int, Interval(ge=0, le=MAX_HIT_POINTS - 1)] | Name


def read(board: AnyBoard, typed: str, field: str) -> dice.Formula:
    formula = game_of(board).rolls.read(typed, field)
    if formula.notation.startswith("-") and not formula.pools:
        raise Malformed("bad_number", _("Give an amount of 0 or more."), field=field)
    return formula


def bounded(amount: int) -> int:
    return max(0, min(amount, MAX_HIT_POINTS))


def damage(
    board: AnyBoard, parts: Sequence[DamagePart], cup: dice.Cup, *, critical: bool, field: str
) -> tuple[dice.RolledDamage, ...]:
    rolls = game_of(board).rolls
    for part in parts:
        read(board, part.dice, field)
        dice.check_reach(rolls.damage_formula(part.dice, critical).sum, field)
    rolled = rolls.damage(parts, cup, critical=critical)
    return tuple(replace(part, amount=bounded(part.amount)) for part in rolled)


def parts_of(shortcut: Shortcut | None) -> tuple[DamagePart, ...]:
    if shortcut is None:
        return ()
    first = (DamagePart(shortcut.damage, shortcut.damage_type),) if shortcut.damage else ()
    return first + shortcut.more_damage


def check_dice(shortcuts: Iterable[Shortcut]) -> None:
    """Refuse dice that no game could read. A roster outlasts a change of game."""
    typed: dict[str | None, str] = {}
    for shortcut in shortcuts:
        typed |= {part.dice: "damage" for part in parts_of(shortcut)}
        typed[shortcut.bonus_dice] = "bonus_dice"
    for text, field in typed.items():
        if text and not dice.is_roll(text, gurps=True):
            dice.parse(text, field=field)


def hit_points(typed: int | str | None) -> dict[str, Any]:
    """A character's `hp` for a number, and its `hp_dice` for dice."""
    if not isinstance(typed, str):
        return {} if typed is None else {"hp": typed}
    if dice.is_roll(typed, gurps=True) and dice.parse(typed, gurps=True).pools:
        return {"hp": None, "hp_dice": typed}
    try:
        hp = read_whole_number(typed)
    except Malformed as refusal:
        raise Malformed(refusal.code, refusal.message, field="hp") from None
    if abs(hp) > MAX_HIT_POINTS:
        why = _("Hit points can be at most {most}.", most=MAX_HIT_POINTS)
        raise Malformed("bad_request", why, field="hp")
    return {"hp": hp}
