"""Characters are made and changed in a form, with no file."""

import json
import re
from dataclasses import asdict

from playwright.sync_api import expect

from nodice.character import Shortcut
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
    """Each shortcut by name, with those of its fields that are not as usual."""
    usual = json.loads(json.dumps(asdict(Shortcut(""))))
    shortcuts = [
        {k: v for k, v in each.items() if v != usual[k]} for each in character["shortcuts"]
    ]
    return {each.pop("name"): each for each in shortcuts}


def test_a_player_makes_their_character_on_a_phone(server, devices):
    _, ada = party(server, "Ada")
    phone = devices.at(ada)
    sheet = dialog(phone, "My character").first
    fill(sheet, {"Maximum HP": "24", "AC": "16", "Resistances": "fire, cold"})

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
    fill(form, {"Name": "Blast", "DC": "15", "Damage": "8d6"})
    save(form)
    form = shortcut_form(phone)
    fill(form, {"Name": "Stealth", "Bonus": "−1"})
    save(form)
    form = shortcut_form(phone, re.compile("^Flame tongue"))
    expect(form.get_by_label("Bonus", exact=True)).to_have_value("+5+1d4")
    fill(form, {"Name": "Sword"})
    save(form)
    button(shortcut_form(phone, re.compile("^Stealth −1")), "Remove").tap()
    expect(button(sheet, re.compile("^Stealth"))).to_have_count(0)

    fill(sheet, {"Maximum HP": "25"})
    save(sheet)
    expect(phone.locator("#own")).to_contain_text("25/25 HP")
    character = ada.view()["character"]
    assert (character["ac"], character["resistances"]) == (16, ["fire", "cold"])
    assert kept(character) == {
        "Blast": {
            "kind": "effect",
            "damage": "8d6",
            "save": "Dexterity",
            "dc": 15,
        },
        "Sword": {
            "kind": "attack",
            "modifier": 5,
            "bonus_dice": "1d4",
            "damage": "1d8+3",
            "more_damage": [{"dice": "2d6", "type": "fire"}],
        },
    }


def test_the_gm_makes_and_changes_a_gurps_character(server, devices):
    (gm,) = party(server, **GURPS)
    page = devices.at(gm, LAPTOP)
    roster = dialog(page, "Roster").first
    button(roster, "New character").click()
    sheet = page.get_by_role("dialog", name="Character", exact=True)
    fill(
        sheet,
        {"Name": "Guard", "Maximum HP": "12", "Basic Speed": "5,75", "DR": "many", "Parry": "9"},
    )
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
    fill(sheet, {"Maximum HP": "14", "Parry": ""})
    save(sheet)
    expect(row(page, "Guard")).to_contain_text(re.compile(r"DR 2 · Speed 5.75.*14/14", re.S))
    (guard,) = gm.view()["roster"]
    assert (guard["parry"], guard["shortcuts"][0]["level"]) == (None, 13)


def known(form, name):
    fill(form, {"Name": name})
    form.get_by_label("Name", exact=True).blur()


def test_a_known_spell_fills_itself_in_and_others_are_made_by_hand(server, devices):
    _, ada = party(server, "Ada")
    phone = devices.at(ada)
    sheet = dialog(phone, "My character").first

    form = shortcut_form(phone)
    known(form, "hold person")
    expect(form.get_by_role("combobox", name="Gives the condition")).to_have_value("paralyzed")
    fill(form, {"DC": "14"})
    save(form)
    form = shortcut_form(phone)
    known(form, "Healing Word")
    expect(form.get_by_label("Heals")).to_have_value("1d4+4")
    save(form)

    form = shortcut_form(phone)
    form.get_by_role("radio", name="Attack").check()
    fill(form, {"Name": "Net gun", "Bonus": "+5"})
    form.get_by_text("Spell, uses and more").click()
    for tick in ("Ranged", "Silvered"):
        form.get_by_label(tick).check()
    fill(form, {"Critical from": "19", "Gives the condition": "restrained", "Rounds": "2"})
    save(form)
    expect(sheet).to_contain_text("Net gun +5 · restrained · Silvered · Critical from 19")

    made = kept(ada.view()["character"])
    assert made["Healing Word"] == {
        "kind": "healing", "damage": "1d4+4", "reach": 1, "takes": "bonus action", "spell": 1,
        "per_slot": "1d4",
    }  # fmt: skip
    [held], [netted] = made["Hold Person"]["gives"], made["Net gun"]["gives"]
    assert (made["Hold Person"]["dc"], held["rounds"], held["repeat"]) == (14, 10, True)
    assert (made["Net gun"]["ranged"], netted["rounds"]) == (True, 2)


def test_the_form_keeps_what_it_has_no_box_for(server, devices):
    _, ada = party(server, "Ada")
    grant = {"name": "poisoned", "level": 2, "rounds": 1, "at": "end", "always": True}
    shortcuts = [
        {
            "name": "Sting", "kind": "attack", "modifier": 4, "damage": "1d4", "accuracy": 2,
            "save": "Constitution", "dc": 11, "half": False, "gives": [grant], "reach": 5,
            "save_damage": [{"dice": "3d6", "type": "poison"}], "based_on": "Dexterity",
        },
        {"name": "Balm", "kind": "healing", "pool": "Jar", "cost": 0, "gives": [grant], "spell": 0},
    ]  # fmt: skip
    ada.act("edit_character", shortcuts=shortcuts)
    before = kept(ada.view()["character"])
    phone = devices.at(ada)
    dialog(phone, "My character")
    for name in before:
        form = shortcut_form(phone, re.compile(f"^{name}"))
        fill(form, {"Name": f"{name} 2"})
        save(form)
    assert kept(ada.view()["character"]) == {f"{name} 2": each for name, each in before.items()}


def test_a_locations_dr_is_typed_and_emptied(server, devices):
    _, ada = party(server, "Ada", **GURPS)
    ada.act("edit_character", dr=2, numbers={"dr arm": 1, "dr foot": 3})
    form = dialog(devices.at(ada), "My character")
    form.get_by_text("DR by hit location").click()
    fill(form, {"skull": "6", "arm": ""})
    save(form)
    assert ada.view()["character"]["numbers"] == {"dr foot": 3, "dr skull": 6}


def test_a_players_character_is_ticked_as_the_wild_card_that_it_is(server, devices):
    _, ada = party(server, "Ada", checks=None, game="savage-worlds")
    form = dialog(devices.at(ada), "My character")
    expect(form.get_by_label("Wild Card")).to_be_checked()
    form.get_by_label("Wild Card").uncheck()
    save(form)
    assert ada.view()["character"]["wild_card"] is False
