"""Trying a fight, as a GM does it."""

import orjson
from playwright.sync_api import expect

from nodice.odds.fights.parties import ready_made
from tests.browser.inspection import inspect
from tests.support.browser import LAPTOP, button
from tests.support.seats import new_table


def test_the_gm_tries_the_fight_with_one_more_foe_and_reads_it(server, devices):
    gm = new_table(server)
    ada = gm.seat_player("Ada")
    gm.act("add_combatant", **orjson.loads(orjson.dumps(ready_made(1)[0])), seat=ada.id)
    gm.act("add_combatant", name="Goblin", count=2, look_up=True)
    version, table = gm.view()["version"], devices.at(gm, LAPTOP)
    with table.context.expect_page() as opened:
        table.get_by_role("link", name="Try this fight").click()
    page = opened.value
    expect(page.get_by_role("heading", name="With cards the party wins")).to_be_visible()
    expect(page.get_by_text("The cards start as they lie now.")).to_be_visible()

    button(page, "One more: Goblin").click()
    expect(page.get_by_text("Goblin ×3")).to_be_visible()
    expect(page.get_by_text("The foes are worth 150 XP")).to_be_visible()
    button(page, "With cards").click()
    expect(page.get_by_text("Round 1 begins.")).to_be_visible()
    inspect(page)
    assert gm.view()["version"] == version


def test_the_odds_page_takes_a_sheet_and_says_what_it_lacks(server, devices):
    page = devices.open(f"{server.public_url}/odds/fight")
    page.get_by_label("The foes, one a line").fill("Gobiln x2")
    button(page, "Try this fight").click()
    expect(page.locator("#findings")).to_have_text("“Gobiln” needs hit points and an AC to fight.")

    page.get_by_label("The foes, one a line").fill("Ogre")
    page.get_by_role("combobox", name="The party", exact=True).select_option(label="Your own")
    sheet = {"name": "party.csv", "mimeType": "text/csv", "buffer": b"Name,HP,AC\nAda,9,12\n"}
    page.get_by_label("Their sheets").set_input_files(sheet)
    expect(page.get_by_role("heading", name="the party wins 0 times in 10")).to_be_visible()
    expect(page.get_by_role("row", name="Most at risk")).to_contain_text("Ada")
