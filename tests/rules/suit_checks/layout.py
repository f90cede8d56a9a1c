from nodice.rules.checks.suit_checks.state import SUIT_CARDS, Pile
from tests.table.game import GM, Game, cards, only


def laid(gm="", ada="", bo="", cy="", di="", **switches):
    """Ada has Spades, Bo Clubs, Cy Diamonds and Di Hearts.

    A seat's cards read `"next cards | discards, top last | held"`. Those not named go under the
    draw pile, or under the discards if the next cards end in a full stop.
    """
    game = Game(4, checks={"system": "suit-checks", **switches})
    state, piles = game.state.board.checks, {}
    for (seat, pile), text in zip(state.piles.items(), (gm, ada, bo, cy, di), strict=True):
        draw, discard, held = (cards(part.strip(" .")) for part in f"{text}||".split("|")[:3])
        own = SUIT_CARDS[pile.suit] if pile.suit else state.settings.gm_cards
        rest = [card for card in own if card not in draw + discard + held]
        draw, discard = (draw, rest + discard) if "." in text else (draw + rest, discard)
        piles[seat] = Pile(pile.suit, tuple(draw), tuple(discard), tuple(held))
    game.rig(piles=piles)
    return game


def call(game, player, skill="other", **fields):
    game.act(GM, "call_check", player=player, skill=skill, **fields)


def flip(game):
    """The result of a flip that is settled at once."""
    return only("check", game.act(GM, "flip"))


def check(game, player, skill="other", **fields):
    call(game, player, skill, **fields)
    return flip(game)


def shown(game, seat, name="discard"):
    return " ".join(game.checks()["piles"][seat][name])
