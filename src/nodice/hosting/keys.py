"""What makes a browser the host's. It lasts for one run of the server, and is never stored."""

import secrets
from collections.abc import Callable


class HostKeys:
    """A one-time code, to be swapped for the host's token.

    The code travels through a console and a browser's history, so its use replaces it, and
    `renewed` is told of the next.
    """

    def __init__(self, renewed: Callable[[], None] = lambda: None) -> None:
        self.code = secrets.token_urlsafe(16)
        self._token = secrets.token_urlsafe(24)
        self._renewed = renewed

    def redeem(self, code: str) -> str | None:
        if not _same(code, self.code):
            return None
        self.code = secrets.token_urlsafe(16)
        self._renewed()
        return self._token

    def admit(self, token: str) -> bool:
        return _same(token, self._token)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
