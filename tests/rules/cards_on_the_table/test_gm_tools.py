"""Calls, contests, death saves, rewards, overrides, and what the players see of them."""

import pytest

from tests.rules.cards_on_the_table.layout import gm_play, laid, pile, play
from tests.table.game import ADA, BO, GM, only, picked


def test_a_call_on_everyone_fills_in_each_roll_once():
    game = laid("2H 9S 3H 4H")
    game.act(GM, "call_roll", kind="save", label="Dexterity", mode="advantage", target=15)
    roll = play(game, "2H 9S", target=1)
    assert picked(roll, "kind", "label", "target", "outcome") == (
        "save",
        "Dexterity",
        15,
        "success",
    )
    assert [call["player"] for call in game.checks()["calls"]] == [BO]


def test_a_roll_of_another_kind_leaves_the_call_open():
    game = laid()
    game.act(GM, "call_roll", players=[ADA], kind="save", target=15)
    assert play(game, "2H", kind="attack")["target"] is None
    game.act(GM, "cancel_call", player=ADA)
    assert game.checks()["calls"] == []


def test_a_hidden_target_decides_the_roll_and_is_never_shown():
    game = laid("9H 3H")
    game.act(GM, "call_roll", players=[ADA], target=777, hide_target=True)
    assert game.checks()["calls"][0]["target"] == 777
    seen = game.view(ADA)
    assert play(game, "9H")["outcome"] == "failure"
    assert "777" not in str([seen, game.log(ADA)])


@pytest.mark.parametrize(
    ("card", "outcome"),
    [("8H", "success"), ("7H", "tie"), ("6H", "failure"), ("KH", "success_at_cost")],
)
def test_in_a_contest_the_gm_commits_face_down_first(card, outcome):
    game = laid(f"{card} 2H", hand="5D")
    game.act(GM, "contest", player=ADA, cards=["5D"], modifier=3)
    assert "5D" not in str([game.view(ADA), game.log(ADA)])
    gm_side, own = game.act(ADA, "play", cards=[card], modifier=1)
    assert (gm_side["total"], own["outcome"]) == (8, outcome)
    assert "5D" in game.checks()["discard"]


@pytest.mark.parametrize(("by", "action"), [(GM, "cancel_call"), (ADA, "leave")])
def test_the_cards_of_a_contest_that_is_not_played_go_back_to_the_hand(by, action):
    game = laid(hand="5D 6D")
    game.act(GM, "contest", player=ADA, cards=["5D"])
    assert game.refused(GM, "contest", player=BO, cards=["6D"]) == "contest_open"
    game.act(by, action)
    assert pile(game, "hand") == "6D 5D"


@pytest.mark.parametrize(
    ("saves", "tally"),
    [
        ("10H 9H", (1, 1, "dying")),
        ("10H KS 2S", (3, 0, "stable")),
        ("QS JS 9H", (0, 3, "dead")),
        ("AH", (0, 2, "dying")),
        ("JOKER1 AH", (0, 3, "dead")),
        ("AH 10S", (0, 2, "revived")),
    ],
)
def test_death_saves_are_tallied(saves, tally):
    game = laid(f"{saves} 2H")
    for card in saves.split():
        events = game.act(ADA, "play", cards=[card], kind="death_save")
    assert picked(only("death_saves", events), "successes", "failures", "result") == tally
    assert bool(game.checks()["death_saves"]) == (tally[2] == "dying")


def test_healing_clears_the_tally():
    game = laid()
    play(game, "2H", kind="death_save")
    assert game.refused(BO, "clear_death_saves") == "not_dying"
    game.act(ADA, "clear_death_saves")
    assert game.checks()["death_saves"] == []


def test_the_tenth_point_gives_the_whole_party_a_level():
    game = laid("JS 2H")
    game.act(GM, "correct_rewards", experience=9)
    assert only("level_gained", game.act(ADA, "play", cards=["JS"]))["level"] == 2
    assert picked(game.checks(game.join("Cy")), "level", "experience") == (2, 0)


def test_treasure_is_owed_until_it_is_recorded_or_drawn():
    game = laid("QS QH")
    play(game, "QS")
    play(game, "QH")
    assert game.refused(GM, "give_treasure", draw=True) == "no_treasure_list"
    game.act(GM, "set_treasure_list", treasures=["a map"])
    assert "a map" not in str([game.view(ADA), game.log(ADA)])
    game.act(GM, "give_treasure", draw=True)
    game.act(GM, "give_treasure", what="a ring")
    assert game.checks(ADA)["session"]["given"] == ["a map", "a ring"]
    assert game.refused(GM, "give_treasure") == "nothing_owed"


def test_a_king_leaves_the_gm_owing_a_complication():
    game = laid("KS 2H")
    play(game, "KS")
    assert game.checks()["complications"] == 1
    game.act(GM, "add_complication", what="the rope frays")
    assert game.refused(GM, "add_complication") == "nothing_owed"


def test_a_secret_hand_hides_every_count_and_an_open_one_only_the_cards():
    private = {"hand", "hand_count", "deck_count", "discard", "discard_count"}
    assert not private & laid(hand="5D").checks(ADA).keys()
    shown = laid(hand="5D", secret_hand=False).checks(ADA)
    assert {name: shown[name] for name in private & shown.keys()} == {
        "hand_count": 1,
        "deck_count": 51,
        "discard_count": 0,
    }


def test_a_secret_roll_is_not_shown_at_all():
    game = laid(hand="5D")
    assert gm_play(game, "5D", secret=True)["natural"] == 5
    assert game.last_events(ADA) == []


def test_the_gm_is_warned_of_a_low_hand():
    game = laid(hand="5D 6D 7D")
    assert not game.checks()["hand_low"]
    gm_play(game, "5D")
    assert game.checks()["hand_low"]


def test_an_override_is_told_to_all_but_names_no_unseen_card():
    game = laid("2H 3H", hand="5D 6D")
    game.act(GM, "move_card", card="5D", to="table", replacing="3H")
    assert picked(only("card_moved", game.last_events(ADA)), "card", "replacing") == ("5D", "3H")
    game.act(GM, "move_card", card="6D", to="deck")
    assert only("card_moved", game.last_events(ADA))["card"] is None
    assert (pile(game, "table"), pile(game, "discard")) == ("2H 5D", "3H")
    game.act(GM, "shuffle_unseen")
    assert picked(game.checks(), "deck_count", "discard") == (52, [])


@pytest.mark.parametrize(
    ("card", "to", "code"),
    [
        ("9S", "hand", "card_out_of_reach"),
        ("5D", "hand", "card_already_there"),
        ("5D", "table", "table_full"),
        ("5D", "scored", "wrong_place"),
        ("KS", "hand", "wrong_place"),
        ("2H", "hand", "hand_full"),
    ],
)
def test_an_override_cannot_put_a_card_where_it_cannot_be(card, to, code):
    game = laid("2H KS", hand="5D", hand_limit=1)
    assert game.refused(GM, "move_card", card=card, to=to) == code
