"""Every control that acts, double-clicked on a link that delays, loses and doubles its request."""

import pytest
from playwright.sync_api import expect

from nodice.table.actions import all_actions
from tests.browser.games import checks, numbers, party
from tests.browser.situations import SITUATIONS, a_suit_check
from tests.support.bad_link import ACTIONS, BadLink
from tests.support.browser import (
    LAPTOP,
    button,
    card,
    caught_up,
    dialog,
    places,
    play_button,
    unfold,
)

# Notes the actions that could be taken with one tap now, and makes the first new one ready.
_NEXT_CONTROL = """(tried) => {
    const inSight = (each) => each.checkVisibility() && !each.closest("[aria-busy]");
    const within = document.querySelector("dialog[open]") ?? document;
    for (const button of within.querySelectorAll("button:enabled")) {
        const { form, dataset } = button;
        const submits = button.type === "submit" && form?.dataset.action && !form.dataset.picker;
        const type = dataset.do ? JSON.parse(dataset.do).type
            : submits && (dataset.action ?? form.dataset.action);
        if (!type || tried.includes(type) || !inSight(button)) continue;
        if (button.closest("[data-repeats]")) continue;
        for (const box of submits ? form.querySelectorAll(":invalid:is(input, textarea)") : []) {
            if (box.type === "radio") box.checked = true;
            else box.value = "2";
        }
        if (submits && !form.checkValidity()) continue;
        window.control = button;
        return type;
    }
}"""

UNDOABLE = {action.type for action in all_actions() if action.undoable}


@pytest.fixture(scope="module")
def tried():
    """Each action is tried in the first situation that offers it.

    These three would take away what is still to be tried, so they have tests of their own.
    """
    return ["undo", "set_away", "leave"]


def press(page, link, gm, control):
    """One action is sent, however often it has to be. It says what it saw, and counts once."""
    before, link.sent = gm.view()["version"], []
    with page.expect_response(ACTIONS) as answer, link.delayed():
        control.dblclick()
    assert [request.post_data_json["seen"] for request in link.sent] == [before, before]
    assert len(set(link.keys())) == 1
    assert gm.view()["version"] == before + answer.value.ok
    expect(caught_up(page, gm).locator("[data-waiting]")).to_have_count(0)
    return answer.value.ok


def on_a_bad_link(devices, seat):
    page = devices.at(seat, LAPTOP)
    link = BadLink(page, seat.server)
    link.lose_first_answers()
    return page, link


@pytest.mark.parametrize("situation", SITUATIONS)
def test_every_plain_button_and_form_acts_once(server, devices, situation, tried):
    gm, ada = situation(server)
    pressed = 0
    for seat in (ada, gm):
        page, link = on_a_bad_link(devices, seat)
        for place in places(page):
            while type := unfold(page, place).evaluate(_NEXT_CONTROL, tried):
                tried.append(type)
                pressed += 1
                if press(page, link, gm, page.evaluate_handle("control")) and type in UNDOABLE:
                    gm.act("undo")
                    caught_up(page, gm)
    assert pressed


def test_picked_cards_are_played_once(server, devices):
    gm, ada = party(server, "Ada")
    page, link = on_a_bad_link(devices, ada)
    card(page, numbers(ada)[0]).click()
    assert press(page, link, gm, play_button(page))
    page, link = on_a_bad_link(devices, gm)
    assert press(page, link, gm, page.locator("#hand [data-card]").first)

    gm, ada = a_suit_check(server)
    page, link = on_a_bad_link(devices, ada)
    card(page, "JS").click()
    assert press(page, link, gm, play_button(page))


def test_undo_takes_back_one_action(server, devices):
    gm, ada = party(server, "Ada")
    ada.act("play", cards=numbers(ada)[:1])
    after_one = checks(gm)
    ada.act("play", cards=numbers(ada)[:1])
    page, link = on_a_bad_link(devices, gm)
    assert press(page, link, gm, button(page, "Undo"))
    assert checks(gm) == after_one


def test_a_player_goes_away_comes_back_and_leaves_once(server, devices):
    gm, ada = party(server, "Ada")
    page, link = on_a_bad_link(devices, ada)
    assert press(page, link, gm, button(dialog(page, "Table and seats"), "I'm away tonight"))
    assert [seat["away"] for seat in gm.view()["seats"]] == [True]
    page.keyboard.press("Escape")
    assert press(page, link, gm, page.locator("#come-back"))
    assert [seat["away"] for seat in gm.view()["seats"]] == [False]

    # The seat is gone before the request can be sent again, so it is the socket that tells.
    before, link.sent = gm.view()["version"], []
    with page.expect_event("load"), link.delayed():
        button(dialog(page, "Table and seats"), "Leave the table").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("You have left this table")
    assert len(set(link.keys())) == 1
    assert (gm.view()["version"], gm.view()["seats"]) == (before + 1, [])
