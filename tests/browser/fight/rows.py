"""Finding things in the fight's panel."""

from tests.support.browser import dialog

DND = {"checks": None, "initiative": {"method": "d20"}}
GURPS = {"checks": None, "initiative": {"method": "static"}}


def panel(page):
    return page.locator("#battle")


def names(page):
    return page.locator(".order .name strong")


def row(page, name):
    return page.locator(".rows > li", has=page.locator(".name", has_text=name))


def box(page):
    return page.get_by_label("Combatants to add")


def tools(page, name):
    """The dialog of one combatant."""
    return dialog(page, f"More for {name}")


def pick(page, *creatures):
    for name in creatures:
        page.locator(".rows").get_by_role("checkbox", name=name, exact=True).click()


def by_hand(page, typed, *creatures):
    pick(page, *creatures)
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def alert(page, text):
    return page.get_by_role("alert").filter(has_text=text)


STAT_BLOCK = """Bog Lurker
Medium monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 22 (4d8 + 4)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 12 (+1) 13 (+1) 3 (-4) 10 (+0) 5 (-3)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage.
"""
