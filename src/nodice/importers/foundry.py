"""What the actors of Foundry VTT have in common, whatever their game."""

from nodice.importers.node import Node


def system_data(document: Node) -> Node:
    """The game's own values, which were called `data` before Foundry 10."""
    return document["system"] or document["data"]


def game(actor: Node) -> str:
    """The id of the game system, if the file names it."""
    return actor["_stats.systemId"].text or actor["flags.exportSource.system"].text


def is_enabled(effect: Node) -> bool:
    return not effect["disabled"]


def changes(effect: Node) -> list[tuple[str, Node]]:
    """An active effect's changes, each with its path within the game's own values."""
    return [
        (change["key"].text.removeprefix("system.").removeprefix("data."), change)
        for change in effect["changes"] or effect["system.changes"]
    ]


def effect_name(effect: Node) -> str:
    return effect["name"].text or effect["label"].text
