"""From format 1 to format 2. This knows both as plain JSON, so no later change can break it."""

from typing import Any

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
_STATS = ("name", "speed", "dx", "ht", "hp", "ac", "initiative")
_PROFILE = ("name", "speed", "dx", "ht", "initiative", "edges", "hidden", "seat")
_CROWD = 100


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
    board["creatures"] = _creatures(board, old.get("seats", []))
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


def _creatures(board: Document, seats: list[Document]) -> Document:
    """Take the wounds out of the order, and the death saves out of the cards.

    Each member of a group gets the wounds that the group had.
    """
    fight, checks = board["fight"], board["checks"] or {}
    fight.pop("unchosen", None)
    numbers: dict[str, int] = {}
    found = [_creature(each, board["game"], numbers) for each in fight.get("order", [])]
    for combatant in fight.get("order", []):
        combatant["begun"] = combatant["id"] == fight.get("current") or combatant.get(
            "acted", False
        )
    names = {seat["id"]: seat["name"] for seat in seats}
    own = _characters(found, names)
    for tally in checks.pop("death_saves", []):
        seat = tally["player"]
        if seat not in own:
            own[seat] = {"id": seat, "stats": {"name": names[seat]}, "members": [{}], "seat": seat}
            found.append(own[seat])
        own[seat]["members"][0] |= {key: tally.get(key, 0) for key in ("successes", "failures")}
    return {"all": found, "numbers": numbers, "seated": names}


def _creature(combatant: Document, game: str, numbers: dict[str, int]) -> Document:
    old = combatant["profile"]
    combatant["profile"] = {key: old[key] for key in _PROFILE if key in old}
    hp, most, seat = combatant.pop("hp", None), old.get("hp"), old.get("seat")
    member = {
        "hp": hp,
        "max_hp": most,
        "defeated": combatant.get("defeated", False),
        "conditions": [{"name": name} for name in combatant.pop("conditions", [])],
    }
    if game == "dnd5e" and (most or 0) > 0 and (hp or 0) <= 0:
        member |= {"hp": 0, "down": "dying" if seat else None}
    return {
        "id": combatant["id"],
        "stats": {key: old[key] for key in _STATS if key in old},
        "members": _members(member, old.get("count", 1), old["name"].casefold(), numbers),
        "listed": True,
        "seat": seat,
        "unclaimed": seat is None,
        "hidden": old.get("hidden", False),
        "edges": old.get("edges", []),
        "character": old.get("character"),
    }


def _members(member: Document, count: int, name: str, numbers: dict[str, int]) -> list[Document]:
    if count == 1:
        return [member]
    last = numbers.get(name, 0)
    numbers[name] = last + count
    if count > _CROWD:
        return [member | {"count": count, "number": last + 1}]
    return [member | {"key": key, "number": last + key} for key in range(1, count + 1)]


def _characters(found: list[Document], names: dict[str, str]) -> dict[str, Document]:
    """Of a player's combatants, the one from a sheet or of their name is their character."""

    def likeness(creature: Document) -> tuple[bool, bool]:
        return not creature["character"], creature["stats"]["name"] != names.get(creature["seat"])

    own: dict[str, Document] = {}
    for creature in sorted((each for each in found if each["seat"]), key=likeness):
        creature["companion"] = own.setdefault(creature["seat"], creature) is not creature
    return own
