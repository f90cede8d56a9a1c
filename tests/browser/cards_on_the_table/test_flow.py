"""A fight beside the cards, with every tap counted."""

import re

from playwright.sync_api import expect

from tests.browser.cards_on_the_table.playing import expect_marks, held, play
from tests.browser.games import last, lay, order, party
from tests.support.browser import (
    LAPTOP,
    SMALL_PHONE,
    button,
    card,
    caught_up,
    centre,
    choose,
    option,
    play_button,
    stage,
    taps,
)

WIZARD = [
    {"name": "Fire Bolt", "kind": "attack", "modifier": 5, "damage": "1d10"},
    {"name": "Fireball", "kind": "effect", "damage": "20+1d2", "save": "Dexterity", "dc": 13},
    {"name": "Constitution save", "kind": "save", "modifier": 2},
]
GOBLIN = [
    {"name": "Scimitar", "kind": "attack", "modifier": 4, "damage": "1d6+2"},
    {"name": "Dexterity save", "kind": "save", "modifier": 2},
]


def fight(server, **goblins):
    """Ada has the turn, then six goblins, their boss and Bo."""
    gm, ada, bo = party(server, "Ada", "Bo", initiative={"method": "d20"})
    ada.act("edit_character", name="Ada", hp=20, ac=12, shortcuts=WIZARD)
    gm.act("add_party")
    gm.act(
        "add_combatant", **{"name": "Goblin", "count": 6, "ac": 15, "shortcuts": GOBLIN} | goblins
    )
    gm.act("add_combatant", name="Boss", hp=30, ac=17, shortcuts=GOBLIN)
    for name, total in (("Ada", 20), ("Goblin", 15), ("Boss", 10), ("Bo", 5)):
        gm.act("set_total", combatant=named(gm, name)["id"], total=total)
    gm.act("deal_initiative")
    return gm, ada, bo


def named(seat, name):
    return next(entry for entry in order(seat) if entry["name"] == name)


def roll_damage(page):
    choose(page, "Roll damage")
    expect(option(page, "Roll damage")).to_have_count(0)


def test_a_players_attack_takes_four_taps_and_the_next_three(server, devices):
    gm, ada, _bo = fight(server, hp=50)
    lay(gm, "2S", "7H", "5S", "9H", "6H")
    page = devices.at(ada, SMALL_PHONE)
    form = centre(page)
    choose(page, "Goblin 2")
    expect(option(page, "Ada")).to_be_hidden()
    expect_marks(page, {"2S": "? 17"})
    for each in (*form.locator("[data-card]").all(), play_button(page), option(page, "Adjust")):
        expect(each).to_be_in_viewport(ratio=1)
    play(page, "2S")
    expect(stage(page)).to_contain_text("Hit")
    assert taps(page) == 3
    roll_damage(page)
    wounded = named(gm, "Goblin")["members"][1]["hp"]
    assert taps(page) == 1 and wounded < 50

    play(page, "5S")
    roll_damage(page)
    assert taps(page) == 3 and named(gm, "Goblin")["members"][1]["hp"] < wounded

    play(page, "7H")
    expect(stage(page)).to_contain_text("Miss")
    lay(gm, "2C", "9H", "6H")
    expect_marks(page, {"2C": "✓ 17", "9H": "? 14", "6H": "✗ 11"})
    expect(option(page, "Goblin 1")).to_contain_text("AC 13–17")

    card(page, "2C").tap()
    gm.act("defeat", combatant=named(gm, "Goblin")["members"][1]["id"])
    expect(play_button(page)).to_be_disabled()
    choose(page, "Boss")
    gm.act("defeat", combatant=named(gm, "Boss")["id"])
    expect_marks(page, {"2C": "= 17"})
    expect(form.locator(".targets [aria-pressed=true]")).to_have_count(0)


def test_a_monsters_attack_takes_three_clicks_and_may_break_concentration(server, devices):
    gm, ada, _bo = fight(server, hp=7)
    gm.act("add_condition", targets=[ada.id], name="concentrating")
    lay(gm, "9S", "2H")
    gm.act("move_card", card="9S", to="hand")
    gm.act("next_turn")
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    choose(page, "Ada")
    expect_marks(page, {"9S": "✓ 23"})
    card(page, "9S").click()
    expect(stage(phone)).to_contain_text("Goblin 1 · Scimitar on Ada")
    expect(stage(phone)).not_to_contain_text("23")
    roll_damage(page)
    assert taps(page) == 3 and named(gm, "Ada")["hp"] < 20
    choose(page, "Others…")
    expect(option(page, "Goblin 1")).to_be_visible()
    expect(option(page, "Goblin 2")).to_be_hidden()

    expect(play_button(phone)).to_contain_text("Constitution save for concentration against 10")
    expect_marks(phone, {"2H": "✗ 4"})
    play(phone, "2H")
    expect(play_button(phone)).not_to_contain_text("concentration")
    assert named(gm, "Ada")["conditions"] == []


def test_a_fireball_on_seven_foes_takes_six_taps_and_two_more_to_swap(server, devices):
    gm, ada, _bo = fight(server, hp=7)
    page, phone = devices.at(gm, LAPTOP), devices.at(ada, SMALL_PHONE)
    choose(phone, "Fireball", "Goblin ×6", "Boss", "Use Fireball")

    saves = page.get_by_role("group", name="Who rolls")
    expect(saves.get_by_role("button")).to_have_count(7)
    choose(page, "Boss")
    best = held(page).last.get_attribute("data-card")
    held(page).last.click()
    button(page, re.compile("^Play 5 and 2 blind")).click()
    expect(stage(phone).get_by_role("listitem")).to_have_count(7)
    expect(stage(phone)).to_contain_text("Goblin 6")
    roll_damage(phone)
    assert taps(page) + taps(phone) == 8

    rolls = {each["name"]: each for each in gm.log() if each["type"] == "roll"}
    assert (len(rolls), rolls["Boss"]["used"], rolls["Boss"]["outcome"]) == (7, best, "success")
    assert named(gm, "Boss")["hp"] in (19, 20)
    assert named(ada, "Goblin")["defeated"]


def test_a_dying_players_phone_opens_on_the_death_save(server, devices):
    gm, ada, _bo = fight(server, hp=7)
    lay(gm, "2H", "AS")
    ada.act("play", cards=["2H"], shortcut="Fire Bolt", against=named(gm, "Boss")["id"])
    page = devices.at(ada, SMALL_PHONE)
    gm.act("next_turn")
    gm.act("damage", targets=[ada.id], amount=25)
    caught_up(page, gm).locator("#log").scroll_into_view_if_needed()
    for _turn in range(3):
        gm.act("next_turn")
    expect(centre(page)).to_contain_text("make a death save")
    expect(card(page, "AS")).to_be_in_viewport(ratio=1)
    expect(option(page, "Fire Bolt")).to_have_count(0)
    expect_marks(page, {"AS": "✓ 11"})
    play(page, "AS")
    expect(stage(page)).to_contain_text("Ada has passed 1 and failed 0.")
    assert taps(page) == 2 and last(gm, "roll")["kind"] == "death_save"

    gm.act("heal", targets=[ada.id], amount=4)
    expect(option(caught_up(page, gm), "Fire Bolt")).to_be_visible()
    gm.act("end_combat")
    expect(stage(page)).to_contain_text("The fight is over")
