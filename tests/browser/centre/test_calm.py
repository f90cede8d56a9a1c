"""Each decision fits a small phone or laptop, however long the sheet and however many the foes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.centre.heroes import CLERIC, OTHERS, ROGUE, fight, named, turn_of
from tests.browser.games import last, lay, order, party
from tests.browser.inspection import assert_calm, broken_words, inspect, scrolling_inside_another
from tests.rules.rolls.tables import AXE, GURPS_ADA, ORC, SWORD
from tests.support.browser import (
    SMALL_LAPTOP,
    SMALL_PHONE,
    adjust,
    button,
    card,
    caught_up,
    centre,
    choose,
    option,
    play_button,
    settled,
    taps,
)

LANGUAGES = pytest.mark.parametrize("locale", ["en", "de"])


def tap(page, selector):
    page.locator(selector).filter(visible=True).first.tap()
    return settled(page)


@LANGUAGES
def test_a_cleric_of_level_20_against_eight_foes(server, devices, locale):
    foes = {"Hobgoblin": 4, "Gelatinous Cube": 1, "Werewolf": 1, "Dire Wolf": 2}
    gm, cleo, *_ = fight(server, [CLERIC, ROGUE, *OTHERS], foes)
    gm.act("add_condition", targets=[cleo.id], name="blessed")
    gm.act("add_condition", targets=[named(gm, "Dire Wolf")["id"]], name="prone")
    assert_calm(devices.at(gm, SMALL_PHONE, locale=locale), "#hand .card")
    lay(gm, "9S", "8S")
    page = devices.at(cleo, SMALL_PHONE, locale=locale)
    assert_calm(page, ".targets .option, [data-card]")
    tap(page, ".targets .option")
    for each in ("9S", "8S"):
        card(page, each).tap()
    assert_calm(page, ".reasons .option, .confirm, [data-card]")
    tap(page, ".confirm")
    assert_calm(page, ".buttons .primary, [data-card]")
    tap(page, ".buttons .primary")

    tap(page, "[data-open=choices-dialog]")
    assert (scrolling_inside_another(page), broken_words(page)) == ([], [])
    inspect(page)
    choose(page, "Fireball")
    assert_calm(page, ".targets .option, .buttons .primary, [data-card]")


@pytest.mark.parametrize("setup", [{}, {"checks": None}, {"checks": None, "game": "savage-worlds"}])
def test_an_attack_with_no_sheet_out_of_turn_and_on_it(server, devices, setup):
    gm, bo = party(server, "Bo", **{"game": "dnd5e", "initiative": {"method": "static"}} | setup)
    bo.act("join_fight", speed=5)
    gm.act("add_combatant", name="Goblin", speed=6, count=8)
    gm.act("deal_initiative")
    page = devices.at(bo, SMALL_PHONE)
    choose(page, "Attack")
    assert_calm(page, "#roll .option, [data-card]")

    for condition in ("blessed", "poisoned", "restrained"):
        gm.act("add_condition", targets=[bo.id], name=condition)
    gm.act("next_turn")
    assert_calm(caught_up(page, gm), "#roll .option, [data-card]")


@LANGUAGES
def test_a_full_gurps_sheet_against_eight_foes(server, devices, locale):
    gm, ada = party(server, "Ada", checks=None, game="gurps", initiative={"method": "static"})
    weapons = [SWORD | {"name": f"Thrusting Broadsword ({n}, Swung)"} for n in range(12)]
    skills = [{"name": f"Hidden Lore (Conspiracies {n})", "level": 11} for n in range(60)]
    ada.act("edit_character", **GURPS_ADA | {"shortcuts": weapons + skills, "block": 9})
    ada.act("join_fight")
    gm.act("add_combatant", **ORC | {"name": "Uruk Berserker", "count": 8})
    gm.act("deal_initiative")
    page = devices.at(ada, SMALL_PHONE, locale=locale)
    assert_calm(page, ".attacks .option, .reasons .option")
    assert_calm(tap(page, "[data-key^=deceptive]"), ".attacks .option, .reasons .option")
    gm.act("next_turn")
    assert_calm(caught_up(page, gm), ".choices .option")
    gm.act("make_roll", shortcut="Axe", against=ada.id, rolled=9)
    for condition in ("stunned", "prone", "crippled arm"):
        gm.act("add_condition", targets=[ada.id], name=condition)
    assert_calm(caught_up(page, gm), ".buttons .option, .reasons .option, #own .tag")
    assert page.locator("#menu-button").bounding_box()["y"] < 20


def test_the_gm_runs_each_monster_from_its_stat_block_without_scrolling(server, devices):
    foes = {"Lich": 1, "Adult Red Dragon": 1, "Ghoul": 3}
    gm, rory, *_ = fight(server, [ROGUE, *OTHERS], foes)
    gm.act("add_condition", targets=[rory.id], name="prone")
    page = devices.at(gm, SMALL_LAPTOP)
    for name in foes:
        turn_of(gm, name)
        assert_calm(caught_up(page, gm), ".decision .option, #hand .card")
        if name == "Adult Red Dragon":
            expect(centre(page)).to_contain_text(re.compile("fly 80 ft.*darkvision.*1/1", re.S))
        choose(page, "Rory")
        assert_calm(page, ".decision .option, #hand .card, .confirm")
    inspect(page)
    choose(page, "Tail Attack")
    expect(play_button(page)).to_contain_text("Tail Attack")


def test_a_maneuver_and_a_location_are_a_tap_each_and_a_parry_can_retreat(server, devices):
    gm, ada = party(server, "Ada", checks=None, game="gurps", initiative={"method": "static"})
    ada.act("edit_character", **GURPS_ADA)
    ada.act("join_fight")
    gm.act("add_combatant", **ORC | {"parry": 9, "shortcuts": [AXE]})
    gm.act("deal_initiative")
    laptop, phone = devices.at(gm, SMALL_LAPTOP), devices.at(ada, SMALL_PHONE)
    choose(phone, "Deceptive Attack", "+")
    expect(button(phone, "Orc 10")).to_be_visible()
    choose(phone, "Deceptive Attack 2")
    adjust(phone, "My own dice show", "9")
    taps(phone)

    choose(phone, "All-Out Attack (Determined)", "Hit location…")
    button(phone, "neck 13").tap()
    choose(laptop, "Retreat")
    assert (taps(phone), last(gm, "dice")["target"]) == (3, 13)
    adjust(laptop, "My own dice show", "11")
    button(laptop, "Parry 10").click()
    expect(option(phone, "Roll damage")).to_be_visible()
    assert (last(gm, "dice")["target"], order(gm)[0]["conditions"]) == (10, ["defenceless"])
