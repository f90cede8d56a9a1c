"""What the actors of Foundry VTT have in common, whatever their game."""

from nodice.importers.node import Node

# In the order of their numbers, which is also the order in which they apply.
MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")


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


def mode(change: Node) -> str:
    """It is a number in older files, and a word in newer ones."""
    return dict(zip("012345", MODES, strict=True)).get(change["mode"].text, change["type"].text)


def effect_name(effect: Node) -> str:
    return effect["name"].text or effect["label"].text
