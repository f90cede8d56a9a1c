"""The Odds page. It needs no table, and its forms are plain GET requests."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from nodice.errors import Refusal
from nodice.server.context import context
from nodice.server.odds_process import page_from_process
from nodice.server.problems import status_of
from nodice.web.odds import TABS, Form, page, read_work

router = APIRouter(include_in_schema=False)

# Threads of their own, so that the tables never queue behind odds: one may be waiting for the
# process, while the other answers the rest in turn.
_THREADS = ThreadPoolExecutor(2, "odds")


def _answer(tab: str, typed: Form) -> str:
    work = read_work(tab, typed)
    return page_from_process(tab, typed) if work.long else page(tab, typed, work)


def _route(tab: str) -> Callable[[Request], Awaitable[HTMLResponse]]:
    async def odds_page(request: Request) -> HTMLResponse:
        typed, loop = dict(request.query_params), asyncio.get_running_loop()
        try:
            context(request).rates.odds(request.scope)
            return HTMLResponse(await loop.run_in_executor(_THREADS, _answer, tab, typed))
        except Refusal as refusal:
            return HTMLResponse(page(tab, typed, refusal), status_of(refusal))

    return odds_page


for _name, _tab in TABS.items():
    router.add_api_route(_tab.path, _route(_name))
