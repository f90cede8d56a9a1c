"""The GM's menu, and what is started from it."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import checks, last, party
from tests.browser.inspection import broken_words, inspect, not_in_sight
from tests.support.browser import LAPTOP, SMALL_PHONE, button, dialog, live, stage


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_ten_seats_and_the_end_of_the_session_are_on_a_phones_first_screen(server, devices, locale):
    gm, *_ = party(server, *(f"Bartholomew {letter}" for letter in "ABCDEFGHIJ"))
    page = devices.at(gm, SMALL_PHONE, locale=locale)
    page.locator("#menu-button").tap()
    expect(page.locator(".seat")).to_have_count(10)
    assert not_in_sight(page, ".seat, [data-open=ending-dialog]") == broken_words(page) == []
    assert page.locator("#menu-dialog").evaluate("(menu) => menu.scrollHeight") < 1.3 * 640
    inspect(page)


def test_a_request_for_a_seat_is_answered_over_the_open_menu(server, devices):
    gm, _ = party(server, "Ada")
    page = devices.at(gm, SMALL_PHONE)
    menu = dialog(page, "Table and seats")
    phone = devices.open(f"{server.public_url}/join/{gm.invite}")
    phone.get_by_text("I already have a seat").tap()
    button(phone, "Ada").tap()
    button(page, "Let them in").tap()
    expect(live(phone).get_by_role("banner")).to_contain_text("Ada")
    expect(menu).to_be_visible()


def test_a_treasure_that_is_only_typed_is_given_when_the_session_ends(server, devices):
    gm, _ = party(server, "Ada")
    gm.act("correct_rewards", treasure=1)
    page = devices.at(gm, LAPTOP)
    dialog(page, "Table and seats")
    ending = dialog(page, "End the session…")
    ending.get_by_label("What was it?").fill("A silver dagger")
    button(ending, "End the session").click()
    expect(stage(page)).to_contain_text("End of session 1")
    assert last(gm, "treasure_given")["what"] == "A silver dagger"
    assert checks(gm)["treasure"] == 0


def test_dealing_anew_asks_first(server, devices):
    gm, ada = party(server, "Ada")
    ada.act("play", cards=checks(gm)["table"][:1])
    gm.act("change_rules", checks={"deck": 26})
    page = devices.at(gm, LAPTOP)
    with page.expect_event("dialog") as question:
        button(dialog(page, "Rules"), "Deal anew now").click()
    assert "shuffle" in question.value.message
