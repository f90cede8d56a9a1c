"""The Odds page and the simulator's report, as a browser shows them."""

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import inspect, scrolling_sideways
from tests.support.browser import LAPTOP, PHONE, button
from tests.support.server import nodice


def test_the_forms_work_without_scripts(server, devices):
    page = devices.open(f"{server.public_url}/odds", java_script_enabled=False)
    page.get_by_label("Combatants").fill("Ada 6,25\nOrc x9 5\nBo 5")
    button(page, "Work out the odds").click()
    expect(page.get_by_role("row", name="Ada").get_by_role("cell").first).to_have_text("54.0%")
    expect(page.get_by_role("table")).to_be_in_viewport()

    page.get_by_role("link", name="Simulator").click()
    second = page.get_by_role("group", name="Compare with")
    second.get_by_label("Cards on the Table").check()
    second.get_by_text("House rules").first.click()
    second.get_by_label("Jacks give experience").uncheck()
    page.get_by_label("Rolls an hour").fill("3")
    button(page, "Play the sessions").click()
    expect(page.get_by_text("B Cards on the Table, Jacks give experience: off")).to_be_visible()
    expect(page.get_by_role("table", name="Hours a level")).to_contain_text("never")
    expect(second.get_by_label("Jacks give experience")).not_to_be_checked()


def test_back_shows_the_earlier_question_with_its_own_answer(server, devices):
    page = devices.open(f"{server.public_url}/odds")
    page.get_by_label("Combatants").fill("5 5.5 6 6.5 7 7.5 8")
    expect(page.get_by_label("One rank a line")).to_be_hidden()
    answers = {}
    for deck in ("tarot", "jokers"):
        page.get_by_role("combobox", name="Deck").select_option(deck)
        with page.expect_navigation():
            button(page, "Work out the odds").click()
        answers[deck] = page.get_by_role("table").inner_text()
    assert scrolling_sideways(page) == []
    page.go_back()
    expect(page.get_by_role("combobox", name="Deck")).to_have_value("tarot")
    expect(page.get_by_label("Combatants")).to_have_value("5 5.5 6 6.5 7 7.5 8")
    assert page.get_by_role("table").inner_text() == answers["tarot"] != answers["jokers"]


def test_the_simulator_says_that_it_is_working_and_outlasts_a_second_click(server, devices):
    page = devices.open(f"{server.public_url}/odds/simulation?sessions=10", LAPTOP)
    first = page.get_by_role("group", name="Game")
    first.get_by_label("Suit checks").check()
    first.get_by_text("House rules").last.click()
    first.get_by_label("Straights").select_option(label="None")
    for _ in range(2):
        with page.expect_navigation():
            said = button(page, "Play the sessions").evaluate(
                "(button) => (button.click(), button.click(), button.form.innerText)"
            )
        assert "Working it out" in said
        expect(page.get_by_text("Suit checks, Straights: None")).to_be_visible()
        expect(page.get_by_text("Working it out")).to_be_hidden()


@pytest.mark.parametrize(("screen", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_every_tab_is_for_everyone(server, devices, screen, scheme):
    page = devices.open("about:blank", screen, color_scheme=scheme)
    for path in (
        f"?speeds=4+4.5+5+5.5+6+6.5+7%0A{'Ada' * 30}+7",
        "/checks",
        "/simulation?run=1&sessions=10&b_system=suit-checks",
    ):
        assert page.goto(f"{server.public_url}/odds{path}").ok
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        inspect(page)


def test_the_report_needs_no_other_file(devices, tmp_path):
    report = tmp_path / "report.html"
    nodice("simulate", "--sessions", 10, "--versus", "deck=54", "--html", report, check=True)
    page, asked = devices.open("about:blank"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(report.as_uri())
    expect(page.get_by_role("table", name="The GM succeeds")).to_contain_text("Plain d20")
    inspect(page)
    assert asked == [report.as_uri()]
