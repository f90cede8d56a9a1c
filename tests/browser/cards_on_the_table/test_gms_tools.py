"""What a GM needs on the night."""

import re

from playwright.sync_api import expect

from tests.browser.cards_on_the_table.playing import play
from tests.browser.games import checks, last, lay, party
from tests.support.browser import (
    LAPTOP,
    adjust,
    button,
    card,
    caught_up,
    centre,
    choose,
    dialog,
    live,
    play_button,
    settled,
    stage,
)


def test_a_contest_and_death_saves(server, devices):
    gm, ada = party(server, "Ada")
    lay(gm, "KS", "2H", "9S")
    gm_page, page = devices.at(gm, LAPTOP), devices.at(ada)
    adjust(gm_page, "Contest with", "Ada")
    gm_page.locator("#hand [data-card]").first.click()
    expect(centre(page)).to_contain_text("Contest")
    play(page, "KS")
    expect(stage(page)).to_contain_text("Success, at a cost")
    expect(stage(page).get_by_role("img")).to_have_count(2)

    for each, tally in (("2H", "0 passed, 1 failed"), ("9S", "1 passed, 1 failed")):
        expect(play_button(page)).to_be_disabled()
        choose(settled(page), "More…", "Death save")
        play(page, each)
        expect(gm_page.locator(".waiting")).to_contain_text(tally)
    button(settled(page), "Healed: Ada").click()
    expect(gm_page.locator(".waiting li")).to_have_count(0)


def test_a_low_hand_warns_and_an_empty_one_draws_blind(server, devices):
    (gm,) = party(server, checks={"starting_hand": 1})
    page = devices.at(gm, LAPTOP)
    expect(page.get_by_text("Running low")).to_be_visible()
    page.locator("#hand [data-card]").click()
    button(page, re.compile("^Play 1 blind")).click()
    expect(page.locator("#log")).to_contain_text("blind")


def test_one_screen_for_everybody_with_the_hand_covered(server, devices):
    (gm,) = party(server)
    lay(gm, "5C")
    page = devices.at(gm, LAPTOP)
    menu = dialog(page, "Table and seats")
    for name in ("Ada", "Bo"):
        menu.get_by_label("A player with no device").fill(name)
        button(menu, "Add player").click()
        expect(menu.locator(".seat summary", has_text=name)).to_be_visible()
        expect(menu.get_by_label("A player with no device")).to_have_value("")
    button(menu, "Close").click()

    gm.act("add_combatant", name="Lurker", hidden=True)
    gm.act("gm_play", cards=checks(gm)["hand"][:1], secret=True, label="Ambush")
    caught_up(page, gm).get_by_label("Cover").check()
    page.reload()
    expect(live(page).get_by_label("Cover")).to_be_checked()
    expect(page.locator("#hand [data-card]:visible")).to_have_count(0)
    expect(stage(page).get_by_text("Behind the screen")).to_be_visible()
    assert not re.search("Roster|Lurker|Ambush|discards", page.locator("main").inner_text())

    card(page, "5C").click()
    page.get_by_label("Roll for").select_option(label="Bo")
    play_button(page).click()
    expect(stage(page)).to_contain_text("Bo · Check")


def test_rewards_overrides_and_the_end_of_a_session(server, devices):
    gm, ada = party(server, "Ada", checks={"experience_per_level": 1})
    for each in ("QH", "QS", "JH", "KS"):
        lay(gm, each)
        ada.act("play", cards=[each])
    page = devices.at(gm, LAPTOP)

    override, moved = dialog(page, "Override"), checks(gm)["table"][0]
    override.locator("[name=card]").select_option(moved)
    override.locator("[name=to]").select_option("deck")
    button(override, "Move the card").click()
    settled(page)
    override.get_by_label("Treasure").fill("3")
    button(override, "Correct").click()
    expect(page.locator(".rewards")).to_contain_text("3 treasures owed")
    assert last(ada, "card_moved")["card"] == moved
    button(override, "Close").click()

    rewards = dialog(page, "Session and rewards")
    rewards.get_by_label("What was it?").fill("a silver key")
    button(rewards, "Give").dblclick()
    expect(rewards).to_contain_text("2 treasures owed")
    rewards.get_by_text("My list of treasures").click()
    rewards.get_by_label("One a line").fill("a rope, 50 feet\n")
    button(rewards, "Save the list").click()
    expect(rewards).to_contain_text("My list of treasures (1)")
    gm.act("set_treasure_list", treasures=["a map"])
    gm.act("undo")
    caught_up(page, gm)
    expect(rewards.get_by_label("One a line")).to_have_value("a rope, 50 feet")
    expect(rewards.get_by_label("For the King of")).to_have_text("Ada: Check")
    rewards.get_by_label("What went wrong?").fill("the lock jams")
    button(rewards, "Settle").dblclick()
    expect(page.locator("#log")).to_contain_text(
        "Ada's King for a check has its cost: the lock jams"
    )

    button(rewards, "Close").click()
    dialog(page, "Table and seats")
    ending = dialog(page, "End the session…")
    button(ending, "Draw from my list").click()
    expect(ending).to_contain_text("Found this session: a silver key and a rope, 50 feet.")
    ending.get_by_label("Hours of play next time").fill("2")
    button(ending, "End the session").click()
    expect(stage(page).locator(".tally > div")).to_have_text(
        ["XP earned1", "New level!2", "Treasure owed1", "Complications owed0"]
    )
    assert {each[-1] for each in checks(gm)["table"]} == {"S", "H"}


def test_a_large_group_is_counted_alike_on_every_screen(server, devices):
    gm, ada = party(server, "Ada")
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    adjust(page, "Target", "11")
    adjust(page, "How many", "20")
    button(page, re.compile("^Play 5 and 15 blind")).click()
    expect(stage(phone)).to_contain_text("of 20 succeed")
    passed = sum(event.get("outcome") == "success" for event in gm.log())
    for screen in (page, phone):
        expect(stage(screen)).to_contain_text(f"{passed} of 20 succeed")
