"""From the start page to a table, for a GM who opens no setting."""

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import broken_words, not_in_sight
from tests.support.browser import SMALL_LAPTOP, SMALL_PHONE, button, live, stage

_VIEW = "fetch(location.pathname.replace('/t/', '/api/tables/')).then((answer) => answer.json())"


@pytest.mark.parametrize(
    ("plays", "cards", "rules"),
    [
        ("D&D 5e", None, ("dnd5e", "cards-on-the-table", "d20")),
        ("D&D 5e", "Keep the d20", ("dnd5e", None, "d20")),
        ("GURPS", None, ("gurps", None, "ranked-draw")),
        ("Savage Worlds", None, ("savage-worlds", None, "savage")),
        ("Anything else", None, ("other", "suit-checks", "savage")),
        ("Anything else", "Cards for initiative", ("other", None, "savage")),
    ],
)
def test_the_game_and_the_cards_settle_all_the_rules(server, devices, plays, cards, rules):
    page = devices.open(server.public_url, SMALL_LAPTOP)
    page.get_by_role("radio", name=plays, exact=True).click()
    if cards:
        page.get_by_role("radio", name=cards).click()
    assert not_in_sight(page, ".launch .primary") == []
    button(page, "Start the table").click()
    view = live(page).evaluate(_VIEW)
    system = view["checks"] and view["checks"]["system"]
    assert (view["game"], system, view["initiative"]["settings"]["method"]) == rules


def test_a_new_table_says_what_to_do_next(server, devices):
    gm = devices.open(server.public_url, SMALL_PHONE)
    gm.get_by_role("radio", name="GURPS", exact=True).tap()
    assert broken_words(gm) == not_in_sight(gm, ".launch .primary") == []
    button(gm, "Start the table").tap()
    expect(stage(gm)).to_contain_text("Invite your players")
    ada = devices.open(live(gm).get_by_label("Invite link").input_value())
    ada.get_by_label("Name").fill("Ada")
    button(ada, "Join").tap()
    expect(stage(ada)).to_contain_text("You have your seat")
    expect(stage(gm)).to_contain_text("Bring on the foes")
