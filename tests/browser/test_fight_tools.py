"""Running a fight from the pages."""

import re

from playwright.sync_api import expect

from tests.browser.games import deal_a_joker, last, order, party
from tests.support.browser import LAPTOP, button, caught_up, combatant, stage


def names(page):
    return page.locator(".order .name strong")


def test_wounds_conditions_moves_hiding_splitting_and_defeat(server, devices):
    gm, ada = party(server, "Ada", checks=None, initiative={"method": "static"})
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    page.get_by_label("Combatants to add").fill("Ada 7\nOrc x2 6 hp 12\nTroll 5,5")
    button(page, "Deal").click()
    expect(page.locator("[aria-current]")).to_contain_text("Ada")

    orc = combatant(page, "Orc")
    orc.get_by_label("Hit points").fill("5")
    button(orc, "Damage").click()
    orc.get_by_label("Conditions").fill("prone, stunned")
    button(orc, "Set").click()
    expect(orc.locator(".facts")).to_contain_text(re.compile("prone.*stunned.*7/12 HP", re.S))
    expect(phone.locator(".order")).to_contain_text("stunned")
    assert "7/12" not in phone.content()

    button(orc, "Later").click()
    expect(names(phone)).to_have_text(["Ada", "Troll", "Orc ×2"])
    button(orc, "Split all").click()
    button(combatant(page, "Troll"), "Hide").click()
    expect(names(phone)).to_have_text(["Ada", "Orc 1", "Orc 2"])
    button(combatant(page, "Orc 1"), "Defeat").click()

    button(combatant(page, "Orc 2"), "Edit").click()
    page.get_by_role("dialog").get_by_label("Called").fill("Chief")
    button(page.get_by_role("dialog"), "Save").click()
    expect(names(phone)).to_have_text(["Ada", "Orc 1", "Chief"])

    button(phone, "Hold: Ada").tap()
    expect(page.locator("[aria-current]")).to_contain_text("Troll")
    expect(caught_up(phone, gm).locator("[aria-current]")).to_have_count(0)
    button(phone, "Act now: Ada").click()
    expect(page.locator("[aria-current]")).to_contain_text("Ada")


def test_a_player_places_their_joker_and_rerolls_with_fate(server, devices):
    gm, ada = party(server, "Ada", checks=None, initiative={"deck": "jokers", "fate_point": True})
    gm.act("add_combatants", combatants=[{"name": "Ada", "speed": 7}, {"name": "Orc"}])
    deal_a_joker(gm, "Ada")
    page = devices.at(ada)
    page.get_by_label("Joker: choose a place").select_option(label="Last")
    button(page, "Take it").tap()
    expect(names(page)).to_have_text(["Orc", "Ada"])

    page.get_by_label("Dice to roll").fill("4d6kh3 + 2")
    button(page, "Roll").tap()
    expect(stage(page).locator(".die")).to_have_count(4)
    expect(stage(page).locator("s.die")).to_have_count(1)
    first = last(gm, "dice")
    button(page.locator("#own-roll"), "Fate: reroll").tap()
    expect(page.locator(".order")).not_to_contain_text("Fate point")
    again = last(gm, "dice")
    assert (again["dice"], again["version"]) == (first["dice"], first["version"] + 1)


def test_level_headed_keeps_another_card(server, devices):
    gm, ada = party(server, "Ada", checks=None, initiative={"method": "savage"})
    gm.act("add_party")
    page = devices.at(gm, LAPTOP)
    button(combatant(page, "Ada"), "Edit").click()
    page.get_by_label("Level Headed", exact=True).check()
    button(page.get_by_role("dialog"), "Save").click()
    button(page, "Deal").click()

    phone = devices.at(ada)
    expect(keep := button(phone, re.compile("^Keep the"))).to_be_visible()
    (before,) = order(gm)
    with phone.expect_response("**/actions"):
        keep.tap()
    assert {order(gm)[0]["best"], before["best"]} == set(before["cards"])


def test_a_mistyped_line_or_roll_is_explained_and_stays_in_its_box(server, devices):
    (gm,) = party(server, checks=None)
    page = devices.at(gm, LAPTOP)
    box = page.get_by_label("Combatants to add")
    box.fill("Troll 5\nOrc x9 99999")
    button(page, "Deal").click()
    expect(page.get_by_role("alert").filter(has_text="Line 2")).to_be_visible()
    expect(box).to_have_value("Troll 5\nOrc x9 99999")
    assert order(gm) == []

    page.get_by_label("Dice to roll").fill("2d")
    button(page, "Roll").click()
    expect(page.get_by_role("alert").filter(has_text="is not a dice roll")).to_be_visible()
    expect(page.get_by_label("Dice to roll")).to_have_value("2d")


def test_a_player_who_is_dealt_in_while_typing_can_still_give_their_speed(server, devices):
    gm, ada = party(server, "Ada", checks=None)
    page = devices.at(ada)
    page.get_by_label("Your Basic Speed").fill("7")
    gm.act("add_party")
    gm.act("deal_initiative")
    button(caught_up(page, gm), "Set").tap()
    expect(page.get_by_label("Your Basic Speed")).to_have_count(0)
    (entry,) = order(gm)
    assert (entry["speed"], entry["speed_assumed"]) == (7, False)
    assert (
        ada.attempt("set_speed", combatant=entry["id"], speed=9).json()["code"] == "speed_settled"
    )


def test_a_long_order_keeps_the_turn_in_sight(server, devices):
    (gm,) = party(server, checks=None)
    gm.act("add_combatants", combatants=[{"name": f"Orc {number}"} for number in range(17)])
    gm.act("deal_initiative")
    page = devices.at(gm, LAPTOP)
    for _ in range(15):
        gm.act("next_turn")
    expect(caught_up(page, gm).locator("[aria-current]")).to_be_in_viewport(ratio=1)
