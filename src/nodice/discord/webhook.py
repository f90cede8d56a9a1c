"""Discord's side: which addresses are webhooks, and what becomes of a post to one."""

import asyncio
import os
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from nodice.errors import Malformed
from nodice.messages import _

if TYPE_CHECKING:
    import httpx

PATIENCE_SECONDS = 15
_CONNECT_SECONDS = 5
_LONGEST_WAIT = 24 * 3600
_NO_PREVIEWS = 1 << 2

_ADDRESS = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(\d{1,20}/[\w-]{1,200})/?(\?thread_id=\d{1,20})?",
    re.ASCII,
)


def webhook_in(address: str) -> str:
    """Only the id, the token and any thread are kept, so no address can steer a post elsewhere."""
    if found := _ADDRESS.fullmatch(address.strip()):
        return found[1] + (found[2] or "")
    why = _("That is not a Discord webhook. Use “Copy Webhook URL” in Discord, and paste it here.")
    raise Malformed("bad_webhook", why, "webhook")


@dataclass(frozen=True, slots=True)
class Reply:
    """`wait` is for how many seconds Discord wants no further post.

    A post is tried again `later` if it has not arrived. One that is `unanswered` may have, and one
    that is `refused` never will.
    """

    outcome: Literal["arrived", "later", "unanswered", "refused", "gone"]
    wait: float = 0


class Webhooks:
    """No error of the client gets out of here, as its text may hold the address."""

    def __init__(self, patience: float = PATIENCE_SECONDS) -> None:
        self._api = (os.environ.get("NODICE_DISCORD_API") or "https://discord.com/api").rstrip("/")
        self._patience = patience
        self._client: httpx.AsyncClient | None = None

    async def post(self, webhook: str, content: str) -> Reply:
        import httpx  # most servers never post, and are spared its memory

        self._client = self._client or httpx.AsyncClient(
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS, pool=_CONNECT_SECONDS),
            follow_redirects=False,
            trust_env=False,
        )
        # Without `wait`, Discord answers before it has saved the post, and may change their order.
        url = httpx.URL(f"{self._api}/webhooks/{webhook}").copy_add_param("wait", "true")
        post = {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
        try:
            async with asyncio.timeout(self._patience):
                return _answer(await self._client.post(url, json=post))
        except TimeoutError:
            return Reply("unanswered")
        except httpx.HTTPError:
            return Reply("later")

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()


def _answer(response: "httpx.Response") -> Reply:
    headers = response.headers
    used_up = headers.get("x-ratelimit-remaining") == "0"
    wait = _seconds(headers.get("x-ratelimit-reset-after")) if used_up else 0
    match response.status_code:
        case 200 | 204:
            return Reply("arrived", wait)
        case 400 | 413:
            return Reply("refused", wait)
        case 401 | 404:
            return Reply("gone")
        case 429:
            return Reply("later", max(wait, _retry_after(response)))
    return Reply("later", wait)


def _retry_after(response: "httpx.Response") -> float:
    """A 429 from the network in front of Discord has only the header."""
    try:
        return _seconds(response.json()["retry_after"])
    except (ValueError, LookupError, TypeError):
        return _seconds(response.headers.get("retry-after"))


def _seconds(given: object) -> float:
    try:
        return min(max(0, float(str(given))), _LONGEST_WAIT)
    except ValueError:
        return 0
