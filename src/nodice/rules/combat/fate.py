"""Keeping what a roll changed, so that a Fate point can take it back and roll again."""

from dataclasses import fields
from typing import Any

from nodice.rules.base import GM
from nodice.rules.frozen import replace
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.fight import Combatant
from nodice.rules.model.rolls import LastRoll, Stakes

_PIECES = tuple(field.name for field in fields(Stakes))


def _stakes(board: AnyBoard) -> Stakes:
    creatures, rolls = board.creatures, board.rolls
    return Stakes(
        creatures=creatures.all,
        blows=creatures.blows,
        threats=rolls.threats,
        calls=rolls.calls,
        answers=rolls.answers,
    )


def _less(some: Stakes, others: Stakes) -> dict[str, Any]:
    return {
        name: tuple(each for each in getattr(some, name) if each not in getattr(others, name))
        for name in _PIECES
    }


def noted(before: AnyBoard, board: AnyBoard, last: LastRoll) -> AnyBoard:
    if not any(each.fate and (each.profile.seat or GM) == last.seat for each in board.fight.order):
        return board
    was, now = _stakes(before), _stakes(board)
    whose = last.creature and last.creature.partition(".")[0]
    last = replace(
        last, creature=whose, removed=Stakes(**_less(was, now)), added=Stakes(**_less(now, was))
    )
    others = (e for e in board.rolls.last if (e.seat, e.creature) != (last.seat, last.creature))
    return replace(board, rolls=replace(board.rolls, last=(*others, last)))


def last_of(board: AnyBoard, holder: Combatant) -> LastRoll | None:
    """Its latest dice, for as long as nothing else has happened to what they changed."""
    seat = holder.profile.seat or GM
    own = [e for e in board.rolls.last if e.seat == seat and e.creature in (None, holder.id)]
    intact = own and not any(_less(own[-1].added, _stakes(board)).values())
    return own[-1] if intact else None


def taken_back(board: AnyBoard, last: LastRoll) -> AnyBoard:
    rest = _less(_stakes(board), last.added)
    was = Stakes(**{name: getattr(last.removed, name) + rest[name] for name in _PIECES})
    return replace(
        board,
        creatures=replace(board.creatures.changing(*last.removed.creatures), blows=was.blows),
        rolls=replace(board.rolls, threats=was.threats, calls=was.calls, answers=was.answers),
    )
