"""A long order and its creatures, stored at the price of what has changed.

The whole state is written at every action. So each creature and combatant leaves out the values
that are its defaults, and is turned into JSON only once.
"""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import orjson

from nodice.rules.caching import cached
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creatures
from nodice.table.wire import adapter


def lean(board: AnyBoard) -> dict[str, Any]:
    """What to store in place of the board's `fight` and `creatures`."""
    fight = _fields(board.fight) | {"order": _each_lean(board.fight.order)}
    return {"fight": fight, "creatures": orjson.Fragment(_creatures(board.creatures))}


def _fields(piece: Any) -> dict[str, Any]:
    return {field.name: getattr(piece, field.name) for field in fields(piece)}


@cached
def _creatures(creatures: Creatures) -> bytes:
    return orjson.dumps(_fields(creatures) | {"all": _each_lean(creatures.all)})


def _each_lean(pieces: Iterable[object]) -> list[orjson.Fragment]:
    return [orjson.Fragment(_lean(each)) for each in pieces]


@cached
def _lean(piece: Any) -> bytes:
    return adapter(piece.__class__).dump_json(piece, exclude_defaults=True)
