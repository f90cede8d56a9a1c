"""Other people, bad connections and hasty thumbs."""

from playwright.sync_api import expect

from tests.browser.fight.rows import pick
from tests.browser.games import SUITS, checks, last, numbers, order, party
from tests.support.bad_link import BadLink
from tests.support.browser import LAPTOP, button, card, caught_up, play_button, settled, stage


def rolls(seat):
    return [event for event in seat.log() if event["type"] == "roll"]


def test_text_focus_and_pick_survive_what_others_do(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo")
    mine, theirs, *_ = numbers(ada)
    page = devices.at(ada)
    card(page, mine).tap()
    target = page.get_by_label("Target")
    target.tap()
    page.keyboard.type("1")

    bo.act("play", cards=[theirs])
    gm.act("add_combatant", name="Orc")
    gm.act("call_roll", players=[bo.id])
    caught_up(page, gm).keyboard.type("5")

    expect(target).to_be_focused()
    expect(target).to_have_value("15")
    expect(card(page, mine)).to_have_attribute("aria-pressed", "true")
    play_button(page).tap()
    expect(stage(page)).to_contain_text("against 15")
    assert last(gm, "roll")["cards"] == [mine]


def test_a_picked_row_keeps_its_text_and_focus_when_the_order_changes(server, devices):
    (gm,) = party(server, checks=None)
    gm.act("add_combatants", combatants=[{"name": name} for name in ("Orc", "Troll", "Wolf")])
    gm.act("deal_initiative")
    page, slowest = devices.at(gm, LAPTOP), order(gm)[-1]
    pick(page, slowest["name"])
    page.keyboard.type("pro")

    gm.act("place", combatant=slowest["id"], position=1)
    caught_up(page, gm).keyboard.type("ne\n")
    expect(page.locator(".order > li").first).to_contain_text("prone", ignore_case=True)


def test_a_pick_never_passes_to_the_card_that_replaces_it(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo")
    wanted = numbers(ada)[0]
    page = devices.at(ada)
    card(page, wanted).tap()
    bo.act("play", cards=[wanted])

    expect(page.get_by_role("alert").filter(has_text="is gone")).to_be_visible()
    expect(page.locator("[data-card][aria-pressed=true]")).to_have_count(0)
    expect(play_button(page)).to_be_disabled()
    assert [roll["seat"] for roll in rolls(gm)] == [bo.id]


def test_a_tap_on_a_card_that_has_only_just_arrived_does_nothing(server, devices):
    gm, ada = party(server, "Ada")
    arriving = numbers(ada)[0]
    page = devices.at(gm)
    page.evaluate(
        """card => new MutationObserver(() => {
            document.querySelector(`#hand [data-card="${card}"]`)?.click();
        }).observe(document.getElementById("hand"), { childList: true, subtree: true })""",
        arriving,
    )
    ada.act("play", cards=[arriving])
    expect(card(page, arriving)).to_be_enabled()
    assert arriving in checks(gm)["hand"]


def test_a_double_click_on_the_hand_plays_one_card(server, devices):
    (gm,) = party(server)
    page = devices.at(gm, LAPTOP)
    page.locator("#hand [data-card]").first.dblclick(delay=40)
    expect(page.locator("#hand [data-card]")).to_have_count(4)
    expect(settled(page).locator("#hand [data-card]").first).to_be_enabled()
    assert len(rolls(gm)) == 1


def test_an_action_whose_answer_is_lost_is_sent_again_and_counts_once(server, devices):
    gm, ada = party(server, "Ada")
    page = devices.at(ada)
    link = BadLink(page, server)
    link.lose_first_answers()
    with page.expect_response("**/actions") as answer:
        button(page, "Roll d6").tap()
    assert answer.value.ok
    first, again = link.keys()
    assert first == again
    assert [event["type"] for event in gm.log()].count("dice") == 1


def test_a_phone_whose_socket_has_silently_died_says_so_and_catches_up(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo")
    page, asleep = devices.at(ada), []

    def relay(socket):
        if asleep:
            return socket.close()
        upstream = socket.connect_to_server()
        return upstream.on_message(lambda message: asleep or socket.send(message))

    page.route_web_socket("**/live", relay)
    page.reload()
    expect(page.locator("body[data-live]")).to_be_attached()
    asleep.append(True)
    played = numbers(bo)[0]
    bo.act("play", cards=[played])

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("Connection lost")).to_be_visible()
    asleep.clear()
    expect(stage(page)).to_contain_text("Bo")
    expect(card(page, played)).to_have_count(0)
    expect(page.get_by_text("Connection lost")).to_have_count(0)
    assert len(rolls(gm)) == 1


def test_a_double_click_passes_one_turn_and_makes_one_flip(server, devices):
    gm, ada = party(server, "Ada", checks=SUITS)
    gm.act("add_combatants", combatants=[{"name": name} for name in ("Orc", "Troll", "Wolf")])
    gm.act("deal_initiative")
    gm.act("use", tool="dice", on=True)
    gm.act("call_check", player=ada.id, difficulty=-5)
    page, start = devices.at(gm, LAPTOP), gm.view()["version"]
    for number, name in enumerate(("Next turn", "Flip"), 1):
        expect(button(settled(page), name)).to_be_enabled()
        box = button(page, name).bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 10)
        for clicks in (1, 2):
            page.mouse.down(click_count=clicks)
            page.mouse.up(click_count=clicks)
            expect(page.locator("body")).to_have_attribute("data-version", str(start + number))
    page.get_by_label("Difficulty", exact=True).press("Enter")
    button(page, "Roll d6").click()
    expect(stage(page)).to_contain_text("d6")
    assert gm.view()["version"] == start + 3
