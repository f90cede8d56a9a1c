"""A bad connection between a page and the real server."""

import re
from contextlib import contextmanager

ACTIONS = re.compile(r"/actions(\?|$)")


class BadLink:
    """Stands between a page and the requests that match `url`. `sent` lists them all."""

    def __init__(self, page, server, url=ACTIONS):
        self.sent = []
        self._page = page
        self._server = server
        self._held = None
        self._losing = False
        page.route(url, self._arrive)

    @contextmanager
    def delayed(self):
        """Requests reach the server only at the end of the block."""
        self._held = []
        try:
            yield
            self._page.evaluate("new Promise((done) => setTimeout(done))")
        finally:
            held, self._held = self._held, None
        for route in held:
            self._pass_on(route)

    def lose_first_answers(self):
        """From now on each request arrives, but is not answered until it has been doubled."""
        self._losing = True

    def keys(self):
        return [request.headers.get("idempotency-key") for request in self.sent]

    def _arrive(self, route):
        self.sent.append(route.request)
        if self._held is None:
            self._pass_on(route)
        else:
            self._held.append(route)

    def _pass_on(self, route):
        request = route.request
        if not self._losing or self.keys().count(request.headers.get("idempotency-key")) > 1:
            return route.continue_()
        cookies = {each["name"]: each["value"] for each in self._page.context.cookies()}
        headers = request.headers | {"cookie": "; ".join(map("=".join, cookies.items()))}
        path = request.url.removeprefix(self._server.public_url)
        self._server.http.post(path, content=request.post_data_buffer, headers=headers)
        return route.abort()
