"""From a file on the GM's computer to a shortcut on a player's phone."""

import json
import re

from playwright.sync_api import expect

from tests.browser.fight.rows import STAT_BLOCK, box, row
from tests.browser.games import order, party
from tests.support.browser import LAPTOP, SMALL_PHONE, button, caught_up, dialog

KNIGHT = {
    "Name": "Knight",
    "HP": {"Value": 30},
    "AC": {"Value": 18},
    "Abilities": {"Str": 16, "Dex": 12, "Con": 14, "Int": 10, "Wis": 10, "Cha": 10},
    "Actions": [{"Name": "Lance", "Content": "+5 to hit. Hit: 9 (1d12 + 3) piercing damage."}],
}


def file(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def roster(gm):
    return [entry["name"] for entry in gm.view()["roster"]]


def shortcuts(player):
    return [each["name"] for each in player.view()["character"]["shortcuts"]]


def test_a_character_is_read_given_and_read_again(server, devices):
    gm, ada = party(server, "Ada")
    ada.act("add_shortcut", name="Lucky coin", modifier=1)
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    panel = dialog(page, "Roster")
    files = [file("knight.json", json.dumps(KNIGHT)), file("map.pdf", "%PDF-1.7\n")]
    panel.locator("[type=file]").set_input_files(files)
    expect(panel).to_contain_text("Knight Initiative +1 · HP 30 · AC 18")
    expect(panel).to_contain_text(re.compile("map.pdf: .*PDF"))
    assert roster(gm) == ["Ada"]

    button(panel, "Add 1 to the roster").click()
    panel.get_by_role("radio", name="Knight").check()
    panel.get_by_label("Played by").select_option(label="Ada")
    button(panel, "Give").click()
    expect(phone.locator("#own")).to_contain_text("30/30 HP")
    assert {"Lucky coin", "Lance"} <= set(shortcuts(ada))

    gm.act("add_party")
    gm.act("damage", targets=[ada.id], amount=4)
    caught_up(page, gm)
    levelled = json.dumps(KNIGHT | {"HP": {"Value": 38}}).replace("+5 to hit", "+6 to hit")
    panel.locator("[type=file]").set_input_files([file("knight.json", levelled)])
    changes = ["Maximum HP: 30 → 38", re.compile(r"Lance: \+5 .* → \+6")]
    expect(panel.locator(".changes li")).to_have_text(changes)
    expect(button(panel, "Update 1")).to_be_disabled()
    panel.get_by_label("Its next level").check()
    button(panel, "Update 1").click()
    expect(row(phone, "Knight")).to_contain_text("34/38 HP")
    assert (roster(gm), shortcuts(ada)[0]) == (["Ada", "Knight"], "Lucky coin")

    gm.act("damage", targets=[order(gm)[0]["id"]], amount=99)
    caught_up(page, gm)
    panel.locator("[type=file]").set_input_files([file("knight.json", json.dumps(KNIGHT))])
    panel.get_by_label("A new character").check()
    button(panel, "Add 1 to the roster").click()
    expect(row(phone, "Knight")).to_contain_text("30/30 HP")

    gm.act("damage", targets=[order(gm)[0]["id"]], amount=4)
    gm.act("add_characters", characters=[{"name": "Paladin", "hp": 40}])
    panel.get_by_role("radio", name="Paladin").check()
    button(panel, "Give as the next level").click()
    expect(row(phone, "Paladin")).to_contain_text("36/40 HP")


def test_an_encounter_is_prepared_and_edited_unseen(server, devices):
    gm, ada = party(server, "Ada")
    page = devices.at(gm, SMALL_PHONE)
    panel = dialog(page, "Roster")
    panel.get_by_text("Prepare an encounter").click()
    panel.get_by_label("Name", exact=True).fill("Ford")
    panel.get_by_label("Foes to add").fill("Goblin x4\nCount Orlo hp 77\nRat")
    button(panel, "Add").click()
    panel.get_by_text("Goblin ×4, Count Orlo, Rat").click()
    button(panel, "Remove: Rat").click()
    expect(panel.get_by_text("Goblin ×4, Count Orlo", exact=True)).to_be_visible()
    panel.get_by_label("Goblin", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(panel).to_contain_text("Goblin ×2, Count Orlo")
    with page.expect_response("**/actions*"):
        panel.get_by_label("Hidden").last.check()
    assert order(gm) == []
    caught_up(page, gm)
    with page.expect_response("**/actions*"):
        button(panel, "Load: Ford").click()
    assert [(each["name"], each["count"]) for each in order(ada)] == [("Goblin", 2)]
    assert order(gm)[1]["hp"] == 77


def test_the_gm_is_asked_about_a_player_who_has_a_combatants_name(server, devices):
    gm, ada = party(server, "Ada")
    gm.act("add_combatant", name="Aldith", hp=9)
    ada.act("rename_seat", name="Aldith")
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    expect(row(phone, "Aldith")).not_to_contain_text("HP")
    button(page, "Give it to them").click()
    expect(row(phone, "Aldith")).to_contain_text("9/9 HP")


def test_a_dropped_list_is_searched_and_an_encounter_is_not_replaced_unasked(server, devices):
    (gm,) = party(server, checks=None)
    page = devices.at(gm, LAPTOP)
    rows = "".join(f"Monster {number};5,5;{number}\n" for number in range(1, 3001))
    dropped = page.evaluate_handle(
        """text => {
            const data = new DataTransfer();
            data.items.add(new File([text], "monsters.csv"));
            return data;
        }""",
        f"Name;Basic Speed;Hit Points\n{rows};5;1\n",
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    panel = page.get_by_role("dialog")
    expect(panel).to_contain_text("3,000 found")
    expect(panel).to_contain_text("Line 3002")
    panel.get_by_role("searchbox").fill("monster 2718")
    panel.get_by_role("checkbox", name="Monster 2718").check()
    button(panel, "Add 1 to the roster").click()

    panel.get_by_role("radio", name="Monster 2718").check()
    panel.get_by_label("How many").fill("3")
    button(panel, "Add to the fight").click()
    expect(page.locator(".order")).to_contain_text("×3")
    panel.get_by_label("Keep the foes").fill("Ford")
    button(panel, "Save").click()
    expect(button(panel, "Load: Ford")).to_be_visible()

    gm.act("add_combatant", name="Rat")
    caught_up(page, gm).evaluate(
        "() => { confirm = (question) => { document.title = question; }; }"
    )
    panel.get_by_label("Keep the foes").fill("Ford")
    button(panel, "Save").click()
    expect(page).to_have_title("Replace the encounter “Ford”?")
    gm.act("remove_foes")
    caught_up(page, gm)
    with page.expect_response("**/actions*"):
        button(panel, "Load: Ford").click()
    assert [(e["name"], e["count"], e["speed"], e["hp"]) for e in order(gm)] == [
        ("Monster 2718", 3, 5.5, 2718)
    ]


def test_pasted_rows_are_offered_to_their_namesakes_and_a_stat_block_fights(server, devices):
    gm, ada, bo = party(server, "Ada", "<b>Bo</b>")
    page = devices.at(gm, LAPTOP)
    panel = dialog(page, "Roster")
    panel.get_by_label("A stat block").fill("Name\tHP\tAC\n<b>Bo</b>\t12\t11\nAda\t9\t15")
    button(panel, "Read").click()
    expect(panel).to_contain_text("<b>Bo</b> HP 12")
    button(panel, "Add 2 to the roster").click()
    button(panel, "Give each theirs").click()
    expect(panel.locator(".found .tag")).to_have_count(2)
    assert [each.view()["character"]["hp"] for each in (ada, bo)] == [9, 12]

    panel.get_by_label("A stat block").fill(STAT_BLOCK)
    button(panel, "Read").click()
    button(panel, "Straight into the fight").click()
    expect(row(page, "Bog Lurker")).to_contain_text("22/22 HP")
    assert len(roster(gm)) == 2
    page.keyboard.press("Escape")
    box(page).fill("Bog Lurkers x2")
    box(page).press("Enter")
    expect(row(page, "Bog Lurkers")).to_be_visible()
    assert [(each["count"], each["hp"]) for each in order(gm)] == [(1, 22), (2, 22)]


def test_a_player_loads_their_own_sheet_after_seeing_what_changes(server, devices):
    _, ada = party(server, "Ada")
    ada.act("edit_character", hp=8, ac=12, resistances=["fire"])
    phone = devices.at(ada)
    form = dialog(phone, "My character")
    form.locator("[type=file]").set_input_files([file("knight.json", json.dumps(KNIGHT))])
    expect(form).to_contain_text(re.compile("Ada → Knight.*8 → 30.*fire → –.*Lance is new", re.S))
    form.get_by_label("Its next level").check()
    button(form, "Use this sheet").tap()
    expect(form.get_by_label("Maximum HP")).to_have_value("30")
    assert ada.view()["character"]["resistances"] == []
    assert "Lance" in shortcuts(ada)


def test_the_roster_s_forms_ignore_nothing(server, devices):
    gm, ada = party(server, "Ada")
    ada.act("add_shortcut", name="Lucky coin", modifier=1)
    gm.act("add_characters", characters=[{"name": "Knight", "hp": 30}])
    page = devices.at(gm, LAPTOP)
    panel = dialog(page, "Roster")
    how_many = panel.get_by_label("How many")
    panel.get_by_role("radio", name="Knight").check()
    how_many.fill("3")
    button(panel, "Add to the fight").click()
    expect(row(page, "Knight")).to_contain_text("×3")
    expect(how_many).to_have_value("")
    panel.get_by_role("radio", name="Ada").check()
    expect(how_many).to_be_disabled()

    panel.get_by_role("radio", name="Knight").check()
    button(panel, "Edit").click()
    form = page.locator("#character-dialog")
    form.get_by_label("Resistances").fill("fire and sonic")
    button(form, "Save").click()
    expect(page.get_by_text("“sonic” is not understood").first).to_be_visible()
    form.get_by_label("Resistances").fill("fire and cold")
    button(form, "Save").click()
    expect(form).to_be_hidden()
    assert "fire, cold" in gm.request("GET", "/roster.csv").text
