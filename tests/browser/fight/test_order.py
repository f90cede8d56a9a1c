"""The order of a fight, and the places in it."""

import re

from playwright.sync_api import expect

from tests.browser.fight.rows import GURPS, box, names, panel, row, tools
from tests.browser.games import SUITS, deal_a_joker, order, party
from tests.support.bad_link import BadLink
from tests.support.browser import LAPTOP, SMALL_PHONE, button, caught_up, dialog, settled

JOKERS = {"checks": None, "initiative": {"deck": "jokers", "fate_point": True}}


def add(gm, *called, **values):
    gm.act("add_combatants", combatants=[{"name": name, **values} for name in called])


def test_moves_hiding_splitting_defeat_and_holding(server, devices):
    gm, ada = party(server, "Ada", **GURPS)
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    box(page).fill("Ada 7\nOrc x2 6 hp 12\nTroll 5,5")
    button(page, "Deal").click()
    expect(page.locator("[aria-current]")).to_contain_text("Ada")
    assert "edit_combatant" not in page.content()

    orc = tools(page, "Orc")
    button(orc, "Later").click()
    expect(names(phone)).to_have_text(["Ada", "Troll", "Orc ×2"])
    settled(page)
    button(orc, "Split all").click()
    button(tools(page, "Troll"), "Hide").click()
    expect(names(phone)).to_have_text(["Ada", "Orc 1", "Orc 2"])
    button(tools(page, "Orc 1"), "Defeat").click()
    expect(row(phone, "Orc 1")).to_contain_text("Defeated")

    form = tools(page, "Orc 2")
    form.get_by_label("Name", exact=True).fill("Chief")
    button(form, "Save").click()
    expect(names(phone)).to_have_text(["Ada", "Orc 1", re.compile("^Chief")])

    button(phone, "Hold: Ada").tap()
    expect(page.locator("[aria-current]")).to_contain_text("Troll")
    expect(caught_up(phone, gm).locator("[aria-current]")).to_have_count(0)
    button(phone, "Act now: Ada").click()
    expect(page.locator("[aria-current]")).to_contain_text("Ada")


def test_edit_empties_what_was_emptied_and_leaves_what_another_changed(server, devices):
    (gm,) = party(server)
    add(gm, "Ogre", ac=11, hp=59, resistances=["fire"])
    form = tools(devices.at(gm, LAPTOP), "Ogre")
    form.get_by_label("AC", exact=True).fill("")
    form.get_by_label("Resistances").fill("")
    form.get_by_label("Immunities").fill("cold, poison")
    gm.act("edit_combatant", combatant=order(gm)[0]["id"], hp=70)
    button(form, "Save").click()
    expect(form).to_have_count(0)
    (ogre,) = order(gm)
    assert (ogre["ac"], ogre["max_hp"], ogre["resistances"]) == (None, 70, [])
    assert ogre["immunities"] == ["cold", "poison"]


def test_a_joker_gets_the_place_that_it_saw_among_eight_and_is_then_answered(server, devices):
    gm, ada = party(server, "Ada", **JOKERS)
    add(gm, "Ada", speed=7)
    add(gm, "Orc", "Wolf", "Ogre", "Rat", "Bat", "Imp", "Elf")
    deal_a_joker(gm, "Ada")
    page = devices.at(ada, SMALL_PHONE)
    button(page, "Joker!").tap()
    places = page.get_by_role("group", name="Ada has a joker").get_by_role("button")
    expect(places).to_have_count(8)
    expect(places.first).to_have_text("First")
    for place in places.all():
        expect(place).to_be_in_viewport(ratio=1)

    wanted = order(gm)[3]
    with BadLink(page, server).delayed():
        button(page, f"Before {wanted['name']}").tap()
        gm.act("place", combatant=wanted["id"], position=7)
    expect(panel(page)).to_contain_text(f"Ada goes before {wanted['name']}.")
    expect(places).to_have_count(0)
    expect(button(page, "Joker!")).to_have_count(0)
    assert [each["name"] for each in order(gm)][5:7] == ["Ada", wanted["name"]]

    button(tools(page, "Ada"), "Fate: spend on real dice").tap()
    expect(row(page, "Ada")).not_to_contain_text("Fate point")


def test_the_cover_leaves_no_hidden_foe_and_no_foes_numbers_in_the_fight(server, devices):
    (gm,) = party(server, **JOKERS)
    add(gm, "Wolf", speed=7, hp=13)
    add(gm, "Orc", count=2, hp=17)
    add(gm, "Assassin", hidden=True)
    add(gm, "Rat")
    deal_a_joker(gm, "Wolf")
    rat = next(each for each in order(gm) if each["name"] == "Rat")
    gm.act("place", combatant=rat["id"], position=2)
    page = devices.at(gm, LAPTOP)
    expect(button(page, "Before Assassin")).to_be_visible()
    page.get_by_label("Cover").check()
    expect(button(page, "Before Orc ×2")).to_be_visible()
    assert not re.search("Assassin|13|17|Speed", panel(page).inner_text())


def test_a_player_gives_their_edges_keeps_another_card_and_spends_a_benny(server, devices):
    gm, ada = party(server, "Ada", checks=None, initiative={"method": "savage"})
    phone = devices.at(ada)
    phone.get_by_label("Level Headed", exact=True).check()
    button(phone, "Enter the fight").tap()
    expect(names(phone)).to_have_text(["Ada"])
    gm.act("deal_initiative")
    (before,) = order(gm)
    with phone.expect_response("**/actions*"):
        button(phone, re.compile("^Keep ")).tap()
    assert {order(gm)[0]["best"], before["best"]} == set(before["cards"])
    button(caught_up(phone, gm), "Benny: new card").tap()
    expect(phone.locator(".hands").get_by_role("img")).to_have_count(3)


def test_a_player_who_is_dealt_in_while_typing_can_still_give_their_pace(server, devices):
    gm, ada = party(server, "Ada", checks=None)
    page = devices.at(ada)
    panel(page).get_by_label("Basic Speed").fill("7")
    gm.act("add_party")
    gm.act("deal_initiative")
    button(caught_up(page, gm), "Set for the next deal").tap()
    expect(panel(page).get_by_label("Basic Speed")).to_have_count(0)

    form = tools(page, "Ada")
    form.get_by_label("DX").fill("14")
    button(form, "Set for the next deal").tap()
    expect(form).to_have_count(0)
    (entry,) = order(gm)
    assert (entry["speed"], entry["speed_assumed"], entry["dx"]) == (7, False, 14)


def test_twelve_fit_a_laptop_and_more_keep_the_turn_in_sight(server, devices):
    gm, *_ = party(server, "Ada", "Bo", "Cy", "Di", checks=None)
    gm.act("add_party")
    add(gm, *(f"Orc {number}" for number in range(8)), hp=12, dr=2, speed=5.75)
    gm.act("deal_initiative")
    page, tv = devices.at(gm, LAPTOP), devices.watching(gm, LAPTOP)
    for screen in (page, tv):
        expect(screen.locator(".order > li")).to_have_count(12)
        expect(screen.locator(".order > li").last).to_be_in_viewport(ratio=1)
    for control in (button(page, re.compile("Next turn")), box(page), button(page, "End fight")):
        expect(control).to_be_in_viewport(ratio=1)

    add(gm, *(f"Rat {number}" for number in range(10)))
    expect(page.locator("#order-box")).to_have_attribute("data-more", re.compile("down"))
    while gm.view()["initiative"]["current"] != order(gm)[-1]["id"]:
        gm.act("next_turn")
    expect(caught_up(page, gm).locator("[aria-current]")).to_be_in_viewport(ratio=1)


_NOTE_MOTION = """document.body.addEventListener("heard", () => {
    const ends = (id) => document.getAnimations().filter((each) => each.id === id)
        .map((each) => each.effect.getComputedTiming());
    window.motion = { turning: ends("turn over"), sorting: ends("glide") };
})"""


def test_the_hands_turn_over_before_they_sort_unless_motion_is_unwanted(server, devices):
    (gm,) = party(server, checks=None)
    add(gm, "Orc", "Wolf", "Ogre", "Rat", "Bat")
    lively = devices.at(gm, LAPTOP, reduced_motion="no-preference")
    still = devices.at(gm, LAPTOP)
    for page in (lively, still):
        page.evaluate(_NOTE_MOTION)
    gm.act("deal_initiative")
    assert caught_up(still, gm).evaluate("motion") == {"turning": [], "sorting": []}
    motion = caught_up(lively, gm).evaluate("motion")
    assert len(motion["turning"]) == 5
    turned = max(each["endTime"] for each in motion["turning"])
    assert turned <= min(each["delay"] for each in motion["sorting"]) < 1000


def test_suit_checks_show_nothing_of_a_fight_but_while_the_gm_wants_one(server, devices):
    gm, ada = party(server, "Ada", checks=SUITS)
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    for screen in (page, phone):
        assert not re.search("Speed|Fight", screen.locator("main").inner_text())
    button(page, "Start a fight").click()
    expect(panel(phone).get_by_label("Basic Speed")).to_be_visible()
    felt = page.locator(".felt")
    wide = felt.bounding_box()["width"]

    box(page).fill("Wolf")
    button(page, "Deal").click()
    button(page, "End fight").click()
    assert felt.bounding_box()["width"] < wide
    menu = dialog(page, "Table and seats")
    expect(button(menu, "Get out the dice")).to_be_visible()
    expect(button(menu, "Put the fight away")).to_have_count(0)
    gm.act("remove_foes")
    button(menu, "Put the fight away").click()
    for screen in (page, phone):
        expect(screen.locator("#fight")).to_be_hidden()
    assert (felt.bounding_box()["width"], len(order(gm))) == (wide, 1)
