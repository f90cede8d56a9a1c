"""What every screen owes to those who use it with a screen reader or a thumb."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.browser import settled, styled

_AXE = Axe().axe_script

_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .map((each) => [each.id, each.nodes[0].html.slice(0, 200)])"""

# A long order gives a mouse the 24 pixels that WCAG asks for, so that it fits on a laptop.
_TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility() && !each.closest("p:has(> a:not(.button))"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight)
        < (each.closest(".order") && matchMedia("(pointer: fine)").matches ? 24 : 44))
    .map((each) => each.outerHTML.slice(0, 120))"""

# Those of these elements that are off the screen, cut off, or under something else.
_NOT_IN_SIGHT = """(all) => all.filter((each) => {
    if (!each.checkVisibility() || !each.offsetHeight) return false;
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const x = (left + right) / 2;
    const points = [top + 3, bottom - 3].map((y) => document.elementFromPoint(x, y));
    const clips = getComputedStyle(each).overflowY !== "visible";
    return left < 0 || right > innerWidth || !points.every((found) => each.contains(found))
        || (clips && each.scrollHeight > each.clientHeight + 2);
}).map((each) => each.outerHTML.slice(0, 150))"""

# Words that a line ends in the middle of, other than at a hyphen or a soft one.
_BROKEN_WORDS = r"""() => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const range = new Range();
    const broken = [];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.clientWidth === 1) continue; // for screen readers alone
        for (const word of text.data.matchAll(/(?<![\p{L}\u00ad])\p{L}{4,}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((each) => each.top));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""

# The page itself, or the dialog that is open over it, and all inside that scrolls.
_SCROLLERS = """() => {
    const root = document.querySelector("dialog[open]") ?? document.documentElement;
    const scrolls = (each, axis, size) => each[`scroll${size}`] > each[`client${size}`] + 1
        && (each === root || /auto|scroll/.test(getComputedStyle(each)[`overflow${axis}`]));
    const all = [root, ...root.querySelectorAll(":not(textarea)")];
    const down = all.filter((each) => scrolls(each, "Y", "Height"));
    const named = (some) => some.map((each) => each.cloneNode().outerHTML.slice(0, 120));
    return {
        sideways: named(all.filter((each) => scrolls(each, "X", "Width"))),
        nested: named(down.filter((one) => down.some((up) => up !== one && up.contains(one)))),
    };
}"""

_CONTROLS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility() && !each.matches(".card"))
    .filter((each) => {
        const { top, bottom, left, right } = each.getBoundingClientRect();
        return bottom > 0 && top < innerHeight && right > 0 && left < innerWidth;
    })
    .map((each) => each.ariaLabel || each.innerText || each.name)"""

MOST_CONTROLS = 18


def not_in_sight(page, selector):
    return page.eval_on_selector_all(selector, _NOT_IN_SIGHT)


def broken_words(page):
    return page.evaluate(_BROKEN_WORDS)


def scrolling_sideways(page):
    return page.evaluate(_SCROLLERS)["sideways"]


def scrolling_inside_another(page):
    return page.evaluate(_SCROLLERS)["nested"]


def controls_beside_the_cards(page):
    """The names of those on the screen as it stands."""
    return page.evaluate(_CONTROLS)


def assert_calm(page, next_tap):
    """What a table's page owes to every seat. `next_tap` selects what is wanted of this one now.

    A laptop has room for more controls, and for panels that scroll beside the felt.
    """
    assert settled(page).evaluate("scrollY") == 0
    assert page.locator(next_tap).filter(visible=True).count() > 0
    assert not_in_sight(page, next_tap) == []
    assert scrolling_sideways(page) == []
    assert broken_words(page) == []
    if page.viewport_size["width"] < 600:
        assert scrolling_inside_another(page) == []
        controls = controls_beside_the_cards(page)
        assert len(controls) <= MOST_CONTROLS, controls


def inspect(page):
    """Whatever axe finds, targets that are too small, and a page wider than its screen."""
    if not styled(settled(page)).evaluate("'axe' in window"):
        page.evaluate(_AXE)
    assert page.evaluate(_VIOLATIONS) == []
    assert page.evaluate(_TOO_SMALL) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
