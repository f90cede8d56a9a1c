"""A table's Discord channel, for the GM. No answer ever holds the webhook."""

from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response

from nodice import i18n
from nodice.errors import Illegal, Malformed
from nodice.messages import _, language
from nodice.server import credentials
from nodice.server.answers import json_response
from nodice.server.bodies import read_object
from nodice.server.context import context
from nodice.server.door import shared_url
from nodice.server.routes import Described, Router
from nodice.service import Visit
from nodice.store.channels import state_of
from nodice.table import wire
from nodice.web.discord import Panel

router = Router()


@dataclass(frozen=True, slots=True)
class _Wish:
    webhook: str | None = None
    language: str | None = None


@router.get("/api/tables/{table_id}/discord", Described(200, "Discord"))
async def read_discord(request: Request, table_id: str) -> Response:
    """Whether the table's posts reach a Discord channel. For the GM."""
    return await _status(request, await credentials.visit(request, table_id))


@router.post("/api/tables/{table_id}/discord", Described(200, "Discord", body="SetDiscord"))
async def set_discord(request: Request, table_id: str) -> Response:
    """Start posting to a webhook, stop with null, or only change the language. For the GM."""
    gm, relay = await credentials.visit(request, table_id), context(request).discord
    earlier, body = await relay.channel(gm), await read_object(request)
    wish = wire.read(_Wish, body)
    if wish.language not in (None, *i18n.codes()):
        raise Malformed("bad_language", _("No Dice does not speak that language."), "language")
    if wish.webhook is not None:
        context(request).rates.discord(request.scope)
        usual = earlier.language if earlier else language().code
        await relay.start(gm, wish.webhook, wish.language or usual)
    elif "webhook" in body:
        await relay.stop(gm)
    elif wish.language:
        await relay.set_language(gm, wish.language)
    else:
        raise Malformed("bad_request", _("Send a webhook, or null to stop posting."), "webhook")
    return await _status(request, gm)


@router.post("/api/tables/{table_id}/discord/invite", Described(204))
async def post_invite(request: Request, table_id: str) -> Response:
    """Have the invite posted to the channel, at the address that it has now. For the GM."""
    gm = await credentials.visit(request, table_id)
    invite, address = gm.links().invite, shared_url(request)
    if not address:
        why = _("Nobody else can open the invite yet. First turn on “Friends on the internet”.")
        raise Illegal("not_shared", why)
    context(request).rates.discord(request.scope)
    await context(request).discord.invite(gm, f"{address}/join/{invite}")
    return Response(status_code=204)


@router.get("/t/{table_id}/discord")
async def panel(request: Request, table_id: str) -> Response:
    channel = await context(request).discord.channel(await credentials.visit(request, table_id))
    code = channel.language if channel else language().code
    return json_response({"html": Panel(state_of(channel), code, shared_url(request)).drawn()})


async def _status(request: Request, gm: Visit) -> Response:
    channel = await context(request).discord.channel(gm)
    return json_response({"state": state_of(channel), "language": channel and channel.language})
