"""Chromium, and people who use it to sit at a table.

Pages are opened over plain HTTP under a host name, as phones open them. On 127.0.0.1 a browser
has features that phones on a LAN lack, which would hide faults.
"""

import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.tabs import PATIENCE_MS

HOST = "table.test"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
TV = {"viewport": {"width": 1280, "height": 720}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
SMALL_LAPTOP = {"viewport": {"width": 1366, "height": 650}}

_STYLES_LOADED = """() => Promise.all([...document.querySelectorAll("link[rel=stylesheet]")]
    .map((link) => link.sheet ? null : new Promise((loaded, failed) => {
        link.addEventListener("load", loaded);
        setTimeout(failed, 20_000, new Error(link.href));
    })))"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium(path, *more_flags):
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP *.tunnel.test 127.0.0.1,"
        " MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        *more_flags,
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


class Devices:
    """Hands out pages, each with cookies of its own."""

    def __init__(self, tabs):
        self._tabs = tabs
        self._taken = []

    def open(self, url, screen=PHONE, **options):
        page = self._page(url, screen, **options)
        page.goto(url)
        return page

    def at(self, seat, screen=PHONE, **options):
        """The page of a seat that was made through the API."""
        url = seat.server.public_url
        page = self._page(url, screen, **options)
        cookie = {"name": f"nodice_{seat.table_id}", "value": seat.token, "url": url}
        page.context.add_cookies([cookie])
        page.goto(f"{url}/t/{seat.table_id}")
        return live(page)

    def watching(self, gm, screen=TV):
        """A TV with the link for watching."""
        url = f"{gm.server.public_url}/t/{gm.table_id}/watch#{gm.spectator().token}"
        return styled(live(self.open(url, screen)))

    def close(self):
        """Gives the faults of the pages' scripts."""
        faults = [fault for tab in self._taken for fault in tab.faults]
        for tab in self._taken:
            self._tabs.give_back(tab)
        return faults

    def _page(self, url, screen, first_visit=False, **options):
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(url))
        tab = self._tabs.take(origin, {"reduced_motion": "reduce"} | screen | options, first_visit)
        self._taken.append(tab)
        return tab.page


def live(page):
    """Wait until a table's page has heard from its socket."""
    expect(page.locator("body[data-live]")).to_be_attached()
    return page


def styled(page):
    """Wait for the styles that came over the socket, as all of a system's do on a TV."""
    page.evaluate(_STYLES_LOADED)
    return page


def caught_up(page, seat):
    """Wait until a page shows all that has happened at the table of `seat`."""
    expect(page.locator("body")).to_have_attribute("data-version", str(seat.view()["version"]))
    return page


def taps(page):
    """How often the page has been tapped or clicked since this was last asked."""
    return page.evaluate("[+(sessionStorage.taps ?? 0), delete sessionStorage.taps][0]")


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def card(page, name):
    return page.locator(f'button[data-card="{name}"]')


def play_button(page):
    return button(page, re.compile("^Play "))


def centre(page):
    return page.locator("#roll")


def settled(page):
    """Wait until a page shows what its own taps and keys have come to."""
    expect(page.locator("[aria-busy=true], [data-waiting]")).to_have_count(0)
    return page


def drawn(page):
    """Wait for the dialogs and folds that have been opened."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return page


def option(page, name):
    """A button in the centre or in a sheet that is open over it, whatever is noted under it."""
    within = page.locator("dialog[open], body:not(:has(dialog[open])) #roll")
    named = page.locator("bdi", has_text=re.compile(f"^{re.escape(name)}$"))
    return within.locator(".option").filter(has=named, visible=True).first


def choose(page, *names):
    for name in names:
        option(page, name).click()
        settled(page)


def adjust(page, label, value):
    """Type in one of the centre's boxes, or choose from one of its lists."""
    box = centre(settled(page)).get_by_label(re.compile(f"^\\s*{re.escape(label)}(?! up| down)"))
    if not box.count():
        choose(page, "Adjust")
    if box.evaluate("(each) => each.matches('select')"):
        box.select_option(label=value)
    else:
        box.fill(value)
    settled(page)


def stage(page):
    return page.get_by_role("region", name="Latest result")


def dialog(page, opener):
    """Open a dialog by its button, and wait for what is in it."""
    button(page, opener).click()
    drawn(page)
    return page.get_by_role("dialog")


def menu_at(page, fold):
    """Open the menu, and in it the fold whose heading starts with these words."""
    menu = page.locator("#menu-dialog")
    if not menu.is_visible():
        dialog(page, "Table and seats")
    heading = menu.locator("summary", has_text=re.compile(rf"^\s*{fold}"))
    if not heading.evaluate("(summary) => summary.parentElement.open"):
        heading.click()
    return menu


_OPEN = """(id) => {
    for (const each of document.querySelectorAll(`dialog[open]:not([id="${id}"])`)) each.close();
    const dialog = document.getElementById(id);
    if (!dialog || dialog.open) return;
    const opener = document.querySelector(`[data-open="${id}"]`);
    if (opener) opener.click();
    else dialog.showModal();
}"""
_UNFOLD = """(id) => {
    const within = document.getElementById(id) ?? document;
    const folds = [...within.querySelectorAll("details:not([open], [name])")];
    const opened = (fold) => new Promise((done) => {
        fold.addEventListener("toggle", () => done(), { once: true });
        fold.open = true;
    });
    return Promise.all(folds.map(opened)).then((all) => all.length);
}"""


def places(page):
    """The ids of a page's dialogs, after None for the page itself."""
    return [None, *page.eval_on_selector_all("dialog", "all => all.map((each) => each.id)")]


def unfold(page, place=None):
    """Show one of the `places`, with all in it unfolded and drawn."""
    page.evaluate(_OPEN, place)
    if place:
        expect(page.locator(f"#{place}[open]")).to_be_attached()
    while drawn(page).evaluate(_UNFOLD, place):
        pass
    return page
