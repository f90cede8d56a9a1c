"""The games that a table can play."""

from nodice.errors import Malformed
from nodice.messages import _, listed
from nodice.rules.games.dice_rules import DiceRules
from nodice.rules.games.dnd5e.game import Dnd5e
from nodice.rules.games.game import Game
from nodice.rules.games.gurps.game import Gurps
from nodice.rules.games.other.game import Other
from nodice.rules.games.savage_worlds.game import SavageWorlds
from nodice.rules.model.board import AnyBoard

GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.name] = game


def game_of(board: AnyBoard) -> Game:
    return GAMES[board.game]


def dice_of(style: str | None) -> DiceRules | None:
    """The rules that an event's `style` stands for. Typed dice have none."""
    return next((each.dice for each in GAMES.values() if each.dice.style == style), None)


def check_game(name: str) -> str:
    if name not in GAMES:
        choices = listed([f"'{each}'" for each in GAMES], "or")
        why = _("{field} must be {choices}.", field="“game”", choices=choices)
        raise Malformed("bad_request", why, field="game")
    return name


register(Dnd5e())
register(Gurps())
register(SavageWorlds())
register(Other())
