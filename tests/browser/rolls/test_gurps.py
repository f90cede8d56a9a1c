"""GURPS on the page. The dice are those of the seed."""

import re

from playwright.sync_api import expect

from tests.browser.inspection import inspect
from tests.rules.rolls.tables import GURPS_ADA, ORC, STEALTH, SWORD
from tests.support.browser import (
    adjust,
    button,
    caught_up,
    centre,
    choose,
    dialog,
    live,
    option,
    settled,
    stage,
    taps,
)


def test_a_skill_is_one_tap_and_a_modifier_a_stepper_away(evening):
    table = evening("gurps", GURPS_ADA)
    phone = table.phone
    button(phone, "Stealth 12").click()
    expect(stage(phone)).to_contain_text(re.compile(r"(Success|Failure) by \d"))
    assert (taps(phone), table.last_roll()["target"]) == (1, 12)

    button(phone, "Modifier down").click()
    button(phone, "Perception 12").click()
    expect(stage(phone)).to_contain_text("against 12")
    assert taps(phone) == 2
    expect(phone.get_by_label("Modifier", exact=True)).to_have_value("")

    choose(settled(phone), "Adjust")
    centre(phone).get_by_label("Level").fill("9")
    centre(phone).get_by_label("Level").press("Enter")
    expect(stage(phone)).to_contain_text("against 9")


def test_the_gm_asks_for_a_quick_contest_and_for_a_secret_roll(evening):
    table = evening("gurps", GURPS_ADA)
    laptop, phone = table.laptop, table.phone
    button(phone, "Modifier up").click()
    form = dialog(laptop, "Call for a roll")
    form.get_by_label("For", exact=True).fill("Stealth")
    form.get_by_label("Hide the outcome").check()
    form.get_by_text("Quick contest").click()
    form.get_by_label("The opponent's level").fill("3")
    inspect(laptop)
    button(form, "Call").click()
    taps(phone)
    button(phone, "Roll 12").click()
    expect(stage(laptop)).to_contain_text("Ada wins the contest.")
    expect(stage(caught_up(phone, table.gm))).not_to_contain_text(re.compile("wins|Success|Fail"))
    assert (taps(phone), table.last_roll()["target"]) == (1, 12)

    heard = table.ada.log()
    form = dialog(laptop, "Call for a roll")
    form.get_by_label("For", exact=True).fill("Per")
    form.get_by_label("Roll it for them, in secret").check()
    button(form, "Call").click()
    expect(stage(laptop)).to_contain_text("against 13")
    assert table.ada.log() == heard
    laptop.get_by_label("Cover").check()
    expect(laptop.get_by_text("against 13")).to_be_hidden()


def test_a_fight_from_attack_to_defence_to_damage_to_the_roll_for_health(evening):
    table = evening("gurps", GURPS_ADA, [ORC | {"hp": 10, "parry": 3}], seed=5, method="static")
    laptop, phone = table.laptop, table.phone
    button(phone, "Orc 14").click()
    expect(phone.get_by_text("Waiting for Orc to defend.")).to_be_in_viewport()
    expect(button(laptop, "Dodge 8")).to_be_visible()
    button(laptop, "Parry 3").click()
    choose(phone, "Roll damage")
    expect(centre(laptop)).to_contain_text("Orc: HT roll for a major wound")
    button(laptop, "Roll 12").click()
    expect(centre(laptop)).not_to_contain_text("major wound")
    assert (taps(phone), taps(laptop), table.entry("Orc")["shock"]) == (2, 2, 4)

    table.ada.act("end_turn")
    expect(button(laptop, "shock −4")).to_be_visible()
    adjust(laptop, "Modifier", "+4")
    taps(laptop)
    button(laptop, re.compile("^Ada 13")).click()
    expect(stage(laptop)).to_contain_text("shock")
    expect(button(phone, "Parry 10")).to_be_in_viewport()
    inspect(phone)
    button(phone, "No defence").click()
    choose(laptop, "Roll damage")
    expect(phone.locator("#own")).to_contain_text("shock")
    expect(stage(phone)).to_contain_text(re.compile(r"Ada takes \d+ damage"))
    assert (taps(phone), taps(laptop)) == (1, 2)


def test_a_long_sheet_and_a_foes_roll_stay_in_sight(evening):
    swords = [SWORD | {"name": f"Heirloom broadsword {number}"} for number in range(12)]
    ada = GURPS_ADA | {"shortcuts": [*swords, STEALTH]}
    table = evening("gurps", ada, [ORC], seed=5, method="static")
    laptop, phone, orc = table.laptop, table.phone, table.entry("Orc")["id"]
    expect(option(phone, "Orc")).to_be_in_viewport(ratio=1)
    table.ada.act("make_roll", shortcut="Heirloom broadsword 9", against=orc)
    phone.reload()
    expect(option(live(phone), "Heirloom broadsword 9")).to_be_in_viewport()

    choose(phone, "More…")
    phone.evaluate("scrollTo(0, 600)")
    expect(stage(phone)).not_to_be_in_viewport()
    button(phone.get_by_role("dialog"), "Stealth 12").tap()
    expect(stage(phone)).to_be_in_viewport(ratio=1)

    phone.get_by_role("region", name="Log").scroll_into_view_if_needed()
    table.gm.act("make_roll", combatant=orc, shortcut="Axe", against=table.ada.id, modifier=2)
    expect(button(phone, "Parry 10")).to_be_in_viewport()

    line = laptop.get_by_role("region", name="Log").locator("li:visible").first
    expect(line).to_contain_text(re.compile("^Orc attacks.*vs 15"))
    laptop.get_by_label("Cover").check()
    expect(line).to_contain_text("Orc attacks")
    expect(stage(laptop)).to_contain_text(re.compile("Orc.*Success", re.S), use_inner_text=True)
    assert not re.search("(vs|against) 15", line.inner_text() + stage(laptop).inner_text())


def test_the_gm_rolls_for_anyone_in_the_fight(evening):
    table = evening("gurps", GURPS_ADA, [ORC], method="static")
    laptop = table.laptop
    adjust(laptop, "Whose roll", "Ada")
    choose(laptop, "Orc")
    expect(stage(table.phone)).to_contain_text("Ada · Sword · Orc")
