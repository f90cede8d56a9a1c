"""Jokers, Bennies, hidden cards, late taps and other settings."""

import pytest

from nodice import table
from tests.rules.initiative.layout import Fight
from tests.table.game import ADA, BO, GM, picked

CARDS = {"system": "cards-on-the-table"}


@pytest.fixture
def two_jokers():
    fight = Fight("Ogre=4.5 Wolf=5 Bo=6 Ada=7", deck="jokers")
    fight.deal("KS 9S 2S JOKER1 2H 2D JOKER2")
    assert fight.order() == "[Ada] Bo Ogre Wolf"
    return fight


def test_each_of_two_jokers_gets_the_place_that_they_saw(two_jokers):
    two_jokers.on("Ada", "place", ADA, position=4)
    assert [two_jokers.entry(name, BO)["chosen"] for name in ("Ada", "Bo")] == [True, False]
    two_jokers.on("Bo", "place", BO, position=2)
    assert two_jokers.order() == "[Ogre] Bo Wolf Ada"


def test_a_position_from_before_a_move_is_too_late_but_a_neighbour_is_not(two_jokers):
    seen, wolf = two_jokers.state.version, two_jokers.entry("Wolf")["id"]
    two_jokers.on("Ada", "place", ADA, before="last")
    assert two_jokers.refused_on("Bo", "place", BO, position=3, seen=seen) == "too_late"
    two_jokers.on("Bo", "place", BO, before=wolf, seen=seen)
    assert two_jokers.order() == "[Ogre] Bo Wolf Ada"


def test_a_hidden_arrival_makes_no_players_choice_late(two_jokers):
    seen = two_jokers.state.version
    two_jokers.add("Spy", hidden=True)
    two_jokers.on("Ada", "place", ADA, position=4, seen=seen)
    spy = two_jokers.entry("Spy")["id"]
    assert two_jokers.refused_on("Bo", "place", BO, before=spy) == "no_such_combatant"


def test_a_double_click_deals_once_and_a_turn_does_not_stop_the_end():
    fight = Fight("Ada Bo")
    seen = fight.state.version
    fight.act(GM, "deal_initiative", seen=seen)
    assert fight.refused(GM, "deal_initiative", seen=seen) == "too_late"
    fight.turns(3)
    fight.act(GM, "end_combat", seen=seen + 1)


def test_a_savage_worlds_joker_keeps_its_bonus_for_the_round():
    fight = Fight("Ada Bo", deal="2S JOKER1", method="savage")
    fight.on("Bo", "place", BO, position=2)
    fight.on("Bo", "act_now", BO)
    assert picked(fight.entry("Bo", ADA), "choosing", "bonus") == (False, 2)
    assert fight.entry("Ada")["bonus"] == 0


def test_a_benny_buys_one_more_card_and_the_better_counts():
    fight = Fight("Ada Bo", deal="3S 9S 2S KS", method="savage")
    seen = fight.state.version
    fight.on("Ada", "redraw", ADA, seen=seen)
    assert fight.refused_on("Ada", "redraw", ADA, seen=seen) == "too_late"
    assert (fight.order(), fight.entry("Ada")["best"]) == ("[Bo] Ada", "3S")
    fight.on("Ada", "redraw")
    assert (fight.order(), fight.entry("Ada")["cards"]) == ("[Ada] Bo", ["3S", "2S", "KS"])
    fight.turns(1)
    assert fight.refused_on("Bo", "redraw", BO) == "no_choice"


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("6 of Swords", "the 6 of Swords"),
        ("Valet of Cups", "the Valet of Cups"),
        ("XIV", "trump 14"),
        ("Fool", "the Fool"),
    ],
)
def test_the_log_names_a_tarot_card(card, words):
    assert Fight("Ada", deck="tarot").deal(f"{card}, I")[0]["text"] == f"Ada draws {words}."


def by_cards(*hidden):
    fight = Fight("Ada Orc", checks=CARDS, method="d20")
    for name in hidden:
        fight.add(name, hidden=True)
    fight.deal()
    fight.on("Ada", "set_total", total=15)
    fight.on("Orc", "set_total", total=5)
    return fight


def test_a_fight_by_cards_does_not_show_that_a_hidden_foe_is_waited_for():
    plain, ambush = by_cards(), by_cards("Spy")
    for fight in (plain, ambush):
        assert picked(fight.view(ADA)["initiative"], "gathering", "round") == (False, 1)
    assert ambush.order(ADA) == plain.order(ADA) == "[Ada] Orc"
    ambush.on("Spy", "set_total", total=20)
    assert (ambush.order(), ambush.turns(2)) == ("Spy [Ada] Orc", "Spy Orc")


def test_the_order_outlasts_a_scene_in_another_system():
    fight = by_cards()
    fight.act(GM, "change_rules", checks={"system": "suit-checks"})
    assert (fight.order(), fight.view()["initiative"]["by_cards"]) == ("[Ada] Orc", False)


def test_another_method_waits_for_the_next_fight_unless_it_is_wanted_now():
    fight = Fight("Ada=5 Bo=6", deal="KS 2S 3S")
    fight.act(GM, "change_rules", initiative={"method": "static", "fate_point": True})
    assert fight.order() == "[Ada] Bo"
    fight.act(GM, "change_rules", initiative={"method": "static"}, now=True)
    assert fight.order() == "[Bo] Ada"


def test_a_turn_rebuilds_only_the_entries_that_it_changes_and_never_the_roster():
    fight = Fight(" ".join(f"Orc{number}" for number in range(30)), deal="")
    fight.act(GM, "add_characters", characters=[{"name": "Troll"}])
    before, creatures = table.Views(fight.state).of(GM), fight.state.board.creatures
    fight.turns(1)
    after = table.Views(fight.state).of(GM)
    pairs = zip(before.initiative.order, after.initiative.order, strict=True)
    assert sum(one is not other for one, other in pairs) == 2
    assert after.roster is before.roster
    assert fight.state.board.creatures is creatures
