"""Joining over a bad link, and the way back to one's seat."""

import re

from playwright.sync_api import expect

from tests.browser.games import party
from tests.support.browser import LAPTOP, button, live, menu_at
from tests.support.seats import new_table


def names(gm):
    return [seat["name"] for seat in gm.view()["seats"]]


def join(page, name):
    page.get_by_label("Name").fill(name)
    button(page, "Join").click()
    return page


def test_join_makes_one_seat_whatever_is_lost_or_tapped_again(server, devices):
    gm = new_table(server)
    invite = f"{server.public_url}/join/{gm.invite}"
    first = devices.open(invite)
    second, third = first.context.new_page(), first.context.new_page()
    second.goto(invite)
    third.goto(invite)

    def lose_the_answer(route):
        sent = route.request
        key = {"Idempotency-Key": sent.headers["idempotency-key"]}
        server.http.post(f"/api/tables/{gm.table_id}/seats", content=sent.post_data, headers=key)
        route.abort()

    first.route("**/seats?*", lose_the_answer)
    with first.expect_event("requestfailed"):
        join(first, "Ada")
    first.close()
    assert names(gm) == ["Ada"]
    live(join(second, "Ada"))
    expect(live(join(third, "Ida")).locator("#header")).to_contain_text("Ada")
    assert names(gm) == ["Ada"]


def test_a_double_click_on_start_makes_one_table(server, devices):
    page = devices.open(server.public_url, LAPTOP)
    made = []

    def stay(route):
        """As when the table's page is slow to come, and the button is still there."""
        made.append(route.request.url)
        route.fulfill(status=204)

    page.route(re.compile(r"/t/\w+$"), stay)
    for _ in range(2):
        with page.expect_response(re.compile(r"/t/\w+$")):
            button(page, "Start the table").click()
    assert made[0] == made[1]
    assert len([c for c in page.context.cookies() if c["name"].startswith("nodice_")]) == 1


def test_a_player_on_a_new_phone_asks_and_the_gm_lets_her_in_with_one_tap(server, devices):
    gm, ada, _ = party(server, "Ada", "Bo")
    laptop, old_phone = devices.at(gm, LAPTOP), devices.at(ada)
    phone = devices.open(f"{server.public_url}/join/{gm.invite}", user_agent="(Linux; Android 14)")
    button(phone, "I already have a seat").click()
    button(phone, "Bo").click()
    expect(laptop.locator(".asker")).to_contain_text("Someone asks for Bo's seat")
    button(laptop, "Decline").click()
    expect(phone.get_by_text("The GM has not let you in")).to_be_visible()

    button(phone, "Ada").click()
    number = phone.locator(".number").inner_text()
    phone.reload()
    expect(laptop.locator(".asker")).to_contain_text(f"Android · Their screen shows {number}.")
    laptop.evaluate("() => { window.confirm = (question) => !(window.asked = question); }")
    button(laptop, "Let them in").click()
    expect(laptop.locator(".asker")).to_have_count(0)
    assert "Sign out the device" in laptop.evaluate("window.asked")
    laptop.reload()
    expect(live(phone).locator("#header")).to_contain_text("Ada")
    expect(laptop.locator(".asker")).to_have_count(0)
    expect(live(old_phone).locator("#header")).to_contain_text("Ada")

    menu = menu_at(laptop, "Ada")
    button(menu, "New phone for Ada").click()
    expect(laptop.locator("#link-dialog")).to_contain_text("Ada's seat is on 2 devices.")
    button(laptop.locator("#link-dialog"), "Sign the others out").click()
    expect(old_phone.get_by_text("Your seat is on another device")).to_be_visible()
    phone.reload()
    live(phone)
    assert names(gm) == ["Ada", "Bo"]


def test_the_old_phone_is_signed_out_if_the_gm_says_so_and_a_deleted_table_says_that(
    server, devices
):
    gm, ada = party(server, "Ada")
    laptop, old_phone = devices.at(gm, LAPTOP), devices.at(ada)
    phone = devices.open(f"{server.public_url}/join/{gm.invite}")
    button(phone, "I already have a seat").click()
    button(phone, "Ada").click()
    button(laptop, "Let them in").click()
    expect(old_phone.get_by_text("Your seat is on another device")).to_be_visible()
    live(phone)
    gm.request("DELETE")
    expect(phone.get_by_text("This table has been deleted")).to_be_visible()


def test_whoever_types_a_taken_name_is_asked_first_though_it_was_free_a_moment_ago(server, devices):
    gm = new_table(server, checks={"system": "suit-checks"})
    page = devices.open(f"{server.public_url}/join/{gm.invite}")
    gm.seat_player("Ada")
    page.get_by_label("Suit").select_option("H")
    expect(join(page, "ada").get_by_text("Ada is at this table already.")).to_be_visible()
    question = page.url
    button(page, "Yes, ask for my seat").click()
    expect(page.get_by_text("You have asked for Ada's seat")).to_be_visible()
    assert names(gm) == ["Ada"]

    page.goto(question)
    button(page, "No, I have the same name").click()
    live(page)
    assert [(s["name"], s["suit"]) for s in gm.view()["seats"]][1:] == [("ada", "H")]


def test_a_link_to_a_seat_names_it_and_swaps_nobodys_unasked(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo")
    laptop, phone = devices.at(gm, LAPTOP), devices.at(bo)
    button(menu_at(laptop, "Ada"), "New phone for Ada").click()
    box = laptop.get_by_label("Link to Ada's seat")
    moving = box.input_value()
    laptop.get_by_role("switch", name="Other devices stay signed in").click()
    expect(box).not_to_have_value(moving)

    phone.goto(box.input_value())
    expect(phone.get_by_role("dialog")).to_contain_text("This link is for Ada's seat")
    button(phone, "Stay Bo").click()
    phone.reload()
    expect(phone.locator("#header")).to_contain_text("Bo")

    phone.goto(box.input_value())
    button(phone, "Take Ada's seat").click()
    expect(phone.locator("#header")).to_contain_text("Ada")
    assert ada.view()["seat"] == ada.id
