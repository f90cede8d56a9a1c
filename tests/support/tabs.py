"""Browser tabs with cookies of their own, which one test may leave to the next.

A page opens in half the time in a tab that has its scripts and styles already.
"""

from playwright.sync_api import Error

PATIENCE_MS = 20_000
_MOST_SPARE = 10

# What these do to a page or its context outlasts a wipe.
_ALTERING = (
    *("add_init_script", "expose_function", "on", "once", "route", "route_web_socket"),
    *("emulate_media", "grant_permissions", "new_cdp_session", "set_viewport_size"),
    *("set_default_timeout", "set_extra_http_headers", "set_offline"),
)

_COUNT_TAPS = """
addEventListener("pointerdown", () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1, true)
"""
# A test taps faster than any person, so two taps would pass for a double one. That is what the
# mouse's double click is for.
_SINGLE_TAPS = """
addEventListener("click", (event) => {
  if (event.pointerType === "touch") Object.defineProperty(event, "detail", { value: 1 });
}, true)
"""


class Tab:
    """It is for the pages of one `origin`, and notes the `faults` of their scripts."""

    def __init__(self, browser, origin, options):
        self.origin, self.options, self.faults = origin, options, []
        self.context = context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_COUNT_TAPS)
        context.add_init_script(_SINGLE_TAPS)
        self.page = page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_blocked)
        page.on("dialog", lambda question: question.accept())
        self._altered = False
        for name in _ALTERING:
            for owner in (page, context):
                if hasattr(owner, name):
                    setattr(owner, name, self._noting(getattr(owner, name)))

    def wipe(self):
        """Leave nothing but the cache. Says whether that could be done."""
        if self._altered or self.context.pages != [self.page]:
            return False
        if not self.page.url.startswith(f"{self.origin}/"):
            return False
        try:
            self.page.goto(f"{self.origin}/healthz")
            self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        except Error:  # its server has gone
            return False
        self.page.mouse.move(-1, -1)
        self.context.clear_cookies()
        self.faults.clear()
        return True

    def _noting(self, method):
        def altering(*arguments, **options):
            self._altered = True
            return method(*arguments, **options)

        return altering

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


class Tabs:
    def __init__(self, browser):
        self._browser = browser
        self._spare = []

    def take(self, origin, options, first_visit=False):
        for tab in [] if first_visit else self._spare:
            if (tab.origin, tab.options) == (origin, options):
                self._spare.remove(tab)
                return tab
        return Tab(self._browser, origin, options)

    def give_back(self, tab):
        if tab.wipe():
            self._spare.insert(0, tab)
        else:
            tab.context.close()
        if len(self._spare) > _MOST_SPARE:
            self._spare.pop().context.close()
