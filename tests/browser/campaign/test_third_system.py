"""A system that is registered with one call is played, stored, undone, exported and imported."""

import os
from pathlib import Path

from playwright.sync_api import expect

import nodice
from tests import high_card
from tests.support.browser import HOST, LAPTOP, button, dialog, live, stage
from tests.support.server import Server

FOLDER = Path(high_card.__file__).parent


def test_nothing_in_the_source_knows_it():
    texts = [path.read_bytes().lower() for path in Path(nodice.__file__).parent.rglob("*.py")]
    assert not any(name in text for text in texts for name in (b"high-card", b"high_card"))


def test_an_evening_of_high_card(devices, tmp_path):
    paths = os.pathsep.join(map(str, (FOLDER / "startup", FOLDER.parents[1])))
    with Server(tmp_path / "tables.sqlite", name=HOST, env={"PYTHONPATH": paths}) as server:
        gm = devices.open(server.public_url, LAPTOP)
        gm.get_by_role("radio", name="Anything else").check()
        gm.get_by_role("radio", name="High card").check()
        gm.get_by_text("Settings", exact=True).click()
        gm.get_by_label("The lowest card that succeeds").fill("2")
        button(gm, "Start the table").click()
        ada = devices.open(live(gm).get_by_label("Invite link").input_value())
        ada.get_by_label("Name").fill("Ada")
        button(ada, "Join").click()
        for left in (51, 50):
            button(live(ada), "Turn a card").tap()
            expect(ada.locator("[data-waiting]")).to_have_count(0)
            expect(gm.get_by_text(f"{left} cards left")).to_be_visible()
        expect(stage(gm)).to_contain_text("High")

        server.restart()
        gm.reload()
        expect(stage(live(gm))).to_contain_text("Ada turns the")
        button(gm, "Undo").click()
        expect(ada.get_by_text("51 cards left")).to_be_visible()

        with gm.expect_download() as download:
            dialog(gm, "Table and seats").get_by_text("Print and download").click()
            gm.get_by_text("Backup, with all secrets").click()
        other = devices.open(server.public_url, LAPTOP)
        other.get_by_label("Open a backup of a table").set_input_files(download.value.path())
        expect(live(other).get_by_text("51 cards left")).to_be_visible()
        button(other, "Undo").click()
        expect(other.get_by_text("52 cards left")).to_be_visible()
        assert server.http.get("/openapi.json").json()["components"]["schemas"]["HighCardView"]
        assert "Traceback" not in server.output
