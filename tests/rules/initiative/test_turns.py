"""Turns, which are the same in every method."""

import pytest

from tests.rules.initiative.layout import Fight
from tests.table.game import ADA, BO, GM, only, picked
from tests.table.random_play import METHODS


def second_turn():
    """`Ada [Orc] Bo Elf`. The next card is the Ace of Hearts."""
    fight = Fight("Ada Orc Bo Elf", deal="KS QS 9S 5S AH 10H")
    fight.turns(1)
    return fight


@pytest.mark.parametrize(
    ("name", "turns"),
    [("Ada", "Bo Elf 2 Orc"), ("Bo", "Elf 2 Ada Orc"), ("Elf", "Bo 2 Ada Orc")],
)
@pytest.mark.parametrize("action", ["remove_combatant", "defeat"])
def test_losing_a_combatant_skips_and_repeats_no_other_turn(action, name, turns):
    fight = second_turn()
    fight.on(name, action)
    assert fight.turns(3) == turns


@pytest.mark.parametrize("action", ["remove_combatant", "defeat"])
def test_losing_the_current_combatant_passes_the_turn_on(action):
    fight = second_turn()
    assert only("turn", fight.on("Orc", action))["name"] == "Bo"
    fight.turns(1)
    assert only("round", fight.on("Elf", action))["round"] == 2
    assert fight.turns(2) == "Bo 3 Ada"


def test_a_newcomer_ahead_of_the_turn_waits_and_one_behind_it_acts():
    fight = second_turn()
    fight.add("Wolf")
    fight.add("Rat")
    assert fight.order() == "Wolf Ada [Orc] Rat Bo Elf"
    assert fight.turns(4) == "Rat Bo Elf 2 Wolf"


@pytest.mark.parametrize(
    ("name", "position", "turns"),
    [
        ("Ada", 4, "Bo Elf 2 Orc Bo"),
        ("Elf", 1, "Elf Bo 2 Elf Ada"),
        ("Orc", 4, "Bo Elf 2 Ada Bo"),
        ("Orc", 1, "Bo Elf 2 Orc Ada"),
    ],
)
def test_a_move_leaves_the_turn_and_gives_everyone_one_turn_a_round(name, position, turns):
    fight = second_turn()
    fight.on(name, "place", position=position)
    assert "[Orc]" in fight.order()
    assert fight.turns(4) == turns


@pytest.mark.parametrize("method", METHODS)
def test_a_defeated_combatant_does_not_act_after_a_new_deal(method):
    fight = Fight("Ada Orc", deal="", method=method)
    fight.on("Orc", "defeat")
    fight.act(GM, "deal_initiative")
    assert (fight.order(), fight.turns(2)) == ("[Ada] Orc", "2 Ada 3 Ada")
    assert fight.entry("Orc")["cards"] == []


def test_one_who_gets_up_acts_this_round_unless_passed_over():
    fight = second_turn()
    fight.on("Bo", "defeat")
    fight.on("Bo", "defeat", defeated=False)
    assert fight.turns(1) == "Bo"

    fight = second_turn()
    fight.on("Bo", "defeat")
    fight.turns(1)
    fight.on("Bo", "defeat", defeated=False)
    assert fight.turns(3) == "2 Ada Orc Bo"


def test_one_who_was_down_at_the_deal_gets_up_as_a_newcomer():
    fight = Fight("Ada Orc")
    fight.on("Orc", "defeat")
    fight.deal("KS 9S")
    fight.on("Orc", "defeat", defeated=False)
    assert (fight.entry("Orc")["best"], fight.turns(1)) == ("9S", "Orc")


@pytest.mark.parametrize("method", METHODS)
def test_an_empty_combat_refuses_politely_and_takes_newcomers(method):
    fight = Fight(method=method)
    assert fight.refused(GM, "deal_initiative") == "no_combatants"
    assert fight.refused(GM, "next_turn") == "not_dealt"
    fight.add("Orc")
    fight.deal()
    fight.on("Orc", "remove_combatant")
    assert picked(fight.view(ADA)["initiative"], "order", "current", "next") == ([], None, None)
    assert fight.refused(GM, "next_turn") == "no_combatants"
    fight.add("Elf")
    assert fight.order() == "[Elf]"


def test_a_held_turn_cuts_in_and_the_interrupted_goes_on_afterwards():
    fight = second_turn()
    assert fight.refused_on("Bo", "hold", by=BO) == "not_their_turn"
    fight.on("Orc", "hold")
    fight.turns(1)
    fight.on("Orc", "act_now")
    assert (fight.order(), fight.turns(2)) == ("Ada Bo [Orc] Elf", "Elf 2 Ada")


def test_a_held_turn_is_lost_when_the_next_comes_round():
    fight = second_turn()
    fight.on("Orc", "hold")
    assert fight.turns(4) == "Elf 2 Ada Orc Bo"
    assert fight.refused_on("Orc", "act_now") == "not_holding"


def test_a_turn_held_into_the_next_round_replaces_that_rounds_own():
    fight = second_turn()
    fight.on("Orc", "hold")
    assert fight.turns(2) == "Elf 2 Ada"
    fight.on("Orc", "act_now")
    assert fight.turns(4) == "Ada Bo Elf 3 Orc"


def test_a_player_ends_only_their_own_turn():
    fight = Fight("Ada Bo", deal="KS QS")
    assert fight.view(BO)["initiative"]["next"] == fight.entry("Bo")["id"]
    assert (fight.refused(BO, "end_turn"), fight.refused(ADA, "next_turn")) == (
        "not_your_turn",
        "gm_only",
    )
    fight.act(ADA, "end_turn")
    assert fight.order() == "Ada [Bo]"


def test_a_group_that_splits_keeps_its_place_and_its_one_hand():
    fight = Fight("Ada Bo")
    fight.add("Orc", count=3, hp=7)
    fight.deal("KS 2S 9S")
    fight.turns(1)
    assert fight.refused_on("Orc", "split_group", count=3) == "group_too_small"
    fight.on("Orc", "split_group", count=1)
    assert picked(fight.entry("Orc"), "count", "cards") == (2, ["9S"])
    assert picked(fight.entry("Orc 3"), "count", "cards", "best", "hp") == (1, [], "9S", 7)
    assert fight.turns(2) == "Orc 3 Bo"
    fight.on("Orc", "split_group")
    assert fight.turns(2) == "2 Ada Orc 1"


def test_a_hidden_combatant_does_not_shift_the_players_turn_marker():
    fight = Fight("Ada Bo")
    fight.add("Spy", hidden=True)
    fight.deal("KS 2S 9S")
    seen = []
    for _ in range(3):
        seen.append(fight.order(BO))
        fight.turns(1)
    assert seen == ["[Ada] Bo", "Ada Bo", "Ada [Bo]"]
    assert "Spy" not in str([fight.view(BO), fight.log(BO)])


def test_a_players_positions_count_only_those_they_see():
    fight = Fight("Ada Bo Spy Orc", deal="JOKER1 9S KS 2S", deck="jokers")
    fight.on("Spy", "hide")
    assert fight.refused_on("Ada", "place", by=ADA, position=4) == "no_such_position"
    fight.on("Ada", "place", by=ADA, position=2)
    assert (fight.order(ADA), fight.order()) == ("Bo Ada Orc", "[Spy] Bo Ada Orc")


def test_a_hidden_combatant_is_refused_in_the_words_for_none():
    fight = second_turn()
    fight.on("Orc", "hide")
    hidden = fight.refusal(ADA, "change_hp", combatant=fight.entry("Orc")["id"], amount=1)
    assert hidden.args == fight.refusal(ADA, "change_hp", combatant="none", amount=1).args


def test_a_player_still_sees_their_own_hidden_combatant():
    fight = Fight("Ada Bo", deal="KS QS")
    fight.on("Ada", "hide")
    assert (fight.order(ADA), fight.order(BO)) == ("[Ada] Bo", "Bo")


def test_players_see_no_scores_of_the_gms_combatants():
    fight = Fight()
    fight.add("Orc", speed=5.75, dx=11, hp=15, ac=13, initiative=2)
    fight.on("Orc", "change_hp", amount=-4)
    assert not {"speed", "dx", "hp", "max_hp", "ac", "initiative"} & fight.entry("Orc", ADA).keys()
    assert [each["text"] for each in fight.last_events(ADA)] == ["Orc is hurt."]
    assert fight.entry("Orc")["hp"] == 11


def test_healing_stops_at_the_maximum_and_wounds_outlast_a_new_one():
    fight = Fight()
    fight.add("Ada", hp=10)
    fight.on("Ada", "change_hp", by=ADA, amount=-3)
    fight.on("Ada", "edit_combatant", hp=20)
    assert picked(fight.entry("Ada", BO), "hp", "max_hp") == (17, 20)
    assert only("hit_points", fight.on("Ada", "change_hp", amount=9))["by"] == 3


def test_after_a_combat_the_living_and_the_party_stay_listed():
    fight = second_turn()
    fight.on("Ada", "defeat")
    fight.on("Elf", "defeat")
    fight.act(GM, "add_condition", targets=[fight.entry("Orc")["id"]], name="prone")
    fight.act(GM, "end_combat")
    assert (fight.order(), fight.view()["initiative"]["round"]) == ("Ada Orc Bo", 0)
    assert picked(fight.entry("Orc"), "cards", "conditions") == ([], ["prone"])
    fight.act(GM, "remove_foes")
    assert fight.order() == "Ada Bo"
