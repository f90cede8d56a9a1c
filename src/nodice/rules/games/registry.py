"""The games that a table can play."""

from nodice.rules.games.dnd5e.game import Dnd5e
from nodice.rules.games.game import Game
from nodice.rules.games.gurps.game import Gurps
from nodice.rules.games.other.game import Other
from nodice.rules.games.savage_worlds.game import SavageWorlds
from nodice.rules.model.board import AnyBoard

GAMES: dict[str, Game] = {game.name: game for game in (Dnd5e(), Gurps(), SavageWorlds(), Other())}


def game_of(board: AnyBoard) -> Game:
    return GAMES[board.game]
