"""Changing the game and the initiative of a board."""

from dataclasses import replace

from nodice.cards.chance import Chance
from nodice.rules.base import GM, Actor, Events
from nodice.rules.board import AnyBoard, GameName
from nodice.rules.initiative.rounds import EndCombat
from nodice.rules.initiative.settings import Settings
from nodice.rules.initiative.state import Fight


def with_game(board: AnyBoard, game: GameName) -> AnyBoard:
    return replace(board, game=game)


def retuned(fight: Fight, settings: Settings, by_cards: bool) -> Fight | None:
    if (settings, by_cards) == (fight.settings, fight.by_cards):
        return fight
    if fight.round or fight.gathering:
        return None
    return redealt(fight, settings, by_cards, Chance(""))[0]


def redealt(
    fight: Fight, settings: Settings, by_cards: bool, chance: Chance
) -> tuple[Fight, Events]:
    fight = EndCombat().apply(fight, Actor(GM), chance)[0]
    return replace(fight, settings=settings, by_cards=by_cards), ()
