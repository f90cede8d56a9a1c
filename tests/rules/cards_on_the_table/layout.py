from nodice.rules.checks.cards_on_the_table.settings import DECKS
from nodice.rules.checks.cards_on_the_table.state import Piles
from nodice.rules.checks.cards_on_the_table.values import NATURAL
from tests.table.game import ADA, GM, Game, cards, only

ELEVEN_CARDS = "AD 2D 3D 4D 5D 6D 7D 8D 9D 10D AC"


def laid(
    table="2H 3H", hand="", deck="", discard="", rest="deck", method="ranked-draw", **switches
):
    """A game with just these cards on the table. Those not named go under the pile `rest`."""
    named = {"table": table, "hand": hand, "deck": deck, "discard": discard, "scored": ""}
    piles = {name: tuple(cards(text)) for name, text in named.items()}
    settings = {"table_size": len(piles["table"]), "starting_hand": 0} | switches
    settings["deck"] = settings.pop("size", 54)
    game = Game(checks=settings, initiative={"method": method})
    used = {card for pile in piles.values() for card in pile}
    piles[rest] += tuple(card for card in DECKS[settings["deck"]] if card not in used)
    game.rig(piles=Piles(**piles))
    return game


def short_of_cards(face_up):
    """26 cards and twelve places. The other number cards are in the hand, and the rest scored."""
    game = Game(checks={"deck": 26, "hand_limit": 16})
    numbers = [card for card in DECKS[26] if card in NATURAL]
    table = (*numbers[:face_up], *[None] * (12 - face_up))
    scored = tuple(card for card in DECKS[26] if card not in NATURAL)
    game.rig(piles=Piles(table=table, deck=(), hand=tuple(numbers[face_up:]), scored=scored))
    return game


def foe(game, name="Orc", **fields):
    """Add one to the fight, and give its id."""
    game.act(GM, "add_combatant", name=name, **fields)
    return next(each["id"] for each in game.view()["initiative"]["order"] if each["name"] == name)


def entry(game, id, seat=GM):
    return next(each for each in game.view(seat)["initiative"]["order"] if each["id"] == id)


def play(game, picks, seat=ADA, **fields):
    return only("roll", game.act(seat, "play", cards=cards(picks), **fields))


def gm_play(game, picks, **fields):
    return only("roll", game.act(GM, "gm_play", cards=cards(picks), **fields))


def pile(game, name):
    return " ".join(card or "-" for card in game.checks()[name])
