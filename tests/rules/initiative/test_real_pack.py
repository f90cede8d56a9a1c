"""No Dice says how many real cards to draw, and each owner names the one that counts."""

from tests.rules.initiative.layout import Fight
from tests.table.game import ADA, BO, GM, only, picked


def named(fight, text):
    """`"Ada=KS Orc=2H"`, by the GM."""
    for each in text.split():
        name, _, card = each.partition("=")
        events = fight.on(name, "name_card", card=card)
    return events


def asked(fight, seat):
    prompts = fight.view(seat)["prompts"]
    return [e["names"][0] for e in prompts if e["kind"] == "draw" and e["seat"] == seat]


def test_the_fight_begins_with_the_last_card_and_speed_settles_ties():
    fight = Fight("Ada=5 Bo=5 Orc=6", real_pack=True)
    assert only("draw_called", fight.deal())["round"] == 1
    assert [fight.entry(name)["draws"] for name in ("Ada", "Bo", "Orc")] == [1, 1, 2]
    assert picked(fight.view()["initiative"], "packs", "shuffle") == (1, True)
    assert (asked(fight, ADA), asked(fight, GM)) == (["Ada"], ["Orc"])
    assert fight.refused_on("Bo", "name_card", by=ADA, card="AS") == "not_yours"
    assert fight.refused_on("Ada", "name_card", by=ADA, card="JOKER1") == "card_not_in_deck"
    fight.on("Ada", "name_card", by=ADA, card="2S")
    fight.on("Ada", "name_card", by=ADA, card="KS")
    assert asked(fight, ADA) == []
    named(fight, "Bo=AH Orc=KD")
    assert fight.order() == "[Bo] Orc Ada"
    assert fight.refused_on("Ada", "name_card", by=ADA, card="AS") == "already_placed"
    named(fight, "Bo=3H")
    assert fight.order() == "[Orc] Ada Bo"
    assert fight.turns(4) == "Ada Bo 2 Orc Ada"


def test_ten_speeds_take_two_packs():
    fight = Fight(" ".join(f"Foe{n}={n}" for n in range(1, 11)), deal="", real_pack=True)
    assert fight.view()["initiative"]["packs"] == 2


def test_a_newcomer_is_told_how_many_to_draw_and_nobody_else_draws_more():
    fight = Fight("Ada=5 Bo=6", deal="", real_pack=True)
    fight.add("Slug", speed=1)
    named(fight, "Ada=9S Bo=5S Slug=2S")
    fight.add("Cat", speed=7)
    assert [fight.entry(name)["draws"] for name in ("Ada", "Bo", "Slug", "Cat")] == [1, 2, 1, 4]
    named(fight, "Cat=7S")
    assert fight.order() == "[Ada] Cat Bo Slug"


def test_a_joker_chooses_its_place_and_a_mistaken_one_gives_nothing():
    fight = Fight("Ada=5 Bo=6", real_pack=True, deck="jokers", fate_point=True)
    named(fight, "Ada=JOKER1 Bo=AS")
    fight.deal()
    assert picked(fight.entry("Ada"), "choosing", "fate") == (True, True)
    named(fight, "Ada=2S")
    assert picked(fight.entry("Ada"), "choosing", "fate") == (False, False)
    assert fight.order() == "[Bo] Ada"


def test_nobody_waits_for_the_hidden_whom_the_gm_is_asked_for_first():
    fight = Fight("Ada=5 Orc=5", real_pack=True)
    fight.add("Ghost", speed=5, hidden=True)
    fight.deal()
    assert asked(fight, GM) == ["Ghost"]
    named(fight, "Ada=9S Orc=5S Ghost=7S")
    assert fight.order() == "[Ada] Ghost Orc"


def test_savage_worlds_asks_each_round_and_says_when_to_shuffle():
    fight = Fight("Ada Bo", method="savage", real_pack=True)
    fight.add("Orc", edges=["improved_level_headed"])
    fight.deal()
    assert fight.entry("Orc")["draws"] == 3
    named(fight, "Ada=9H Bo=9S Orc=2C")
    assert fight.order() == "[Bo] Ada Orc"
    assert "redraw" not in fight.offers(ADA)
    fight.on("Ada", "name_card", by=ADA, card="KH")  # for a Benny
    fight.on("Ada", "hold", by=ADA)
    fight.turns(2)
    assert picked(fight.view()["initiative"], "round", "gathering", "shuffle") == (2, True, False)
    assert (asked(fight, ADA), asked(fight, BO)) == ([], ["Bo"])
    assert fight.refused(GM, "next_turn") == fight.refused_on("Ada", "act_now") == "cards_awaited"
    assert only("round", named(fight, "Bo=3H Orc=JOKER1"))["round"] == 2
    assert picked(fight.entry("Orc"), "bonus", "choosing") == (2, True)
    fight.on("Orc", "remove_combatant")
    fight.turns(1)
    assert picked(fight.view()["initiative"], "round", "shuffle") == (3, True)


def test_a_condition_runs_out_as_it_does_with_dealt_cards():
    def rounds_with_it(real_pack):
        fight = Fight("Ada Bo", method="savage", real_pack=real_pack, deal="KS 2S KH 2H KD 2D")
        seen = []
        for turn in range(6):
            if fight.view()["initiative"]["gathering"]:
                named(fight, "Ada=KS Bo=2S")
            if turn == 1:
                fight.act(GM, "add_condition", targets=[BO], name="dazed", rounds=1, at="end")
            seen.append(bool(fight.entry("Bo")["conditions"]))
            fight.turns(1)
        return seen

    assert rounds_with_it(True) == rounds_with_it(False) != [False] * 6


def test_the_switch_waits_for_the_next_fight():
    fight = Fight("Ada=5 Bo=6", deal="")
    assert fight.refused_on("Ada", "name_card", card="AS") == "no_real_pack"
    fight.act(GM, "change_rules", initiative={"real_pack": True})
    assert "name_card" not in fight.offers(GM)
    fight.act(GM, "change_rules", now=True)
    assert asked(fight, ADA) == ["Ada"]
    fight.act(GM, "change_rules", initiative={"real_pack": False}, now=True)
    assert len(fight.entry("Bo")["cards"]) == 2
