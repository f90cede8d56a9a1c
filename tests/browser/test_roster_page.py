"""From a file on the GM's computer to a shortcut on a player's phone."""

import json
import re

from playwright.sync_api import expect

from tests.browser.games import last, lay, order, party
from tests.support.browser import LAPTOP, button, card, dialog, play_button, stage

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


def test_a_character_is_read_given_to_a_seat_and_played_with_one_tap(server, devices):
    gm, ada = party(server, "Ada")
    lay(gm, "10S")
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    panel = dialog(page, "Roster")
    files = [file("knight.json", json.dumps(KNIGHT)), file("map.pdf", "%PDF-1.7\n")]
    panel.locator("[type=file]").set_input_files(files)
    expect(panel).to_contain_text("Knight Init +1 · HP 30 · AC 18")
    expect(panel).to_contain_text(re.compile("map.pdf: .*PDF"))
    assert roster(gm) == []

    button(panel, "Add 1 to the roster").click()
    panel.get_by_role("radio", name="Knight").check()
    panel.get_by_label("Played by").select_option(label="Ada")
    button(panel, "Give").click()

    button(phone, "Lance +5").tap()
    expect(card(phone, "10S")).to_contain_text("25")
    card(phone, "10S").tap()
    play_button(phone).tap()
    expect(stage(phone)).to_contain_text("Critical hit")
    button(stage(phone), "Damage 2d12+3").tap()
    expect(stage(phone).locator(".die")).to_have_count(2)
    assert last(gm, "dice")["label"] == "Lance damage"


def test_a_dropped_list_is_searched_and_an_encounter_is_saved(server, devices):
    (gm,) = party(server, checks=None)
    page = devices.at(gm, LAPTOP)
    rows = "".join(f"Monster {number};5,5;{number}\n" for number in range(1, 3001))
    dropped = page.evaluate_handle(
        """text => {
            const data = new DataTransfer();
            data.items.add(new File([text], "monsters.csv"));
            return data;
        }""",
        f"Name;Basic Speed;Hit Points\n{rows}Broken;fast;1\n",
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    panel = page.get_by_role("dialog")
    expect(panel).to_contain_text("3000 found")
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
    gm.act("remove_foes")
    with page.expect_response("**/actions"):
        button(panel, "Load: Ford").click()
    assert [(e["name"], e["count"], e["speed"], e["hp"]) for e in order(gm)] == [
        ("Monster 2718", 3, 5.5, 2718)
    ]


def test_pasted_cells_and_a_shortcut_made_by_hand(server, devices):
    gm, ada = party(server, "Ada")
    panel = dialog(devices.at(gm, LAPTOP), "Roster")
    panel.get_by_label("Rows from a spreadsheet").fill("Name\tDX\tHT\n<b>Bo</b>\t12\t11")
    button(panel, "Read").click()
    expect(panel).to_contain_text("<b>Bo</b> Speed 5.75")

    phone = devices.at(ada)
    form = dialog(phone, "+ Shortcut")
    form.get_by_label("Called").fill("Stealth")
    form.get_by_label("Bonus").fill("−1")
    button(form, "Add shortcut").tap()
    button(form, "Close").tap()
    button(phone, "Stealth −1").tap()
    expect(phone.get_by_label("Modifier", exact=True)).to_have_value("−1")
