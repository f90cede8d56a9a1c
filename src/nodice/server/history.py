"""A table's past: its log for programs, its history and journal for pages, and both to keep."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, TypeVar

from annotated_types import Ge, MaxLen
from starlette.requests import Request
from starlette.responses import Response

from nodice import importers, workers
from nodice.i18n import formats
from nodice.messages import _
from nodice.server import credentials
from nodice.server.answers import download, file_name, json_response, spreadsheet
from nodice.server.context import context
from nodice.server.routes import Described, Router
from nodice.service import NotFound, Visit
from nodice.service.history import Past, past_of
from nodice.store import Store
from nodice.table import GM, SPECTATOR, Seat
from nodice.text import tidy
from nodice.web.campaign import history
from nodice.web.campaign.attendance import Attendance
from nodice.web.campaign.log_rows import log_rows
from nodice.web.campaign.recap import recap

T = TypeVar("T")
Version = Annotated[int, Ge(0)]
Search = Annotated[str, MaxLen(200)]

_QUICKLY_SEARCHED = 1_000

router = Router()


async def _read(
    request: Request, visit: Visit, work: Callable[..., T], *given: object, long: bool
) -> T:
    """`work` is given the store first. Where it may go through a whole campaign, a worker does."""
    database = visit.table.database
    if long and visit.table.state.version > _QUICKLY_SEARCHED:
        context(request).rates.heavy_work(request.scope)
        return await workers.run(work, database.store, *given)
    return await database.read(work, database.store, *given)


@router.get("/api/tables/{table_id}/log", Described(200, "Log"))
async def read_log(request: Request, table_id: str, after: Version = 0, q: Search = "") -> Response:
    """A page of the events after a version that this seat may see, and with every word of `q`."""
    visit = await credentials.visit(request, table_id)
    past = await past_of(visit)
    events, following = await _read(request, visit, past.forward, after, q, long=bool(q))
    return json_response({"events": events, "next": following})


@router.get("/t/{table_id}/history")
async def history_page(
    request: Request, table_id: str, before: Version = 0, session: Version = 0, q: Search = ""
) -> Response:
    visit = await credentials.visit(request, table_id)
    past, text = await past_of(visit), tidy(q)
    sessions = past.outline.sessions
    after, until = 0, past.outline.version
    if session > len(sessions):
        raise NotFound("not_found", _("There has been no such session."))
    if session:
        after, until = sessions[session - 1].after, sessions[session - 1].until
    until = min(before or until, until)
    html = await _read(request, visit, _history, past, after, until, text, long=bool(text))
    options = ""
    if not (before or session):
        options = await _read(request, visit, _sessions, replace(past, seat=SPECTATOR), long=False)
    return json_response({"html": html, "sessions": options})


def _sessions(store: Store, past: Past) -> str:
    sessions = past.outline.sessions
    return history.session_options({each.number: past.times(store, each) for each in sessions})


def _history(store: Store, past: Past, after: int, until: int, text: str) -> str:
    return history.past_page(*past.backward(store, after, until, text), history.NOTHING_FOUND)


@router.get("/t/{table_id}/journal")
async def journal_page(request: Request, table_id: str, before: Version = 0) -> Response:
    visit = await credentials.visit(request, table_id)
    past = await past_of(visit)
    until = min(before or past.outline.version, past.outline.version)
    return json_response({"html": await _read(request, visit, _journal, past, until, long=False)})


def _journal(store: Store, past: Past, until: int) -> str:
    lines, before = past.journal(store, until)
    return history.past_page(lines, before, history.EMPTY_JOURNAL, editable=past.seat == GM)


@router.get("/t/{table_id}/unfinished")
async def unfinished_session(request: Request, table_id: str) -> Response:
    """The offer to end a session that was last played on an earlier day, if there is one."""
    visit = await credentials.visit(request, table_id)
    visit.check_gm()
    past = await past_of(visit, SPECTATOR)
    session, html = past.outline.sessions[-1], ""
    if session.until not in past.outline.endings:
        play = await _read(request, visit, past.play, session, long=False)
        if play and not formats.is_same_evening(play[-1].at, time.time()):
            html = history.offer_to_end(session.number, play[-1].at)
    return json_response({"html": html})


@router.get("/api/tables/{table_id}/recap.md", Described(200, download="text/markdown"))
async def download_recap(
    request: Request, table_id: str, last: Version = 0, rolls: bool = False
) -> Response:
    """The story of every session, or of the `last` few with play. Nothing in it is secret."""
    visit = await credentials.visit(request, table_id)
    past, state = await past_of(visit, SPECTATOR), visit.table.state
    given = past, state.name, state.seats, last, rolls
    text, played_at = await _read(request, visit, _recap, *given, long=True)
    return download(text, "text/markdown", file_name(state.name, "recap.md", played_at))


def _recap(
    store: Store, past: Past, name: str, seats: Sequence[Seat], last: int, rolls: bool
) -> tuple[str, int | None]:
    """With the time of the evening, if it is of only one."""
    first = past.since(store, last)
    lines = past.lines(store, first.after)
    attendance = Attendance.before(lines, seats) if first.after else Attendance()
    text = recap(name, past.lines(store, first.after), attendance, rolls=rolls)
    return text, past.times(store, first)[0] if last == 1 else None


@router.get("/api/tables/{table_id}/log.csv", Described(200, download="text/csv"))
async def download_log(request: Request, table_id: str) -> Response:
    """The whole log, as this seat may see it."""
    visit = await credentials.visit(request, table_id)
    text = await _read(request, visit, _log_csv, await past_of(visit), long=True)
    return spreadsheet(text, file_name(visit.state.name, "log.csv"))


def _log_csv(store: Store, past: Past) -> str:
    return importers.csv_text(log_rows(past.lines(store), past.names.seats))
