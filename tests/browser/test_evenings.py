"""Each system from the start page on, with a GM and four players, through a reload and a crash."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    HOST,
    LAPTOP,
    button,
    centre,
    choose,
    live,
    play_button,
    settled,
    stage,
)
from tests.support.server import Server

NAMES = ("Ada", "Bo", "Cy", "Dee")


class Evening:
    def __init__(self, server, devices, game, cards):
        self.server = server
        self.gm = devices.open(server.public_url, LAPTOP)
        self.gm.get_by_role("radio", name=game, exact=True).click()
        self.gm.get_by_role("radio", name=cards).click()
        self.gm.get_by_text("Settings", exact=True).click()
        self.gm.get_by_label("Seed").fill("7")
        button(self.gm, "Start the table").click()
        invite = live(self.gm).get_by_label("Invite link").input_value()
        self.players = {}
        for name in NAMES:
            page = self.players[name] = devices.open(invite)
            page.get_by_label("Name").fill(name)
            button(page, "Join").tap()
            live(page)
        self.pages = [self.gm, *self.players.values()]
        self._all_show(page.locator("body").get_attribute("data-version"))

    def do(self, control):
        """Use a control, and wait until every page has heard what came of it."""
        with control.page.expect_response("**/actions") as answer:
            control.click()
        self._all_show(str(answer.value.json()["version"]))

    def crash(self):
        """Everyone finds the same seat and cards afterwards, with or without a reload."""
        before = [self._sight(page) for page in self.pages]
        self.server.kill()
        expect(self.gm.get_by_text("Connection lost")).to_be_visible()
        self.server.start()
        self.pages[1].reload()
        assert [self._sight(live(page)) for page in self.pages] == before

    def _all_show(self, version):
        for page in self.pages:
            expect(page.locator("body")).to_have_attribute("data-version", version)

    def _sight(self, page):
        """All but who is connected, as the pages come back one by one."""
        parts = ("h1", ".title span", ".prompt", ".felt", "#fight", "#log")
        settled(page)
        return [page.locator(part).first.text_content() for part in parts]


@pytest.fixture
def evening(tmp_path, devices):
    with Server(tmp_path / "tables.sqlite", name=HOST) as server:
        yield lambda game, cards: Evening(server, devices, game, cards)
        assert "Traceback" not in server.output


def test_cards_on_the_table(evening):
    night = evening("D&D 5e", "Cards on the Table")
    gm = night.gm
    gm.get_by_label("Combatants to add").fill("Goblin x4 +2")
    button(gm, "Deal").click()
    for page in night.players.values():
        expect(centre(page)).to_contain_text("Initiative for")
        page.locator("[data-card]").first.tap()
        night.do(play_button(page))
    expect(centre(gm)).to_contain_text("Initiative for Goblin")
    night.do(gm.locator("#hand [data-card]").last)
    expect(gm.get_by_role("heading", name="Round 1")).to_be_visible()

    night.crash()
    for name, page in night.players.items():
        choose(page, "Check", "Advantage")
        page.locator("[data-card]").nth(2).tap()
        page.locator("[data-card]").nth(3).tap()
        night.do(play_button(page))
        expect(stage(gm)).to_contain_text(re.compile(f"{name} · check · advantage", re.I))
    night.do(button(gm, "Undo"))
    expect(night.players["Ada"].locator("#log s").last).to_contain_text("Dee plays")

    button(gm, "Table and seats").click()
    button(gm, "End the session…").click()
    night.do(button(gm, "End the session"))
    expect(stage(night.players["Bo"])).to_contain_text("End of session 1")


def test_suit_checks(evening):
    night = evening("Anything else", "Suit checks")
    for number, (name, page) in enumerate(night.players.items()):
        night.gm.get_by_role("checkbox", name=name).check()
        night.do(button(night.gm, "Strength"))
        if number == 2:
            night.crash()
        while (step := button(page, re.compile("Flip|Accept"))).count():
            night.do(step)
        for other in night.pages:
            expect(stage(other)).to_contain_text(re.compile(f"{name}.*(Success|Failure)", re.S))
    expect(night.gm.locator("#log")).to_contain_text("+ 2 Strength")


def test_ranked_draw(evening):
    night = evening("GURPS", "Ranked-draw initiative")
    for speed, page in zip(("5,25", "5.5", "6", "6.25"), night.players.values(), strict=True):
        page.get_by_label("Basic Speed").fill(speed)
        night.do(button(page, "Enter the fight"))
    expect(night.gm.locator(".order")).to_contain_text("Speed 6.25 · 49% first")
    night.do(button(night.gm, "Deal"))
    expect(night.gm.locator(".hands").get_by_role("img")).to_have_count(1 + 2 + 3 + 4)
    expect(night.gm.locator(".order").get_by_role("img")).to_have_count(4)

    for number, name in enumerate(night.gm.locator(".order .name strong").all_inner_texts()):
        if number == 2:
            night.crash()
        night.do(button(night.players[name], re.compile("Your turn")))
    expect(night.gm.get_by_role("heading", name="Round 2")).to_be_visible()
