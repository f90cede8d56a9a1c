"""Characters are made and changed in a form, with no file."""

import re

from playwright.sync_api import expect

from tests.browser.fight.rows import GURPS, alert, row
from tests.browser.games import party
from tests.support.browser import LAPTOP, button, dialog


def fill(form, values):
    for label, value in values.items():
        control = form.get_by_label(label, exact=True).locator("visible=true")
        control.fill(value)


def shortcut_form(page, opener="Add a shortcut"):
    button(page.locator("#character"), opener).click()
    return page.get_by_role("dialog", name="Shortcut", exact=True)


def save(form):
    button(form, "Save").click()
    expect(form).to_have_count(0)


def kept(character):
    """Each shortcut by name, with those of its fields that hold something."""
    shortcuts = [{k: v for k, v in each.items() if v} for each in character["shortcuts"]]
    return {each.pop("name"): each for each in shortcuts}


def test_a_player_makes_their_character_on_a_phone(server, devices):
    _, ada = party(server, "Ada")
    phone = devices.at(ada)
    sheet = dialog(phone, "My character").first
    fill(sheet, {"HP": "24", "AC": "16", "Resistances": "fire, cold"})

    form = shortcut_form(phone)
    form.get_by_role("radio", name="Attack").check()
    fill(form, {"Name": "Flame tongue", "Bonus": "+5+1d4", "Damage": "1d8+", "More damage": "2d6"})
    form.get_by_role("combobox", name="Its type").select_option("fire")
    button(form, "Save").tap()
    expect(alert(form, "1d8+")).to_be_visible()
    fill(form, {"Damage": "1d8+3"})
    save(form)
    expect(phone.locator("#own")).to_contain_text("24/24 HP")

    form = shortcut_form(phone)
    form.get_by_role("radio", name="Effect").check()
    fill(form, {"Name": "Fireball", "DC": "15", "Damage": "8d6"})
    save(form)
    form = shortcut_form(phone)
    fill(form, {"Name": "Stealth", "Bonus": "−1"})
    save(form)
    form = shortcut_form(phone, re.compile("^Flame tongue"))
    expect(form.get_by_label("Bonus")).to_have_value("+5+1d4")
    fill(form, {"Name": "Sword"})
    save(form)
    button(shortcut_form(phone, re.compile("^Stealth −1")), "Remove").tap()
    expect(button(sheet, re.compile("^Stealth"))).to_have_count(0)

    fill(sheet, {"HP": "25"})
    save(sheet)
    expect(phone.locator("#own")).to_contain_text("25/25 HP")
    character = ada.view()["character"]
    assert (character["ac"], character["resistances"]) == (16, ["fire", "cold"])
    assert kept(character) == {
        "Fireball": {
            "kind": "effect",
            "damage": "8d6",
            "save": "Dexterity",
            "dc": 15,
            "half": True,
        },
        "Sword": {
            "kind": "attack",
            "modifier": 5,
            "bonus_dice": "1d4",
            "damage": "1d8+3",
            "more_damage": [{"dice": "2d6", "type": "fire"}],
            "half": True,
        },
    }


def test_the_gm_makes_and_changes_a_gurps_character(server, devices):
    (gm,) = party(server, **GURPS)
    page = devices.at(gm, LAPTOP)
    roster = dialog(page, "Roster").first
    button(roster, "New character").click()
    sheet = page.get_by_role("dialog", name="Character", exact=True)
    fill(sheet, {"Name": "Guard", "HP": "12", "Basic Speed": "5,75", "DR": "many", "Parry": "9"})
    button(sheet, "Save, and go on to shortcuts").click()
    expect(sheet.get_by_label("DR", exact=True)).to_be_focused()
    fill(sheet, {"DR": "2"})
    button(sheet, "Save, and go on to shortcuts").click()

    form = shortcut_form(page)
    form.get_by_role("radio", name="Attack").check()
    fill(form, {"Name": "Spear", "Level": "13", "Damage": "1d+2 imp"})
    save(form)
    expect(sheet).to_contain_text("Spear 13 · 1d+2 imp")
    save(sheet)

    roster.get_by_role("radio", name="Guard").check()
    button(roster, "Add to the fight").click()
    button(roster, "Edit").click()
    fill(sheet, {"HP": "14", "Parry": ""})
    save(sheet)
    expect(row(page, "Guard")).to_contain_text(re.compile(r"DR 2 · Speed 5.75.*14/14", re.S))
    (guard,) = gm.view()["roster"]
    assert (guard["parry"], guard["shortcuts"][0]["level"]) == (None, 13)
