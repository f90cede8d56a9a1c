"""The application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import orjson
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from nodice.discord import Relay
from nodice.errors import Refusal
from nodice.server import (
    access,
    api,
    backups,
    discord,
    door,
    history,
    host,
    joining,
    live,
    odds,
    openapi,
    pages,
    practice,
    sheets,
    static,
    trials,
)
from nodice.server.answers import json_response
from nodice.server.context import Context, context
from nodice.server.guard import Guard
from nodice.server.language import InReadersLanguage
from nodice.server.problems import answer_to
from nodice.server.rates import Rates
from nodice.server.reach import Host
from nodice.server.routes import Described, Router
from nodice.server.settings import Settings
from nodice.service import Practice, Service
from nodice.store import Store

ROUTERS = (
    api.router,
    static.router,
    backups.router,
    access.router,
    sheets.router,
    history.router,
    odds.router,
    practice.router,
    trials.router,
    pages.router,
    joining.router,
    door.router,
    discord.router,
    host.router,
    host.powers,
)

_own = Router()


def create_app(store: Store, settings: Settings, hosting: Host) -> ASGIApp:
    """The application closes `store` when it stops."""
    service = Service(store)
    rates = Rates(enabled=settings.rate_limit)
    shared = Context(settings, service, rates, hosting, Relay(service), Practice())

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Context]]:
        async with service, shared.practice, shared.discord:
            yield {"context": shared}
        store.close()

    app = Starlette(
        routes=_routes(),
        exception_handlers=dict.fromkeys((Refusal, HTTPException, Exception), _failed),
        lifespan=lifespan,
    )
    return InReadersLanguage(Guard(app, live.sockets, shared))


def _routes() -> list[Route]:
    return [route for each in (*ROUTERS, _own) for route in each.routes]


async def _failed(request: Request, error: Exception) -> Response:
    return answer_to(request.scope, error)


@_own.get("/healthz", Described(200, "Health", seated=False))
async def health(request: Request) -> Response:
    """Answers once the server is ready, and for as long as its database is."""
    await asyncio.to_thread(context(request).service.store.check)
    return json_response({"status": "ok"})


@_own.get("/openapi.json")
async def describe(request: Request) -> Response:
    return json_response(_document())


@cache
def _document() -> bytes:
    return orjson.dumps(openapi.document(_routes()))
