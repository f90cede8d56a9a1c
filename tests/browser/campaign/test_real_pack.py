"""Naming the cards of a real pack."""

from playwright.sync_api import expect

from tests.browser.games import last, order, party
from tests.browser.inspection import assert_calm, inspect
from tests.support.browser import (
    SMALL_LAPTOP,
    SMALL_PHONE,
    button,
    card,
    caught_up,
    play_button,
    stage,
    taps,
)


def name(page, *cards):
    for each in cards:
        card(page, each).filter(visible=True).click()
    play_button(page).filter(visible=True).click()


def test_a_played_card_takes_two_taps_and_the_result_says_where_it_goes(server, devices):
    gm, ada = party(server, "Ada", checks={"real_pack": True, "deck": 54})
    gm.act("call_roll", label="Stealth", target=12)
    phone, laptop = devices.at(ada, SMALL_PHONE), devices.at(gm, SMALL_LAPTOP)
    expect(phone.locator("[data-card]:visible")).to_have_count(54)
    assert_calm(phone, "[data-card], .confirm")
    inspect(phone)
    name(phone, "QH")
    expect(stage(phone)).to_contain_text("To the score pile: Queen of Hearts.")
    assert taps(phone) == 2
    expect(card(phone, "QH")).to_be_disabled()
    expect(card(caught_up(laptop, gm), "KS")).to_be_hidden()
    name(laptop, "7S")
    expect(stage(phone)).to_contain_text("17")
    assert last(gm, "roll")["cards"] == ["7S"]


def test_the_gm_names_a_groups_cards_in_its_order(server, devices):
    gm, _ada = party(server, "Ada", checks={"real_pack": True})
    gm.act("add_combatant", name="Goblin", monster="Goblin", count=2)
    goblins = [each["id"] for each in order(gm)]
    gm.act("use_effect", label="Fire", damage="4", save="Dexterity", dc=12, targets=goblins)
    page = devices.at(gm, SMALL_LAPTOP)
    expect(play_button(page)).to_be_disabled()
    name(page, "2H", "9S")
    expect(stage(page)).to_contain_text("Goblin 2")
    rolls = [(each["name"], each["used"]) for each in gm.log() if each["type"] == "roll"]
    assert rolls == [("Goblin 1", "2H"), ("Goblin 2", "9S")]


def test_each_is_told_how_many_to_draw_and_names_the_best(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo", checks=None, initiative={"real_pack": True})
    for speed, (called, seat) in enumerate((("Bo", bo.id), ("Orc", None), ("Ada", ada.id)), 4):
        gm.act("add_combatant", name=called, seat=seat, speed=speed)
    gm.act("deal_initiative")
    phone, laptop = devices.at(ada, SMALL_PHONE), devices.at(gm, SMALL_LAPTOP)
    expect(phone.get_by_text("Ada: draw 3 cards, and tap the best.")).to_be_visible()
    expect(laptop.get_by_text("Shuffle the pack, and deal:")).to_be_visible()
    assert_calm(phone, "[data-card], .confirm")
    assert_calm(laptop, "[data-card], .confirm")
    name(phone, "9H")
    expect(button(phone, "Another card")).to_be_visible()
    assert taps(phone) == 2
    name(caught_up(laptop, gm), "KS")
    expect(card(laptop, "KS")).to_have_count(0)
    button(laptop, "Bo 1 card").click()
    name(laptop, "AD")
    expect(stage(phone)).to_contain_text("Bo")
    assert [(each["name"], each["best"]) for each in order(gm)] == [
        ("Bo", "AD"),
        ("Orc", "KS"),
        ("Ada", "9H"),
    ]
