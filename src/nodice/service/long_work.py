"""Work that needs a table's state in memory, but is too long for the event loop."""

import asyncio
import sys
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_USUAL_TURN = sys.getswitchinterval()
_SHORT_TURN = 0.0001

_running = 0


async def beside_the_loop(work: Callable[[], T]) -> T:
    """In a thread that takes short turns, as another table's action waits for a dozen of them."""
    global _running
    _running += 1
    sys.setswitchinterval(_SHORT_TURN)
    try:
        return await asyncio.to_thread(work)
    finally:
        _running -= 1
        if not _running:
            sys.setswitchinterval(_USUAL_TURN)
