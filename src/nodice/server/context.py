"""What every route has to work with."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from nodice.discord import Relay
from nodice.server.rates import Rates
from nodice.server.reach import Host
from nodice.server.settings import Settings
from nodice.service import Practice, Service


@dataclass(frozen=True, slots=True)
class Context:
    settings: Settings
    service: Service
    rates: Rates
    host: Host
    discord: Relay
    practice: Practice


def context(connection: HTTPConnection) -> Context:
    found: Context = connection.scope["state"]["context"]
    return found
