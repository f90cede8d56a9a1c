"""What the loudest part of the page shows: the latest result, and what can be done about it."""

from collections.abc import Sequence
from typing import Any

from nodice.rules import dice
from nodice.rules.base import GM
from nodice.table.views import TableView
from nodice.web.shortcuts import BySeat

EventJson = dict[str, Any]

# These have no headline, but make the result before them old news.
_SCENE_CHANGES = {"round", "turn", "initiative_called", "combat_ended", "check_called"}
_SCENE_CHANGES |= {"check_cancelled", "roll_called", "call_cancelled"}
_MISSES = ("failure", "critical_failure")


def on_stage(log: Sequence[EventJson]) -> list[EventJson]:
    """All the events of the latest action that is worth showing."""
    for event in reversed(log):
        if "headline" in event or event["type"] in _SCENE_CHANGES:
            return [other for other in log if other["version"] == event["version"]]
    return []


def undone_versions(log: Sequence[EventJson]) -> set[int]:
    return {event["undone"] for event in log if event["type"] == "undone"}


def taken_back(log: Sequence[EventJson], events: Sequence[EventJson]) -> EventJson | None:
    """What the undo among `events` took back, if this seat saw it."""
    versions = undone_versions(events)
    return next((event for event in log if event["version"] in versions), None)


def own_roll(log: Sequence[EventJson], seat: str) -> EventJson | None:
    undone = undone_versions(log)
    rolls = (each for each in reversed(log) if each["type"] in ("roll", "dice"))
    return next((r for r in rolls if r["seat"] == seat and r["version"] not in undone), None)


def follow_up(
    view: TableView, shortcuts: BySeat, events: Sequence[EventJson]
) -> tuple[str, dict[str, Any]] | None:
    """A button for the result: its words and its action."""
    for event in events:
        if view.seat not in (GM, event.get("seat")):
            continue
        if event["type"] == "roll" and event["outcome"] not in _MISSES:
            return _damage(view.seat, shortcuts, event)
        if event["type"] == "dice":
            for entry in view.initiative.order:
                if entry.fate and (entry.seat or GM) == event["seat"]:
                    return "Fate: reroll", {"type": "spend_fate", "combatant": entry.id}
    return None


def _damage(seat: str, shortcuts: BySeat, roll: EventJson) -> tuple[str, dict[str, Any]] | None:
    for shortcut in shortcuts.get(roll["seat"], ()):
        if shortcut.damage and shortcut.name == roll["label"]:
            critical = roll["outcome"] == "critical_success"
            damage = dice.doubled(shortcut.damage) if critical else shortcut.damage
            action = {"type": "roll_dice", "dice": damage, "label": f"{shortcut.name[:110]} damage"}
            action["secret"] = roll["secret"]
            if roll["seat"] != seat:
                action["as"] = roll["seat"]
            return f"Damage {damage}", action
    return None
