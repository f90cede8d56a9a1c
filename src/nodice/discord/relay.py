"""Follows the stored log of each table that has a channel, and posts what is new in it.

Play knows nothing of this. Every server looks for news, and the one that first puts off a channel's
`due_at` makes the next post. So posts keep their order, and none is made twice.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Self

from nodice import i18n, workers
from nodice.discord import posts
from nodice.discord.webhook import PATIENCE_SECONDS, Reply, Webhooks, webhook_in
from nodice.errors import Illegal, Malformed, Refusal
from nodice.messages import ENGLISH, _, reading_in
from nodice.service import Service, Visit
from nodice.service.history import VERSIONS_A_PAGE, Past, past_of
from nodice.store import Store, Trouble
from nodice.store.channels import FAILURES_WORTH_TELLING, Channel, Channels
from nodice.table import Seat

_LOOK_SECONDS = 0.5
_TURN_SECONDS = 2 * PATIENCE_SECONDS  # after which a server counts as having died in mid-post
_LONGEST_PAUSE = 30
_NOTICEABLE_WAIT = 10
_PARTING_SECONDS = 2
_QUICKLY_RECAPPED = 1_000

logger = logging.getLogger(__name__)


class Relay:
    """Use it as `async with relay`, inside its service."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._database = service.database
        self._channels = Channels(service.store)
        self._webhooks = Webhooks()
        self._posting: dict[str, asyncio.Task[None]] = {}

    async def __aenter__(self) -> Self:
        self._looking = asyncio.create_task(self._keep_looking())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._looking.cancel()
        # A post that is cut off would be made again after a restart.
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._posting.values()), _PARTING_SECONDS)
        await self._webhooks.close()

    # For the GM

    async def channel(self, gm: Visit) -> Channel | None:
        gm.check_gm()
        return await self._database.read(self._channels.of, gm.table_id)

    async def start(self, gm: Visit, address: str, language: str) -> None:
        """A webhook that Discord turns down changes nothing. If Discord is away, it is kept."""
        gm.check_gm()
        webhook = webhook_in(address)
        with reading_in(i18n.find(language) or ENGLISH):
            greeting = posts.greeting(gm.state.name)
        answer = await self._webhooks.post(webhook, greeting)
        if answer.outcome in ("gone", "refused"):
            why = _("Discord takes no posts at that webhook. Copy one from a text channel.")
            raise Malformed("webhook_refused", why, "webhook")
        new = Channel(webhook, language, gm.state.version, greeting, 0, FAILURES_WORTH_TELLING)
        channel = _after(answer, new, len(_backlog(new)))
        await self._database.write(self._channels.put, gm.table_id, channel)

    async def stop(self, gm: Visit) -> None:
        gm.check_gm()
        await self._database.write(self._channels.put, gm.table_id, None)

    async def set_language(self, gm: Visit, language: str) -> None:
        await self._edit(gm, lambda channel: replace(channel, language=language))

    async def invite(self, gm: Visit, link: str) -> None:
        def with_invitation(channel: Channel) -> Channel:
            with reading_in(i18n.find(channel.language) or ENGLISH):
                lines = posts.invitation(gm.state.name, link)
            return replace(channel, backlog="\n".join([*_backlog(channel), *lines]))

        await self._edit(gm, with_invitation)

    async def _edit(self, gm: Visit, edit: Callable[[Channel], Channel]) -> None:
        gm.check_gm()
        if not await self._change(gm.table_id, lambda now: edit(now) if now.webhook else None):
            raise Illegal("no_channel", _("This table posts to no Discord channel."))

    # Posting

    async def _keep_looking(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            with suppress(Trouble):
                due = await self._database.read(self._channels.due, time.time())
                for table_id in set(due) - set(self._posting):
                    self._posting[table_id] = asyncio.create_task(self._attend(table_id))

    async def _attend(self, table_id: str) -> None:
        try:
            await self._post_next(table_id)
        except Exception as error:
            if not isinstance(error, Refusal):
                logger.exception("A post for Discord could not be made.")
            with suppress(Trouble):
                await self._change(table_id, _put_off_unless_taken)
        finally:
            del self._posting[table_id]

    async def _post_next(self, table_id: str) -> None:
        seen = await self._database.read(self._channels.of, table_id)
        if not (seen and seen.webhook and seen.due_at <= time.time()):
            return
        version, backlog = await self._with_news(table_id, seen)
        due_at = time.time() + _TURN_SECONDS if backlog else 0
        mine = replace(seen, version=version, backlog="\n".join(backlog), due_at=due_at)
        if await self._change(table_id, lambda now: mine if now == seen else None) and backlog:
            lines = posts.next_post(backlog)
            answer = await self._webhooks.post(seen.webhook, "\n".join(lines))
            await self._change(
                table_id,
                lambda now: _after(answer, now, len(lines)) if now.due_at == due_at else None,
            )

    async def _with_news(self, table_id: str, channel: Channel) -> tuple[int, list[str]]:
        """The backlog with what has happened since, and the version to which that reaches."""
        spectator = await self._service.watch(table_id)
        seats, past = spectator.state.seats, await past_of(spectator)
        until = min(past.outline.version, channel.version + VERSIONS_A_PAGE)
        recaps = any(channel.version < end <= until for end in past.outline.endings)
        run = workers.run if recaps and until > _QUICKLY_RECAPPED else self._database.read
        return until, await run(_brought_up, self._database.store, past, seats, channel, until)

    async def _change(
        self, table_id: str, edit: Callable[[Channel], Channel | None]
    ) -> Channel | None:
        return await self._database.write(self._channels.change, table_id, edit)


def _backlog(channel: Channel) -> list[str]:
    return channel.backlog.splitlines()


def _brought_up(
    store: Store, past: Past, seats: Sequence[Seat], channel: Channel, until: int
) -> list[str]:
    read, sessions = partial(past.lines, store), past.outline.sessions
    with reading_in(i18n.find(channel.language) or ENGLISH):
        news = posts.news(
            read(channel.version, until),
            lambda number: read(sessions[number - 1].after),
            seats,
        )
        return posts.bounded([*_backlog(channel), *news])


def _after(answer: Reply, channel: Channel, lines: int) -> Channel:
    """The channel once a post of its first `lines` has been answered."""
    rest = replace(channel, backlog="\n".join(_backlog(channel)[lines:]))
    match answer.outcome:
        case "arrived":
            return replace(rest, due_at=time.time() + answer.wait, failures=0)
        case "later":
            return _put_off(channel, answer.wait or min(channel.failures + 1, _LONGEST_PAUSE))
        case "refused" | "unanswered":  # a roll that is posted twice would pass for two rolls
            return replace(rest, due_at=time.time() + answer.wait, failures=FAILURES_WORTH_TELLING)
        case "gone":
            return replace(channel, webhook=None, backlog="")


def _put_off_unless_taken(channel: Channel) -> Channel | None:
    return _put_off(channel, _LONGEST_PAUSE) if channel.due_at <= time.time() else None


def _put_off(channel: Channel, seconds: float) -> Channel:
    failures = channel.failures + (FAILURES_WORTH_TELLING if seconds > _NOTICEABLE_WAIT else 1)
    return replace(channel, due_at=time.time() + seconds, failures=failures)
