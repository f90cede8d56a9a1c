"""The GM sets up the group's Discord channel, and is told when posts stop arriving."""

from playwright.sync_api import expect

from tests.browser.games import party
from tests.browser.inspection import inspect
from tests.support.browser import button, dialog
from tests.support.discord import stand_in
from tests.support.server import eventually


def test_a_channel_from_its_webhook_to_its_deletion(server, devices):
    gm, ada = party(server, "Ada")
    channel, page = stand_in().new_channel(), devices.at(gm)
    dialog(page, "Table and seats")
    button(page, "Post to Discord").click()
    panel = page.locator("#discord-dialog")
    panel.get_by_label("Webhook URL").fill("https://discord.com/channels/1/2")
    button(panel, "Start posting").click()
    expect(panel.get_by_role("alert")).to_contain_text("not a Discord webhook")
    inspect(page)

    panel.get_by_label("Webhook URL").fill(channel.webhook)
    button(panel, "Start posting").click()
    expect(panel.get_by_role("alert")).to_contain_text("A test message has arrived")
    assert channel.token not in page.content()
    button(panel, "Post tonight's invite").click()
    eventually(lambda: channel.has(f"/join/{gm.invite}"))
    inspect(page)
    with page.expect_response(lambda response: response.request.method == "POST"):
        panel.get_by_label("Language of the posts").select_option("de")
    gm.seat_player("Bo")
    eventually(lambda: channel.has("Bo setzt sich"))

    channel.status = 404
    ada.roll()
    warning = page.locator("#door").get_by_text("webhook has been deleted")
    expect(warning).to_be_visible()
    expect(panel.get_by_label("Webhook URL")).to_have_value("")
    button(panel, "Stop posting").click()
    expect(warning).to_have_count(0)
