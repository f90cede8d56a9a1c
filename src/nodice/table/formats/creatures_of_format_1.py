"""Format 1 kept wounds in the order, and death saves with the cards. Creatures now have both."""

from typing import Any

Document = dict[str, Any]

_STATS = ("name", "speed", "dx", "ht", "hp", "ac", "initiative")
_PROFILE = ("name", "speed", "dx", "ht", "initiative", "edges", "hidden", "seat")
_CROWD = 100


def creatures(board: Document, seats: list[Document]) -> Document:
    """Take them out of `board`. Each member of a group gets the wounds that the group had."""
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
