"""What the GM's cards must not give away."""

import pytest

from tests.rules.cards_on_the_table.layout import foe, gm_play, laid, pile, play, short_of_cards
from tests.table.game import ADA, BO, GM, only, picked


def test_a_hidden_foes_roll_is_secret_whatever_the_request_says():
    game = laid(hand="5D 6D 7D")
    assassin = foe(game, "Assassin", hidden=True)
    assert gm_play(game, "5D", combatant=assassin, label="Stealth", secret=False)["secret"]
    assert game.last_events(ADA) == []

    game.act(GM, "hide", combatant=assassin, hidden=False)
    gm_play(game, "6D", combatant=assassin, label="Stealth")
    assert only("roll", game.last_events(ADA))["name"] == "Assassin"

    game.act(GM, "hide", combatant=assassin)
    seen = game.state.version
    game.act(GM, "remove_combatant", combatant=assassin)
    assert (
        game.refused(GM, "gm_play", cards=["7D"], combatant=assassin, seen=seen)
        == "no_such_combatant"
    )


@pytest.mark.parametrize("why", ["asked for", "hidden before", "hidden since"])
def test_a_secret_contest_shows_the_player_only_how_it_came_out(why):
    game = laid("9H 2H", hand="5D")
    assassin = foe(game, "Assassin", hidden=why == "hidden before")
    side = {"modifier": 731, "label": "Stealth", "combatant": assassin, "asks": "Perception"}
    game.act(GM, "contest", player=ADA, cards=["5D"], secret=why == "asked for", **side)
    if why == "hidden since":
        game.act(GM, "hide", combatant=assassin, hidden=True)
    (roll,) = game.act(ADA, "play", cards=["9H"])
    assert picked(roll, "label", "target", "outcome") == ("Perception", None, "failure")
    assert [each["total"] for each in game.last_events(GM)] == [736, 9]
    for secret in ("5D", "731", "736", "Stealth"):
        assert secret not in str([game.checks(BO), game.log(BO)[-3:]]).replace(assassin, "")


def test_a_secret_card_that_would_be_dealt_straight_back_waits_for_the_next_scene():
    game = short_of_cards(11)
    gm_play(game, "5H", secret=True)
    assert (game.checks()["table"][-1], pile(game, "set_aside")) == (None, "5H")
    assert "5H" not in str([game.view(ADA), game.log(ADA)])
    assert only("scene_started", game.act(GM, "new_scene"))["cards"] == []
    assert (game.checks()["table"][-1], pile(game, "set_aside")) == ("5H", "")


def test_an_open_card_is_still_dealt_straight_back():
    game = short_of_cards(11)
    gm_play(game, "5H")
    assert game.checks()["table"][-1] == "5H"


def test_a_secret_contests_card_does_not_take_the_players_place():
    game = short_of_cards(12)
    game.act(GM, "contest", player=ADA, cards=["5H"], secret=True)
    play(game, "2S")
    assert (game.checks()["table"][0], pile(game, "set_aside")) == (None, "5H")


def test_cards_set_aside_come_back_before_the_players_run_short():
    game = short_of_cards(4)
    game.act(GM, "gm_play", cards=["5H", "6H", "7H"], count=3, secret=True)
    play(game, "2S 3S", mode="advantage")
    assert pile(game, "set_aside") == "5H 6H 7H"
    play(game, "4S")
    assert pile(game, "set_aside") == ""
    assert {*game.checks()["table"]} == {"5S", "5H", "6H", "7H", None}


def test_a_gm_with_nothing_else_to_draw_takes_a_card_that_was_set_aside():
    game = short_of_cards(11)
    game.act(GM, "gm_play", cards=game.checks()["hand"], count=9, secret=True)
    assert gm_play(game, "", secret=True)["used"] in game.checks()["set_aside"]
    assert game.checks()["table"][-1] is None


def test_a_hidden_outcome_is_the_gms_alone_and_so_is_the_groups():
    game = laid("9H 2H 3H")
    game.act(GM, "call_roll", label="Stealth", target=8, hide_outcome=True)
    assert picked(play(game, "9H"), "total", "target", "outcome") == (9, None, None)
    assert picked(play(game, "2H", BO), "outcome", "group") == (None, None)
    whole = only("roll", game.last_events(GM))
    assert (whole["outcome"], whole["group"]["outcome"]) == ("failure", "success")
    assert "ucce" not in str(game.log(ADA))


def test_a_hidden_characters_tally_is_for_its_player_and_the_gm():
    game = laid()
    game.act(ADA, "join_fight")
    play(game, "2H", kind="death_save")
    game.act(GM, "hide", combatant=game.view()["initiative"]["order"][0]["id"], hidden=True)
    assert [len(game.checks(seat)["death_saves"]) for seat in (GM, ADA, BO)] == [1, 1, 0]
    assert "clear_death_saves" in game.offers(ADA)
