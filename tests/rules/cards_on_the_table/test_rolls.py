import pytest

from tests.rules.cards_on_the_table.layout import ELEVEN_CARDS, gm_play, laid, pile, play
from tests.table.game import ADA, BO, GM, only, picked, stacked

UP, DOWN = "advantage", "disadvantage"


def test_a_number_card_rolls_goes_to_the_gm_and_is_replaced_in_its_place():
    game = laid("2H 10H 3H", deck="7C")
    roll = play(game, "10H", modifier=5, target=15)
    assert picked(roll, "natural", "total", "outcome") == (10, 15, "success")
    assert (
        roll["text"] == "Ada plays the 10 of Hearts for a check: 10 + 5 = 15 against 15. Success."
    )
    assert (pile(game, "table"), pile(game, "hand")) == ("2H 7C 3H", "10H")


@pytest.mark.parametrize(
    ("card", "natural"), [("AH", 1), ("AD", 1), ("10D", 10), ("AS", 11), ("7C", 17), ("10S", 20)]
)
def test_red_cards_roll_their_pips_and_black_cards_ten_more(card, natural):
    assert play(laid(f"{card} 2H"), card)["natural"] == natural


@pytest.mark.parametrize(
    ("card", "outcome", "experience", "treasure", "goes_to"),
    [
        ("KH", "success_at_cost", 0, 0, "discard"),
        ("QH", "failure", 0, 1, "scored"),
        ("JH", "failure", 1, 0, "scored"),
        ("JOKER2", "critical_failure", 1, 1, "scored"),
    ],
)
@pytest.mark.parametrize("kind", ["check", "save", "attack", "death_save", "initiative"])
def test_a_face_card_ignores_modifier_and_target(
    card, outcome, experience, treasure, goes_to, kind
):
    game = laid(f"{card} 2H", deck="3H")
    roll = play(game, card, kind=kind, modifier=99, target=50)
    assert picked(roll, "natural", "total", "outcome") == (None, None, outcome)
    assert picked(game.checks(), "experience", "treasure", goes_to) == (
        experience,
        treasure,
        [card],
    )
    assert pile(game, "table") == "3H 2H"


@pytest.mark.parametrize(
    ("mode", "picks", "used", "hand", "discard", "scored", "experience", "treasure"),
    [
        (UP, "QH JS", "QH", "", "JS", "QH", 0, 1),
        (DOWN, "JOKER1 10S", "10S", "10S", "JOKER1", "", 0, 0),
        (UP, "JOKER1 10S", "JOKER1", "10S", "", "JOKER1", 1, 1),
        (DOWN, "KS 3D", "3D", "3D", "KS", "", 0, 0),
        (UP, "QH KS", "KS", "", "QH KS", "", 0, 0),
        (UP, "JOKER1 JS", "JS", "", "JOKER1", "JS", 1, 0),
        (UP, "10H AS", "AS", "10H AS", "", "", 0, 0),
        (UP, "5D 5H", "5D", "5D 5H", "", "", 0, 0),
        (DOWN, "QS QH", "QS", "", "QH", "QS", 0, 1),
    ],
)
def test_of_two_cards_one_counts(mode, picks, used, hand, discard, scored, experience, treasure):
    game = laid(picks)
    assert play(game, picks, mode=mode)["used"] == used
    assert [pile(game, name) for name in ("hand", "discard", "scored")] == [hand, discard, scored]
    assert picked(game.checks(), "experience", "treasure") == (experience, treasure)


def test_a_card_that_does_not_fit_in_the_hand_is_discarded():
    game = laid("9C 4H", hand=ELEVEN_CARDS)
    assert play(game, "4H 9C", mode=UP)["natural"] == 19
    assert (pile(game, "hand"), pile(game, "discard")) == (f"{ELEVEN_CARDS} 4H", "9C")


@pytest.mark.parametrize(
    ("kind", "card", "modifier", "target", "outcome"),
    [
        ("check", "9H", 0, 10, "failure"),
        ("check", "9H", 0, None, None),
        ("check", "10S", 0, 21, "failure"),
        ("save", "AH", 9, 10, "success"),
        ("attack", "10S", -5, 30, "critical_success"),
        ("attack", "10S", 0, None, "critical_success"),
        ("attack", "AH", 20, 5, "failure"),
        ("attack", "2S", 3, 15, "success"),
        ("attack", "2S", 0, None, None),
        ("death_save", "10H", 0, 18, "success"),
        ("death_save", "9H", 0, None, "failure"),
        ("death_save", "10C", 0, None, "critical_success"),
        ("death_save", "AD", 12, None, "critical_failure"),
        ("initiative", "10S", 2, 5, None),
    ],
)
def test_each_kind_of_roll_follows_5e(kind, card, modifier, target, outcome):
    asked = {"kind": kind, "modifier": modifier, "target": target}
    assert play(laid(f"{card} 2H"), card, **asked)["outcome"] == outcome
    assert gm_play(laid(hand=card), card, **asked)["outcome"] == outcome


def test_the_gm_discards_both_cards_of_a_pair():
    game = laid(hand="4D 9C 5D")
    assert gm_play(game, "9C 4D", mode=DOWN)["natural"] == 4
    assert (pile(game, "hand"), pile(game, "discard")) == ("5D", "9C 4D")


def test_a_gm_with_too_few_cards_plays_them_all_and_draws_the_rest_blind():
    game = laid(hand="4D", deck="KS JOKER1 8C 5D")
    assert game.refused(GM, "gm_play", cards=[], mode=UP) == "wrong_number_of_cards"
    assert picked(gm_play(game, "4D", mode=UP), "cards", "natural") == (["4D", "8C"], 18)
    assert pile(game, "discard") == "KS JOKER1 4D 8C"
    assert picked(game.checks(), "experience", "treasure") == (0, 0)
    assert [event["type"] for event in game.last_events(ADA)] == ["roll"]


def test_a_blind_draw_across_a_reshuffle_passes_no_card_twice():
    game = laid(deck="KS QS", rest="discard")
    with stacked("KS QS JD 7C"):
        assert gm_play(game, "")["natural"] == 17
    assert pile(game, "discard") == "KS QS JD 7C"


def test_a_group_takes_the_cards_in_the_order_named():
    game = laid(hand="4D 9C", deck="6D")
    events = game.act(GM, "gm_play", cards=["9C", "4D"], count=3, kind="save", target=6)
    assert [picked(e, "natural", "outcome") for e in events if e["type"] == "roll"] == [
        (19, "success"),
        (4, "failure"),
        (6, "success"),
    ]


def test_the_discards_are_shuffled_only_when_a_card_is_needed():
    game = laid("2H 3H", deck="4H", rest="discard")
    play(game, "2H")
    assert (pile(game, "table"), game.checks()["deck_count"]) == ("4H 3H", 0)
    play(game, "3H")
    assert picked(game.checks(), "deck_count", "discard") == (50, [])


def nearly_out_of_cards(**switches):
    """Every card but a King is on the table, in the hand or scored."""
    table = "KS KH AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS JH QH"
    return laid(table, hand="AH 2H 3H 4H 5H 6H 7H 8H 9H 10H", size=26, hand_limit=16, **switches)


def test_with_no_card_to_draw_a_place_stays_empty_until_one_is_discarded():
    game = nearly_out_of_cards()
    play(game, "AS")
    assert pile(game, "table").startswith("KS KH - 2S")
    gm_play(game, "7H")
    assert pile(game, "table").startswith("KS KH 7H 2S")


def test_a_king_can_come_straight_back():
    game = nearly_out_of_cards()
    play(game, "KS")
    assert pile(game, "table").startswith("KS KH")


def test_a_resting_king_waits_for_a_new_scene():
    game = nearly_out_of_cards(kings_rest=True)
    play(game, "KS")
    assert (pile(game, "table")[:4], pile(game, "resting")) == ("- KH", "KS")
    game.act(GM, "new_scene")
    assert (pile(game, "table")[:5], pile(game, "resting")) == ("KS KH", "")


def test_a_king_that_did_not_count_does_not_rest():
    game = laid("KS 2H", kings_rest=True)
    play(game, "KS 2H", mode=DOWN)
    assert (pile(game, "resting"), pile(game, "discard")) == ("", "KS")


def test_blind_disadvantage_takes_the_second_card_from_the_deck():
    game = laid("10S 9S", deck="3D 7H", blind_disadvantage=True)
    assert game.offers(ADA)["play"]["picks"] == {"normal": 1, UP: 2, DOWN: 1}
    assert picked(play(game, "10S", mode=DOWN), "cards", "natural") == (["10S", "3D"], 3)
    assert (pile(game, "table"), pile(game, "hand")) == ("7H 9S", "10S 3D")


def test_blind_disadvantage_is_picked_as_usual_with_nothing_to_draw():
    game = nearly_out_of_cards(blind_disadvantage=True)
    assert game.refused(ADA, "play", cards=["AS"], mode=DOWN) == "wrong_number_of_cards"
    assert play(game, "2S AS", mode=DOWN)["natural"] == 11


@pytest.mark.parametrize(
    ("off", "kings"), [("treasure", ["QH", "JOKER1"]), ("experience", ["JS", "JOKER1"])]
)
def test_a_card_whose_reward_is_off_is_a_king(off, kings):
    for card in kings:
        game = laid(f"{card} 2H", **{off: False})
        assert play(game, card)["outcome"] == "success_at_cost"
        assert picked(game.checks(), "experience", "treasure", "discard") == (0, 0, [card])


def test_such_a_card_also_ranks_as_a_king():
    game = laid("QH JS", treasure=False)
    assert picked(play(game, "QH JS", mode=DOWN), "used", "outcome") == ("JS", "failure")
    assert (game.checks()["experience"], pile(game, "discard")) == (1, "QH")
    assert play(laid("JS KH", experience=False), "JS KH", mode=UP)["used"] == "JS"


@pytest.mark.parametrize(
    ("picks", "mode", "code"),
    [
        (["9S"], "normal", "card_not_on_table"),
        (["4D"], "normal", "card_not_on_table"),
        ([], "normal", "wrong_number_of_cards"),
        (["2H", "3H"], "normal", "wrong_number_of_cards"),
        (["2H"], UP, "wrong_number_of_cards"),
        (["2H", "2H"], UP, "same_card_twice"),
    ],
)
def test_a_wrong_pick_is_refused(picks, mode, code):
    assert laid("2H 3H", hand="4D").refused(ADA, "play", cards=picks, mode=mode) == code


def test_the_gm_rolls_only_from_the_hand():
    game = laid("2H 3H", hand="4D")
    assert game.refused(GM, "gm_play", cards=["2H"]) == "card_not_in_hand"
    assert game.refused(GM, "play", cards=["2H"]) == "players_only"
    assert game.refused(ADA, "gm_play", cards=["4D"]) == "gm_only"
    assert only("roll", game.act(GM, "play", cards=["2H"], as_=BO))["seat"] == BO
