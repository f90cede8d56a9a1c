"""From format 1 to format 2. This knows both as plain JSON, so no later change can break it."""

from typing import Any

from nodice.table.formats.creatures_of_format_1 import creatures

Document = dict[str, Any]

_GAMES = {
    "cards-on-the-table": "dnd5e",
    "suit-checks": "other",
    "d20": "dnd5e",
    "savage": "savage-worlds",
}
_SYSTEMS = {"Cards on the Table": "cards-on-the-table", "Suit checks": "suit-checks"}
_METHODS = {
    "Ranked draw": "ranked-draw",
    "Static order": "static",
    "d20 initiative": "d20",
    "Savage Worlds": "savage",
}


def state(old: Document) -> Document:
    game = old.pop("game")
    checks, fight = game["checks"], game["fight"]
    played = checks["settings"]["system"] if checks else fight["settings"].get("method")
    old.pop("seeded", None)
    session = (checks or {}).get("rewards", {}).get("session", {}).get("number", 1)
    board = {
        "game": _GAMES.get(played, "gurps"),
        "checks": checks,
        "fight": fight,
        "rolls": {"last": game.get("last_rolls", [])},
    }
    board["creatures"] = creatures(board, old.get("seats", []))
    return old | {
        "board": board,
        "campaign": {"session": session, "live_odds": game.get("live_odds", True)},
        "drawn": {"cards": game.get("draws", 0)},
    }


def event(old: Document) -> Document:
    """It said neither which system wrote it nor whom it named, but it had its text."""
    data = old["data"]
    english = {"text": data.pop("text"), "headline": data.pop("headline", None)}
    if data.get("type") == "opened":
        system, _dot, method = str(data.get("playing")).rpartition(" · ")
        data |= {"system": _SYSTEMS.get(system), "method": _METHODS.get(method)}
    return {"audience": old["audience"], "data": data, "english": english}
