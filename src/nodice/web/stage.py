"""For the downloads, which read events as JSON."""

from collections.abc import Sequence
from typing import Any

EventJson = dict[str, Any]


def undone_versions(log: Sequence[EventJson]) -> set[int]:
    return {event["undone"] for event in log if event["type"] == "undone"}
