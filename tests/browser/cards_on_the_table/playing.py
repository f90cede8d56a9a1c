"""Finding one's way around the felt."""

from playwright.sync_api import expect

from tests.support.browser import card, play_button


def play(page, *cards):
    for each in cards:
        card(page, each).click()
    play_button(page).click()


def held(page):
    return page.locator("#hand [data-card]")


def expect_marks(page, marks):
    for name, mark in marks.items():
        expect(card(page, name).locator(".badge")).to_have_text(mark)
