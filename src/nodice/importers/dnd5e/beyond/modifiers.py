"""Which of the modifiers in a file are in force."""

from collections.abc import Iterator
from dataclasses import dataclass

from nodice.importers.node import Node


@dataclass(frozen=True, slots=True)
class Modifier:
    """`source` is race, class, background, feat or item. `levels` are those of its class."""

    node: Node
    source: str
    levels: float | None = None

    @property
    def condition(self) -> str:
        """Empty for one that always holds."""
        return self.node["restriction"].text[:200].lower()

    @property
    def origin(self) -> tuple[str, str]:
        return self.source, self.node["componentId"].text


def of_character(data: Node, classes: list[Node]) -> Iterator[Modifier]:
    """All but those of its items."""
    stored = data["modifiers"]
    # A background of 2024 raises the scores, and a species of 2014 then does not.
    feats = data["background.definition.grantedFeats"]
    by_background = any("Ability Score" in feat["name"].text for feat in feats)
    for node in stored["race"]:
        if not (by_background and node["subType"].text.endswith("-score")):
            yield Modifier(node, "race")
    for source in ("background", "feat"):
        yield from (Modifier(node, source) for node in stored[source])
    yield from _of_classes(data, classes)


def _of_classes(data: Node, classes: list[Node]) -> Iterator[Modifier]:
    """Without those of a later level, of a replaced feature, or of a passing state."""
    features = {
        feature["definition.id"].text: (feature["definition"], owner)
        for owner in classes
        for feature in owner["classFeatures"]
    }
    options = {option["definition.id"].text: option for option in data["options.class"]}
    replaced = {e["affectedClassFeatureId"].text for e in data["optionalClassFeatures"]}
    for node in data["modifiers.class"]:
        key = node["componentId"].text
        option = options.get(key, Node())
        if option["definition.entityTypeId"].code == node["componentTypeId"].code and option:
            if option["definition.name"].text.startswith("Activate "):
                continue
            key = option["componentId"].text
        feature, owner = features.get(key, (Node(), Node()))
        levels = owner["level"].code
        is_later = levels is not None and (feature["requiredLevel"].code or 0) > levels
        is_first_only = node["availableToMulticlass"].value is False
        is_withheld = is_first_only and owner["isStartingClass"].value is False
        if not (is_later or is_withheld or (key and key in replaced)):
            yield Modifier(node, "class", levels)


def is_in_use(item: Node) -> bool:
    is_worn = bool(item["equipped"]) or item["definition.canEquip"].value is False
    return is_worn and not item["definition.isConsumable"]


def is_local(node: Node, definition: Node) -> bool:
    """A sword's bonus is not the bow's, and a suit's counts only if that suit does."""
    if definition["armorTypeId"]:
        return node["subType"].text == "armor-class"
    return node["subType"].text == "magic" or (
        node["type"].text == "damage" and bool(definition["damage"])
    )
