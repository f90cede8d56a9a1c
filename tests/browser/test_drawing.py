"""What an update costs a page, and how it moves the cards."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import numbers, party
from tests.support.browser import card, caught_up, settled

_NOTE_WRITES = """() => {
    window.written = [];
    const note = (changes) => written.push(...changes.map(({ target }) => target.nodeName));
    const all = { subtree: true, attributes: true, childList: true, characterData: true };
    for (const form of document.querySelectorAll("[data-picker], #by-hand")) {
        new MutationObserver(note).observe(form, all);
    }
}"""

_NOTE_START = """(name) => document.body.addEventListener("heard", () => {
    const played = document.querySelector(`#stage [data-glide="${name}"]`);
    if (played) window.start ??= played.getBoundingClientRect().toJSON();
})"""


@pytest.mark.parametrize("seat", [0, 1], ids=["gm", "player"])
def test_an_update_that_is_about_no_form_writes_to_none(server, devices, seat):
    gm, *_ = seats = party(server, "Ada", "Bo")
    gm.act("add_combatant", name="Orc", hp=7, ac=13)
    page = caught_up(devices.at(seats[seat]), gm)
    expect(settled(page).locator("[aria-disabled]")).to_have_count(0)
    page.evaluate(_NOTE_WRITES)
    gm.act("add_note", text="It begins to rain.")
    assert caught_up(page, gm).evaluate("written") == []


def test_a_played_card_sets_out_from_where_it_lay(server, devices):
    _, ada, bo = party(server, "Ada", "Bo")
    page = devices.at(bo, reduced_motion="no-preference")
    played = numbers(ada)[0]
    lay = card(page, played).bounding_box()
    page.evaluate(_NOTE_START, played)
    ada.act("play", cards=[played])
    start = caught_up(page, ada).evaluate("start")
    assert {side: start[side] for side in lay} == pytest.approx(lay, abs=1)
