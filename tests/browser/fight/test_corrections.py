"""What the GM sets by hand: hit points, pools, kinds of damage and effects of their own."""

import re

from playwright.sync_api import expect

from tests.browser.fight.rows import DND, GURPS, by_hand, panel, pick, row, tools
from tests.browser.games import last, order, party
from tests.browser.inspection import inspect
from tests.support.browser import LAPTOP, button, settled, stage


def test_a_creatures_dialog_has_both_hit_points_its_pools_and_its_traits(server, devices):
    (gm,) = party(server, **DND)
    special = {"pools": [{"name": "Breath", "most": 3}], "traits": [{"name": "Amphibious"}]}
    gm.act("add_combatant", name="Drake", hp=80, condition_immunities=["prone"], **special)
    gm.act("damage", targets=[order(gm)[0]["id"]], amount=50)
    page = devices.at(gm, LAPTOP)
    form = tools(page, "Drake")
    expect(form).to_contain_text(re.compile("Condition immunities prone.*Amphibious", re.S))
    inspect(page)
    for now, most in (("40", "80"), ("70", "90")):
        form.get_by_label("Current HP").fill(now)
        form.get_by_label("Maximum HP").fill(most)
        button(form, "Set HP").click()
        expect(row(page, "Drake")).to_contain_text(f"{now}/{most} HP")
    form.get_by_label("Breath").select_option("1")
    expect(page.locator("#log")).to_contain_text("Drake, Breath: 1 of 3 left.")


def test_damage_has_properties_and_healing_and_first_aid_have_buttons(server, devices):
    gm, ada = party(server, "Ada", **DND)
    ada.act("join_fight", hp=10)
    gm.act("add_combatant", name="Wolf", hp=50, immunities=["slashing unless silvered"])
    page = devices.at(gm, LAPTOP)
    for silvered, left in ((False, 50), (True, 40)):
        pick(page, "Wolf")
        page.keyboard.type("10")
        panel(page).get_by_label("Type").select_option("slashing")
        panel(page).get_by_label("Silvered").set_checked(silvered)
        button(panel(page), "Damage").click()
        expect(stage(page)).to_contain_text(f"Now at {left} of 50 HP")

    by_hand(page, "20 fire half", "Ada")
    expect(stage(page)).to_contain_text("Ada is dying")
    pick(page, "Ada")
    button(panel(page), "Stabilise").click()
    expect(row(page, "Ada")).to_contain_text("stable")
    pick(page, "Ada")
    expect(button(panel(page), "Stabilise")).to_have_count(0)
    page.keyboard.type("4")
    button(panel(page), "Heal").click()
    by_hand(page, "+5 temp", "Ada")
    by_hand(page, "exhausted 2", "Ada")
    expect(row(page, "Ada")).to_contain_text(re.compile(r"\+5 temp.*exhausted 2.*4/10 HP", re.S))


def test_gurps_damage_has_a_location(server, devices):
    (gm,) = party(server, **GURPS)
    gm.act("add_combatant", name="Knight", hp=20)
    page = devices.at(gm, LAPTOP)
    pick(page, "Knight")
    page.keyboard.type("3 imp")
    panel(page).get_by_label("Location").select_option("vitals")
    button(panel(page), "Damage").click()
    expect(row(page, "Knight")).to_contain_text("11/20 HP")


def test_savage_worlds_has_toughness_wild_cards_and_wounds(server, devices):
    (gm,) = party(server, checks=None, initiative={"method": "savage"})
    gm.act("add_combatant", name="Baron")
    page = devices.at(gm, LAPTOP)
    form = tools(page, "Baron")
    form.get_by_label("Toughness").fill("6")
    assert not re.search("HP|Speed", form.inner_text())
    form.get_by_label("Wild Card").check()
    button(form, "Save").click()
    expect(form).to_have_count(0)
    by_hand(page, "14", "Baron")
    expect(row(page, "Baron")).to_contain_text(
        re.compile("Wild Card.*2 wounds.*shaken.*Toughness 6", re.S)
    )


def test_the_gm_makes_gives_edits_and_deletes_an_effect(server, devices):
    gm, ada = party(server, "Ada", **DND)
    ada.act("join_fight", hp=10)
    page = devices.at(gm, LAPTOP)

    def opened():
        button(panel(page), "Effects").click()
        return page.get_by_role("dialog")

    form = opened()
    form.get_by_label("Name", exact=True).fill("hexed")
    form.get_by_role("combobox", name="Changes").first.select_option("check")
    form.get_by_role("textbox", name="Adds").fill("−2")
    inspect(page)
    button(form, "Save").click()
    expect(button(form, "Delete")).to_be_visible()
    page.keyboard.press("Escape")
    by_hand(page, "hexed", "Ada")
    expect(row(page, "Ada")).to_contain_text("hexed")
    ada.act("make_roll")
    roll = last(gm, "dice")
    assert (roll["effects"], roll["total"] - roll["terms"][0]["value"]) == (["hexed"], -2)

    (made,) = gm.view()["creatures"]["effects"]
    gm.act("define_effect", **made | {"helpless": True})  # The form has no box for this.
    button(opened(), "hexed").click()
    expect(form.get_by_role("textbox", name="Adds")).to_have_value("-2")
    form.get_by_role("combobox", name="How").select_option("disadvantage")
    form.get_by_text("Damage and hit points").click()
    form.get_by_role("combobox", name="When it takes the damage").select_option(
        label="As its turn ends"
    )
    with page.expect_response("**/actions*"):
        button(form, "Save").click()
    (edited,) = gm.view()["creatures"]["effects"]
    change = made["changes"][0] | {"mode": "disadvantage"}
    assert edited == made | {"helpless": True, "changes": [change], "hurts_at": "end"}
    settled(page)
    button(form, "Delete").click()
    expect(button(form, "hexed")).to_have_count(0)
