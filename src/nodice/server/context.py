"""What every route has to work with."""

import asyncio
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from nodice.server.rates import Rates
from nodice.server.settings import Settings
from nodice.service import Service


@dataclass(frozen=True, slots=True)
class Context:
    settings: Settings
    service: Service
    rates: Rates
    # Each import holds a whole campaign in memory.
    importing: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))


def context(connection: HTTPConnection) -> Context:
    found: Context = connection.scope["state"]["context"]
    return found
