"""The application, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from nodice.server import api, files, history, live, management, odds, openapi, pages
from nodice.server.context import Context
from nodice.server.guard import Guard
from nodice.server.problems import answer_errors_with_problems
from nodice.server.rates import Rates
from nodice.server.settings import Settings
from nodice.service import Service
from nodice.store import Store
from nodice.version import __version__

ROUTERS = (
    api.action_router,
    api.router,
    management.router,
    files.router,
    history.router,
    odds.router,
    pages.router,
)
STATIC = Path(__file__).parents[1] / "web" / "static"


def create_app(store: Store, settings: Settings) -> ASGIApp:
    """The application closes `store` when it stops."""
    context = Context(settings, Service(store), Rates(enabled=settings.rate_limit))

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
    for router in ROUTERS:
        app.include_router(router)

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """Answers once the server is ready."""
        return {"status": "ok"}

    # On Windows these come from the registry, which is often wrong about them.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css"}.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC), name="static")
    return Guard(app, live.sockets, settings, context.rates)
