"""Who gets in, on which device, and what is kept between nights."""

import re

from playwright.sync_api import expect

from tests.browser.games import checks, numbers, party
from tests.support.browser import LAPTOP, button, dialog, live, menu_at, stage
from tests.support.server import Server, nodice

NO_SEAT = "You have no seat at this table"


def link_from(page, words):
    button(page, words).click()
    box = page.locator("#link-dialog[open] input")
    url = box.input_value()
    button(page.locator("#link-dialog"), "Close").click()
    return url


def test_the_gms_address_gives_nobody_else_the_table(server, devices):
    gm, ada = party(server, "Ada")
    page, phone = devices.at(gm, LAPTOP), devices.at(ada)
    expect(devices.open(page.url).get_by_text(NO_SEAT)).to_be_visible()
    phone.goto(page.url)
    expect(phone.locator("#hand")).to_have_count(0)

    page.goto(f"{server.public_url}/join/{gm.invite}")
    expect(page.locator("#hand")).to_be_visible()


def test_seats_are_moved_renamed_and_removed_and_an_invite_is_ended(server, devices):
    gm, ada = party(server, "Ada")
    page, old_phone = devices.at(gm, LAPTOP), devices.at(ada)
    menu = menu_at(page, "Ada")
    phone = live(devices.open(link_from(page, "New phone for Ada")))
    expect(old_phone.get_by_text("Your seat is on another device")).to_be_visible()

    menu.get_by_label("Name of Ada").fill("Ida")
    button(menu, "Rename Ada").click()
    expect(phone.locator("#header")).to_contain_text("Ida")
    button(menu, "Remove: Ida").click()
    expect(phone.get_by_text("The GM has removed your seat")).to_be_visible()

    invite = page.locator("#link-dialog[open]").get_by_label("Invite link").input_value()
    phone.goto(f"{server.public_url}/join/{gm.invite}")
    expect(phone.get_by_text("This invite does not work")).to_be_visible()
    phone.goto(invite)
    expect(button(phone, "Join")).to_be_visible()

    button(page.locator("#link-dialog"), "Close").click()
    menu_at(page, "Links")
    newest = link_from(page, "New invite")
    assert newest != invite
    expect(page.locator("#invite-link input")).to_have_value(newest)


def test_a_tv_follows_the_game_without_secrets_or_buttons(server, devices):
    gm, ada = party(server, "Ada")
    page = devices.at(gm, LAPTOP)
    menu_at(page, "Links")
    tv = live(devices.open(link_from(page, "Link for a TV or stream"), LAPTOP))
    hand = checks(gm)["hand"]
    gm.act("add_combatant", name="Lurker", hidden=True)
    ada.act("play", cards=numbers(ada)[:1])
    expect(stage(tv)).to_contain_text("Ada")
    expect(tv.get_by_role("button")).to_have_text(["Rules"])
    assert not re.search("|".join(["Lurker", gm.invite, *(f'"{c}"' for c in hand)]), tv.content())

    new_link = link_from(page, "New link for watching")
    expect(tv.get_by_text("This link has been ended")).to_be_visible()
    tv.goto(new_link)
    expect(tv.get_by_text("This link has been ended")).to_have_count(0)
    expect(stage(live(tv))).to_contain_text("Ada")


def test_a_table_is_listed_backed_up_deleted_and_opened_again(server, devices, tmp_path):
    gm, ada = party(server, "Ada", name="The Sunken Keep")
    ada.act("play", cards=numbers(ada)[:1])
    page = devices.at(gm, LAPTOP)
    page.goto(server.public_url)
    page.get_by_role("link", name="The Sunken Keep").click()
    table = live(page).locator(".felt").inner_text()

    menu = menu_at(page, "Print and download")
    with page.expect_download() as download:
        menu.get_by_role("link", name="Backup").click()
    download.value.save_as(tmp_path / "backup.json")
    button(menu_at(page, "This table"), "Delete the table").click()
    expect(button(page, "Start the table")).to_be_visible()
    page.wait_for_load_state()
    expect(page.get_by_text("Your tables")).to_have_count(0)

    page.get_by_label("Open a backup").set_input_files(tmp_path / "backup.json")
    assert live(page).locator(".felt").inner_text() == table


def test_settings_reach_the_table_and_bad_ones_are_explained(server, devices):
    page = devices.open(server.public_url, LAPTOP)
    page.get_by_text("Settings", exact=True).click()
    page.get_by_label("Hours of play").fill("1,5")
    page.get_by_label("Face-up cards", exact=True).fill("20")
    button(page, "Start the table").click()
    expect(page.get_by_role("alert")).to_contain_text("at most 16")

    page.get_by_label("Face-up cards", exact=True).fill("8")
    page.get_by_label("Method of initiative").select_option('"ranked-draw"')
    page.get_by_label("Your own deck").fill("Dragon\nWolf, Bear")
    page.get_by_label("Your own deck").blur()
    expect(page.get_by_label("Initiative deck")).to_be_hidden()
    button(page, "Start the table").click()
    expect(live(page).locator(".spread > li")).to_have_count(8)
    rules = dialog(page, "Rules")
    expect(rules).to_contain_text("The deck has 26 cards")
    expect(rules).to_contain_text("Dragon, Wolf = Bear")


def test_a_laptop_with_a_host_key_and_a_lost_cookie(tmp_path, devices):
    with Server(tmp_path / "tables.sqlite", env={"NODICE_HOST_KEY": "sesame"}) as server:
        page = devices.open(server.url, LAPTOP)
        page.get_by_label("Host key").fill("sesame")
        button(page, "Start the table").click()
        expect(live(page).locator("#invite")).to_contain_text("the browser that No Dice opens")

        page.context.clear_cookies()
        printed = nodice(
            "tables", "--db", server.db, "--port", server.port, page.url.split("/")[-1]
        )
        page.goto(re.search(r"http\S+", printed.stdout)[0])
        expect(page.locator("#hand")).to_be_visible()
