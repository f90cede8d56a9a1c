"""The things that are done all evening, each within its count of taps, on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.games import SUITS, checks, hold, last, lay, order, party
from tests.support.browser import (
    adjust,
    button,
    card,
    caught_up,
    choose,
    live,
    play_button,
    settled,
    stage,
    taps,
)


def test_a_table_is_running_in_two_taps_and_joined_in_one(server, devices):
    gm = devices.open(server.public_url)
    gm.get_by_role("radio", name="Anything else").tap()
    button(gm, "Start the table").tap()
    expect(stage(live(gm))).to_contain_text("Invite your players")
    expect(gm.get_by_role("main")).to_contain_class("suit-checks")
    assert taps(gm) == 2
    assert not gm.evaluate("isSecureContext")
    expect(gm.get_by_role("img", name="QR code")).to_be_visible()

    ada = devices.open(gm.get_by_label("Invite link").input_value())
    expect(ada.get_by_label("Name")).to_be_focused()
    ada.keyboard.type("Ada")
    button(ada, "Join").tap()
    expect(live(ada).locator("#header")).to_contain_text("Ada")
    assert taps(ada) == 1
    expect(gm.get_by_role("checkbox", name="Ada")).to_be_visible()


def test_a_player_rolls_in_two_taps_and_sees_first_what_the_card_does(server, devices):
    gm, ada = party(server, "Ada")
    lay(gm, "7S", "JH")
    page = devices.at(ada)
    cards = page.locator("button[data-card]")
    expect(cards).to_have_count(12)
    for control in [*cards.all(), play_button(page)]:
        expect(control).to_be_in_viewport(ratio=1)
    expect(card(page, "7S")).to_contain_text("17")
    expect(card(page, "JH")).to_contain_text("Fail+1 XP")

    card(page, "7S").tap()
    expect(play_button(page)).to_contain_text("Check · 17")
    play_button(page).tap()
    expect(stage(page).locator(".headline")).to_have_text("17")
    assert taps(page) == 2
    assert "7S" in checks(gm)["hand"]


def test_the_gm_rolls_with_one_tap_on_a_sorted_hand(server, devices):
    gm, ada = party(server, "Ada")
    page, watching = devices.at(gm), devices.at(ada)
    hand = page.locator("#hand [data-card]")
    rolls = [int(each.get_attribute("aria-label").split()[-1]) for each in hand.all()]
    assert rolls == sorted(rolls)

    hand.last.tap()
    expect(stage(watching).locator(".headline")).to_have_text(str(rolls[-1]))
    assert taps(page) == 1

    settled(page).get_by_label("Secret roll").tap()
    hand.first.tap()
    expect(stage(page)).to_contain_text("secret")
    assert last(gm, "roll")["natural"] == rolls[0]
    expect(stage(caught_up(watching, gm)).locator(".headline")).to_have_text(str(rolls[-1]))


def test_five_goblins_save_in_one_form_with_a_suggested_card_swapped(server, devices):
    (gm,) = party(server, checks={"starting_hand": 8})
    page = devices.at(gm)
    form = page.locator("#hand")
    choose(page, "Save")
    for label, typed in (("Modifier", "+2"), ("Target", "15"), ("How many", "5")):
        adjust(page, label, typed)
    taps(page)
    suggested = form.locator("[aria-pressed=true]")
    expect(suggested).to_have_count(5)

    dropped = suggested.first.get_attribute("data-card")
    wanted = form.locator("[aria-pressed=false]").last.get_attribute("data-card")
    card(page, wanted).tap()
    play_button(page).tap()
    expect(stage(page).get_by_role("listitem")).to_have_count(5)
    assert taps(page) == 2
    rolls = [event for event in gm.log() if event["type"] == "roll"]
    assert wanted in [roll["used"] for roll in rolls]
    assert dropped in checks(gm)["hand"]
    assert {(roll["kind"], roll["modifier"], roll["target"]) for roll in rolls} == {("save", 2, 15)}


def test_a_suit_check_takes_the_gm_two_taps_and_the_player_one(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo", checks=SUITS)
    hold(gm, bo, "JC")
    gm_page, page = devices.at(gm), devices.at(bo)
    ability = button(page, re.compile("Jack of Clubs"))
    expect(ability).to_be_disabled()

    gm_page.get_by_role("checkbox", name="Bo").tap()
    button(gm_page, "Dexterity").tap()
    expect(ability).to_be_enabled()
    expect(ability).to_contain_text(re.compile(r"Turn one more card.*\d%", re.S))
    expect(page.locator(".odds")).to_contain_text(re.compile(r"% success.*% tie.*% failure", re.S))
    assert taps(gm_page) == 2

    version = gm.view()["version"]
    button(page, "Flip").tap()
    expect(stage(page)).to_contain_text(re.compile(r"\+2\sDexterity"))
    assert taps(page) == 1
    assert (last(ada, "check")["player"], last(ada, "check")["version"]) == (bo.id, version + 1)


def test_a_fight_is_typed_dealt_and_passed_on_with_the_space_bar(server, devices):
    gm, *players = party(server, "Ada", "Bo", checks=None)
    page = devices.at(gm)
    phones = {player.id: devices.at(player) for player in players}
    page.get_by_label("Combatants to add").fill("Orc x9 5.75")
    button(page, "Deal").tap()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    assert taps(page) == 1
    entries = order(gm)
    assert {(e["name"], e["count"], e["speed"]) for e in entries} >= {("Orc", 9, 5.75)}
    assert len(entries) == 3

    for index, entry in enumerate(entries):
        expect(page.locator("[aria-current]")).to_contain_text(entry["name"])
        following = entries[(index + 1) % 3]
        for seat, phone in phones.items():
            prompt = {entry["seat"]: "Your turn", following["seat"]: "You're next"}.get(seat, "^$")
            expect(caught_up(phone, gm).locator(".prompt")).to_have_text(
                re.compile(prompt), use_inner_text=True
            )
        page.keyboard.press("Space")
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
