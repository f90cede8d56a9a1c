from unittest.mock import patch

import pytest

from nodice.cards.chance import Chance
from tests.rules.initiative.layout import Fight
from tests.table.game import ADA, BO, GM, cards, only, picked, stacked


def test_the_static_order_goes_by_unrounded_speed_and_then_dx():
    fight = Fight("Ada=5.5", method="static")
    fight.add("Orc", dx=11, ht=12)
    fight.add("Elf", speed=5.5, dx=13)
    fight.add("Rat")
    fight.deal()
    assert fight.order() == "[Orc] Elf Ada Rat"
    assert (fight.entry("Orc")["speed"], fight.entry("Rat")["speed"]) == (5.75, 5)


def test_the_static_order_draws_lots_once_for_the_fight():
    fight = Fight("A B C D E F", deal="", method="static")
    first = fight.order()
    fight.deal()
    assert fight.order() == first


def savage(combatants, deal=None):
    return Fight(combatants, deal, method="savage")


def test_savage_ties_go_by_suit_and_each_round_is_dealt_from_the_same_deck():
    fight = savage("C D H S Ace", "9C 9D 9H 9S AC  2S 3S 4S 5S 6S")
    assert fight.order() == "[Ace] S H D C"
    assert fight.turns(5) == "S H D C 2 C"
    assert fight.entry("Ace")["cards"] == ["2S"]


def test_the_savage_deck_is_shuffled_after_a_round_with_a_joker():
    fight = savage("Ada Bo", "JOKER1 9S 2S 3S")
    with stacked("JOKER1 9S"):
        fight.turns(2)
    assert (fight.entry("Ada")["best"], fight.entry("Bo")["best"]) == ("JOKER1", "9S")


def test_a_savage_deal_that_runs_short_takes_back_earlier_rounds_and_then_another_deck():
    fight = savage("")
    fight.act(GM, "add_combatants", combatants=[{"name": "Rat"}] * 30)
    fight.deal()
    fight.turns(30)
    dealt = [each["best"] for each in fight.view()["initiative"]["order"]]
    assert (len(set(dealt)), fight.state.board.fight.shoe.packs) == (30, 1)
    fight.act(GM, "add_combatants", combatants=[{"name": "Rat"}] * 25)
    assert fight.state.board.fight.shoe.packs == 2


@pytest.mark.parametrize(
    ("edges", "deck", "drawn", "kept"),
    [
        ([], "3S KS", 1, "3S"),
        (["level_headed"], "3S KS AS", 2, "KS"),
        (["improved_level_headed"], "3S KS AS", 3, "AS"),
        (["quick"], "5S 2H 6C AS", 3, "6C"),
        (["level_headed", "quick"], "5S 2H 7C AS", 3, "7C"),
        (["level_headed", "quick"], "2H 7C AS", 2, "7C"),
        (["hesitant"], "KS 3S", 2, "3S"),
        (["hesitant"], "3S JOKER1", 2, "JOKER1"),
    ],
)
def test_edges_and_hindrances(edges, deck, drawn, kept):
    fight = savage("")
    fight.add("Ada", edges=edges)
    fight.deal(deck)
    assert picked(fight.entry("Ada"), "cards", "best") == (cards(deck)[:drawn], kept)


def test_hesitant_combines_with_nothing():
    edges = ["hesitant", "quick"]
    assert savage("").refused(GM, "add_combatant", name="Orc", edges=edges) == "bad_edges"


def test_the_level_headed_may_keep_the_lower_card_before_the_first_turn_passes():
    fight = savage("Orc")
    fight.add("Ada", edges=["level_headed"])
    fight.deal("9S  KS 3S")
    assert fight.refused_on("Ada", "keep_card", by=ADA, card="9S") == "card_not_drawn"
    fight.on("Ada", "keep_card", by=ADA, card="3S")
    assert fight.order() == "[Orc] Ada"
    fight.turns(1)
    assert fight.refused_on("Ada", "keep_card", by=ADA, card="KS") == "no_choice"


def test_a_savage_joker_acts_at_any_point_and_gives_no_fate_point():
    fight = Fight("Ada Bo Orc", "JOKER1 KS 9S", method="savage", fate_point=True)
    fight.on("Ada", "place", by=ADA, position=3)
    fight.turns(1)
    fight.on("Ada", "act_now", by=ADA)
    assert (fight.order(), fight.entry("Ada")["fate"]) == ("Bo [Ada] Orc", False)
    assert fight.turns(2).startswith("Orc 2")


def test_holding_sits_out_the_deals():
    fight = savage("Ada Orc", "KS 9S  8S  7S  6S 5S")
    fight.on("Ada", "hold", by=ADA)
    assert fight.turns(2) == "2 Orc 3 Orc"
    assert picked(fight.entry("Ada"), "cards", "holding") == ([], True)
    fight.on("Ada", "act_now", by=ADA)
    assert fight.turns(2) == "Orc 4 Ada"


def test_a_round_in_which_all_are_on_hold_can_be_moved_on():
    fight = savage("Ada", "KS")
    fight.on("Ada", "hold")
    assert (fight.order(), fight.turns(1)) == ("Ada", "3")
    fight.on("Ada", "act_now")
    assert fight.order() == "[Ada]"


def test_d20_adds_the_bonus_which_also_settles_a_tie_and_typed_totals_stand():
    fight = Fight(method="d20")
    for name, bonus in (("Orc", 1), ("Ada", 4), ("Elf", 2)):
        fight.add(name, initiative=bonus)
    fight.on("Ada", "set_total", by=ADA, total=11)
    with patch.object(Chance, "roll", return_value=10):
        fight.deal()
    assert (fight.order(), fight.entry("Elf")["total"]) == ("[Elf] Ada Orc", 12)
    assert fight.refused_on("Ada", "set_total", by=ADA, total=30) == "already_placed"


def test_a_corrected_total_gives_no_second_turn():
    fight = Fight("Ada Orc Elf", method="d20")
    for name, total in (("Ada", 20), ("Orc", 15), ("Elf", 10)):
        fight.on(name, "set_total", total=total)
    fight.deal()
    fight.turns(1)
    fight.on("Ada", "set_total", total=1)
    assert fight.turns(4) == "Elf 2 Orc Elf Ada"


def by_cards(combatants, table, hand="2D 3D 4D 5D 6D", **switches):
    with stacked(f"{table} {hand}"):
        checks = {"deck": 54, "table_size": len(cards(table)), **switches}
        return Fight(combatants, checks=checks, method="d20")


def test_beside_cards_on_the_table_the_fight_begins_with_the_last_card():
    fight = by_cards("Ada Bo Orc", "9H 2S", hand="10D 2D 3D 4D 5D")
    only("initiative_called", fight.deal())
    assert fight.refused(GM, "deal_initiative") == "no_totals"
    assert fight.refused_on("Ada", "set_total", by=ADA, total=30) == "play_a_card"
    fight.act(ADA, "play", cards=["9H"], kind="initiative", modifier=3)
    fight.act(GM, "gm_play", cards=["10D"], kind="initiative")
    assert fight.view()["initiative"]["round"] == 0
    fight.act(BO, "play", cards=["2S"], kind="initiative")
    assert fight.order() == "[Ada] Bo Orc"


def test_kings_act_first_and_other_face_cards_last_in_their_order():
    table = "JOKER1 JS QS QH AH 10S KS"
    fight = by_cards("", table)
    for card in cards(table):
        fight.act(GM, "add_combatant", name=card, seat=ADA)
        fight.act(ADA, "play", cards=[card], kind="initiative", modifier=int(card == "QH"))
    fight.deal()
    assert fight.order() == "[KS] 10S AH QH QS JS JOKER1"


def test_the_gm_can_start_without_someone_who_then_enters_as_a_newcomer():
    fight = by_cards("Ada Orc", "9H 2S")
    fight.deal()
    fight.act(GM, "gm_play", cards=["2D"], kind="initiative")
    fight.deal()
    fight.act(ADA, "play", cards=["9H"], kind="initiative")
    assert (fight.order(), fight.turns(1)) == ("Ada [Orc]", "2 Ada")


def test_the_card_of_a_hidden_combatant_is_hidden_too():
    fight = by_cards("Ada Orc", "JS 2S", experience_per_level=1)
    fight.on("Orc", "hide")
    fight.on("Ada", "hide")
    fight.act(GM, "gm_play", cards=["2D"], kind="initiative")
    assert fight.last_events(BO) == []
    fight.act(ADA, "play", cards=["JS"], kind="initiative")
    assert [event["type"] for event in fight.last_events(BO)] == ["level_gained"]
