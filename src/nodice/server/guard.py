"""What is checked before any route is reached, and what every answer carries."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nodice.errors import Forbidden, Refusal
from nodice.messages import _
from nodice.server import visitors
from nodice.server.context import Context
from nodice.server.problems import answer_to
from nodice.server.settings import host_name, is_loopback

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = (
    (b"content-security-policy", CONTENT_SECURITY_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # With "no-referrer", some browsers would send "Origin: null" to us as well.
    (b"referrer-policy", b"same-origin"),
)


class Guard:
    def __init__(self, app: ASGIApp, sockets: ASGIApp, context: Context) -> None:
        self._app = app
        self._sockets = sockets
        self._compressing = GZipMiddleware(app, compresslevel=6)
        self._settings = context.settings
        self._rates = context.rates
        self._reach = context.host.reach
        self._public_host = urlsplit(context.settings.public_url or "").hostname

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "websocket":
            app = self._sockets
        elif scope["type"] == "http":
            send = _with_headers(send)
            static = scope["path"].startswith("/static/")
            if scope["method"] == "GET" and not static:  # those are compressed already
                app = self._compressing
        if scope["type"] != "lifespan":
            try:
                self._check(scope)
            except Refusal as refusal:
                app = answer_to(scope, refusal)
        await app(scope, receive, send)

    def _check(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if tunnelled := visitors.came_by_tunnel(scope, self._settings):
            visitors.identify(scope, headers)
        # A web page can point a name of its own at 127.0.0.1, but cannot hide that name.
        elif not self._reach.wifi and not self._is_ours(host_name(host)):
            raise Forbidden(
                "wrong_host", _("This server does not go by that name. Start it with --public-url.")
            )
        origin = headers.get("origin")
        # Another site's page cannot send a bearer token without our consent, which we never give.
        by_token = scope["type"] == "http" and headers.get("authorization", "").startswith(
            "Bearer "
        )
        if origin is not None and not by_token and not self._is_own_page(origin, host):
            raise Forbidden("wrong_origin", _("Requests from other web sites are not accepted."))
        self._rates.request(scope)
        if tunnelled:
            visitors.check_path(scope["path"], self._settings)

    def _is_ours(self, name: str) -> bool:
        return name in ("127.0.0.1", self._public_host) or is_loopback(name)

    def _is_own_page(self, origin: str, host: str) -> bool:
        return origin.lower() in (self._settings.public_url, f"http://{host}", f"https://{host}")


def _with_headers(send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = headers = [*message["headers"], *_HEADERS]
            # A static file says how long it may be kept. A hand of cards never may.
            if b"cache-control" not in dict(headers):
                headers.append((b"cache-control", b"no-store"))
        await send(message)

    return send_with_headers
