"""Damage, healing, conditions and rests."""

import re

from playwright.sync_api import expect

from tests.browser.fight.rows import DND, GURPS, alert, by_hand, panel, pick, row
from tests.browser.games import lay, order, party
from tests.support.browser import (
    LAPTOP,
    adjust,
    button,
    caught_up,
    centre,
    choose,
    taps,
)

SWORD = {"name": "Sword", "kind": "attack", "modifier": 5, "damage": "1d8+3"}


def hit_points(gm):
    bodies = (each for entry in order(gm) for each in entry["members"] or [entry])
    return {each["name"]: each["hp"] for each in bodies}


def own(phone):
    return phone.locator("#header #own")


def test_by_hand_takes_one_tap_a_creature(server, devices):
    gm, ada = party(server, "Ada", **DND)
    foes = [{"name": "Goblin", "count": 3, "hp": 7}, {"name": "Ogre", "hp": 59}]
    foes[1]["resistances"] = ["fire"]
    gm.act("add_combatants", combatants=[{"name": "Ada", "hp": 10}, *foes])
    gm.act("deal_initiative")
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)

    by_hand(page, "4", "Goblin 2")
    by_hand(page, "9 fire", "Goblin 3", "Ogre", "Ada")
    by_hand(page, "+3", "Ada")
    expect(own(phone)).to_contain_text("4/10 HP")
    assert taps(page) == 5
    assert hit_points(gm) == {"Ada": 4, "Goblin 1": 7, "Goblin 2": 3, "Goblin 3": 0, "Ogre": 55}
    expect(row(phone, "Goblin")).to_contain_text(re.compile("#2 bloodied.*#3 dead", re.S))
    expect(row(phone, "Ogre")).to_contain_text("hurt")
    assert "55" not in panel(phone).inner_text()

    by_hand(page, "prone", "Goblin", "Ada")
    by_hand(page, "stunned 2", "Ada")
    pick(page, "Ada")
    page.keyboard.type("+5")
    page.get_by_label("Temporary").check()
    button(page, "Heal").click()
    expect(own(phone)).to_contain_text(re.compile(r"\+5 temp.*prone.*stunned \(2\)", re.S))
    phone.mouse.wheel(0, 2000)
    expect(own(phone).get_by_text("prone")).to_be_in_viewport()

    pick(caught_up(phone, gm), "Ada")
    button(phone, "End prone").tap()
    by_hand(page, "-prone", "Goblin")
    expect(page.locator(".order")).not_to_contain_text("prone")

    by_hand(page, "2d6 + (", "Ogre")
    expect(alert(page, re.compile("."))).to_be_visible()
    expect(page.get_by_role("combobox", name="Damage, healing")).to_have_value("2d6 + (")
    expect(panel(page).get_by_role("checkbox", name="Ogre")).to_be_checked()


def test_wounds_outlast_the_fight_until_a_rest(server, devices):
    gm, ada, bo = party(server, "Ada", "Bo", **DND)
    for player in (ada, bo):
        player.act("edit_character", hp=12)
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    by_hand(page, "9", "Ada", "Bo")
    expect(own(phone)).to_contain_text("3/12 HP")
    button(page, "Short rest").click()
    expect(phone).to_have_title(re.compile("^Short rest"))
    phone.get_by_label("Short rest: your healing").fill("4")
    phone.keyboard.press("Enter")
    expect(row(page, "Ada")).to_contain_text("7/12 HP")
    button(phone, "Done").tap()
    expect(phone.locator("#rest")).to_have_count(0)
    button(page, "Long rest").click()
    expect(row(phone, "Bo")).to_contain_text("12/12 HP")


def hit(gm, player, foe, **fields):
    lay(gm, "9S")
    player.act("play", cards=["9S"], kind="attack", against=foe, **fields)


def test_a_hit_is_rolled_with_one_tap_or_waits_for_the_gm(server, devices):
    gm, ada = party(server, "Ada")
    ada.act("add_shortcut", **SWORD)
    gm.act("add_combatant", name="Ogre", hp=59, ac=11)
    ogre = order(gm)[0]["id"]
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    hit(gm, ada, ogre, shortcut="Sword")
    expect(centre(phone)).to_contain_text("Sword → Ogre")
    button(phone, "Roll damage 1d8+3").tap()
    expect(row(phone, "Ogre")).to_contain_text("hurt")
    left = hit_points(gm)["Ogre"]
    assert (taps(phone), 48 <= left <= 55) == (1, True)

    hit(gm, ada, ogre, label="Chair")
    caught_up(phone, gm).get_by_placeholder("7 or 2d6").first.tap()
    phone.keyboard.type("2")
    phone.keyboard.press("Enter")
    expect(row(page, "Ogre")).to_contain_text(f"{left - 2}/59")

    gm.act("change_rules", switches={"players_apply_damage": False})
    hit(gm, ada, ogre, shortcut="Sword")
    choose(caught_up(phone, gm), "Roll damage")
    expect(centre(phone)).to_contain_text("The GM confirms it")
    expect(centre(page).get_by_text(re.compile(r"Ogre takes \d"))).to_be_visible()
    assert hit_points(gm)["Ogre"] == left - 2
    adjust(page, "Damage", "20")
    choose(page, "Apply")
    expect(row(page, "Ogre")).to_contain_text(f"{left - 22}/59")
    expect(centre(caught_up(phone, gm))).not_to_contain_text("→")


def test_gurps_damage_shows_its_working_and_takes_another_dr(server, devices):
    (gm,) = party(server, **GURPS)
    gm.act("add_combatant", name="Knight", hp=14, dr=2)
    gm.act("deal_initiative")
    page = devices.at(gm, LAPTOP)
    gm.act("use_effect", label="Blade trap", damage="2d+1 cut", targets=[order(gm)[0]["id"]])
    expect(centre(page)).to_contain_text("Blade trap → Knight")
    adjust(page, "Damage", "7")
    expect(centre(page)).to_contain_text(re.compile("Knight takes 7.*5 after DR 2, 7 at ×1.5"))
    adjust(page, "Hit location", "neck")
    expect(centre(page)).to_contain_text("Knight takes 10")
    choose(page, "Roll only")
    adjust(page, "DR", "4")
    adjust(page, "Multiplier", "2")
    expect(centre(page)).to_contain_text("Knight takes 6")
    choose(page, "Apply")
    expect(row(page, "Knight")).to_contain_text(re.compile("shock −4.*8/14 HP", re.S))

    by_hand(page, "6 imp", "Knight")
    expect(row(page, "Knight")).to_contain_text(re.compile("collapsing.*0/14 HP", re.S))
