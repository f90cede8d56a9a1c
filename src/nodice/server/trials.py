"""Trying a fight, at a table or on the Odds page. The answer is sent anew as it sharpens."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, Any, TypeVar

import orjson
from annotated_types import Interval
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse

from nodice import table, workers
from nodice.errors import Refusal
from nodice.messages import _
from nodice.odds.fights.position import Way
from nodice.server import credentials, trial_jobs
from nodice.server.answers import json_response
from nodice.server.bodies import MAX_GM_ACTION, read_object, received
from nodice.server.context import context
from nodice.server.reading_jobs import read_file
from nodice.server.routes import Router
from nodice.server.sheets import MAX_PLAYERS_FILE
from nodice.server.trial_jobs import Progress, Stored
from nodice.service import TooMany
from nodice.web.trial import answer, page

T = TypeVar("T")
Number = Annotated[int, Interval(ge=0, le=1_000_000)]

router = Router()

MOST_AT_ONCE = 8
_MOST_WORKERS = 8
"""Each takes some 50 MB, and a container is told of all its machine's cores."""
_SECONDS_AN_ANSWER = 0.8
_CAPS = workers.Caps(seconds=60)


class _Queue:
    """All trials take turns, and leave the pool's own queue to the tables."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._jobs: set[asyncio.Task[Any]] = set()

    async def run(self, work: Callable[..., Awaitable[T]], *given: object) -> T:
        if len(self._jobs) >= MOST_AT_ONCE:
            why = _("Another long calculation is running. Try again in a moment.")
            raise TooMany("odds_busy", why)
        task = asyncio.create_task(self._in_turn(work, *given))
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        # A worker goes on to the end of a job whose page has gone, so that job keeps its turn.
        return await asyncio.shield(task)

    async def _in_turn(self, work: Callable[..., Awaitable[T]], *given: object) -> T:
        async with self._turn:
            return await work(*given)


_QUEUE = _Queue()


@router.get("/t/{table_id}/trial")
async def table_page(request: Request, table_id: str, encounter: str = "") -> Response:
    visit = await credentials.visit(request, table_id)
    visit.check_gm()
    return HTMLResponse(page.table_page(table_id, visit.view(), encounter))


@router.post("/odds/fight/answers")
@router.post("/t/{table_id}/trial/answers")
async def answers(request: Request) -> Response:
    """Server-sent events, which proxies pass on at once. When the page goes, so does the work."""
    progress = await _QUEUE.run(_begun, request, *await _asked(request))
    headers = {"X-Accel-Buffering": "no"}
    return StreamingResponse(_sharpening(progress), headers=headers, media_type="text/event-stream")


@router.post("/odds/fight/log")
@router.post("/t/{table_id}/trial/log")
async def log(request: Request, way: Way = "cards", number: Number = 0) -> Response:
    lines = await _QUEUE.run(_in_worker, trial_jobs.one_fight, *await _asked(request), way, number)
    return json_response({"lines": lines})


@router.post("/odds/fight/readings")
async def read_sheets(request: Request, filename: str = "") -> Response:
    context(request).rates.heavy_work(request.scope)
    async with received(request, MAX_PLAYERS_FILE) as path:
        return json_response(await _QUEUE.run(_in_worker, read_file, path, filename, "d20"))


async def _asked(request: Request) -> tuple[Stored | None, dict[str, Any]]:
    """The table as it stands, if there is one, and the question."""
    context(request).rates.odds(request.scope)
    if (table_id := request.path_params.get("table_id")) is None:
        return None, await read_object(request, MAX_GM_ACTION)
    visit = await credentials.visit(request, table_id)
    visit.check_gm()
    body = await read_object(request)
    return await asyncio.to_thread(_stored, visit.state), body


def _stored(state: table.TableState) -> Stored:
    return table.dump_state(state), table.dump_roster(state.roster)


async def _in_worker(job: Callable[..., T], *given: object) -> T:
    return await asyncio.to_thread(workers.call, job, *given, caps=_CAPS)


async def _begun(request: Request, stored: Stored | None, body: dict[str, Any]) -> Progress:
    """After several quick taps on "one more", only the last question is still wanted."""
    if await request.is_disconnected():
        return Progress()
    return await _in_worker(trial_jobs.begin, stored, body)


async def _sharper(progress: Progress) -> Progress:
    """The fights that are left are dealt out among the cores that no table's work is using."""
    left = progress.left
    count = min(workers.free_cores(), _MOST_WORKERS, len(left))
    jobs = (_in_worker(trial_jobs.play, progress.packed, left[at::count]) for at in range(count))
    return progress.after(*await asyncio.gather(*jobs))


async def _sharpening(progress: Progress) -> AsyncIterator[bytes]:
    while True:
        html = await asyncio.to_thread(_drawn, progress)
        yield _event(html=html, done=not progress.left)
        if not progress.left:
            return
        next_answer = time.monotonic() + _SECONDS_AN_ANSWER
        try:
            while progress.left and time.monotonic() < next_answer:
                progress = await _QUEUE.run(_sharper, progress)
        except Refusal as refusal:
            yield _event(detail=refusal.detail)
            return


def _drawn(progress: Progress) -> str:
    asked = progress.asked
    found = answer.findings(asked, asked.odds(progress.tallies), progress.foes) if asked else None
    return answer.drawn(found, progress.places, progress.refusal)


def _event(**fields: object) -> bytes:
    return b"data: " + orjson.dumps(fields) + b"\n\n"
