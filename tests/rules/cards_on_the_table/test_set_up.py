import pytest

from nodice import Refusal
from nodice.cards.french import PACK
from tests.rules.cards_on_the_table.layout import pile
from tests.table.game import ADA, GM, Game, only, picked, stacked


def all_cards(game):
    piles = game.state.board.checks.piles
    return {*piles.table, *piles.deck, *piles.discard, *piles.hand}


@pytest.mark.parametrize(
    ("hours", "sessions", "size"),
    [
        (0.5, 1, 26),
        (2, 1, 26),
        (2.01, 1, 50),
        (3.99, 1, 50),
        (4, 1, 52),
        (5.99, 1, 52),
        (6, 1, 54),
        (7.99, 1, 54),
        (8, 2, 52),
        (12, 2, 54),
        (15.9, 2, 54),
        (16, 3, 52),
        (24, 4, 54),
    ],
)
def test_the_hours_pick_the_sessions_and_the_deck(hours, sessions, size):
    game = Game(checks={"hours": hours})
    assert game.state.board.checks.settings.sessions == sessions
    assert len(all_cards(game)) == size


def test_the_short_decks_leave_out_the_right_cards():
    assert {card[-1] for card in all_cards(Game(checks={"deck": 26}))} == {"S", "H"}
    assert set(PACK) - all_cards(Game(checks={"deck": 50})) == {"KC", "QC"}


def test_the_deck_switch_takes_the_place_of_the_hours():
    assert len(all_cards(Game(checks={"hours": 12, "deck": 26}))) == 26


def test_twelve_cards_are_laid_and_then_the_gm_gets_five_number_cards():
    table = "KS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS"
    with stacked(f"{table} AH KH 2H JOKER1 3H 4H JH 5H QH"):
        game = Game(checks={"deck": 54})
    assert pile(game, "table") == table
    assert pile(game, "hand") == "AH 2H 3H 4H 5H"
    assert pile(game, "discard") == "KH JOKER1 JH"
    assert picked(game.checks(), "deck_count", "experience", "level", "treasure") == (34, 0, 1, 0)


@pytest.mark.parametrize(
    "sizes",
    [
        {"table_size": 1},
        {"table_size": 37, "starting_hand": 0},
        {"hand_limit": 37},
        {"starting_hand": 13},
        {"table_size": 36, "starting_hand": 5},
        {"deck": 26, "table_size": 17, "starting_hand": 0},
        {"deck": 26, "hand_limit": 17},
        {"deck": 26, "table_size": 12, "starting_hand": 9},
        {"hours": 0},
        {"deck": 53},
        {"experience_per_level": 0},
    ],
)
def test_settings_with_which_play_could_stall_are_refused(sizes):
    with pytest.raises(Refusal):
        Game(checks=sizes)


@pytest.mark.parametrize(("deck", "most"), [(26, 16), (50, 36), (54, 36)])
def test_the_largest_sizes_are_dealt_in_full(deck, most):
    game = Game(checks={"deck": deck, "table_size": most, "hand_limit": most, "starting_hand": 4})
    assert (len(game.checks()["table"]), len(game.checks()["hand"])) == (most, 4)


def test_a_new_session_shuffles_everything_and_carries_the_rewards_over():
    with stacked("JOKER1 JS QS"):
        game = Game(checks={"deck": 54, "experience_per_level": 2})
    for card in ("JOKER1", "JS", "QS"):
        game.act(ADA, "play", cards=[card])
    game.act(GM, "give_treasure", what="a ring")

    ended = only("session_ended", game.act(GM, "end_session"))
    assert ended["text"] == (
        "Session 1 earned 2 XP and 2 treasures. The party gained a level and is now level 2"
        " with 0 XP. Still owed: 1 treasure."
    )
    checks = game.checks()
    assert picked(checks, "scored", "level", "treasure") == ([], 2, 1)
    assert (len(checks["table"]), len(checks["hand"]), checks["session"]["number"]) == (12, 5, 2)
