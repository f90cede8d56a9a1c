"""A character's modifiers and its owner's adjustments, from which every total is worked out."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from nodice.importers.dnd5e.beyond.ids import ABILITY_IDS, Adjustment
from nodice.importers.draft import Unknown
from nodice.importers.node import Node
from nodice.importers.reading import bounded
from nodice.importers.stats import modifier
from nodice.messages import _

_MAX_CLASSES = 20
_USUAL_MAXIMUM = 20
_ADDS_PROFICIENCY, _ADDS_ATTUNED_ITEMS = 1, 2
_SHARES = {
    "half-proficiency": 0.5,
    "half-proficiency-round-up": 0.5,
    "proficiency": 1,
    "expertise": 2,
    "twice-proficiency": 2,
}


@dataclass(frozen=True, slots=True)
class Modifier:
    """`source` is race, class, background, feat or item. `levels` are those of its class."""

    node: Node
    source: str
    levels: float | None = None

    @property
    def is_conditional(self) -> bool:
        return bool(self.node["restriction"].text)

    @property
    def origin(self) -> tuple[str, str]:
        return self.source, self.node["componentId"].text


class Sheet:
    def __init__(self, data: Node) -> None:
        self.data = data
        self.classes = list(islice(data["classes"], _MAX_CLASSES))
        self.items = [item for item in data["inventory"] if _is_in_use(item)]
        self._adjustments = {
            (each["typeId"].text, each["valueId"].text): each["value"]
            for each in data["characterValues"]
        }
        self._modifiers: dict[tuple[str, str], list[Modifier]] = defaultdict(list)
        for each in bounded(self._in_force()):
            self._modifiers[each.node["type"].text, each.node["subType"].text].append(each)
        self._scores: dict[int, float] = {}

    def adjusted(self, what: Adjustment, of: object = "") -> Node:
        return self._adjustments.get((str(what.value), str(of)), Node())

    def added(self, *what: Adjustment, of: object = "") -> float:
        return sum(self.adjusted(each, of).number(0) for each in what)

    def every(self, kind: str, *subjects: str) -> list[Modifier]:
        """Also those that hold only on a condition."""
        return [each for subject in subjects for each in self._modifiers.get((kind, subject), ())]

    def always(self, kind: str, *subjects: str) -> list[Modifier]:
        return [each for each in self.every(kind, *subjects) if not each.is_conditional]

    def is_attuned(self, item: Node) -> bool:
        """Or needs no attuning."""
        return bool(item["isAttuned"]) or not item["definition.canAttune"]

    def granted(self, item: Node) -> list[Node]:
        """An item's modifiers. One that needs attuning has none without it."""
        definition = item["definition"]
        if not self.is_attuned(item):
            return []
        return list(definition["grantedModifiers"]) or list(
            self._by_item.get(definition["id"].text, {}).values()
        )

    @cached_property
    def _by_item(self) -> dict[str, dict[str, Node]]:
        """Two items of one kind have their modifiers listed twice."""
        listed: dict[str, dict[str, Node]] = defaultdict(dict)
        for node in self.data["modifiers.item"]:
            listed[node["componentId"].text][f"{node['id'].text} {node['subType'].text}"] = node
        return listed

    def subjects(self, kind: str) -> list[str]:
        return [subject for each, subject in self._modifiers if each == kind]

    def total(self, modifiers: Iterable[Modifier]) -> float:
        return sum(self.amount(each.node) for each in modifiers)

    def bonus(self, *subjects: str) -> float:
        return self.total(self.always("bonus", *subjects))

    def amount(self, node: Node) -> float:
        amount = fixed_amount(node) + (self.ability(node["statId"]) if node["statId"] else 0)
        for extra in node["bonusTypes"]:
            if extra.value == _ADDS_PROFICIENCY:
                amount += self.proficiency
            elif extra.value == _ADDS_ATTUNED_ITEMS:
                amount += sum(bool(item["isAttuned"]) for item in self.items)
        return amount

    def training(self, *subjects: str) -> int:
        """The best share of the proficiency bonus that any modifier gives."""
        return max(
            (
                (math.ceil if kind.endswith("up") else math.floor)(share * self.proficiency)
                for kind, share in _SHARES.items()
                if (self.every if kind == "proficiency" else self.always)(kind, *subjects)
            ),
            default=0,
        )

    @cached_property
    def level(self) -> float:
        return sum(each["level"].number() for each in self.classes)

    @cached_property
    def proficiency(self) -> float:
        bonuses = self.always("bonus", "proficiency-bonus")
        return (max(self.level, 1) + 7) // 4 + sum(fixed_amount(each.node) for each in bonuses)

    def ability(self, which: int | Node) -> int:
        """The modifier of the ability with this id."""
        number = which if isinstance(which, int) else int(which.number())
        if number not in self._scores:
            self._scores[number] = self._score(number)
        return modifier(self._scores[number])

    def _score(self, number: int) -> float:
        def stored(key: str) -> Node:
            return next((s["value"] for s in self.data[key] if s["id"].value == number), Node())

        if override := stored("overrideStats"):
            return override.number()
        if number not in ABILITY_IDS or not stored("stats").given:
            raise Unknown(_("The file lacks an ability score."))
        subject = f"{ABILITY_IDS[number].lower()}-score"
        # Here a restriction limits the choice or raises the maximum. It is no condition.
        bonuses = self.every("bonus", subject)
        raised = stored("stats").number() + sum(fixed_amount(each.node) for each in bonuses)
        score = min(raised, self._maximum(number, bonuses)) + stored("bonusStats").number(0)
        score = max([score, *(fixed_amount(each.node) for each in self.every("set", subject))])
        return score + sum(
            fixed_amount(each.node) for each in self.every("stacking-bonus", subject)
        )

    def _maximum(self, number: int, bonuses: list[Modifier]) -> float:
        maximum = _USUAL_MAXIMUM + sum(
            fixed_amount(each.node)
            for each in self.every("bonus", "ability-score-maximum")
            if each.node["statId"].value in (number, None)
        )
        words = " ".join(each.node["restriction"].text[:200].lower() for each in bonuses)
        named = re.findall(r"maximum (?:of|is now) (\d\d)", words)
        steps = re.findall(r"\+(\d) to (?:score )?maximum", words)
        return max(maximum, _USUAL_MAXIMUM + sum(map(int, steps)), *map(int, named))

    def _in_force(self) -> Iterator[Modifier]:
        stored = self.data["modifiers"]
        # A background of 2024 raises the scores, and a species of 2014 then does not.
        feats = self.data["background.definition.grantedFeats"]
        by_background = any("Ability Score" in feat["name"].text for feat in feats)
        for node in stored["race"]:
            if not (by_background and node["subType"].text.endswith("-score")):
                yield Modifier(node, "race")
        for source in ("background", "feat"):
            yield from (Modifier(node, source) for node in stored[source])
        yield from self._of_classes()
        for item in self.items:
            for node in self.granted(item):
                if not _is_the_item_s_own(node, item["definition"]):
                    yield Modifier(node, "item")

    def _of_classes(self) -> Iterator[Modifier]:
        """Without those of a later level, of a replaced feature, or of a passing state."""
        features = {
            feature["definition.id"].text: (feature["definition"], owner)
            for owner in self.classes
            for feature in owner["classFeatures"]
        }
        options = {option["definition.id"].text: option for option in self.data["options.class"]}
        replaced = {e["affectedClassFeatureId"].text for e in self.data["optionalClassFeatures"]}
        for node in self.data["modifiers.class"]:
            key = node["componentId"].text
            option = options.get(key, Node())
            if option["definition.entityTypeId"].value == node["componentTypeId"].value and option:
                if option["definition.name"].text.startswith("Activate "):
                    continue
                key = option["componentId"].text
            feature, owner = features.get(key, (Node(), Node()))
            levels = _whole(owner["level"])
            is_later = levels is not None and (_whole(feature["requiredLevel"]) or 0) > levels
            is_first_only = node["availableToMulticlass"].value is False
            is_withheld = is_first_only and owner["isStartingClass"].value is False
            if not (is_later or is_withheld or (key and key in replaced)):
                yield Modifier(node, "class", levels)


def fixed_amount(node: Node) -> float:
    return (node["value"] if node["value"].given else node["fixedValue"]).number(0)


def _whole(node: Node) -> int | None:
    return node.value if isinstance(node.value, int) else None


def _is_in_use(item: Node) -> bool:
    is_worn = bool(item["equipped"]) or item["definition.canEquip"].value is False
    return is_worn and not item["definition.isConsumable"]


def _is_the_item_s_own(node: Node, definition: Node) -> bool:
    """A sword's bonus is not the bow's, and a suit's counts only if that suit does."""
    if definition["armorTypeId"]:
        return node["subType"].text == "armor-class"
    return node["subType"].text == "magic" or (
        node["type"].text == "damage" and bool(definition["damage"])
    )
