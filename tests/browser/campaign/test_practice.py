"""Try it: every seat of a practice table in one window."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_LAPTOP, SMALL_PHONE, button, live


@pytest.mark.parametrize(("screen", "in_sight"), [(SMALL_PHONE, 1), (SMALL_LAPTOP, 2)])
def test_one_click_opens_it_and_the_screens_follow_the_hints(server, devices, screen, in_sight):
    page = devices.open(server.public_url, screen)
    button(page, "Cards on the Table").click()
    expect(page.locator("#hint")).to_contain_text("Play a card for initiative")
    expect(page.locator("[name=p1]")).to_be_visible()
    expect(page.locator("iframe:visible")).to_have_count(in_sight)
    rogue = live(page.frame_locator("[name=p1]"))
    rogue.locator("button[data-card]").first.click()
    rogue.get_by_role("button", name="Play ").click()
    expect(button(page, "Cleric")).to_have_attribute("aria-pressed", "true")
    button(page, "GM").click()
    page.frame_locator("[name=gm]").get_by_role("checkbox", name="Cover").click()
    address = page.url
    button(page, "Done").click()
    expect(button(page, "Start the table")).to_be_visible()
    page.wait_for_load_state()
    assert (page.context.cookies(), page.evaluate("localStorage.length")) == ([], 0)
    page.goto(address)
    expect(page.get_by_text("This practice is over")).to_be_visible()
