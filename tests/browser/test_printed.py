"""The rules on paper, as Chromium prints them."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.games import party
from tests.browser.inspection import inspect
from tests.support.browser import LAPTOP, SMALL_PHONE, dialog

# For each sheet, the switches that have the most to say, and something that only they say.
WORDIEST = {
    "cards-on-the-table": (
        {"checks": {"hours": 6, "blind_disadvantage": True, "kings_rest": True, "hand_limit": 9}},
        {"en": "already holds 9", "de": "schon 9 hält"},
    ),
    "suit-checks": (
        {"checks": {"system": "suit-checks", "suit_names": "swiss", "straight": "any"}},
        {"en": "Acorns", "de": "Eicheln"},
    ),
    "ranked-draw": (
        {"checks": None, "initiative": {"deck": "jokers", "fate_point": True}},
        {"en": "Fate point", "de": "Joker"},
    ),
}


def sides(page, paper):
    printed = PdfReader(BytesIO(page.pdf(format=paper)))
    return [" ".join(side.extract_text().split()) for side in printed.pages]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("name", WORDIEST)
def test_the_rules_fit_one_side_and_follow_the_tables_switches(server, devices, name, language):
    setup, said = WORDIEST[name]
    _, ada = party(server, "Ada", **setup)
    page = devices.at(ada, LAPTOP, locale=language)
    for table, own in (("", False), (f"/t/{ada.table_id}", True)):
        assert page.goto(f"{server.public_url}{table}/print/{name}").ok
        for paper in ("A4", "Letter"):
            rules, *cards = sides(page, paper)
            assert "No Dice" in rules, "the last line is on this side"
            assert len(cards) == (name == "suit-checks")
            if own:
                assert said[language] in rules
    for side in cards:
        assert side.count("+2") == 5  # each suit's kind of action, and the King of Spades


def test_the_menu_leads_to_the_sheets_of_its_table_alone(server, devices):
    gm, ada = party(server, "Ada", checks={"treasure": False}, initiative={"method": "d20"})
    page = devices.at(ada, SMALL_PHONE)
    menu = dialog(page, "Table and seats")
    menu.get_by_text("Print and download").tap()
    menu.get_by_role("link", name="Rules to print: Cards on the Table").tap()
    expect(page.get_by_text("It counts as a King in every way.")).to_have_count(2)  # and a joker
    inspect(page)
    assert page.goto(f"{server.public_url}/t/{gm.table_id}/print/ranked-draw").status == 404
    assert server.http.get(f"/t/{gm.table_id}/print/cards-on-the-table").status_code in (401, 403)
