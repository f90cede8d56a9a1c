"""What every table's page has, whatever is played at it."""

import re

from playwright.sync_api import expect

from tests.browser.games import SUITS, checks, numbers, party
from tests.support.bad_link import BadLink
from tests.support.browser import (
    LAPTOP,
    button,
    card,
    caught_up,
    dialog,
    live,
    menu_at,
    play_button,
    stage,
)

_COUNT_CHIMES = """
window.buzzes = 0;
navigator.vibrate = () => ++buzzes;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.sounded = true; start.call(this, when) };
"""


def away(gm):
    return [seat["name"] for seat in gm.view()["seats"] if seat["away"]]


def test_the_gm_sees_who_is_connected_and_opening_the_table_brings_a_player_back(server, devices):
    gm, ada, _ = party(server, "Ada", "Bo")
    page = devices.at(gm, LAPTOP)
    header = page.get_by_role("banner")
    expect(header).to_contain_text("Ada Not connected")
    phone = devices.at(ada)
    expect(header).to_contain_text("Ada Connected")
    expect(header).to_contain_text("Bo Not connected")

    button(menu_at(page, "Ada"), "Away: Ada").click()
    expect(button(phone, "I'm back")).to_be_visible()
    expect(header).to_contain_text("Ada Away tonight")
    phone.reload()
    expect(button(live(phone), "I'm back")).not_to_have_attribute("data-waiting", "")
    assert away(gm) == ["Ada"]
    address = phone.url
    phone.goto(server.public_url)
    phone.goto(address)
    expect(button(page, "Away: Ada")).to_be_visible()
    assert away(gm) == []

    button(dialog(caught_up(live(phone), gm), "Table and seats"), "I'm away tonight").click()
    button(page, "Back: Ada").click()
    expect(button(phone, "I'm away tonight")).to_be_visible()
    phone.close()
    expect(header).to_contain_text("Ada Not connected")


def test_a_turn_chimes_only_for_a_player_who_has_asked_for_it(server, devices):
    gm, ada = party(server, "Ada", checks=None, initiative={"method": "static"})
    ada.act("join_fight", speed=9)
    gm.act("add_combatant", name="Orc", speed=4)
    page = devices.at(ada)
    page.evaluate(_COUNT_CHIMES + "0")
    gm.act("deal_initiative")
    expect(page).to_have_title(re.compile("^Your turn · "))
    assert page.evaluate("[buzzes, window.sounded]") == [0, None]

    dialog(page, "Table and seats").get_by_label("Chime").check()
    live(page.reload() and page).evaluate(_COUNT_CHIMES + "0")
    button(page, re.compile("^Your turn")).tap()
    expect(page).not_to_have_title(re.compile("Your turn"))
    gm.act("next_turn")
    gm.roll()
    assert caught_up(page, gm).evaluate("[buzzes, window.sounded]") == [1, True]


def test_a_page_goes_on_through_a_change_of_system(server, devices):
    gm, ada = party(server, "Ada", checks=SUITS)
    page = devices.at(ada)
    name = dialog(page, "Table and seats").get_by_label("You are")
    name.fill("Adelheid")
    gm.act("change_rules", checks={"system": "cards-on-the-table"})
    caught_up(page, gm)
    expect(name).to_have_value("Adelheid")
    page.keyboard.press("Escape")

    card(page, numbers(ada)[0]).tap()
    play_button(page).tap()
    expect(stage(page)).to_contain_text("Ada")
    gm.act("change_rules", checks=SUITS)
    gm.act("call_check", player=ada.id)
    button(page, "Flip").tap()
    expect(page.locator("#log")).to_contain_text("Ada turns")


def test_what_is_folded_is_drawn_when_opened_and_follows_the_server_while_open(server, devices):
    (gm,) = party(server, name="Monday")
    page = devices.at(gm, LAPTOP)
    expect(page.get_by_label("Table", exact=True)).to_have_count(0)
    menu = menu_at(page, "This table")
    name, newcomer = menu.get_by_label("Table", exact=True), menu.get_by_label("no device")
    newcomer.fill("Cy")
    name.fill("Tuesday")
    name.press("Enter")
    expect(page.locator("h1")).to_have_text("Tuesday")
    gm.act("rename_table", name="Friday")
    expect(name).to_have_value("Friday")

    page.keyboard.press("Escape")
    gm.seat_player("Ada")
    caught_up(page, gm)
    expect(menu_at(page, "Ada").get_by_label("Name of Ada")).to_be_visible()
    expect(newcomer).to_have_value("Cy")


def test_lines_typed_on_a_slow_link_are_neither_glued_nor_lost(server, devices):
    (gm,) = party(server)
    page = devices.at(gm, LAPTOP)
    link = BadLink(page, server)
    box = dialog(page, "Table and seats").get_by_label("no device")
    box.click()
    with link.delayed():
        page.keyboard.type("Ada\nBo\nCy")
    expect(page.locator(".seat summary", has_text="Bo")).to_be_visible()
    expect(box).to_have_value("Cy")
    assert [seat["name"] for seat in gm.view()["seats"]] == ["Ada", "Bo"]

    box.fill("x" * 500)
    box.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="no device")).to_be_visible()
    expect(box).to_have_value("x" * 500)
    expect(box).to_be_focused()
    expect(box).to_have_attribute("aria-invalid", "true")


def test_a_tap_that_is_overtaken_changes_nothing_and_says_so(server, devices):
    gm, ada = party(server, "Ada", checks=None, initiative={"method": "static"})
    ada.act("join_fight", speed=9)
    gm.act("add_combatants", combatants=[{"name": "Bo", "speed": 6}, {"name": "Orc", "speed": 4}])
    gm.act("deal_initiative")
    page = devices.at(gm, LAPTOP)
    link = BadLink(page, server)
    too_late = page.get_by_role("alert").filter(has_text="moved on")
    with link.delayed():
        button(page, "Next turn").click()
        version = ada.act("end_turn")["version"]
    expect(too_late).to_be_visible()

    # The page itself changes under a finger that has landed and not yet lifted.
    button(page, "Undo").hover()
    page.mouse.down()
    ada.roll()
    caught_up(page, gm)
    with page.expect_response("**/actions") as answer:
        page.mouse.up()
    assert answer.value.json()["code"] == "too_late"
    assert gm.view()["version"] == version + 1


def test_the_stage_lets_go_of_a_result_that_no_longer_holds(server, devices):
    gm, ada = party(server, "Ada")
    page = devices.at(ada)
    played = numbers(ada)[0]
    ada.act("play", cards=[played], label="Stealth")
    expect(stage(page)).to_contain_text("Stealth")
    gm.act("move_card", card=played, to="discard")
    expect(stage(page)).not_to_contain_text("Stealth")

    gm.act("contest", player=ada.id, cards=checks(gm)["hand"][:1])
    ada.act("play", cards=numbers(ada)[:1])
    gm.act("undo")
    expect(stage(page).locator("s").first).to_contain_text("Ada plays")


def test_the_cover_hides_secrets_at_any_table_and_outlasts_a_reload(server, devices):
    (gm,) = party(server, checks=None)
    gm.act("add_combatant", name="Assassin", hidden=True)
    gm.roll(secret=True, label="Ambush")
    page = devices.at(gm, LAPTOP)
    secrets = re.compile("Assassin|Ambush")
    expect(page.locator("body")).to_contain_text(secrets, use_inner_text=True)
    page.get_by_label("Cover").check()
    page.reload()
    expect(stage(live(page))).to_contain_text("Behind the screen", use_inner_text=True)
    expect(page.locator("body")).not_to_contain_text(secrets, use_inner_text=True)


def test_a_browser_that_is_too_old_is_told_so(server, devices):
    page = devices.open(server.public_url)
    expect(page.get_by_text("too old")).to_be_hidden()
    page.add_init_script("delete window.HTMLDialogElement")
    page.reload()
    expect(page.get_by_text("too old")).to_be_visible()
