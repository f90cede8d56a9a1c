"""The application, put together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from nodice.server import (
    api,
    backups,
    door,
    files,
    history,
    host,
    joining,
    live,
    management,
    odds,
    openapi,
    pages,
    seat_requests,
    sheets,
)
from nodice.server.context import Context
from nodice.server.error_pages import show_problems_as_pages
from nodice.server.guard import Guard
from nodice.server.language import InReadersLanguage
from nodice.server.problems import answer_errors_with_problems
from nodice.server.rates import Rates
from nodice.server.reach import Host
from nodice.server.settings import Settings
from nodice.service import Service
from nodice.store import Store
from nodice.version import __version__

ROUTERS = (
    api.action_router,
    api.router,
    backups.router,
    management.router,
    files.router,
    sheets.router,
    history.router,
    odds.router,
    pages.router,
    seat_requests.router,
    joining.router,
    door.router,
    host.router,
    host.powers,
)
STATIC = Path(__file__).parents[1] / "web" / "static"


def create_app(store: Store, settings: Settings, hosting: Host) -> ASGIApp:
    """The application closes `store` when it stops."""
    context = Context(settings, Service(store), Rates(enabled=settings.rate_limit), hosting)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Context]]:
        async with context.service:
            yield {"context": context}
        store.close()

    # FastAPI's own documentation pages would load their scripts from another site.
    app = FastAPI(
        title="No Dice", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.openapi = cache(lambda: openapi.document(app))  # type: ignore[method-assign]
    answer_errors_with_problems(app)
    show_problems_as_pages(app)
    for router in ROUTERS:
        app.include_router(router)

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """Answers once the server is ready, and for as long as its database is."""
        await asyncio.to_thread(store.check)
        return {"status": "ok"}

    # On Windows these come from the registry, which is often wrong about them.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css"}.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC), name="static")
    return InReadersLanguage(Guard(app, live.sockets, context))
