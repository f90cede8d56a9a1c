"""The Odds page. It needs no table, and its forms are plain GET requests."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

from starlette.requests import Request
from starlette.responses import HTMLResponse

from nodice import workers
from nodice.errors import Refusal
from nodice.messages import _, language
from nodice.server.context import context
from nodice.server.problems import status_of
from nodice.server.routes import Router
from nodice.service import TooMany
from nodice.web.odds import TABS, Form, answered_page, read_work, refused_page

router = Router()

CAPS = workers.Caps(seconds=60)

# A thread of its own, so that the tables never queue behind odds.
_THREAD = ThreadPoolExecutor(1, "odds")
_running: dict[Hashable, asyncio.Task[str]] = {}


def _short_page(path: str, typed: Form) -> str | None:
    return None if read_work(path, typed).long else answered_page(path, typed)


async def long_page(path: str, typed: Form) -> str:
    """One at a time, to leave workers for the tables. A second click waits for the same answer."""
    question = (path, frozenset(typed.items()), language().code)
    if question not in _running:
        if _running:
            why = _("Another long calculation is running. Try again in a moment.")
            raise TooMany("odds_busy", why)
        _running[question] = asyncio.create_task(workers.run(answered_page, path, typed, caps=CAPS))
        _running[question].add_done_callback(lambda task: _running.clear())
    return await asyncio.shield(_running[question])


def _route(path: str) -> Callable[[Request], Awaitable[HTMLResponse]]:
    async def odds_page(request: Request) -> HTMLResponse:
        typed, loop = dict(request.query_params), asyncio.get_running_loop()
        try:
            context(request).rates.odds(request.scope)
            page = await loop.run_in_executor(_THREAD, copy_context().run, _short_page, path, typed)
            return HTMLResponse(page or await long_page(path, typed))
        except Refusal as refusal:
            return HTMLResponse(refused_page(path, typed, refusal), status_of(refusal))

    return odds_page


for _path in TABS:
    router.get(_path)(_route(_path))
