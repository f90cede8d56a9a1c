"""The GM's box for new combatants."""

import re

from playwright.sync_api import expect

from tests.browser.fight.rows import DND, GURPS, STAT_BLOCK, alert, box, names, panel, row
from tests.browser.games import order, party
from tests.support.bad_link import BadLink
from tests.support.browser import LAPTOP, button

READING_OR_ACTING = re.compile(r"/(readings|actions)\?")


def type_lines(page, *lines):
    box(page).focus()
    for line in lines:
        page.keyboard.type(line)
        page.keyboard.press("Enter")


def test_lines_typed_quickly_on_a_slow_link_are_neither_glued_nor_lost(server, devices):
    (gm,) = party(server, **GURPS)
    page = devices.at(gm, LAPTOP)
    link = BadLink(page, server, READING_OR_ACTING)
    with link.delayed():
        type_lines(page, "Rat 3", "Bat 8", "Imp x9 99999", "Cat 5")
        page.keyboard.type("Do")
    expect(names(page)).to_have_text(["Rat", "Bat", "Cat"])
    expect(alert(page, "Line 1")).to_be_visible()
    expect(box(page)).to_have_value("Imp x9 99999\nDo")

    box(page).fill("")
    with link.delayed():
        type_lines(page, "Dog 6")
        button(page, "Deal").click()
    expect(names(page)).to_have_text(["Bat", "Dog", "Cat", "Rat"])


def test_a_mistyped_line_is_named_as_it_stands_in_the_box_and_nothing_is_added(server, devices):
    (gm,) = party(server, **GURPS)
    page = devices.at(gm, LAPTOP)
    box(page).fill("\nTroll 5\n\nOrc x9 99999")
    button(page, "Deal").click()
    expect(alert(page, "Line 3")).to_be_visible()
    expect(box(page)).to_have_value("Troll 5\n\nOrc x9 99999")
    assert order(gm) == []


def test_a_line_that_would_change_a_players_character_is_asked_about(server, devices):
    gm, ada = party(server, "Ada", **DND)
    ada.act("join_fight", hp=30)
    page = devices.at(gm, LAPTOP)
    page.evaluate("() => { window.confirm = () => false }")
    type_lines(page, "Ada hp 7")
    expect(alert(page, "Nobody was added")).to_be_visible()
    expect(box(page)).to_have_value("Ada hp 7")
    expect(row(page, "Ada")).to_contain_text("30/30 HP")
    page.evaluate("() => { window.confirm = () => true }")
    button(page, "Add").click()
    expect(row(page, "Ada")).to_contain_text("7/7 HP")


def test_a_monster_is_offered_by_name_and_brings_its_numbers(server, devices):
    (gm,) = party(server)
    page = devices.at(gm, LAPTOP)
    box(page).press_sequentially("gob")
    button(page, re.compile("^Goblin HP 7")).click()
    type_lines(page, "x6", "2 ogres hp 40", "Werewolf")
    expect(names(page)).to_have_text(["Goblin ×6", "Ogre ×2", "Werewolf"])
    expect(row(page, "Goblin").locator(".members").get_by_role("checkbox")).to_have_count(6)
    goblins, ogres, werewolf = order(gm)
    assert (goblins["ac"], ogres["ac"], ogres["members"][0]["hp"]) == (15, 11, 40)
    kit = {each["name"] for each in gm.view()["creatures"]["kits"][goblins["kit"]]}
    assert {"Scimitar", "Shortbow", "Dexterity save"} <= kit
    button(page, f"More for {werewolf['name']}").click()
    immunities = page.get_by_role("dialog").get_by_label("Immunities")
    expect(immunities).to_have_value(re.compile("slashing unless magical or silvered"))


def test_a_doubt_is_shown_and_a_pasted_stat_block_is_one_combatant(server, devices):
    (gm,) = party(server, **DND)
    page = devices.at(gm, LAPTOP)
    type_lines(page, "Imp 12")
    expect(panel(page).get_by_role("status")).to_contain_text("Write +12 for an initiative bonus")
    box(page).fill(STAT_BLOCK)
    button(page, "Add").click()
    expect(row(page, "Bog Lurker")).to_contain_text(re.compile("AC 13.*22/22 HP", re.S))
    assert len(order(gm)) == 2
