"""What a GM needs on the night, in the two systems of checks."""

import re

from playwright.sync_api import expect

from tests.browser.games import SUITS, checks, hold, last, lay, party, settle
from tests.support.browser import LAPTOP, button, card, caught_up, dialog, play_button, stage


def play(page, *cards):
    for each in cards:
        card(page, each).click()
    play_button(page).click()


def test_a_call_fills_in_the_roll_and_keeps_its_target_hidden(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo")
    ada.act("add_shortcut", name="Wisdom check", modifier=4)
    lay(gm, "AS")
    gm_page, page = devices.at(gm, LAPTOP), devices.at(ada)
    form = dialog(gm_page, "Call for a roll")
    form.get_by_label("For", exact=True).fill("perception")
    form.get_by_label("Target", exact=True).fill("731")
    form.get_by_label("Hide the target").check()
    button(form, "Call").click()

    expect(play_button(page)).to_contain_text("The GM asks for: perception")
    expect(card(page, "AS")).to_contain_text("= 15")
    expect(card(gm_page, "AS")).not_to_contain_text("✗")
    play(page, "AS")
    expect(stage(page)).to_contain_text("Failure")
    assert "731" not in page.locator("body").inner_html().replace(gm.table_id, "")
    assert [call["player"] for call in checks(gm)["calls"]] == [bo.id]


def test_a_call_outlasts_another_roll_and_lends_it_nothing(server, devices):
    gm, ada = party(server, "Ada")
    ada.act("add_shortcut", name="Rapier", kind="attack", modifier=4)
    lay(gm, "2H", "3H")
    page = devices.at(ada)
    button(page, "Rapier +4").tap()
    gm.act("call_roll", kind="save", target=13)
    expect(stage(page)).to_contain_text("against 13")
    expect(page.get_by_label("Modifier", exact=True)).to_have_value("")

    button(page, "Rapier +4").tap()
    play(page, "2H")
    expect(page.get_by_label("Kind of roll")).to_have_value("save")
    play(page, "3H")
    expect(page.locator(".waiting")).to_have_count(0)
    rolls = [(e["kind"], e["total"], e["target"]) for e in gm.log() if e["type"] == "roll"]
    assert rolls == [("attack", 6, None), ("save", 3, 13)]


def test_a_hidden_foes_shortcut_is_rolled_in_secret_and_offers_its_damage(server, devices):
    gm, ada = party(server, "Ada")
    dagger = {"name": "Dagger", "kind": "attack", "modifier": 5, "damage": "1d4+2"}
    gm.act("add_characters", characters=[{"name": "Mage", "shortcuts": [dagger]}])
    gm.act("add_from_roster", character=gm.view()["roster"][0]["id"], hidden=True)
    page = devices.at(gm, LAPTOP)
    page.get_by_label("A foe's roll").select_option(label="Mage: Dagger +5")
    page.locator("#hand [data-card]").last.click()
    expect(stage(page)).to_contain_text("Mage: Dagger")

    ada.roll()
    button(caught_up(page, gm), "Damage 1d4+2").click()
    expect(stage(page)).to_contain_text("1d4+2")
    assert "Mage" not in str(ada.log())


def test_a_contest_and_death_saves(server, devices):
    gm, ada = party(server, "Ada")
    lay(gm, "KS", "2H", "9S")
    gm_page, page = devices.at(gm, LAPTOP), devices.at(ada)
    gm_page.locator("#hand").get_by_label("Kind").select_option(label="Contest with Ada")
    gm_page.locator("#hand [data-card]").first.click()
    expect(play_button(page)).to_contain_text("Contest")
    play(page, "KS")
    expect(stage(page)).to_contain_text("Success, at a cost")
    expect(stage(page).get_by_role("img")).to_have_count(2)

    for each, tally in (("2H", "0 passed, 1 failed"), ("9S", "1 passed, 1 failed")):
        expect(play_button(page)).to_be_disabled()
        page.get_by_label("Kind of roll").select_option("death_save")
        play(page, each)
        expect(gm_page.locator(".waiting")).to_contain_text(tally)
    button(page, "Healed: Ada").click()
    expect(gm_page.locator(".waiting")).to_have_count(0)


def test_a_low_hand_warns_and_an_empty_one_draws_blind(server, devices):
    (gm,) = party(server, checks={"starting_hand": 1})
    page = devices.at(gm, LAPTOP)
    expect(page.get_by_text("Running low")).to_be_visible()
    page.locator("#hand [data-card]").click()
    button(page, "Play 1 blind").click()
    expect(page.locator("#log")).to_contain_text("blind")


def test_one_screen_for_everybody_with_the_hand_covered(server, devices):
    (gm,) = party(server)
    lay(gm, "5C")
    page = devices.at(gm, LAPTOP)
    menu = dialog(page, "Table and seats")
    for name in ("Ada", "Bo"):
        menu.get_by_label("A player with no device").fill(name)
        button(menu, "Add player").click()
        expect(menu.get_by_label(f"Name of {name}")).to_be_visible()
        expect(menu.get_by_label("A player with no device")).to_have_value("")
    button(menu, "Close").click()

    gm.act("add_combatant", name="Lurker", hidden=True)
    gm.act("gm_play", cards=checks(gm)["hand"][:1], secret=True, label="Ambush")
    caught_up(page, gm).get_by_label("Cover").check()
    page.reload()
    expect(page.get_by_label("Cover")).to_be_checked()
    expect(page.locator("#hand [data-card]:visible")).to_have_count(0)
    expect(stage(page).get_by_text("Behind the screen")).to_be_visible()
    assert not re.search("Roster|Lurker|Ambush|discards", page.locator("main").inner_text())

    card(page, "5C").click()
    page.get_by_label("Roll for").select_option(label="Bo")
    play_button(page).click()
    expect(stage(page)).to_contain_text("Bo · check")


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
    override.get_by_label("Treasure").fill("3")
    button(override, "Correct").click()
    expect(page.locator(".rewards")).to_contain_text("3 treasures owed")
    assert last(ada, "card_moved")["card"] == moved
    button(override, "Close").click()

    rewards = dialog(page, "Session and rewards")
    rewards.get_by_label("What was it?").fill("a silver key")
    button(rewards, "Give").click()
    rewards.get_by_text("My list of treasures").click()
    rewards.get_by_label("One a line").fill("a rope, 50 feet\n")
    button(rewards, "Save the list").click()
    button(rewards, "Draw from my list").click()
    expect(rewards).to_contain_text("Found this session: a silver key and a rope, 50 feet.")
    button(rewards, "End the session").click()
    expect(stage(page).locator(".tally > div")).to_have_text(
        ["XP earned1", "New level!2", "Treasure owed1", "Complications owed1"]
    )


def test_a_king_of_diamonds_reorders_and_discards_in_private(server, devices):
    gm, ada, bo, cy = party(server, "Ada", "Bo", "Cy", checks=SUITS)
    hold(gm, cy, "KD")
    page, other = devices.at(cy), devices.at(ada)
    card(page, "KD").tap()
    page.get_by_label("Whose pile").select_option(label="Bo")
    play_button(page).tap()
    expect(other.get_by_text("Cy is reordering Bo's next cards")).to_be_visible()
    expect(other.locator("[data-card]")).to_have_count(0)

    first, second, third = checks(cy)["peek"]
    card(page, third).tap()
    card(page, first).tap()
    button(page, "Keep 2, discard 1").tap()
    expect(page.locator("#peek")).to_have_count(0)
    assert checks(gm)["piles"][bo.id]["discard"] == [second]
    gm.act("call_check", player=bo.id)
    assert gm.act("flip")["events"][0]["player_card"] == third


def test_the_gm_spends_a_sleeping_players_king_in_the_pause(server, devices):
    gm, ada = party(server, "Ada", checks={**SUITS, "suit_names": "swiss"})
    hold(gm, ada, "KS")
    while not checks(gm)["check"] or checks(gm)["check"]["phase"] != "after":
        settle(gm)
        gm.act("call_check", player=ada.id, difficulty=5)
        gm.act("flip")
    page = devices.at(gm, LAPTOP)
    expect(button(page, re.compile("^Accept the"))).to_be_visible()
    card(page, "KS").click()
    button(page, "Play König of Shields").click()
    expect(stage(page)).to_contain_text(re.compile(r"\+2\sKönig"))
