"""Savage Worlds, a real d20 and the box for typed dice. The dice are those of the seed."""

import re

from playwright.sync_api import expect

from tests.browser.inspection import inspect
from tests.rules.rolls.tables import BRUTE, D20_ADA
from tests.support.browser import (
    LAPTOP,
    adjust,
    button,
    caught_up,
    centre,
    choose,
    dialog,
    option,
    settled,
    stage,
    taps,
)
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
    call = centre(table.phone)
    expect(call).to_contain_text("The GM asks for: Notice")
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
    choose(phone, "Brute", "Roll damage")
    expect(stage(phone)).to_contain_text("damage")
    assert taps(phone) == 2
    assert table.entry("Brute")["hp"] < 59

    choose(phone, "Fireball", "Goblin ×6", "Brute")
    inspect(phone)
    choose(phone, "Use Fireball")
    button(laptop, "Roll for each").click()
    expect(stage(phone).get_by_role("listitem")).to_have_count(7)
    choose(caught_up(phone, table.gm), "Roll damage")
    expect(stage(phone).get_by_role("listitem").filter(has_text="Failure")).to_have_count(0)
    assert taps(phone) + taps(laptop) == 6
    assert table.entry("Goblin")["defeated"]

    table.ada.act("end_turn")
    table.gm.act("damage", targets=[table.ada.id], amount=20)
    table.gm.act("next_turn")
    expect(centre(phone)).to_contain_text("Ada is dying: make a death save")
    death_save = option(phone, "Roll")
    expect(death_save).to_be_in_viewport()
    expect(option(phone, "Brute")).to_be_hidden()
    death_save.click()
    expect(stage(phone)).to_contain_text(re.compile("Ada has|Ada gets up"))


def test_the_gm_chooses_who_of_a_group_rolls_and_that_outlasts_a_change_of_the_group(evening):
    table = evening(
        "savage-worlds", {"name": "Ada"}, [{"name": "Orc", "count": 3, "speed": 9}], method="static"
    )
    laptop, who = table.laptop, table.laptop.get_by_label("Whose roll")
    adjust(laptop, "Target", "6")
    adjust(laptop, "Whose roll", "Orc 2")
    adjust(laptop, "Wild die", "With it")
    choose(laptop, "d8")
    expect(stage(laptop)).to_contain_text("Orc 2")
    assert table.last_roll()["read_as"] == "{1d8!,1d6!}kh1 vs 6"

    table.gm.act("defeat", combatant=table.entry("Orc")["members"][0]["id"])
    expect(who.get_by_role("option", name="Orc")).to_have_count(2)
    adjust(laptop, "Whose roll", "Orc 3")
    table.gm.act("undo")
    expect(who.get_by_role("option", name="Orc")).to_have_count(3)
    expect(who.locator(":checked")).to_have_text("Orc 3")


def test_a_wild_card_soaks_a_wound_and_an_extra_is_shaken(evening):
    axe = {"name": "Axe", "kind": "attack", "level": 8, "damage": "2d6"}
    numbers = {"parry": 5, "toughness": 6, "shortcuts": [axe]}
    orc = {"name": "Orc", "speed": 1} | numbers
    table = evening("savage-worlds", {"name": "Ada", "speed": 9} | numbers, [orc], method="static")
    laptop, phone = table.laptop, table.phone
    for page, victim, damage in ((phone, "Orc", "7"), (laptop, "Ada", "10")):
        adjust(caught_up(page, table.gm), "My own dice show", "6")
        choose(page, victim)
        adjust(page, "Damage", damage)
        choose(page, "Apply")
        if page is phone:
            table.ada.act("end_turn")
            expect(centre(laptop)).to_contain_text("Orc: Spirit roll to recover")
            adjust(laptop, "My own dice show", "5")
            choose(laptop, "Roll")

    expect(centre(phone)).to_contain_text("Ada: Soak")
    expect(option(phone, "Let it stand")).to_be_in_viewport()
    assert table.entry("Ada")["wound_count"] == 1
    adjust(phone, "My own dice show", "5")
    choose(phone, "Roll")
    assert table.entry("Ada")["wound_count"] == 0


def test_a_call_for_a_save_uses_the_save_and_ends_in_a_group_result(evening):
    table = evening("dnd5e", D20_ADA)
    laptop, phone = table.laptop, table.phone
    table.gm.seat_player("Bo")
    form = dialog(laptop, "Call for a roll")
    form.get_by_label("For", exact=True).fill("Dexterity")
    form.get_by_label("Target", exact=True).fill("1")
    form.get_by_label("Kind").select_option("save")
    button(form, "Call").click()
    button(phone, "Roll +4").click()
    settled(phone)
    choose(caught_up(laptop, table.gm), "Roll for Bo", "Roll")
    expect(stage(phone)).to_contain_text("2 of 2 succeed.")

    choose(settled(phone), "More…", "Bow")
    adjust(phone, "Modifier", "+d4")
    button(phone, "Roll +5+1d4").click()
    expect(option(phone, "Roll damage")).to_be_visible()
    assert table.last_roll()["read_as"] == "1d20+5+1d4"
    choose(phone, "Roll damage")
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
