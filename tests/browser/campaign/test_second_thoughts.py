"""Ticks that keep a secret, notes that change, and a GM who comes back a week later."""

from datetime import datetime

from playwright.sync_api import expect

from tests.browser.games import checks, party
from tests.support.browser import LAPTOP, button, caught_up, dialog, live, stage
from tests.support.seats import played_on


def test_a_second_secret_note_is_secret_and_an_open_one_can_be_made_so(server, devices):
    gm, ada = party(server, "Ada")
    gm.act("add_note", text="The bridge is out.")
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    journal, theirs = dialog(page, "Journal"), dialog(phone, "Journal")
    journal.locator("[data-veil]").check()
    for text in ("The mayor lies.", "So does the priest."):
        journal.get_by_label("A note for the journal").fill(text)
        page.keyboard.press("Enter")
        expect(journal.locator(".past")).to_contain_text(text)
    expect(theirs.locator("li")).to_contain_text(["The bridge is out."])

    note = journal.locator("li", has_text="bridge")
    note.get_by_text("Change this note").click()
    note.get_by_label("Secret").check()
    button(note, "Save").click()
    expect(theirs.locator("li")).to_have_count(0)
    expect(phone.locator("#log")).not_to_contain_text("notes")


def test_a_tick_for_secrets_outlasts_a_reload_and_hidden_ends_with_its_fight(server, devices):
    gm, _ada = party(server, "Ada")
    gm.act("add_combatant", name="Orc")
    page = devices.at(gm, LAPTOP)
    secret, hidden = page.get_by_label("Secret roll"), page.locator("#muster [name=hidden]")
    secret.check()
    hidden.check()
    page.reload()
    gm.act("deal_initiative")
    caught_up(live(page), gm)
    assert (secret.is_checked(), hidden.is_checked()) == (True, True)
    page.locator("#cover").check()
    expect(page.locator(".veil:visible")).to_have_count(0)
    gm.act("end_combat")
    expect(hidden).not_to_be_checked()
    expect(secret).to_be_checked()


def test_enter_pressed_twice_gives_one_treasure(server, devices):
    gm, _ada = party(server, "Ada")
    gm.act("correct_rewards", treasure=3)
    page = devices.at(gm, LAPTOP)
    rewards = dialog(page, "Session and rewards")
    for what in ("a ring", "a map"):
        rewards.get_by_label("What was it?").fill(what)
        page.keyboard.press("Enter")
        expect(rewards.locator("[data-key=given]")).to_contain_text(what)
        expect(page.locator("[data-waiting]")).to_have_count(0)
        page.keyboard.press("Enter")
    rewards.get_by_text("Strike a mistake").click()
    button(rewards, "Strike").first.click()
    expect(rewards.locator("[data-key=given]")).not_to_contain_text("a ring")
    assert checks(gm)["session"]["given"] == ["a map"]


def test_a_house_rule_is_saved_together_with_a_change_of_system(server, devices):
    gm, _ada = party(server, "Ada")
    page = devices.at(gm, LAPTOP)
    rules = dialog(page, "Rules")
    rules.get_by_text("Change the rules").click()
    rules.locator("[name=kings_rest]").check()
    rules.locator("[name=system]").select_option(label="With dice")
    rules.locator("[name=game]").select_option(label="GURPS")
    button(rules, "Save the changes").click()
    expect(page.locator("#header")).to_contain_text("GURPS")
    button(rules, "Back to Cards on the Table").click()
    expect(page.locator("#header")).to_contain_text("D&D 5e")
    assert checks(gm)["settings"]["kings_rest"]


def test_a_table_that_is_opened_on_a_later_day_offers_to_end_the_session(server, devices):
    gm, ada = party(server, "Ada")
    ada.roll()
    page = devices.at(played_on(gm, datetime(2025, 3, 14, 20)), LAPTOP)
    button(page, "End session 1").click()
    expect(stage(page)).to_contain_text("End of session 1")
    expect(page.locator("#unfinished")).to_be_hidden()
