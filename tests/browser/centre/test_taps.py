"""How many taps a turn takes. Every tap counts, from the page as it opens."""

import re

from playwright.sync_api import expect

from tests.browser.cards_on_the_table.playing import play
from tests.browser.centre.heroes import CLERIC, OTHERS, ROGUE, caster, fight, hand, named, turn_of
from tests.browser.games import last, lay, party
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
    stage,
    taps,
)


def test_a_rogue_sees_why_two_cards_are_picked_and_repeats_a_sneak_attack_in_three(server, devices):
    gm, rory = fight(server, [ROGUE], {"Ogre": 2})
    gm.act("add_condition", targets=[named(gm, "Ogre")["id"]], name="prone")
    lay(gm, "9S", "8S")
    page = devices.at(rory, SMALL_PHONE)
    choose(page, "Ogre 2")
    expect(option(page, "Ogre 2 is prone")).to_contain_text("Advantage")
    expect(play_button(page)).to_contain_text("Play 2 cards")
    choose(page, "Ogre 2 is prone")
    play(page, "9S")
    choose(page, "Sneak Attack", "Roll damage")
    assert last(gm, "roll")["mode"] == "normal"

    gm.act("remove_condition", targets=[named(gm, "Ogre")["id"]], name="prone")
    turn_of(gm, "Rory")
    taps(caught_up(page, gm))
    play(page, "8S")
    choose(page, "Roll damage")
    assert (taps(page), last(gm, "damage_rolled")["effects"]) == (3, ["Sneak Attack"])


def test_a_clerics_spells_from_a_long_list(server, devices):
    gm, cleo, rory, *_ = fight(server, [CLERIC, ROGUE, *OTHERS], {"Goblin": 6, "Ogre": 1, "Orc": 1})
    gm.act("damage", targets=[rory.id], amount=60)
    laptop, page = devices.at(gm, SMALL_LAPTOP), devices.at(cleo, SMALL_PHONE)
    choose(page, "More…", "Healing Word", "Rory")
    assert (taps(page), named(gm, "Rory")["hp"] > 0) == (3, True)

    choose(page, "More…", "Bless", "Cleo", "Pia", "Rory")
    blessed = [
        name for name in ("Cleo", "Pia", "Rory") if "blessed" in named(gm, name)["conditions"]
    ]
    assert (taps(page), len(blessed)) == (5, 3)

    choose(page, "More…")
    latest = page.get_by_role("group", name="Latest").get_by_role("button")
    expect(latest).to_have_text([re.compile("Bless"), re.compile("Healing Word")])
    choose(page, "Fireball", "All foes", "Use Fireball")
    button(laptop, re.compile("^Play .* blind")).click()
    choose(page, "Roll damage")
    assert (taps(page), taps(laptop), named(gm, "Goblin")["defeated"]) == (5, 1, True)
    assert named(gm, "Ogre")["hp"] < 59


def test_a_wolfs_bite_takes_the_gm_four_and_a_trolls_three_attacks_six(server, devices):
    gm, rory, _ = fight(server, [ROGUE, OTHERS[1]], {"Wolf": 2, "Troll": 1})
    hand(gm, "9S", "8S", "7S", "6S")
    lay(gm, "2H")
    turn_of(gm, "Wolf")
    page, phone = devices.at(gm, SMALL_LAPTOP), devices.at(rory, SMALL_PHONE)
    choose(page, "Rory", "Pack Tactics")
    card(page, "9S").click()
    choose(page, "Roll damage")
    expect(centre(phone)).to_contain_text("Strength save")
    play(phone, "2H")
    expect(phone.locator("#own")).to_contain_text("prone")
    assert (taps(page), last(gm, "damage")["name"]) == (4, "Rory")
    expect(button(page, "Wolf 1 has acted")).to_be_visible()
    expect(page.get_by_label("Whose roll").locator(":checked")).to_have_text("Wolf 2")

    turn_of(gm, "Troll")
    choose(caught_up(page, gm), "Pia")
    for each in ("8S", "7S", "6S"):
        card(page, each).click()
    play_button(page).click()
    choose(page, "Damage ×3")
    hits = [each for each in gm.log() if each["type"] == "damage" and each["name"] == "Pia"]
    assert (taps(page), len(hits)) == (6, 3)


def test_an_empty_pool_asks_and_a_higher_slot_is_a_tap(server, devices):
    gm, cleo = fight(server, [caster("Cleo", ["Cure Wounds"], [1, 1])], {"Orc": 1})
    page, questions = devices.at(cleo, SMALL_PHONE), []
    page.on("dialog", lambda question: questions.append(question.message))
    choose(page, "Cure Wounds", "Adjust", "2", "Cleo")
    assert last(gm, "effect")["slot"] == 2
    choose(page, "Cure Wounds", "Cleo")
    expect(option(page, "Cure Wounds")).to_contain_text("0 left")
    assert questions == []
    choose(page, "Cure Wounds", "Cleo")
    assert questions == ["There is not enough left for Cure Wounds. Do it anyway?"]
    assert [each["type"] for each in gm.log()].count("effect") == 3


def test_real_dice_are_typed_for_a_hit_each_part_of_its_damage_and_a_save(server, devices):
    more = [{"dice": "2d6", "type": "fire"}]
    sword = ROGUE["shortcuts"][0] | {"damage_type": "piercing", "more_damage": more}
    hero = {"name": "Rory", "shortcuts": [sword]}
    gm, rory = fight(server, [hero], {"Hell Hound": 1}, checks=None)
    page = devices.at(rory, SMALL_PHONE)
    adjust(page, "My own dice show", "19")
    choose(page, "Hell Hound")
    adjust(page, "piercing", "6")
    choose(page, "Apply")
    expect(page.get_by_role("alert").filter(has_text="each type")).to_be_visible()
    adjust(page, "fire", "9")
    choose(page, "Apply")
    assert named(gm, "Hell Hound")["hp"] == 45 - 6

    gm.act("use_effect", save="Dexterity", dc=12, damage="1d4", targets=[rory.id])
    adjust(caught_up(page, gm), "My own dice show", "12")
    page.keyboard.press("Enter")
    expect(stage(page)).to_contain_text("Success")
    assert last(gm, "dice")["total"] == 12


def test_a_short_rest_spends_hit_dice_one_at_a_time(server, devices):
    gm, ada = party(server, "Ada")
    die = {"name": "Hit Die", "kind": "healing", "damage": "1d8", "pool": "Hit Dice"}
    pool = {"name": "Hit Dice", "most": 3, "back": "hit dice"}
    ada.act("edit_character", hp=30, shortcuts=[die], pools=[pool])
    gm.act("damage", targets=[ada.id], amount=25)
    page = devices.at(ada, SMALL_PHONE)
    gm.act("rest", kind="short")
    for left in (3, 2):
        expect(centre(page)).to_contain_text("Short rest")
        button(settled(page), f"Hit Die {left} left").tap()
    choose(page, "Done")
    expect(centre(page)).not_to_contain_text("Short rest")
    assert [each["type"] for each in gm.log()].count("healed") == 2


def test_a_half_made_roll_outlasts_a_reload(server, devices):
    _gm, ada = party(server, "Ada")
    page = devices.at(ada)
    choose(page, "Save")
    settled(page).get_by_role("textbox", name="Modifier").fill("+3")
    settled(page).reload()
    expect(option(page, "Save")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("textbox", name="Modifier")).to_have_value("+3")
