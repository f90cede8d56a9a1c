"""Temporary files, in which long uploads and downloads pass between a request and a worker."""

import asyncio
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Self

from starlette.responses import FileResponse
from starlette.types import Receive, Scope, Send

from nodice.messages import _
from nodice.store import Trouble
from nodice.workers import Busy

MAX_BYTES_IN_ALL = 2 * 1024**3


class Spool:
    """A file in a folder that only we can read, and that is gone afterwards."""

    _bytes_in_all: ClassVar[int] = 0

    def __init__(self) -> None:
        with writing():
            self.path = Path(tempfile.mkdtemp(prefix="nodice-"), "spool")
        self._bytes = 0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.remove()

    @contextmanager
    def filling(self) -> Iterator[Callable[[bytes], None]]:
        def add(chunk: bytes) -> None:
            self.count(len(chunk))
            file.write(chunk)

        with writing(), self.path.open("wb") as file:
            yield add

    def count(self, more: int) -> None:
        if Spool._bytes_in_all + more > MAX_BYTES_IN_ALL:
            raise Busy("busy", _("The server has too much to do. Try again in a moment."))
        Spool._bytes_in_all += more
        self._bytes += more

    async def remove(self) -> None:
        Spool._bytes_in_all -= self._bytes
        self._bytes = 0
        await asyncio.to_thread(shutil.rmtree, self.path.parent, ignore_errors=True)


class Download(FileResponse):
    """Sends a spool as an attachment, and then removes it."""

    def __init__(self, spool: Spool, media_type: str, filename: str) -> None:
        super().__init__(spool.path, media_type=media_type, filename=filename)
        self._spool = spool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._spool:
            await super().__call__(scope, receive, send)


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = _("The server has no room for temporary files. Free some space and try again.")
        raise Trouble("disk_full", why) from error
