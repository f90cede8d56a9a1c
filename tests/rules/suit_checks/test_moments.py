"""An action that was aimed at one flip never lands on another."""

from tests.rules.suit_checks.layout import call, check, flip, laid
from tests.table.game import ADA, BO, CY, GM


def test_a_second_flip_does_not_turn_the_repeat_of_a_tie():
    game = laid("9H", "9S")
    call(game, ADA)
    seen = game.state.version
    assert flip(game)["outcome"] == "tie"
    assert game.refused(ADA, "flip", seen=seen) == "too_late"
    assert game.act(ADA, "flip", seen=game.state.version)


def test_a_flip_or_a_picture_does_not_land_on_a_later_check_of_the_same_player():
    game = laid("6H 7H", "9S 10S | | JS", "| | QC", "| | KD")
    call(game, ADA)
    seen = game.state.version
    flip(game)
    call(game, ADA)
    late = [
        (ADA, "flip", {}),
        (GM, "cancel_check", {}),
        (GM, "note_stakes", {"stakes": "The rope"}),
        (ADA, "spend", {"card": "JS"}),
        (BO, "spend", {"card": "QC"}),
        (CY, "spend", {"card": "KD", "target": ADA}),
    ]
    for seat, type, fields in late:
        assert game.refused(seat, type, seen=seen, **fields) == "too_late", type


def test_help_and_other_business_make_nothing_late():
    game = laid("6H", "9S | | JS", "| | QC", "| | JD")
    idle = game.state.version
    call(game, ADA)
    seen = game.state.version
    game.act(BO, "spend", card="QC", seen=seen)
    game.act(BO, "roll_dice", dice="1d6")
    game.act(CY, "spend", card="JD", seen=idle)
    game.act(CY, "arrange", seen=game.state.version)
    game.act(ADA, "spend", card="JS", seen=seen)
    assert game.act(ADA, "flip", seen=seen)[0]["outcome"].startswith("success")


def test_a_result_that_a_king_has_changed_is_not_accepted_unseen():
    game = laid("AH", "6S | | KS", "| | KC")
    call(game, ADA)
    game.act(GM, "flip")
    seen = game.state.version
    game.act(ADA, "spend", card="KS", seen=seen)
    assert game.refused(GM, "resolve", seen=seen) == "too_late"
    assert game.act(BO, "spend", card="KC", seen=seen)


def test_the_gm_does_not_put_back_a_later_look():
    game = laid(cy="| | JD KD")
    game.act(CY, "spend", card="JD")
    seen = game.state.version
    game.act(CY, "arrange")
    game.act(CY, "spend", card="KD")
    assert game.refused(GM, "arrange", seen=seen) == "too_late"


def test_a_flip_does_not_land_on_the_next_of_several():
    game = laid("6H", "9S")
    seen = game.state.version + 1
    check(game, ADA, then=[BO])
    assert game.refused(GM, "flip", seen=seen) == "too_late"
