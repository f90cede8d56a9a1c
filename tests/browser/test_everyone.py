"""Keyboards, screen readers, thumbs, slow networks and people who dislike motion."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.games import SUITS, checks, deal_a_joker, hold, last, lay, numbers, party
from tests.browser.inspection import inspect
from tests.support.browser import (
    LAPTOP,
    PHONE,
    button,
    card,
    caught_up,
    live,
    places,
    play_button,
    stage,
    unfold,
)

MARKUP = "<img src=x onerror=alert(1)>\"'{{7*7}}"


def inspect_table(page):
    for place in places(page):
        inspect(unfold(page, place))
    page.keyboard.press("Escape")


@pytest.fixture(params=[(PHONE, "light"), (LAPTOP, "dark")], ids=["phone", "dark laptop"])
def look(request):
    screen, scheme = request.param
    return {"screen": screen, "color_scheme": scheme}


def test_the_pages_on_the_way_to_a_table(server, devices, look):
    (gm,) = party(server, checks=SUITS)
    page = devices.at(gm, **look)
    page.goto(server.public_url)
    page.get_by_text("Settings", exact=True).click()
    inspect(page)
    page.context.clear_cookies()
    for path in (f"/join/{gm.invite}", "/join/old"):
        page.goto(server.public_url + path)
        inspect(page)


def test_cards_on_the_table(server, devices, look):
    gm, ada = party(server, MARKUP, name=MARKUP, initiative={"deck": "jokers", "fate_point": True})
    gm.act("add_characters", characters=[{"name": MARKUP, "hp": 9, "notes": [MARKUP]}])
    gm.act("add_combatant", name=MARKUP * 3, count=4, hp=7, ac=12, hidden=True)
    gm.act("add_combatant", name="Ada", speed=7, seat=ada.id)
    gm.act("save_encounter", name=MARKUP)
    deal_a_joker(gm, "Ada")
    ada.act("add_shortcut", name=MARKUP, kind="attack", damage="1d8")
    lay(gm, "QH", "9S")
    ada.act("play", cards=["QH"], kind="death_save")
    ada.act("play", cards=["9S"], label=MARKUP, target=10)
    gm.act("call_roll", target=12, label=MARKUP)

    gm_page, page = devices.at(gm, **look), devices.at(ada, **look)
    inspect(page)
    button(page, "First").click()
    for each in (gm_page, page):
        card(each, numbers(ada)[0]).click()
        expect(each.locator("h1")).to_have_text(MARKUP)
        expect(each.locator("img")).to_have_count(0)
    inspect_table(gm_page)
    inspect(page)

    gm.act("gm_play", cards=checks(gm)["hand"][:3], count=3, target=11)
    inspect(caught_up(page, gm))
    ada.act("roll_dice", dice="4d6kh3")
    inspect(caught_up(page, gm))
    gm.act("end_session")
    page.goto(f"{page.url}/watch#{gm.spectator().token}")
    inspect(live(page))


def test_suit_checks(server, devices, look):
    gm, ada, _, cy = party(server, "Ada", MARKUP, "Cy", checks=SUITS)
    hold(gm, ada, "JS")
    hold(gm, cy, "KD")
    gm_page, page = devices.at(gm, **look), devices.at(cy, **look)
    inspect(gm_page)
    button(gm_page, "Rules").click()
    inspect(gm_page)
    gm.act("call_check", player=cy.id)
    card(caught_up(page, gm), "KD").click()
    inspect(page)
    cy.act("spend", card="KD")
    inspect(caught_up(page, gm))


def test_a_fight_on_the_felt(server, devices, look):
    gm, _ = party(server, "Ada", checks=None, initiative={"deck": "tarot"})
    gm.act("add_combatants", combatants=[{"name": f"Orc {n}", "speed": n} for n in range(10)])
    gm.act("deal_initiative")
    page = devices.at(gm, **look)
    inspect(page)
    button(page, "More for Orc 1").click()
    inspect(unfold(page, "combatant-dialog"))


def test_a_roll_by_keyboard_alone_is_announced(server, devices):
    gm, ada = party(server, "Ada")
    lay(gm, "7S")
    page = devices.at(ada, LAPTOP)

    def tab_to(name):
        control = button(page, name)
        expect(control).to_be_enabled()
        for _ in range(40):
            page.keyboard.press("Tab")
            if control.evaluate("each => each === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {name}")

    tab_to("7 of Spades, rolls 17")
    page.keyboard.press("Space")
    expect(button(page, re.compile("^Play 7 of Spades"))).to_be_focused()
    expect(play_button(page)).to_be_enabled()
    page.keyboard.press("Enter")
    expect(page.locator("[aria-live]")).to_have_text("Ada plays the 7 of Spades for a check: 17.")
    assert last(gm, "roll")["cards"] == ["7S"]
    expect(page.locator("#roll")).to_be_focused()


@pytest.mark.parametrize(("wish", "glides"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_motion_is_unwanted(server, devices, wish, glides):
    gm, ada = party(server, "Ada")
    page = devices.at(gm, LAPTOP, reduced_motion=wish)
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.moved = [];
            Element.prototype.animate = function (...how) {
                moved.push(this.dataset.glide);
                return animate.apply(this, how);
            };
        }"""
    )
    played = numbers(ada)[0]
    ada.act("play", cards=[played])
    expect(stage(page)).to_contain_text("Ada")
    assert (played in page.evaluate("moved")) is glides


@pytest.mark.parametrize(("seat", "most"), [(0, 200_000), (1, 150_000)], ids=["gm", "player"])
def test_a_first_visit_is_light_and_all_ours(server, devices, seat, most):
    page = devices.at(party(server, "Ada", "Bo", "Cy", "Dee")[seat], first_visit=True)
    loads = page.evaluate(
        """() => performance.getEntries().filter((each) => "decodedBodySize" in each)
            .map((each) => [each.name, each.decodedBodySize])"""
    )
    assert all(url.startswith(server.public_url) for url, _ in loads)
    assert 20_000 < sum(size for _, size in loads) < most
