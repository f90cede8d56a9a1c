"""Readers of two languages at one table. The second is made up, to show what is no message."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import SUITS, numbers, party
from tests.support.browser import HOST, LAPTOP, button, card, caught_up, dialog, live
from tests.support.made_up_language import CODE, disguised, untranslated, write_catalogue
from tests.support.seats import answer, heard
from tests.support.server import Server

TYPED = {"Ada", "Bo", "Orc", "Monday"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    write_catalogue(folder)
    env = {"NODICE_LOCALES": str(folder)}
    with Server(folder / "tables.sqlite", name=HOST, env=env) as running:
        yield running


def plain_text_on(page):
    return set(untranslated(page.content(), TYPED).values())


def test_each_reader_has_their_own_language_and_can_choose_another(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo", name="Monday")
    foreign, english = devices.at(ada, locale="de-CH"), devices.at(bo)
    gm.act("call_roll")
    card(caught_up(foreign, gm), numbers(ada)[0]).tap()
    assert plain_text_on(foreign) == set()
    foreign.locator("#play .confirm").tap()
    expect(foreign.locator("#log")).to_contain_text(disguised("plays"))
    expect(english.locator("#log")).to_contain_text("Ada plays")
    assert not set(disguised("aeiou")) & set(english.content())

    name = dialog(foreign, disguised("Table and seats")).get_by_label(disguised("You are"))
    name.fill("Ada " * 200)
    name.press("Enter")
    expect(foreign.locator("dialog[open] .notice")).not_to_be_empty()
    assert plain_text_on(foreign) == set()

    foreign.get_by_label(disguised("Language")).select_option("English")
    expect(button(foreign, "Rules")).to_be_visible()
    expect(live(foreign).locator("#log")).to_contain_text("Ada plays")
    foreign.goto(server.public_url)
    expect(foreign.locator("html")).to_have_attribute("lang", "en")


def test_the_api_is_english_unless_it_is_asked(server):
    gm, ada = party(server, "Ada")
    wishes = {"Accept-Language": CODE, "Cookie": f"language={CODE}"}
    with ada.socket() as socket:
        heard(socket)
        roll = {"type": "roll_dice", "dice": "d6"}
        asked = answer(ada.request("POST", f"/actions?lang={CODE}", json=roll))
        assert disguised("rolls") in asked["events"][0]["text"]
        assert "rolls" in heard(socket)["events"][0]["text"]
    assert "rolls" in answer(gm.request("GET", "/log", wishes))["events"][-1]["text"]


def test_all_text_on_the_way_to_a_table_is_a_message(server, devices):
    gm, _ = party(server, "Ada", name="Monday", checks=SUITS)
    page = devices.at(gm, LAPTOP, locale=CODE)
    found = plain_text_on(page)
    for path in ("/", "/odds"):
        page.goto(server.public_url + path)
        found |= plain_text_on(page)
    page.context.clear_cookies()
    for path in (f"/join/{gm.invite}", "/join/old", "/join/", f"/t/{gm.table_id}"):
        page.goto(server.public_url + path)
        found |= plain_text_on(page)
    assert not found, "\n".join(sorted(found))
