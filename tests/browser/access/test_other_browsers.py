"""Joining, playing and reconnecting in Firefox and WebKit, which Playwright cannot drive here."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import HOST
from tests.support.seats import new_table
from tests.support.server import Server


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        assert not os.environ.get("CI"), f"CI never skips a browser, and has no {names[0]}."
        pytest.skip(f"There is no {names[0]}.")
    return path


@contextmanager
def firefox(server):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.localDomains", HOST)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield driver, server.public_url


@contextmanager
def webkit(server):
    """It has no headless mode, and cannot be told the address of a name."""
    program, screen = installed("WebKitWebDriver"), [installed("Xvfb"), "-displayfd", "1"]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver, server.url
        finally:
            xvfb.terminate()


_IS_LOADED = """return location.pathname === arguments[0] && document.readyState === "complete";"""
# A control that has only just moved ignores a click, and Selenium does not wait for that to end.
_READY = "not(@disabled or @aria-disabled)"
_GM_IS_LIVE = """const screen = document.querySelector("iframe.chosen")?.contentDocument;
return Boolean(screen?.querySelector("body.gm[data-live]"));"""


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_player_joins_plays_and_is_back_after_a_restart(browser, tmp_path, monkeypatch):
    for setting in ("SE_OFFLINE", "SE_AVOID_STATS"):
        monkeypatch.setenv(setting, "true")
    with Server(tmp_path / "tables.sqlite", name=HOST) as server, browser(server) as (driver, url):
        gm = new_table(server, seed=1)

        def find(selector, by=By.CSS_SELECTOR):
            return WebDriverWait(driver, 30, 0.1).until(lambda _: driver.find_element(by, selector))

        def visit(path):
            """WebKit's driver returns before the scripts have run, when a click would be lost."""
            driver.get(url + path)
            WebDriverWait(driver, 30, 0.1).until(lambda _: driver.execute_script(_IS_LOADED, path))

        def play(card):
            version = gm.view()["version"]
            find(f'body[data-live][data-version="{version}"]')
            find(f"//button[@data-card='{card}'][{_READY}]", By.XPATH).click()
            find(f"//button[starts-with(normalize-space(), 'Play ')][{_READY}]", By.XPATH).click()
            find(f'body[data-version="{version + 1}"]')
            assert gm.log()[-1]["cards"] == [card]
            assert "Zoë" in find("#stage").get_property("textContent")

        visit(f"/join/{gm.invite}")
        find("[name=name]").send_keys("Zoë")
        find("#join button").click()
        find("body[data-live]")
        assert not find("#too-old").is_displayed()
        play("9S")

        server.kill()
        find("body:not([data-live])")
        server.start()
        gm.roll()
        play("7D")

        # Its screens are frames, which every browser has to allow under the same strict policy.
        visit("/")
        find("[data-try=suit-checks]").click()
        WebDriverWait(driver, 30, 0.1).until(lambda _: driver.execute_script(_GM_IS_LIVE))
