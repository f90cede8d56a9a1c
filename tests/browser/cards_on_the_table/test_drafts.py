"""A half-made roll belongs to one moment, and shows nothing that is not so."""

from playwright.sync_api import expect

from tests.browser.cards_on_the_table.playing import expect_marks, held, play
from tests.browser.games import checks, last, lay, order, party
from tests.support.bad_link import BadLink
from tests.support.browser import (
    LAPTOP,
    adjust,
    button,
    card,
    caught_up,
    centre,
    choose,
    dialog,
    live,
    option,
    play_button,
    settled,
    stage,
)


def test_a_call_inherits_nothing_and_ticks_nothing_against_a_hidden_target(server, devices):
    gm, cy, bo = party(server, "Cy", "Bo")
    cy.act("add_shortcut", name="Dexterity check", modifier=2)
    cy.act("add_shortcut", name="Dexterity save", kind="save", modifier=5)
    lay(gm, "7S", "2H", "AS")
    gm_page, page = devices.at(gm, LAPTOP), devices.at(cy)
    choose(page, "More…", "Attack")
    adjust(page, "Modifier", "+7")
    adjust(page, "Target", "13")
    card(page, "7S").tap()
    expect(play_button(page)).to_contain_text("Attack against 13 · 17 + 7 = 24: hits")

    form = dialog(gm_page, "Call for a roll")
    form.get_by_label("For", exact=True).fill("Heimlichkeit")
    form.get_by_label("Target", exact=True).fill("731")
    form.get_by_label("Hide the target").check()
    button(form, "Call").click()
    expect(centre(page)).to_contain_text("The GM asks for: Heimlichkeit")
    expect(play_button(page)).to_be_disabled()
    expect(page.get_by_label("Target")).to_have_count(0)
    expect_marks(page, {"7S": "= 19"})
    choose(gm_page, "Roll for Cy")
    expect_marks(gm_page, {"7S": "= 19"})
    play(page, "7S")
    expect(stage(page)).to_contain_text("Failure")
    assert "731" not in page.locator("main").inner_text()

    gm.act("call_roll", kind="save", label="Dexterity", target=16)
    expect(stage(page)).to_contain_text("Dexterity save")
    expect(play_button(page)).to_contain_text("Dexterity save against 16")
    expect_marks(page, {"AS": "✓ 16", "2H": "✗ 7"})
    bo.act("play", cards=["2H"])
    play(caught_up(page, gm), "AS")
    expect(stage(gm_page)).to_contain_text("Succeeded: Cy. Failed: Bo.")


def test_a_call_outlasts_another_roll_and_a_late_roll_does_not_answer_it(server, devices):
    gm, ada = party(server, "Ada")
    ada.act("add_shortcut", name="Rapier", kind="attack", modifier=4, bonus_dice="1d4")
    lay(gm, "2H", "3H")
    page = devices.at(ada)
    with BadLink(page, server).delayed():
        play(page, "2H")
        gm.act("call_roll", label="Stealth", target=13, hide_outcome=True)
    expect(page.locator("body > .notice")).not_to_be_empty()
    assert "2H" in checks(gm)["table"]

    choose(page, "Later", "Rapier", "Adjust")
    expect(option(page, "Rapier")).to_contain_text("+4+1d4")
    button(page, "Modifier up").tap()
    play(page, "2H")
    expect(play_button(page)).to_contain_text("Stealth")
    attack = last(gm, "roll")
    assert (attack["total"] - attack["bonus"], attack["bonus_dice"]) == (7, "1d4")
    play(page, "3H")
    expect(stage(page)).to_contain_text("Ada · Stealth")
    expect(stage(page)).not_to_contain_text("Failure")
    assert last(gm, "roll")["outcome"] == "failure"


def test_a_foes_roll_is_secret_while_it_is_hidden_and_ends_with_it(server, devices):
    gm, ada = party(server, "Ada")
    gm.act("add_combatant", name="Assassin", shortcuts=[{"name": "Stealth", "modifier": 9}])
    assassin = order(gm)[0]["id"]
    page = devices.at(gm, LAPTOP)
    adjust(page, "Whose roll", "Assassin")
    choose(page, "Stealth")
    with BadLink(page, server).delayed():
        held(page).first.click()
        gm.act("hide", combatant=assassin, hidden=True)
    expect(stage(page)).to_contain_text("Assassin · Stealth · secret")

    choose(settled(page), "Stealth")
    expect(centre(page)).to_contain_text("Assassin is hidden, so this roll is secret.")
    adjust(page, "Contest with", "Ada")
    adjust(page, "The player rolls", "Perception")
    held(page).first.click()
    expect(stage(page)).to_contain_text("Contest: Perception")
    lay(gm, "2H")
    assert [event["target"] for event in ada.act("play", cards=["2H"])["events"]] == [None]

    choose(caught_up(page, gm), "Stealth")
    adjust(page, "Modifier", "+3")
    page.get_by_label("Cover").check()
    expect(centre(page).locator("input:visible, .option:visible")).to_have_count(0)
    page.get_by_label("Cover").uncheck()
    gm.act("remove_combatant", combatant=assassin)
    expect(centre(page).get_by_label("Modifier", exact=True)).to_have_value("")
    held(page).first.click()
    expect(stage(page)).to_contain_text("GM · Check")
    assert "Stealth" not in str(ada.log())


def test_a_draft_outlasts_a_save_a_lost_socket_and_a_turn_but_no_pick_outlasts_its_terms(
    server, devices
):
    gm, ada = party(server, "Ada", initiative={"method": "static"})
    bow = {"name": "Bow", "kind": "attack", "modifier": 5, "damage": "1d8"}
    ada.act("edit_character", hp=9, speed=1, shortcuts=[bow | {"name": "Axe"}, bow])
    gm.act("add_combatants", combatants=[{"name": name, "ac": 10} for name in ("Orc", "Wolf")])
    gm.act("add_party")
    gm.act("deal_initiative")
    lay(gm, "7S", "2H", "3H")
    page, sockets = devices.at(ada), []
    page.route_web_socket("**/live", lambda each: (sockets.append(each), each.connect_to_server()))
    page.reload()
    choose(live(page), "Bow", "Wolf")
    adjust(page, "Modifier", "+2")

    gm.act("use_effect", label="Gas", save="Constitution", dc=9, targets=[ada.id])
    expect(centre(page)).to_contain_text("Ada: Constitution save · Gas")
    play(page, "2H")
    expect(play_button(page)).to_contain_text("Bow on Wolf")
    sockets[0].close()
    gm.act("next_turn"), gm.act("next_turn")
    card(caught_up(page, gm), "7S").tap()
    expect(play_button(page)).to_contain_text("Bow on Wolf · 17 + 7 = 24")

    gm.act("add_condition", targets=[ada.id], name="blessed")
    expect(play_button(page)).to_be_disabled()
    choose(page, "blessed")
    play(page, "7S")
    expect(stage(page)).to_contain_text("Hit")
    assert (last(gm, "roll")["total"], last(gm, "roll")["victim"]) == (24, "Wolf")
