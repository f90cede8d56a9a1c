"""Savage Worlds, a real d20 and the box for typed dice. The dice are those of the seed."""

import re

from playwright.sync_api import expect

from tests.browser.inspection import inspect
from tests.rules.rolls.tables import BRUTE, D20_ADA
from tests.support.browser import LAPTOP, button, dialog, stage, taps
from tests.support.seats import new_table


def test_a_trait_roll_is_one_tap_on_a_die_and_shows_its_raises(evening):
    phone = evening("savage-worlds", {"name": "Ada"}, method="savage").phone
    die = button(phone.get_by_role("form", name="Rolls"), "d8")
    expect(die).to_be_in_viewport()
    die.click()
    expect(stage(phone)).to_contain_text("Success with 2 raises")
    assert taps(phone) == 1


def test_a_roll_that_is_slow_to_be_answered_shows_that_it_is_on_its_way(evening):
    phone = evening("savage-worlds", {"name": "Ada"}, method="savage").phone
    phone.route("**/actions*", lambda route: None)
    die = button(phone.get_by_role("form", name="Rolls"), "d8")
    die.click()
    expect(die).to_have_css("opacity", "0.55")


def test_enter_after_a_modifier_does_not_choose_a_die_for_a_call(evening):
    table = evening("savage-worlds", {"name": "Ada"}, method="savage")
    table.gm.act("call_dice", label="Notice")
    call = table.phone.get_by_role("form", name="roll Notice")
    call.get_by_label("Modifier", exact=True).fill("2")
    table.phone.keyboard.press("Enter")
    button(call, "d8").click()
    expect(stage(table.phone)).to_contain_text("Notice")
    assert table.last_roll()["read_as"] == "{1d8!,1d6!}kh1+2 vs 4"


def test_a_game_that_is_chosen_brings_its_own_initiative(server, devices):
    page = devices.open(server.public_url)
    page.get_by_text("Settings", exact=True).tap()
    page.get_by_role("radio", name="Savage Worlds").tap()
    method = page.get_by_label("Method of initiative")
    expect(method).to_have_value('"savage"')

    method.select_option('"static"')
    page.get_by_role("link", name="Odds").tap()
    page.wait_for_url("**/odds*")
    page.go_back()
    expect(method).to_have_value('"static"')
    expect(page.get_by_role("radio", name="Action cards")).to_be_checked()


def test_a_fight_with_a_real_d20(evening):
    foes = [BRUTE | {"name": "Goblin", "count": 6, "hp": 7}, BRUTE | {"ac": 2}]
    table = evening("dnd5e", D20_ADA, foes, method="d20")
    laptop, phone = table.laptop, table.phone
    button(phone.get_by_role("group", name="Attack"), "Brute").click()
    button(stage(phone), re.compile("^Damage")).click()
    expect(stage(phone)).to_contain_text("damage")
    assert taps(phone) == 2
    assert table.entry("Brute")["hp"] < 59

    phone.get_by_role("radio", name="Fireball").check()
    for target in ("Goblin ×6", "Brute"):
        phone.get_by_role("group", name="Targets").get_by_label(target).check()
    inspect(phone)
    button(phone, "Cast").click()
    button(laptop, "Roll for each").click()
    expect(stage(phone).get_by_role("listitem")).to_have_count(7)
    button(stage(phone), re.compile("^Damage")).click()
    expect(stage(phone).get_by_role("listitem").filter(has_text="Failure")).to_have_count(0)
    assert taps(phone) + taps(laptop) == 6
    assert table.entry("Goblin")["defeated"]

    table.ada.act("end_turn")
    table.gm.act("damage", targets=[table.ada.id], amount=20)
    table.gm.act("next_turn")
    death_save = button(phone.get_by_role("form", name="Ada: Death save"), re.compile("^Roll"))
    expect(death_save).to_be_in_viewport()
    expect(button(phone, "Brute")).to_be_hidden()
    death_save.click()
    expect(stage(phone)).to_contain_text(re.compile("Ada has|Ada gets up"))


def test_who_rolls_and_the_wild_die_outlast_a_roll_and_a_change_of_the_group(evening):
    table = evening(
        "savage-worlds", {"name": "Ada"}, [{"name": "Orc", "count": 3, "speed": 9}], method="static"
    )
    pad = table.laptop.get_by_role("form", name="Rolls")
    pad.get_by_label("Who rolls").select_option(label="Orc 2")
    pad.get_by_label("Wild die").check()
    pad.get_by_label("Target").fill("6")
    button(pad, "d8").click()
    expect(stage(table.laptop)).to_contain_text("Orc 2")
    expect(pad).not_to_have_attribute("data-waiting", re.compile(""))
    expect(pad.get_by_label("Who rolls").locator(":checked")).to_have_text("Orc 2")
    expect(pad.get_by_label("Wild die")).to_be_checked()

    table.gm.act("defeat", combatant=table.entry("Orc")["members"][0]["id"])
    expect(pad.get_by_role("option")).to_have_count(2)
    pad.get_by_label("Who rolls").select_option(label="Orc 3")
    table.gm.act("undo")
    expect(pad.get_by_role("option")).to_have_count(3)
    expect(pad.get_by_label("Who rolls").locator(":checked")).to_have_text("Orc 3")


def test_a_call_for_a_save_uses_the_save_and_ends_in_a_group_result(evening):
    table = evening("dnd5e", D20_ADA)
    laptop, phone = table.laptop, table.phone
    table.gm.seat_player("Bo")
    form = dialog(laptop, "Ask for a roll")
    form.get_by_label("What for").fill("Dexterity")
    form.get_by_label("Target", exact=True).fill("1")
    form.get_by_role("radio", name="Save").check()
    button(form, "Ask").click()
    button(phone.get_by_role("form", name="roll Dexterity save"), "Roll +4").click()
    button(laptop, "Roll for Bo").click()
    expect(stage(phone)).to_contain_text("2 of 2 succeed.")

    phone.get_by_label("Bonus die").fill("+d4")
    button(phone, "Bow +5").click()
    expect(button(stage(phone), "Roll damage")).to_be_visible()
    assert table.last_roll()["read_as"] == "1d20+5+1d4"
    button(stage(phone), "Roll damage").click()
    expect(stage(phone)).to_contain_text("1d8+3")


def test_suit_checks_show_no_dice_until_the_gm_asks(server, devices):
    gm = new_table(server, checks={"system": "suit-checks"})
    page = devices.at(gm, LAPTOP)
    expect(page.get_by_label("Dice to roll")).to_be_hidden()
    expect(page.get_by_role("form", name="Rolls")).to_be_hidden()
    gm.act("use", tool="dice", on=True)
    expect(page.get_by_role("form", name="Rolls")).to_be_visible()

    box = page.get_by_label("Dice to roll")
    box.fill("2d6r1")
    box.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="2d6ro1")).to_be_visible()
    box.fill("1000+2d6ro1")
    page.get_by_role("region", name="Dice").get_by_label("Secret").check()
    box.press("Enter")
    total = page.locator(".felt, .aside").get_by_text(re.compile(r"\b10\d\d\b"))
    total = total.filter(visible=True)
    expect(total.first).to_be_visible()
    page.get_by_label("Cover").check()
    expect(total).to_have_count(0)
