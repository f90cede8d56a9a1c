"""A campaign across restarts of the server, as its GM and players see it."""

import re

from playwright.sync_api import expect

from tests.support.browser import HOST, LAPTOP, button, card, caught_up, dialog, live, play_button
from tests.support.seats import new_table
from tests.support.server import Server

OTHER_CHOICES = "s => [...s.options].filter((o) => !o.selected).map((o) => o.index)"


def play(page, name):
    card(page, name).tap()
    play_button(page).tap()


def rules_form(gm):
    rules = dialog(gm, "Rules")
    if not rules.locator("details[open]").count():
        rules.get_by_text("Change the rules").click()
    return rules


def close(page):
    button(page.get_by_role("dialog"), "Close").click()


def next_week(server, *pages):
    server.restart()
    for page in pages:
        page.reload()
        live(page)


def test_three_evenings(devices, tmp_path):
    with Server(tmp_path / "tables.sqlite", name=HOST) as server:
        seat = new_table(server, name="The Keep", seed=1, checks={"experience_per_level": 1})
        seats = {name: seat.seat_player(name) for name in ("Ada", "Bo")}
        gm, ada, bo = devices.at(seat, LAPTOP), *map(devices.at, seats.values())

        # The first evening: a roll to remember, and two house rules, of which one must wait.
        seat.act("call_roll", players=[seats["Ada"].id], label="Swing from the chandelier")
        play(caught_up(ada, seat), "4S")
        rules = rules_form(gm)
        expect(rules.get_by_role("link", name="Odds for: Hand limit")).to_be_visible()
        rules.get_by_label("A played King rests", exact=False).first.check()
        rules.get_by_label("Face-up cards", exact=True).fill("10")
        button(rules, "Save the changes").click()
        expect(rules.locator("#waiting-rules")).to_contain_text("10, from the next session")
        settings = seat.view()["checks"]["settings"]
        assert (settings["kings_rest"], settings["table_size"]) == (True, 12)
        close(gm)
        play(caught_up(bo, seat), "JD")
        expect(gm.locator("#log")).to_contain_text("level 2")
        seat.act("end_session", hours=6)
        expect(ada.locator("button[data-card]")).to_have_count(10)

        # The second: Bo stays away, and a dream is played with suit checks.
        bo.goto("about:blank")
        next_week(server, gm, ada)
        seat.act("set_away", seat=seats["Bo"].id, away=True)
        seat.act("call_roll")
        assert [call["player"] for call in seat.view()["checks"]["calls"]] == [seats["Ada"].id]
        before = seat.view()["checks"]
        rules = rules_form(gm)
        rules.get_by_label("Checks", exact=False).first.select_option(label="Suit checks")
        button(rules, "Save the changes").click()
        close(gm)
        expect(ada.locator("button[data-card]")).to_have_count(0)
        seat.act("call_check", player=seats["Ada"].id)
        button(ada, "Flip").tap()
        expect(gm.locator("#log")).to_contain_text("Ada turns")
        button(dialog(gm, "Rules"), "Back to Cards on the Table").click()
        expect(ada.locator("button[data-card]")).to_have_count(10)
        assert seat.view()["checks"] == before | {"calls": []}  # a call ends with its system
        close(gm)
        journal = dialog(gm, "Journal")
        journal.get_by_label("A note for the journal").fill("The dream was a warning.")
        journal.get_by_label("Secret").check()
        button(journal, "Add the note").click()
        expect(journal).to_contain_text(re.compile("Session 2.*warning.*Session 1.*level 2", re.S))
        close(gm)
        seat.act("end_session")

        # The third: Bo is back, Cy is new, and everyone wants to know about the chandelier.
        next_week(server, gm, ada)
        bo.goto(ada.url)
        expect(gm.locator("#log")).to_contain_text("Bo is back.")
        cy = devices.open(f"{server.public_url}/join/{seat.invite}")
        cy.get_by_label("Name").fill("Cy")
        button(cy, "Join").tap()
        expect(live(cy).get_by_text("Level 2", exact=True)).to_be_visible()
        history = dialog(cy, "History")
        expect(history.get_by_role("heading", name="Session 3")).to_be_visible()
        history.get_by_label("Search the log").fill("CHANDELIER")
        button(history, "Search").tap()
        expect(history.get_by_role("listitem")).to_have_count(2)
        expect(history).to_contain_text(re.compile("Session 1.*Ada plays the 4 of Spades", re.S))
        history.get_by_label("Search the log").fill("warning")
        button(history, "Search").tap()
        expect(history).to_contain_text("Nothing was found.")
        assert "Traceback" not in server.output


def test_a_setting_that_is_wrong_is_shown_and_named_by_its_label(devices, server):
    gm = devices.open(server.public_url, LAPTOP)
    settings = gm.get_by_text("Settings", exact=True)
    settings.click()
    gm.get_by_label("XP a level").fill("0")
    settings.click()
    button(gm, "Start the table").click()
    expect(gm.get_by_role("alert")).to_have_text(re.compile("^“?XP a level”? must be at least 1"))
    expect(gm.get_by_label("XP a level")).to_be_focused()
    gm.get_by_label("XP a level").fill("5")
    button(gm, "Start the table").dblclick()
    expect(live(gm).get_by_text("0/5 XP")).to_be_visible()
    gm.goto(server.public_url)
    expect(gm.locator(".tables li")).to_have_count(1)


def test_every_choice_of_the_rules_form_is_taken(devices, server):
    seat = new_table(server)
    gm = devices.at(seat, LAPTOP)
    rules = rules_form(gm)
    for name in ("game", "deck", "top_trump", "method", "system", "straight", "gm_deck"):
        if name == "straight":
            seat.act("change_rules", checks={"system": "suit-checks"})
        select = rules.locator(f"select[name={name}]").first
        for index in select.evaluate(OTHER_CHOICES):
            version = seat.view()["version"]
            select.select_option(index=index)
            button(rules, "Save the changes").click()
            expect(gm.locator("body")).to_have_attribute("data-version", str(version + 1))
            assert seat.log()[-1]["changes"][0]["name"] == name
