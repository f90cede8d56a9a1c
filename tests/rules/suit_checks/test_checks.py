import pytest

from nodice import Refusal
from tests.rules.suit_checks.layout import call, check, flip, laid, shown
from tests.table.game import ADA, BO, CY, DI, GM, NAMES, Game, only, picked

SUIT_CHECKS = {"system": "suit-checks"}


def test_each_player_has_nine_cards_of_a_suit_and_the_gm_a_whole_deck():
    piles = Game(4, checks=SUIT_CHECKS).checks(ADA)["piles"]
    assert [picked(pile, "suit", "draw_count", "discard", "held") for pile in piles.values()] == [
        (None, 36, [], []),
        *((suit, 9, [], []) for suit in "SCDH"),
    ]
    assert Game(checks=SUIT_CHECKS | {"gm_deck": 52}).checks()["piles"][GM]["draw_count"] == 52


def test_a_suit_is_repeated_only_when_all_are_taken_and_eight_is_the_most():
    game = Game(0, checks=SUIT_CHECKS)
    game.join("Ada", "H")
    with pytest.raises(Refusal, match="has that suit"):
        game.join("Bo", "H")
    for name in NAMES[1:]:
        game.join(name)
    assert "".join(seat["suit"] for seat in game.view()["seats"]) == "HSCDSCDH"
    assert game.refused(GM, "add_seat", name="Ivy") == "table_full"


@pytest.mark.parametrize(
    ("own", "gm", "skill", "total", "outcome"),
    [
        ("9S", "9H", "charisma", 9, "tie"),
        ("9S", "9S", "charisma", 10, "success"),
        ("8S", "10S", "strength", 11, "success"),
        ("KS", "AH", "strength", 15, "success"),
        ("AS", "AH", "other", 14, "success_with_catch"),
        ("AS", "6H", "strength", 16, "success_with_catch"),
        ("JS", "JD", "dexterity", 11, "tie"),
        ("QS", "KD", "other", 12, "failure"),
    ],
)
def test_the_higher_value_wins_after_bonuses(own, gm, skill, total, outcome):
    assert picked(check(laid(gm, own), ADA, skill), "total", "outcome") == (total, outcome)


@pytest.mark.parametrize(
    ("seat", "skill"),
    [(ADA, "strength"), (BO, "dexterity"), (CY, "intelligence"), (DI, "charisma")],
)
def test_each_suit_is_proficient_in_one_kind_of_action(seat, skill):
    assert {"amount": 2, "source": "proficiency"} in check(laid(), seat, skill)["bonuses"]


def test_the_log_shows_the_working_in_the_names_of_the_table():
    result = check(laid("JS", "9S", suit_names="swiss"), ADA, "strength")
    assert result["text"] == (
        "Ada turns the 9 of Shields, the GM the Under of Shields:"
        " 9 + 2 Strength + 1 same suit = 12 against 11. Success."
    )


def test_a_tie_is_repeated_with_the_same_proficiency_and_difficulty():
    game = laid("9H 7H", "8S 6S")
    assert check(game, ADA, "strength", difficulty=1)["outcome"] == "tie"
    assert picked(game.checks()["check"], "phase", "ties") == ("before", 1)
    assert picked(flip(game), "total", "gm_total", "outcome") == (8, 8, "tie")
    assert (shown(game, ADA), shown(game, GM)) == ("8S 6S", "9H 7H")


def test_an_ace_wins_at_any_difficulty_but_there_is_none_over_five():
    game = laid("AH", "AS")
    assert game.refused(GM, "call_check", player=ADA, difficulty=6) == "bad_request"
    assert check(game, ADA, difficulty=5)["outcome"] == "success_with_catch"


@pytest.mark.parametrize(
    ("straight", "gm", "ada", "bo", "cy", "di", "outcome"),
    [
        ("numbers", "9H", "6S", "|7C", "|8D", "", "success"),
        ("numbers", "KH", "6S", "|7C", "|8D", "|9H", "success"),
        ("numbers", "KH", "6S", "|7C", "|8D", "|9H 10H", "failure"),
        ("numbers", "KH|9H", "6S", "|7C", "|8D", "", "failure"),
        ("numbers", "9H", "6S|7S", "|8C", "", "", "failure"),
        ("numbers", "JH", "8S", "|9C", "|10D", "", "failure"),
        ("any", "JH", "8S", "|9C", "|10D", "", "success"),
        ("any", "AH", "JS", "|QC", "|KD", "", "success"),
        ("any", "AH", "6S", "|7C", "|8D", "", "failure"),
        ("off", "9H", "6S", "|7C", "|8D", "", "failure"),
    ],
)
def test_four_in_a_row_on_top_of_the_piles_win(straight, gm, ada, bo, cy, di, outcome):
    result = check(laid(gm, ada, bo, cy, di, straight=straight), ADA)
    assert picked(result, "outcome", "straight") == (outcome, outcome == "success")


def test_the_low_cards_of_a_full_deck_count_in_a_straight():
    game = laid("5H", "6S", "|7C", "|8D", gm_deck=52)
    assert picked(check(game, ADA, difficulty=5), "straight", "outcome") == (True, "success")


def test_an_ace_is_decided_before_a_straight():
    game = laid("9H", "AS", "|7C", "|8D", "|6H")
    assert picked(check(game, ADA), "straight", "outcome") == (True, "success_with_catch")


def test_a_picture_is_held_and_the_card_below_is_the_top_again():
    game = laid("KH", "QS|7S")
    check(game, ADA)
    assert (shown(game, ADA), shown(game, ADA, "held")) == ("7S", "QS")
    assert (shown(game, GM), shown(game, GM, "held")) == ("KH", "")


def test_an_empty_pile_is_made_anew_from_the_discards_without_the_held_pictures():
    game = laid("AH", "6S.||JS QS")
    check(game, ADA)
    assert game.checks()["piles"][ADA]["draw_count"] == 0
    check(game, ADA)
    assert game.checks()["piles"][ADA]["draw_count"] == 6


def test_only_the_checking_player_or_the_gm_flips():
    game = laid("6H", "9S")
    assert game.refused(ADA, "flip") == "no_check"
    call(game, ADA)
    assert game.refused(BO, "flip") == "not_your_check"
    assert game.refused(ADA, "resolve") == "not_flipped"
    assert game.refused(GM, "call_check", player=BO) == "check_open"
    assert only("check", game.act(ADA, "flip"))["outcome"] == "success"


@pytest.mark.parametrize("ending", ["flip", "cancel_check"])
def test_a_latecomer_waits_for_the_open_check_to_end(ending):
    game = laid("6H", "9S")
    call(game, ADA)
    eve = game.join("Eve")
    assert eve not in game.checks()["piles"]
    game.act(GM, ending)
    assert game.checks()["piles"][eve]["draw_count"] == 9


def test_a_check_is_called_off_when_its_player_leaves():
    game = laid("10H|7H", "6S", "||KC")
    call(game, ADA)
    game.act(ADA, "flip")
    game.act(GM, "remove_seat", seat=ADA)
    assert (game.checks()["check"], shown(game, GM)) == (None, "10H 7H")


def test_the_gm_can_move_a_seen_card_within_its_owners_piles():
    game = laid(ada="|7S JS 8S")
    game.act(GM, "move_card", seat=ADA, card="JS", to="held")
    game.act(GM, "move_card", seat=ADA, card="8S", to="draw")
    assert (shown(game, ADA), shown(game, ADA, "held")) == ("7S", "JS")
    assert game.refused(GM, "move_card", seat=ADA, card="7S", to="held") == "wrong_place"
    assert game.refused(GM, "move_card", seat=ADA, card="AS", to="discard") == "card_out_of_reach"
