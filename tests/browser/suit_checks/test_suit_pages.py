"""Suit checks, for people who have never heard of them."""

import re
from itertools import cycle, islice

import pytest
from playwright.sync_api import expect

from tests.browser.games import SUITS, checks, hold, last, party, settle
from tests.browser.inspection import assert_calm, not_in_sight
from tests.support.bad_link import BadLink
from tests.support.browser import (
    LAPTOP,
    SMALL_LAPTOP,
    SMALL_PHONE,
    button,
    card,
    caught_up,
    dialog,
    play_button,
    settled,
    stage,
)

LONG_NAME = "Bartholomew Featherstonehaugh the Younger"


def flip_until(gm, players, wanted, **call):
    """Make checks until an action ends as wanted, and leave the table as it then is."""
    for player in islice(cycle(players), 500):
        settle(gm)
        gm.act("call_check", player=player.id, **call)
        flip = gm.act("flip")["events"][0]
        if flip["type"] == "check_paused" and not wanted(flip):
            flip = gm.act("resolve")["events"][0]
        if wanted(flip):
            return
    raise AssertionError("No flip came out as wanted.")


def test_several_are_called_in_turn_and_a_friend_is_asked_to_help(server, devices):
    gm, _, bo, cy, di = party(server, "Ada", "Bo", "Cy", "Di", checks=SUITS)
    hold(gm, cy, "QD")
    gm.act("set_away", seat=di.id, away=True)
    page, own, friend = devices.at(gm, LAPTOP), devices.at(bo), devices.at(cy)
    expect(page.get_by_role("checkbox", name="Di", exact=True)).to_have_count(0)
    expect(friend.get_by_text("You have the Diamonds from 6 to Ace")).to_be_visible()
    expect(dialog(own, "Rules")).to_contain_text("from 6 to Ace")
    button(own, "Close").tap()

    button(page, "Everyone").click()
    button(page, "Charisma").click()
    expect(page.locator(".check")).to_contain_text("Ada's Charisma check · then Bo and Cy")
    button(page, "Skip").click()
    expect(own.get_by_text("Could help: Cy (Queen of Diamonds)")).to_be_visible()
    expect(friend).to_have_title(re.compile("You can help Bo"))
    expect(card(friend, "QD")).to_contain_text("another player's next three")
    card(friend, "QD").tap()
    expect(friend.get_by_label("Whose pile")).to_have_value(bo.id)
    play_button(friend).tap()
    expect(own.get_by_text("Cy is reordering your next cards")).to_be_visible()
    button(friend, "Leave as they are").tap()
    settled(friend)
    button(caught_up(own, gm), "Flip").tap()
    expect(stage(friend)).to_contain_text(re.compile("Bo.*(Success|Failure|Tie)", re.S))
    settle(gm)
    expect(page.locator("#log")).to_contain_text(re.compile(r"Checks passed: \d of 2"))


def test_stakes_a_catch_and_a_straight(server, devices):
    gm, ada, *others = party(server, LONG_NAME, "Bo", "Cy", "Di", checks=SUITS)
    flip_until(gm, [ada], lambda flip: flip.get("outcome") == "tie")
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    page.get_by_label("What is at stake now?").fill("The rope <b>snaps</b>")
    button(page, "Note").click()
    expect(phone.locator(".check")).to_contain_text("At stake: “The rope <b>snaps</b>”")
    total = stage(phone).locator(".who strong").first
    expect(total).to_have_text(str(last(gm, "check")["total"]))
    expect(total).to_be_in_viewport(ratio=1)

    flip_until(gm, [ada], lambda flip: flip.get("outcome") == "success_with_catch")
    caught_up(page, gm).get_by_label("The catch of").fill("The guard wakes")
    button(page, "Note").click()
    expect(phone.locator("#log")).to_contain_text("Ace: “The guard wakes”")

    # A straight takes hundreds of checks, which no page needs to draw.
    page.close()
    phone.close()
    flip_until(gm, [ada, *others], lambda flip: flip.get("run") and flip["outcome"] == "success")
    phone = devices.at(ada)
    expect(phone.locator(".piles .lit")).to_have_count(4)
    expect(stage(phone).locator(".run").get_by_role("img")).to_have_count(4)


def test_the_pending_flip_outlasts_a_die_and_an_undone_accept(server, devices):
    gm, ada = party(server, "Ada", checks=SUITS)
    hold(gm, ada, "KS")
    flip_until(gm, [ada], lambda flip: flip["type"] == "check_paused", difficulty=5)
    phone = devices.at(ada)
    gm.roll()
    expect(stage(caught_up(phone, gm))).to_contain_text("so far")
    button(phone, re.compile("^Accept the")).tap()
    expect(stage(phone)).not_to_contain_text("so far")
    gm.act("undo")
    expect(stage(phone)).to_contain_text("so far")


def test_a_picked_picture_is_let_go_once_it_is_too_late_for_it(server, devices):
    gm, ada = party(server, "Ada", checks=SUITS)
    hold(gm, ada, "JS")
    gm.act("call_check", player=ada.id)
    phone = devices.at(ada)
    card(phone, "JS").tap()
    gm.act("cancel_check")
    expect(caught_up(phone, gm).get_by_role("button", pressed=True)).to_have_count(0)


def test_the_cover_hides_what_a_diamond_shows_the_gm(server, devices):
    gm, _, _, cy = party(server, "Ada", "Bo", "Cy", checks=SUITS)
    hold(gm, cy, "JD")
    gm.act("spend", card="JD", **{"as": cy.id})
    page = devices.at(gm, LAPTOP)
    expect(page.locator("#peek [data-card]:visible")).to_have_count(3)
    page.get_by_label("Cover").check()
    expect(page.locator("#peek [data-card]:visible")).to_have_count(0)
    expect(page.get_by_text("Cy is reordering their own next cards")).to_be_visible()


def test_a_flip_that_was_held_up_does_not_land_on_the_next_check(server, devices):
    gm, ada = party(server, "Ada", checks=SUITS)
    gm.act("call_check", player=ada.id)
    phone = devices.at(ada)
    with BadLink(phone, server).delayed():
        button(phone, "Flip").tap()
        settle(gm)
        version = gm.act("call_check", player=ada.id, skill="strength")["version"]
        caught_up(phone, gm)
    expect(phone.get_by_role("alert").filter(has_text="moved on")).to_be_visible()
    assert gm.view()["version"] == version


def test_a_king_of_diamonds_reorders_and_discards_in_private(server, devices):
    gm, ada, bo, cy = party(server, "Ada", "Bo", "Cy", checks=SUITS)
    hold(gm, cy, "KD")
    page, other = devices.at(cy), devices.at(ada)
    card(page, "KD").tap()
    page.get_by_label("Whose pile").select_option(label="Bo")
    play_button(page).tap()
    expect(other.get_by_text("Cy is reordering Bo's next cards")).to_be_visible()
    expect(other.locator("[data-card]")).to_have_count(0)

    first, second, third = checks(cy)["peek"]
    card(page, third).tap()
    card(page, first).tap()
    button(page, "Keep 2, discard 1").tap()
    expect(page.locator("#peek")).to_have_count(0)
    assert checks(gm)["piles"][bo.id]["discard"] == [second]
    gm.act("call_check", player=bo.id)
    assert gm.act("flip")["events"][0]["player_card"] == third


def test_the_gm_spends_a_sleeping_players_king_in_the_pause(server, devices):
    gm, ada = party(server, "Ada", checks={**SUITS, "suit_names": "swiss"})
    hold(gm, ada, "KS")
    flip_until(gm, [ada], lambda flip: flip["type"] == "check_paused", difficulty=5)
    page = devices.at(gm, LAPTOP)
    expect(button(page, re.compile("^Accept the"))).to_be_visible()
    card(page, "KS").click()
    button(page, "Play König of Shields").click()
    expect(stage(page)).to_contain_text(re.compile(r"\+2\sKönig"))


def test_stakes_that_are_being_typed_outlast_a_flip_and_pass_no_turn(server, devices):
    gm, ada = party(server, "Ada", checks=SUITS)
    gm.act("add_combatants", combatants=[{"name": "Orc", "speed": 5}, {"name": "Rat", "speed": 6}])
    gm.act("deal_initiative")
    flip_until(gm, [ada], lambda flip: flip.get("outcome") == "tie")
    page = devices.at(gm, LAPTOP)
    page.get_by_label("What is at stake now?").press_sequentially("The rope")
    settle(gm)
    version = gm.view()["version"]
    caught_up(page, gm).keyboard.type(" snaps in two")
    slip = page.get_by_role("form", name="What you typed")
    expect(slip.get_by_label("What is at stake now?")).to_have_value("The rope snaps in two")
    assert gm.view()["version"] == version
    button(slip, "Keep as a secret note").click()
    expect(page.locator("#log .secret").first).to_contain_text("The rope snaps in two")
    expect(slip).to_have_count(0)

    page.keyboard.type("no box here")
    page.locator("#stage").click()
    page.keyboard.press("Space")
    expect(page.locator("body")).to_have_attribute("data-version", str(version + 2))
    assert gm.view()["version"] == version + 2


def with_every_picture_held(server):
    gm, *players = party(server, "Ada", "Bartholomew", "Cy", "Di", checks=SUITS)
    for player in players:
        while len((pile := checks(gm)["piles"][player.id])["held"]) < 3 or not pile["discard"]:
            gm.act("call_check", player=player.id)
            settle(gm)
    return gm, *players


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_every_step_of_a_check_is_calm_with_all_twelve_pictures_held(server, devices, locale):
    gm, ada, bo, _, di = with_every_picture_held(server)
    for _ in range(2):  # on to a flip that Bo loses
        gm.act("call_check", player=bo.id)
        settle(gm)
    laptop = devices.at(gm, SMALL_LAPTOP, locale=locale)
    gms, own, friend = (devices.at(seat, SMALL_PHONE, locale=locale) for seat in (gm, bo, ada))

    def calm(next_tap, *pages):
        for page in pages:
            assert_calm(caught_up(page, gm), next_tap)
        assert not_in_sight(caught_up(laptop, gm), ".piles .card, #stage .card") == []

    calm("#call-check :is(button, input)", laptop, gms)
    gm.act("call_check", player=bo.id, skill="intelligence", difficulty=5)
    calm(".check .confirm", laptop, gms, own)
    calm(".ability:enabled", own, friend)
    di.act("spend", card="QH")
    bo.act("flip")
    assert checks(gm)["check"]["phase"] == "after"
    calm(".check .confirm, .ability:enabled", laptop, gms, own, friend)
    assert not_in_sight(own, "#stage .card") == []
    own.locator(".piles").evaluate("(piles) => piles.scrollIntoView({ block: 'center' })")
    assert not_in_sight(own, ".piles .card") == []


def test_a_friend_is_not_asked_for_a_king_that_would_change_nothing(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo", checks=SUITS)
    hold(gm, ada, "KS")
    page = devices.at(ada)
    for gaps, asked in (((1, 2), 1), (range(3, 20), 0)):

        def short_by(flip, gaps=gaps):
            so_far = flip.get("so_far")
            return so_far and so_far["gm_total"] - so_far["total"] in gaps

        flip_until(gm, [bo], short_by, difficulty=2)
        expect(caught_up(page, gm).get_by_text("You can help Bo", exact=True)).to_have_count(asked)
