"""The pages of each system of checks, by its name. A new one is registered here."""

from nodice.web.checks.cards_on_the_table import pages as cards_on_the_table
from nodice.web.checks.pages import SystemPages
from nodice.web.checks.suit_checks import pages as suit_checks
from nodice.web.environment import add_templates

SYSTEM_PAGES: dict[str, SystemPages] = {}


def register(pages: SystemPages) -> None:
    SYSTEM_PAGES[pages.name] = pages
    if pages.templates:
        add_templates(pages.templates)


register(cards_on_the_table.PAGES)
register(suit_checks.PAGES)
