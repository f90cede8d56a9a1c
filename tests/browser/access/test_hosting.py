"""An evening of hosting with no terminal: Wi-Fi, the internet, a lost cookie, and Quit."""

import os
import signal

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, button, live, play_button, stage
from tests.support.cloudflared import StandIn
from tests.support.server import WIFI, Server, eventually, has_ended, needs_second_address


def switch(page, name):
    return page.get_by_role("switch", name=name)


@needs_second_address
def test_the_host_lets_phones_and_friends_in_and_out_and_quits(tmp_path, devices):
    cloudflared = StandIn(tmp_path / "bin")
    hidden = cloudflared.program.rename(tmp_path / "not installed")
    with Server(tmp_path / "tables.sqlite", env=cloudflared.environment) as server:
        laptop = devices.open(server.host_link, LAPTOP)
        laptop.wait_for_url(f"{server.url}/")
        laptop.get_by_label("Table name").fill("The Sunken Keep")
        button(laptop, "Start the table").click()
        panel, invite = live(laptop).locator("#invite"), laptop.locator("#invite-link input")
        expect(panel).to_contain_text("Only this computer can open the link")

        switch(laptop, "Phones on this Wi-Fi").click()
        expect(panel.get_by_role("img", name="QR code")).to_be_visible()
        assert invite.input_value().startswith(f"http://{WIFI}:{server.port}/join/")

        switch(laptop, "Friends on the internet").click()
        expect(panel).to_contain_text("cloudflared, which is not installed")
        hidden.rename(cloudflared.program)
        switch(laptop, "Friends on the internet").click()
        expect(panel).to_contain_text("For phones on this Wi-Fi")
        expect(panel).to_contain_text("passes through Cloudflare")

        friend = devices.open(invite.input_value(), ignore_https_errors=True)
        friend.get_by_label("Name").fill("Ada")
        button(friend, "Join").click()
        live(friend).locator("button[data-card]").first.click()
        play_button(friend).click()
        expect(stage(laptop)).to_contain_text("Ada")
        expect(invite).to_be_hidden()

        os.kill(cloudflared.runs()[0]["pid"], signal.SIGKILL)
        expect(invite).to_be_visible()
        expect(panel).to_contain_text("This address is new each time")
        assert invite.input_value().startswith(cloudflared.runs()[1]["url"])
        friend.goto(invite.input_value())
        button(friend, "I already have a seat").click()
        button(friend, "Ada").click()
        button(laptop, "Let them in").click()
        live(friend)

        switch(laptop, "Friends on the internet").click()
        expect(friend.get_by_text("Connection lost")).to_be_visible()
        eventually(lambda: has_ended(cloudflared.runs()[1]["pid"]))

        laptop.context.clear_cookies(name=f"nodice_{laptop.url.split('/')[-1]}")
        laptop.goto(server.url)
        button(laptop, "Open as GM: The Sunken Keep").click()
        live(laptop).get_by_text("Invite players").click()
        expect(switch(laptop, "Phones on this Wi-Fi")).to_be_checked()
        laptop.goto(server.url)
        button(laptop, "Quit No Dice").click()
        expect(laptop.get_by_text("No Dice has stopped")).to_be_visible()
        assert server.wait() == 0
        assert "Traceback" not in server.output
