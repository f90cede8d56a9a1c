"""An action with `seen` is refused once what it is about has moved on, and only then."""

import pytest

from tests.table.game import ADA, BO, GM, Game


@pytest.fixture
def game():
    game = Game(checks=None, initiative={"method": "static"})
    game.act(ADA, "join_fight", speed=7)
    game.act(BO, "join_fight", speed=6)
    game.act(GM, "add_combatant", name="Orc", speed=5)
    game.act(GM, "deal_initiative")
    return game


def on_turn(game):
    fight = game.view()["initiative"]
    return next(each["name"] for each in fight["order"] if each["id"] == fight["current"])


def test_two_people_ending_one_turn_skip_nobody(game):
    seen = game.state.version
    game.act(ADA, "end_turn", seen=seen)
    assert game.refused(GM, "next_turn", seen=seen) == "too_late"
    assert on_turn(game) == "Bo"


def test_nor_does_a_tap_from_a_round_ago_count(game):
    seen = game.state.version
    for _ in range(3):
        game.act(GM, "next_turn")
    assert (on_turn(game), game.refused(ADA, "end_turn", seen=seen)) == ("Ada", "too_late")


def test_what_has_nothing_to_do_with_it_refuses_nothing(game):
    seen = game.state.version
    game.act(BO, "roll_dice", dice="d6")
    game.join("Cy")
    game.act(GM, "next_turn", seen=seen)
    game.act(ADA, "roll_dice", dice="d6", seen=1)
    assert on_turn(game) == "Bo"


def test_an_undo_takes_back_only_the_action_that_the_gm_saw(game):
    seen = game.state.version
    game.act(BO, "roll_dice", dice="d6")
    assert game.refused(GM, "undo", seen=seen) == "too_late"
    seen = game.state.version
    game.join("Cy")
    game.act(GM, "undo", seen=seen)
    assert game.refused(GM, "undo", seen=seen) == "too_late"


def test_an_undo_moves_the_turn_too(game):
    game.act(GM, "next_turn")
    seen = game.state.version
    game.act(GM, "undo")
    assert game.refused(GM, "next_turn", seen=seen) == "too_late"


def test_a_session_ends_once(game):
    seen = game.state.version
    game.act(GM, "end_session", seen=seen)
    assert game.refused(GM, "end_session", seen=seen) == "too_late"


@pytest.mark.parametrize("seen", [-1, "soon", 1.5, [1], True])
def test_a_version_is_a_whole_number(game, seen):
    assert game.refused(GM, "next_turn", seen=seen) in ("bad_request", "bad_number")
