"""What every screen owes to those who use it with a screen reader or a thumb."""

from axe_playwright_python.sync_playwright import Axe

_AXE = Axe().axe_script

_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .map((each) => [each.id, each.nodes[0].html.slice(0, 200)])"""

_TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility() && !each.closest("p:has(> a:not(.button))"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 120))"""


def inspect(page):
    """Whatever axe finds, targets that are too small, and a page wider than its screen."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE)
    assert page.evaluate(_VIOLATIONS) == []
    assert page.evaluate(_TOO_SMALL) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
