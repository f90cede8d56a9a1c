"""From format 2 to format 3. This knows both as plain JSON, so no later change can break it."""

from itertools import pairwise
from typing import Any

from nodice.table.formats import rolls_of_format_2

Document = dict[str, Any]

_TALLIES = ("fatigue", "successes", "failures", "shock", "new_shock")
_DEATH_SAVE = {"reason": "death_save", "dc": 10}


def state(document: Document) -> Document:
    board, campaign = document["board"], document["campaign"]
    _choices_by_whom(board["fight"])
    for blow in board["creatures"].get("blows", ()):
        blow["hit"] = not blow.get("save")
    for creature in board["creatures"].get("all", ()):
        creature["stats"]["edges"] = creature.pop("edges", [])
        in_fight = board["fight"].get("round") and creature.get("listed")
        for member in creature["members"]:
            _member(member, board["game"], turns=bool(in_fight))
            _timers(member, board["fight"])
    board["rolls"] = rolls_of_format_2.rolls(board)
    for checks in campaign.get("set_aside", {}).values():
        rolls_of_format_2.of_cards(checks)
    campaign["notes_unlisted_until"] = document["version"]
    return document


def event(document: Document) -> Document:
    """A call is no longer the cards' own."""
    if document["data"].get("type") == "call_cancelled":
        document.pop("system", None)
    return document


def _member(member: Document, game: str, *, turns: bool) -> None:
    member["tallies"] = {name: count for name in _TALLIES if (count := member.pop(name, 0))}
    for condition in member.get("conditions", ()):
        if game == "dnd5e" and condition["name"] == "exhausted":
            condition |= {"name": "exhaustion", "level": 1}
    owed = member.setdefault("owed", [])
    # Death saves used to stop with the fight.
    if member.get("down") == "dying" and not (turns or owed or member.get("defeated")):
        owed.append(_DEATH_SAVE)


def _timers(member: Document, fight: Document) -> None:
    """A new deal did not make a timer forget the round that it had counted."""
    waiting = {e["id"] for e in fight.get("order", ()) if not (e.get("begun") or e.get("acted"))}
    for timer in (each["timer"] for each in member.get("conditions", ()) if each.get("timer")):
        if timer["of"] in waiting:
            timer["counted"] = 0


def _choices_by_whom(fight: Document) -> None:
    """A joker's choice was a position. Its holder stands there, so the order tells before whom."""
    ids = [each["id"] for each in fight.get("order", ())]
    following = dict(pairwise([*ids, "last"]))
    fight["choices"] = [
        {"combatant": id, "before": "first" if each["position"] == 1 else following[id]}
        for each in fight.get("choices", ())
        if (id := each["combatant"]) in following
    ]
