"""What the pages say and show when the database has been put back, or has gone."""

import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, card, caught_up, live, stage
from tests.support.seats import new_table
from tests.support.server import Server, nodice


@pytest.mark.skipif(sys.platform == "win32", reason="an open file stays put there")
def test_a_page_follows_a_restore_and_tells_the_gm_of_a_lost_file(devices, tmp_path):
    path, copy = tmp_path / "tables.sqlite", tmp_path / "copy.sqlite"
    with Server(path, name="table.test") as server:
        gm = new_table(server)
        ada = gm.seat_player("Ada")
        ada.roll(label="Before the backup")
        for _ in range(70):
            gm.roll(secret=True)
        assert nodice("backup", copy, "--db", path).returncode == 0
        ada.roll(label="After the backup")
        phone, laptop = devices.at(ada), devices.at(gm, LAPTOP)
        expect(stage(phone)).to_contain_text("After the backup")

        server.kill()
        assert nodice("restore", copy, "--db", path, "--yes").returncode == 0
        server.start()
        expect(stage(caught_up(phone, ada))).to_contain_text("Before the backup")
        expect(phone.get_by_text("After the backup")).to_have_count(0)

        in_hand = card(live(caught_up(laptop, gm)), gm.view()["checks"]["hand"][0])
        path.unlink()
        in_hand.click()
        expect(laptop.get_by_text("Stop No Dice and start it again").first).to_be_visible()
