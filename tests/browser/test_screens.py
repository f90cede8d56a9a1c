"""What has to be in sight on a small phone, a laptop and a TV, and what must not be."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.games import numbers, party
from tests.browser.inspection import not_in_sight
from tests.browser.situations import SECRET, SITUATIONS, cards_in_a_fight
from tests.support.browser import (
    LAPTOP,
    SMALL_PHONE,
    button,
    card,
    places,
    play_button,
    stage,
    unfold,
)

_ALL_IN_SIGHT = """() => [
    document.body.innerText,
    document.title,
    ...[...document.querySelectorAll("input, textarea, select")]
        .filter((each) => each.checkVisibility())
        .flatMap((each) => [each.value, each.placeholder, each.textContent]),
].join(" ")"""


def test_a_small_phone_shows_hit_points_the_result_twelve_cards_and_play(server, devices):
    _, ada = cards_in_a_fight(server)
    page = devices.at(ada, SMALL_PHONE)
    expect(button(page, re.compile("^Roll damage"))).to_be_in_viewport(ratio=1)
    button(page, "Later").tap()
    for each in numbers(ada)[:2]:  # She is prone.
        card(page, each).tap()
    expect(page.get_by_role("banner")).to_contain_text(re.compile(r"19/24.*prone", re.S | re.I))
    expect(page.locator("[data-card]")).to_have_count(12)
    assert page.evaluate("scrollY") == 0
    assert not_in_sight(page, "#stage p, #stage button, [data-card], #play .confirm") == []

    page.evaluate("document.documentElement.style.fontSize = '150%'")
    expect(play_button(page)).to_be_in_viewport(ratio=1)
    assert not_in_sight(page, "#stage p, #stage button, #play .confirm") == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.evaluate("scrollTo(0, 5000)")
    expect(page.get_by_role("banner").get_by_text("19/24")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_a_tv_needs_no_scrolling_and_the_cover_leaves_no_secret(server, devices, situation):
    gm, _ = situation(server)
    tv = devices.watching(gm)
    expect(stage(tv)).not_to_be_empty()
    assert tv.locator(".felt").bounding_box()["height"] <= 720 - 48
    assert not_in_sight(tv, "#stage p") == []

    page = devices.at(gm, LAPTOP)
    page.get_by_label("Cover").check()
    for place in places(page):
        assert not SECRET.findall(unfold(page, place).evaluate(_ALL_IN_SIGHT)), place


@pytest.mark.parametrize("checks", [{}, {"checks": None}], ids=["beside cards", "alone"])
def test_a_fight_of_twelve_fits_a_laptop_and_a_longer_one_says_so(server, devices, checks):
    gm, *_ = party(server, "Ada", "Bo", "Cy", "Di", **checks)
    foes = [{"name": f"Hobgoblin {n}", "hp": 11, "ac": 18, "speed": n} for n in range(1, 6)]
    groups = [{"name": "Goblin", "count": count, "hp": 7} for count in (6, 4, 3)]
    gm.act("add_combatants", combatants=foes + groups)
    gm.act("add_party")
    gm.act("deal_initiative")
    page = devices.at(gm, LAPTOP)
    rows, order = page.locator(".order > li"), page.locator(".order").first
    expect(rows).to_have_count(12)
    assert not_in_sight(page, ".order > li, .fight-tools > *") == []
    expect(button(page, re.compile("^Next turn"))).to_be_in_viewport(ratio=1)
    expect(order).not_to_have_attribute("data-more", "down")

    gm.act("add_combatants", combatants=[{"name": f"Rat {n}", "speed": 1} for n in range(10)])
    expect(page.locator("#battle [data-more=down]")).to_have_count(1)
