"""What the loudest part of the page shows: the latest result, and what can be done about it."""

from collections.abc import Sequence
from typing import Any

from nodice.character import Shortcut
from nodice.rules import dice
from nodice.rules.base import GM
from nodice.table.views import GmView, TableView

Event = dict[str, Any]

# These have no headline, but make the result before them old news.
_SCENE_CHANGES = {"round", "turn", "initiative_called", "combat_ended", "check_called"}
_SCENE_CHANGES |= {"check_cancelled"}
_MISSES = ("failure", "critical_failure")


def on_stage(log: Sequence[Event]) -> list[Event]:
    """All the events of the latest action that is worth showing."""
    for event in reversed(log):
        if "headline" in event or event["type"] in _SCENE_CHANGES:
            return [other for other in log if other["version"] == event["version"]]
    return []


def shortcuts_by_seat(view: TableView) -> dict[str, list[Shortcut]]:
    """The shortcuts that this seat can use, attacks first. The GM's own are the foes'."""
    found = {view.seat: list(view.character.shortcuts)} if view.character else {}
    if isinstance(view, GmView):
        for entry in view.roster:
            found.setdefault(entry.seat or GM, []).extend(
                each if entry.seat else _of_foe(entry.name, each) for each in entry.shortcuts
            )
    order = ("attack", "save", "check")
    return {
        seat: each if seat == GM else sorted(each, key=lambda one: order.index(one.kind))
        for seat, each in found.items()
    }


def _of_foe(name: str, shortcut: Shortcut) -> Shortcut:
    label = f"{name[:50]}: {shortcut.name[:60]}"
    return Shortcut(label, shortcut.kind, shortcut.modifier, shortcut.damage)


def follow_up(view: TableView, events: Sequence[Event]) -> tuple[str, dict[str, Any]] | None:
    """A button for the result: its words and its action."""
    for event in events:
        if view.seat not in (GM, event.get("seat")):
            continue
        if event["type"] == "roll" and event["outcome"] not in _MISSES:
            return _damage(view, event)
        if event["type"] == "dice":
            for entry in view.initiative.order:
                if entry.fate and (entry.seat or GM) == event["seat"]:
                    return "Fate: reroll", {"type": "spend_fate", "combatant": entry.id}
    return None


def _damage(view: TableView, roll: Event) -> tuple[str, dict[str, Any]] | None:
    for shortcut in shortcuts_by_seat(view).get(roll["seat"], ()):
        if shortcut.damage and shortcut.name == roll["label"]:
            critical = roll["outcome"] == "critical_success"
            damage = dice.doubled(shortcut.damage) if critical else shortcut.damage
            action = {"type": "roll_dice", "dice": damage, "label": f"{shortcut.name[:110]} damage"}
            action["secret"] = roll["secret"]
            if roll["seat"] != view.seat:
                action["as"] = roll["seat"]
            return f"Damage {damage}", action
    return None
