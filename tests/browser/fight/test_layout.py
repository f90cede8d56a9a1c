"""A fight's first screen, on a small phone and a small laptop."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.games import deal_a_joker, order, party
from tests.browser.inspection import assert_calm, not_in_sight
from tests.support.browser import SMALL_LAPTOP, SMALL_PHONE, button, caught_up

FOES = ("Hobgoblin captain", "Wolf", "Ogre", "Knochenfürstin", "Rat", "Bat")


def against_eight(server, **setup):
    gm, ada, *_ = party(server, "Ada", "Bartholomew", "Cy", "Di", checks=None, **setup)
    foes = [{"name": name, "hp": 11, "speed": 6 + n} for n, name in enumerate(FOES)]
    groups = [{"name": "Goblin", "count": 8, "hp": 7}, {"name": "Orc", "count": 2, "hp": 7}]
    gm.act("add_combatants", combatants=foes + groups)
    gm.act("add_party")
    return gm, ada


def hands(page):
    return page.get_by_role("list", name=re.compile("The hands|Die Hände")).get_by_role("listitem")


@pytest.mark.parametrize("locale", ["en", "de"])
def test_a_phone_shows_the_turn_the_next_and_the_hands_and_stays_calm(server, devices, locale):
    gm, ada = against_eight(server)
    gm.act("deal_initiative")
    first, second, *_ = order(gm)
    for seat in (gm, ada):
        page = devices.at(seat, SMALL_PHONE, locale=locale)
        turn = re.compile(f"▶ {first['name']}.*: {second['name']}", re.S)
        expect(page.get_by_role("banner")).to_contain_text(turn)
        expect(hands(page)).to_contain_text([each["name"] for each in order(gm)])
        expect(hands(page).first.get_by_role("img")).to_have_count(len(first["cards"]))
        assert_calm(page, "#whose-turn > strong, #stage .headline")


def test_a_jokers_choice_comes_before_all_else(server, devices):
    gm, ada = against_eight(server, initiative={"deck": "jokers"})
    ada.act("set_pace", combatant=ada.id, speed=20)
    deal_a_joker(gm, "Ada")
    gm.act("call_dice", label="Stealth")
    page = devices.at(ada, SMALL_PHONE)
    assert_calm(page, "#first button")
    expect(page.locator("#play")).to_be_hidden()
    button(page, "First").tap()
    expect(page.locator("#play")).to_contain_text("Stealth")
    assert order(gm)[0]["name"] == "Ada"


def test_a_small_laptop_has_the_whole_order_and_the_hands_beside_it(server, devices):
    gm, _ = against_eight(server)
    gm.act("deal_initiative")
    page = devices.at(gm, SMALL_LAPTOP)
    while (
        next(e for e in order(gm) if e["id"] == gm.view()["initiative"]["current"])["seat"] is None
    ):
        gm.act("next_turn")
    expect(hands(caught_up(page, gm))).to_have_count(12)
    assert_calm(page, "#next-turn")
    assert not_in_sight(page, ".order > li, .hands > li") == []
