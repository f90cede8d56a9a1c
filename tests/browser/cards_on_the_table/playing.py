"""Finding one's way around the felt."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, button, card, play_button

SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def play(page, *cards):
    for each in cards:
        card(page, each).click()
    play_button(page).click()


def chip(within, name):
    """A shortcut or a creature, whatever is noted after its name."""
    return button(within, re.compile(f"^{re.escape(name)}(?! ×| \\d)"))


def held(page):
    return page.locator("#hand [data-card]")


def expect_marks(page, marks):
    for name, mark in marks.items():
        expect(card(page, name).locator(".badge")).to_have_text(mark)
