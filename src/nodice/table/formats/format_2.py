"""From format 2 to format 3."""

from itertools import pairwise
from typing import Any


def state(document: dict[str, Any]) -> dict[str, Any]:
    _choices_by_whom(document["board"]["fight"])
    document["campaign"]["notes_unlisted_until"] = document["version"]
    return document


def _choices_by_whom(fight: dict[str, Any]) -> None:
    """A joker's choice was a position. Its holder stands there, so the order tells before whom."""
    ids = [each["id"] for each in fight.get("order", ())]
    following = dict(pairwise([*ids, "last"]))
    fight["choices"] = [
        {"combatant": id, "before": "first" if each["position"] == 1 else following[id]}
        for each in fight.get("choices", ())
        if (id := each["combatant"]) in following
    ]
