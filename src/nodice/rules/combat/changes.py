"""The creatures of a table that takes up another game."""

from dataclasses import replace

from nodice.rules.combat import stats
from nodice.rules.model.board import AnyBoard, GameName


def with_game(board: AnyBoard, game: GameName) -> AnyBoard:
    """Wounds stay, and are read by the new rules. What the old ones had called for is dropped."""
    board = replace(board, game=game)
    fitted = []
    for creature in board.creatures.all:
        members = (replace(each, owed=(), shock=0, new_shock=0) for each in creature.members)
        fitted.append(stats.settled(board, replace(creature, members=tuple(members))))
    return replace(board, creatures=replace(board.creatures, all=tuple(fitted), blows=()))
