import pytest

from nodice.rules.model.initiative import pack
from nodice.table.formats import format_2
from tests.rules.initiative.layout import Fight
from tests.table.game import ADA, BO, GM, cards, only, picked


def hands(fight):
    return {each["name"]: len(each["cards"]) for each in fight.view()["initiative"]["order"]}


def test_each_draws_as_many_cards_as_their_place_by_speed():
    fight = Fight("Ada=6 Bo=5.25 Orc=6.25 Elf=5.5", deal="")
    assert hands(fight) == {"Bo": 1, "Elf": 2, "Ada": 3, "Orc": 4}


def test_equal_speeds_share_a_place_and_a_group_has_one_hand():
    fight = Fight("Ada=5 Bo=5")
    fight.add("Orc", speed=6, count=9)
    fight.deal()
    assert hands(fight) == {"Ada": 1, "Bo": 1, "Orc": 2}


def test_the_best_card_acts_first_with_the_ace_high():
    fight = Fight("Ada=5 Bo=6 Orc=7", deal="AC  2S KS  9H 10D 3C")
    assert fight.order() == "[Ada] Bo Orc"
    assert picked(fight.entry("Orc"), "cards", "best") == (cards("9H 10D 3C"), "10D")


def test_a_tie_goes_to_speed_and_then_to_dx_which_is_ten_when_missing():
    fight = Fight("Ada=5")
    fight.add("Clumsy", speed=5, dx=9)
    fight.add("Nimble", speed=5, dx=11)
    fight.add("Fast", speed=6, dx=3)
    fight.deal("QH QS QD  QC 2C")
    assert fight.order() == "[Fast] Nimble Ada Clumsy"


def test_a_full_tie_goes_by_lot_and_not_by_suit():
    fight, winners = Fight("Ada=5 Bo=5"), set()
    for _ in range(12):
        fight.deal("QS QC" if fight.order().strip("[").startswith("Ada") else "QC QS")
        winners.add(fight.order())
    assert winners == {"[Ada] Bo", "[Bo] Ada"}


def test_the_order_holds_from_round_to_round():
    fight = Fight("Ada=5 Bo=5", deal="2S 9S")
    assert fight.turns(4) == "Ada 2 Bo Ada 3 Bo"
    assert fight.entry("Ada")["cards"] == ["2S"]


def test_a_deal_that_needs_more_than_one_deck_takes_whole_decks():
    fight = Fight(" ".join(f"No{speed}={speed}" for speed in range(1, 11)))
    fight.act(GM, "deal_initiative")
    dealt = [card for each in fight.view()["initiative"]["order"] for card in each["cards"]]
    assert (len(dealt), max(map(dealt.count, dealt))) == (55, 2)
    assert len(fight.state.board.fight.shoe.draw) == 2 * 52 - 55


@pytest.mark.parametrize(
    ("deck", "top_trump", "size"),
    [("standard", 21, 52), ("jokers", 21, 54), ("tarot", 21, 78), ("tarot", 20, 77)],
)
def test_the_size_of_each_deck(deck, top_trump, size):
    assert len(set(pack(deck, top_trump).cards)) == size


def test_the_ranks_of_the_tarot():
    level = pack("tarot").level
    best_to_worst = cards(
        "XXI, XX, IX, I, Fool, King of Cups, Queen of Swords, Cavalier of Coins, Valet of Staves,"
        " 1 of Cups, 9 of Swords, 3 of Coins, 2 of Staves, 10 of Cups"
    )
    levels = [level[card] for card in best_to_worst]
    assert levels == sorted(set(levels), reverse=True)
    assert level["1 of Coins"] == level["10 of Swords"]


def test_the_fool_is_no_joker():
    fight = Fight("Ada=5 Bo=5", deal="Fool, I", deck="tarot", fate_point=True)
    assert fight.order() == "[Bo] Ada"
    assert picked(fight.entry("Ada"), "choosing", "fate") == (False, False)


def test_a_gms_own_deck_is_listed_best_first():
    deck = ["Sun", ["Moon", "Star"], "Mud"]
    fight = Fight("Ada=5 Bo=5 Orc=6", deal="Moon Sun  Mud Star", deck=deck)
    assert fight.order() == "[Bo] Orc Ada"


def with_a_joker(**settings):
    return Fight("Ada=5 Bo=5 Orc=5", deal="JOKER1 KS 9S QS 2S", deck="jokers", **settings)


def test_a_jokers_holder_stands_first_and_may_choose_until_the_turn_passes():
    fight = with_a_joker()
    assert fight.order() == "[Ada] Bo Orc"
    assert ("place" in fight.offers(ADA), "place" in fight.offers(BO)) == (True, False)
    fight.on("Ada", "place", by=ADA, position=3)
    assert fight.order() == "[Bo] Orc Ada"
    fight.on("Ada", "place", by=ADA, position=2)
    assert fight.turns(3) == "Ada Orc 2 Bo"
    assert fight.refused_on("Ada", "place", by=ADA, position=1) == "no_choice"


def test_a_player_places_nobody_else_and_nowhere_else():
    fight = with_a_joker()
    assert fight.refused_on("Ada", "place", by=BO, position=1) == "not_yours"
    assert fight.refused_on("Ada", "place", by=ADA, position=4) == "no_such_position"


def two_jokers():
    return Fight("Ada=5 Bo=6 Orc=5 Elf=5", deal="JOKER1  JOKER2 2S  KS  9S  3S", deck="jokers")


@pytest.mark.parametrize("taps", [("Ada", "Bo"), ("Bo", "Ada")])
def test_of_two_holders_the_faster_has_the_last_word(taps):
    fight = two_jokers()
    assert fight.order() == "[Bo] Ada Orc Elf"
    for name in taps:
        fight.on(name, "place", position=2)
    assert fight.order() == "[Ada] Bo Orc Elf"


@pytest.mark.parametrize("meanwhile", ["a removal", "a newcomer"])
def test_the_faster_keeps_the_last_word_as_others_come_and_go(meanwhile):
    fight = two_jokers()
    fight.on("Bo", "place", position=2)
    if meanwhile == "a removal":
        fight.on("Elf", "remove_combatant")
    else:
        fight.add("Rat", speed=1)
    fight.on("Ada", "place", position=2)
    assert fight.order().split()[1] == "Bo"


def test_a_choice_is_kept_as_before_whom():
    fight = Fight("Ada Bo Wolf Ogre Orc", deck="jokers")
    fight.on("Ada", "edit_combatant", dx=12, speed=5)
    fight.deal("JOKER1 JOKER2 KS 9S 2S")
    fight.on("Ada", "place", by=ADA, before=fight.entry("Ogre")["id"])
    fight.on("Wolf", "hide")
    fight.on("Bo", "place", by=BO, before=fight.entry("Orc")["id"])
    assert fight.order() == "[Wolf] Ada Ogre Bo Orc"
    fight.on("Bo", "place", by=BO, before="first")
    assert fight.order() == "[Bo] Wolf Ada Ogre Orc"


def test_a_hidden_holder_takes_the_turn_from_nobody_in_sight():
    fight = Fight("Ada Bo Spy", deal="KS 9S JOKER1", deck="jokers")
    fight.on("Spy", "hide")
    fight.on("Spy", "place", before="last")
    fight.on("Spy", "place", before="first")
    assert (fight.order(), fight.turns(2)) == ("Spy [Ada] Bo", "Spy Bo")


def test_a_fate_point_needs_the_switch():
    assert not with_a_joker().entry("Ada")["fate"]


def test_a_fate_point_rolls_the_last_dice_again_once():
    fight = Fight("Ada=6 Bo=5", deal="JOKER1 JOKER2", deck="jokers", fate_point=True)
    fight.act(ADA, "roll_dice", dice="3d6", label="Dodge")
    fight.act(BO, "roll_dice", dice="1d4")
    reroll = only("dice", fight.on("Ada", "spend_fate", by=ADA))
    assert picked(reroll, "seat", "dice", "label") == (ADA, "3d6", "Dodge")
    assert fight.refused_on("Ada", "spend_fate", by=ADA) == "no_fate_point"


def test_a_fate_point_lasts_through_a_new_deal_and_ends_with_the_combat():
    fight = with_a_joker(fate_point=True)
    fight.deal("2S 3S 4S")
    assert fight.entry("Ada")["fate"]
    fight.act(GM, "end_combat")
    assert not fight.entry("Ada")["fate"]


def test_a_newcomer_draws_by_the_slower_speeds_from_what_is_left():
    fight = Fight("Ada=5 Bo=5 Orc=6 Elf=7", deal="AS  KS  9S 2S  5S 3S 4S  2H QH 3H")
    fight.add("Wolf", speed=6.5)
    assert fight.entry("Wolf")["cards"] == cards("2H QH 3H")
    assert fight.order() == "[Ada] Bo Wolf Orc Elf"


def test_a_newcomer_does_not_count_those_placed_by_choice():
    fight = with_a_joker()
    fight.on("Orc", "place", position=2)
    fight.add("Wolf", speed=5)
    assert fight.order() == "[Ada] Orc Bo Wolf"


def test_a_newcomer_gets_another_deck_when_this_one_is_too_short():
    fight = Fight("Ada=5 Bo=5", deal="", deck=["Sun", "Moon", "Mud"])
    fight.add("Orc", speed=6)
    assert (len(fight.entry("Orc")["cards"]), fight.state.board.fight.shoe.packs) == (2, 2)


def test_a_newcomer_with_a_joker_acts_this_round_only_by_going_after_the_turn():
    fight = Fight("Bo=5 Orc=5 Elf=5", deal="KS 9S 2S JOKER1", deck="jokers")
    fight.turns(1)
    fight.add("Ada", speed=5)
    assert fight.order() == "Ada Bo [Orc] Elf"
    fight.on("Ada", "place", by=ADA, position=3)
    assert fight.turns(3) == "Ada Elf 2 Bo"


def test_a_fight_cannot_pile_up_decks_without_end(monkeypatch):
    monkeypatch.setattr("nodice.rules.initiative.turns.MAX_SHOE", 4)
    fight = Fight("Ada=5 Bo=6", deal="", deck=["Sun", "Moon"])
    assert fight.refused(GM, "add_combatant", name="Orc", speed=7) == "too_many_cards"


def test_a_choice_of_format_2_is_read_as_before_whom():
    choices = [{"combatant": id, "position": at} for id, at in (("a", 1), ("b", 2), ("d", 4))]
    fight = {"order": [{"id": id} for id in "abcd"], "choices": choices}
    format_2._choices_by_whom(fight)
    assert [each["before"] for each in fight["choices"]] == ["first", "c", "last"]
