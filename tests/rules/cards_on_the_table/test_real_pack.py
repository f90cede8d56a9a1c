"""The group handles the cards, and names each one that is played."""

import pytest

from tests.rules.cards_on_the_table.layout import foe, gm_play, pile, play
from tests.table.game import ADA, BO, GM, Game, only, picked


def real(**switches):
    return Game(checks={"real_pack": True, **switches}, initiative={"method": "d20"})


def test_nothing_is_dealt_and_any_card_can_be_named_again_and_again():
    game = real(secret_hand=False)
    assert picked(game.checks(), "table", "hand", "hand_low") == ([], [], False)
    assert "hand_count" not in game.checks(ADA)
    assert len(game.offers(ADA)["play"]["cards"]) == 52
    assert len(game.offers(GM)["gm_play"]["cards"]) == 40
    for _ in range(2):
        roll = play(game, "10H", modifier=5, target=15)
        assert picked(roll, "total", "outcome") == (15, "success")
        assert gm_play(game, "AS")["natural"] == 11
    assert game.checks()["hand"] == game.checks()["discard"] == []


@pytest.mark.parametrize(
    ("cards", "mode", "switches", "goes_to", "said"),
    [
        ("10H", "normal", {}, ["hand"], "To the GM's hand: 10 of Hearts."),
        ("KS", "normal", {}, ["discard"], "To the discard pile: King of Spades."),
        ("KS", "normal", {"kings_rest": True}, ["resting"], "Out until the next scene: King"),
        ("QH", "normal", {"treasure": False}, ["discard"], "To the discard pile: Queen"),
        ("QH JS", "advantage", {}, ["scored", "discard"], "To the score pile: Queen of Hearts."),
        ("KS 3D", "disadvantage", {"blind_disadvantage": True}, ["discard", "hand"], "3 of Dia"),
        ("4H 9C", "advantage", {}, ["hand", "hand"], "hand: 4 of Hearts and 9 of Clubs."),
    ],
)
def test_the_result_says_where_the_cards_go(cards, mode, switches, goes_to, said):
    roll = play(real(**switches), cards, mode=mode)
    assert roll["goes_to"] == goes_to
    assert said in roll["text"]


def test_a_scored_card_is_out_until_it_is_struck_or_the_session_ends():
    game = real()
    play(game, "JS"), play(game, "QH")
    assert pile(game, "scored") == "JS QH"
    assert game.refused(BO, "play", cards=["JS"]) == "card_set_aside"
    assert "JS" not in game.offers(BO)["play"]["cards"]
    game.act(GM, "strike_reward", among="earned", place=0)
    assert play(game, "JS")["experience"] == 1
    ended = only("session_ended", game.act(GM, "end_session", hours=6))
    assert picked(ended["session"], "experience", "treasure") == (1, 1)
    assert (pile(game, "scored"), pile(game, "table")) == ("", "")
    assert play(game, "JOKER1")["outcome"] == "critical_failure"


def test_a_resting_king_comes_back_with_the_next_scene():
    game = real(kings_rest=True)
    play(game, "KS")
    assert game.refused(BO, "play", cards=["KS"]) == "card_set_aside"
    game.act(GM, "new_scene")
    assert play(game, "KS")["outcome"] == "success_at_cost"


@pytest.mark.parametrize(
    ("seat", "action", "code"),
    [
        (ADA, {"type": "play", "cards": ["5D"]}, "card_not_in_deck"),
        (ADA, {"type": "play", "cards": ["JOKER1"]}, "card_not_in_deck"),
        (ADA, {"type": "play", "cards": ["5H", "5H"], "mode": "advantage"}, "same_card_twice"),
        (GM, {"type": "gm_play", "cards": ["nonsense"]}, "card_not_in_deck"),
        (GM, {"type": "gm_play", "cards": ["KS"]}, "card_not_in_hand"),
        (GM, {"type": "gm_play", "cards": []}, "wrong_number_of_cards"),
        (GM, {"type": "gm_play", "cards": ["5H", "5H"], "count": 2}, "same_card_twice"),
        (GM, {"type": "move_card", "card": "5H", "to": "hand"}, "real_pack"),
        (GM, {"type": "shuffle_unseen"}, "real_pack"),
    ],
)
def test_refusals(seat, action, code):
    fields = {name: value for name, value in action.items() if name != "type"}
    assert real(deck=26).refused(seat, action["type"], **fields) == code


def test_a_group_may_need_more_cards_than_the_deck_has():
    game = real(deck=26)
    numbers = game.offers(GM)["gm_play"]["cards"]
    events = game.act(GM, "gm_play", cards=[*numbers, "5H"], count=21, target=11)
    assert events[-1]["group"]["succeeded"] == 10


def test_a_contest_tells_nothing_of_the_gms_card_until_it_is_answered():
    game = real()
    game.act(GM, "contest", player=ADA, cards=["9S"], modifier=1)
    assert len(game.offers(ADA)["play"]["cards"]) == 52
    theirs, own = (each for each in game.act(ADA, "play", cards=["8S"]) if each["type"] == "roll")
    assert picked(theirs, "total", "goes_to") == (20, ["discard"])
    assert picked(own, "outcome", "goes_to") == ("failure", ["hand"])
    game.act(GM, "contest", player=ADA, cards=["9S"])
    game.act(GM, "cancel_call")
    assert game.checks()["committed"] == game.checks()["hand"] == []


def test_the_preview_has_every_card_and_none_is_blind():
    game = real()
    foe(game, count=3)
    (roll,) = game.preview(ADA, {"type": "play", "target": 20})["rolls"]
    sure = {each["card"] for each in roll["forecast"] if each["outcome"] == "success"}
    assert (len(roll["forecast"]), sure) == (52, {"10S", "10C"})
    assert game.preview(GM, {"type": "gm_play", "count": 30, "mode": "advantage"})["picks"] == 60


@pytest.mark.parametrize("on", [True, False])
def test_another_pack_needs_a_new_deal_and_keeps_the_rewards(on):
    game = Game(checks={"real_pack": not on})
    game.act(GM, "correct_rewards", experience=4)
    game.act(GM, "change_rules", checks={"real_pack": on})
    assert game.checks()["settings"]["real_pack"] != on
    game.act(GM, "change_rules", now=True)
    assert (len(game.checks()["table"]), game.checks()["experience"]) == (0 if on else 12, 4)
