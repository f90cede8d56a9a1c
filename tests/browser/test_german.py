"""The German catalogue itself, on a small phone at a table whose GM reads English."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.update_messages import LOCALES
from tests.browser.games import lay, party
from tests.browser.inspection import broken_words
from tests.browser.situations import SITUATIONS, gurps_with_a_joker
from tests.rules.rolls.tables import BRUTE
from tests.support.browser import (
    LAPTOP,
    SMALL_PHONE,
    button,
    card,
    caught_up,
    dialog,
    places,
    settled,
    unfold,
)
from tests.support.seats import imported_table

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
DATE = r"\d+\. [A-Z]\w+ 20\d\d"

_TOO_WIDE = """() => [...document.querySelectorAll("html, dialog, button, .fight-tools")]
    .filter((each) => each.scrollWidth > Math.min(screen.width, each.clientWidth + 1))
    .map((each) => each.outerHTML.slice(0, 150))"""

_CUT_HINTS = """() => [...document.querySelectorAll("[placeholder]")].filter((box) => {
    const { font, paddingLeft } = getComputedStyle(box);
    const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font });
    const room = box.clientWidth - 2 * parseFloat(paddingLeft);
    return box.checkVisibility() && pen.measureText(box.placeholder).width > room + 1;
}).map((box) => box.placeholder)"""


def german_phone(devices, seat):
    return devices.at(seat, SMALL_PHONE, locale="de-DE")


def test_a_german_phone_beside_an_english_gm(server, devices):
    gm, ada = party(server, "Ada", "Bo")[:2]
    ada.act("add_shortcut", name="Stealth", modifier=3)
    lay(gm, "JS", "7S")
    phone, laptop = german_phone(devices, ada), devices.at(gm, LAPTOP)
    expect(card(phone, "JS")).to_contain_text("+1 EP")
    expect(card(phone, "JS")).to_have_accessible_name(re.compile("^Pik-Bube"))
    expect(card(phone, "7S")).to_have_accessible_name(re.compile("^Pik-7, zählt 17"))

    gm.act("call_roll", players=[ada.id], label="Heimlichkeit", target=15)
    card(caught_up(phone, gm), "7S").tap()
    button(phone, re.compile("^Pik-7 spielen")).tap()
    expect(phone.locator("#log")).to_contain_text(
        "Ada spielt die Pik-7 für Heimlichkeit: 17 + 3 = 20 gegen 15. Erfolg."
    )
    expect(laptop.locator("#log")).to_contain_text("Ada plays the 7 of Spades")

    gm.act("add_combatant", name="Ork", speed=5.75)
    expect(german_phone(devices, gm).get_by_text("GG 5,75").first).to_be_visible()
    expect(laptop.get_by_text("Speed 5.75").first).to_be_visible()

    menu = dialog(phone, "Tisch und Plätze")
    menu.get_by_label("Du bist").fill("Ada " * 200)
    button(menu, "Umbenennen").tap()
    expect(menu.locator(".notice")).to_contain_text(re.compile(r"„Du bist“ darf höchstens \d+"))
    menu.get_by_text("Drucken und herunterladen").tap()
    with phone.expect_download() as download:
        menu.get_by_text("Rückblick auf den Abend").tap()
    recap = download.value.path().read_text("utf-8")
    assert re.search(rf"## Sitzung 1 · {DATE}\n\nAm Tisch: Ada und Bo\.", recap), recap


def test_the_history_of_a_table_of_format_1_is_german(server, devices):
    backup = json.loads((FORMAT_1 / "suit-checks.json").read_text("utf-8"))
    history = dialog(german_phone(devices, imported_table(server, backup)), "Verlauf")
    expect(history).to_contain_text(re.compile(DATE))
    expect(history).to_contain_text("Der Tisch ist eröffnet: Farbproben · Rangziehung.")
    expect(history).to_contain_text(
        "Ada zieht die Pik-Dame, die SL die Kreuz-7: 12 + 2 Stärke = 14 gegen 7. Erfolg."
    )


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_longer_words_fit_a_small_phone_and_a_laptop(server, devices, situation):
    ours = (LOCALES / "de.po").read_text("utf-8")
    gm, ada = situation(server)
    laptop = devices.at(gm, LAPTOP, locale="de-DE")
    assert laptop.evaluate(_TOO_WIDE) == []
    assert [word for word in broken_words(laptop) if word in ours] == []
    for seat in (gm, ada):
        page = german_phone(devices, seat)
        for place in places(page):
            assert unfold(page, place).evaluate(_TOO_WIDE) == [], place
            assert page.evaluate(_CUT_HINTS) == [], place
            assert [word for word in broken_words(page) if word in ours] == [], place


def test_a_fight_with_a_real_d20_fits_small_phones(server, devices):
    gm, ada = party(server, "Ada", checks=None, initiative={"method": "d20"})
    ada.act("edit_character", hp=9, initiative=-30)
    gm.act("add_combatant", **BRUTE)
    gm.act("add_party")
    gms, adas = german_phone(devices, gm), german_phone(devices, ada)

    def misfits(page):
        settled(caught_up(page, gm))
        return [page.evaluate(_TOO_WIDE), page.evaluate(_CUT_HINTS), broken_words(page)]

    assert misfits(gms) == [[], [], []]
    gm.act("deal_initiative")
    assert misfits(gms) == [[], [], []]
    expect(dialog(gms, "Wurf verlangen").get_by_label("Wofür")).to_be_visible()
    assert misfits(gms) == [[], [], []]
    gm.act("damage", targets=[ada.id], amount=9)
    gm.act("next_turn")
    assert misfits(adas) == [[], [], []]


def test_what_follows_from_a_result_leaves_its_words_whole(server, devices):
    _, ada = gurps_with_a_joker(server)
    ada.act("make_roll", level=12)
    page = german_phone(devices, ada)
    expect(page.locator("#stage button")).to_contain_text("neu würfeln")
    assert broken_words(page) == []
