"""Rewards over many evenings, their corrections, and rules that change on the way."""

import pytest

from tests.rules.cards_on_the_table.layout import laid, pile, play, short_of_cards
from tests.table.game import ADA, BO, GM, Game, only, picked


def tally(game):
    return picked(game.checks()["session"], "experience", "levels", "treasure")


def test_a_correction_leaves_what_the_cards_earned():
    game = laid("JS JH QS", starting_level=5)
    play(game, "JS")
    play(game, "JH")
    game.act(GM, "correct_rewards", level=4, treasure=3)
    play(game, "QS")
    game.act(GM, "correct_rewards", treasure=1)
    assert only("session_ended", game.act(GM, "end_session"))["text"] == (
        "Session 1 earned 2 XP and 1 treasure. The party is level 4 with 2 XP."
        " Still owed: 1 treasure."
    )
    assert game.checks()["earned"] == []


def test_a_level_that_is_corrected_away_leaves_the_journal_true():
    game = laid("JS JH")
    game.act(GM, "correct_rewards", experience=9)
    play(game, "JS")
    assert only("level_taken_back", game.act(GM, "correct_rewards", level=1))["level"] == 1


def test_a_jack_that_is_struck_was_never_earned():
    game = laid("JS JH")
    game.act(GM, "correct_rewards", experience=8)
    play(game, "JH", label="Stealth")
    play(game, "JS", BO)
    assert [picked(each, "card", "name") for each in game.checks()["earned"]] == [
        ("JH", "Ada"),
        ("JS", "Bo"),
    ]
    seen = game.state.version
    game.act(GM, "strike_reward", among="earned", place=0, seen=seen)
    assert game.refused(GM, "strike_reward", among="earned", place=0, seen=seen) == "too_late"
    assert only("level_taken_back", game.log(ADA))["level"] == 1
    assert only("session_ended", game.act(GM, "end_session"))["text"] == (
        "Session 1 earned 1 XP and 0 treasures. The party is level 1 with 9 XP."
    )


def test_a_struck_find_is_owed_again_and_a_struck_queen_or_king_is_not():
    game = laid("QS KH")
    play(game, "QS")
    play(game, "KH")
    game.act(GM, "give_treasure", what="a ring")
    assert game.refused(GM, "strike_reward", among="given", place=1) == "nothing_to_strike"
    game.act(GM, "strike_reward", among="given", place=0)
    assert (game.checks()["treasure"], game.checks()["session"]["given"]) == (1, [])
    game.act(GM, "strike_reward", among="earned", place=0)
    game.act(GM, "strike_reward", among="kings", place=0)
    assert picked(game.checks(), "treasure", "complications", "kings") == (0, 0, [])
    assert tally(game) == (0, 0, 0)


def test_an_override_says_when_its_card_is_dealt_straight_back():
    game = short_of_cards(12)
    moved = only("card_moved", game.act(GM, "move_card", card="2S", to="discard"))
    assert game.checks()["table"][0] == "2S"
    assert moved["text"].endswith("That card is dealt straight back to the table.")


def test_a_complication_remembers_whose_king_it_was():
    game = laid("KS KH")
    play(game, "KS", label="Stealth")
    play(game, "KH", BO, kind="attack")
    game.act(ADA, "leave")
    assert game.refused(GM, "add_complication", king=2) == "nothing_owed"
    (first,) = game.act(GM, "add_complication", king=0, what="the rope frays")
    (second,) = game.act(GM, "add_complication")
    assert first["text"] == "Ada's King for Stealth has its cost: the rope frays."
    assert second["text"] == "Bo's King for an attack has its cost."


@pytest.mark.parametrize(("rank", "action"), [("Q", "give_treasure"), ("K", "add_complication")])
def test_a_debt_is_paid_once_but_a_new_one_refuses_nothing(rank, action):
    game = laid(f"{rank}S {rank}H")
    play(game, f"{rank}S")
    seen = game.state.version
    play(game, f"{rank}H")
    game.act(GM, action, seen=seen)
    assert game.refused(GM, action, seen=seen) == "too_late"


def test_a_roll_is_too_late_only_for_a_call_of_its_own_kind():
    game = laid("2H 3H 4H")
    seen = game.state.version
    game.act(GM, "call_roll", label="Stealth", target=9)
    assert game.refused(ADA, "play", cards=["2H"], kind="check", seen=seen) == "too_late"
    assert game.refused(GM, "cancel_call", seen=seen) == "too_late"
    play(game, "2H", kind="attack", seen=seen)

    seen = game.state.version
    play(game, "3H", BO, seen=seen)
    game.act(GM, "cancel_call", seen=seen)
    assert game.refused(ADA, "play", cards=["4H"], seen=seen) == "too_late"


def test_a_party_can_start_at_any_level():
    game = Game(checks={"starting_level": 5})
    game.act(GM, "end_session")
    assert game.checks()["level"] == 5
    game.act(GM, "change_rules", checks={"starting_level": 3})
    assert game.checks()["level"] == 3


@pytest.mark.parametrize(
    ("change", "at_once"),
    [
        ({"kings_rest": True, "treasure": False, "hours": 5, "hand_limit": 5}, True),
        ({"hours": 2}, False),
        ({"table_size": 10}, False),
        ({"hand_limit": 4, "starting_hand": 4}, False),
    ],
)
def test_only_a_change_that_touches_cards_waits_for_a_new_deal(change, at_once):
    game = Game()
    before = pile(game, "table"), pile(game, "hand")
    game.act(GM, "change_rules", checks=change)
    assert (change.items() <= game.checks()["settings"].items()) == at_once
    assert (pile(game, "table"), pile(game, "hand")) == before
    game.act(GM, "end_session")
    assert change.items() <= game.checks()["settings"].items()


def test_cheaper_levels_turn_points_into_levels():
    game = Game()
    game.act(GM, "correct_rewards", experience=7)
    game.act(GM, "change_rules", checks={"experience_per_level": 5})
    assert picked(game.checks(), "level", "experience") == (2, 2)


def with_sheet(game, level, seat=ADA):
    game.act(seat, "load_character", character={"name": f"Hero of {seat}", "level": level})
    return game.checks()["level"]


def test_the_partys_level_follows_its_highest_sheet_and_keeps_what_it_earns():
    game = laid(table="JS 2H", experience_per_level=1)
    game.act(GM, "add_characters", characters=[{"name": "Archmage", "level": 18}])
    assert [with_sheet(game, 15), with_sheet(game, 5), with_sheet(game, 4, BO)] == [15, 5, 5]
    play(game, "JS")
    game.act(GM, "end_session")
    assert [with_sheet(game, level) for level in (5, 6, 7)] == [6, 6, 7]


@pytest.mark.parametrize(
    ("action", "fields", "level"),
    [
        ("correct_rewards", {"level": 3}, 3),
        ("change_rules", {"checks": {"starting_level": 3}}, 3),
        ("correct_rewards", {"level": 5, "treasure": 1}, 8),
    ],
)
def test_the_level_follows_the_sheets_until_the_gm_sets_another(action, fields, level):
    game = laid()
    with_sheet(game, 5)
    game.act(GM, action, **fields)
    assert with_sheet(game, 8) == level
