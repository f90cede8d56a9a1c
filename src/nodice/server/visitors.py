"""Those who come through the tunnel. They may be anyone, so they get only what the invited need."""

import re

from starlette.datastructures import Headers
from starlette.types import Scope

from nodice.errors import Forbidden
from nodice.messages import _
from nodice.server.settings import Settings

# Whatever is not listed is closed. Each of a table's routes asks for a token, invite or code.
_OPEN = re.compile(r"/|/healthz|/join|/(static|join|t)/.*|/api/tables/(?!import/?$).+")
_STARTING = ("/api/tables", "/api/tables/import", "/try")


def came_by_tunnel(scope: Scope, settings: Settings) -> bool:
    """The tunnel has a port of its own, and no header can change by which port a request came."""
    port: int = scope["server"][1]
    return port != settings.port


def identify(scope: Scope, headers: Headers) -> None:
    """Cloudflare sets this header itself, whatever the visitor sends. The rate limits go by it."""
    if address := headers.get("cf-connecting-ip"):
        scope["client"] = (address, 0)
    scope["scheme"] = "https" if scope["type"] == "http" else "wss"


def check_path(path: str, settings: Settings) -> None:
    if not (_OPEN.fullmatch(path) or (settings.anyone_may_start and path in _STARTING)):
        raise Forbidden(
            "invited_only", _("This address is only for playing at a table, with an invite.")
        )
