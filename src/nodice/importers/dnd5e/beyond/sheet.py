"""A character's modifiers and its owner's adjustments, from which every total is worked out."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from nodice.importers.bounds import MAX_CLASSES
from nodice.importers.dnd5e.abilities import modifier, proficiency_bonus
from nodice.importers.dnd5e.beyond.ids import ABILITY_BY_ID, ABILITY_IDS, Adjustment
from nodice.importers.dnd5e.beyond.modifiers import Modifier, is_in_use, is_local, of_character
from nodice.importers.dnd5e.features import Hero
from nodice.importers.draft import Unknown, whole
from nodice.importers.imported import bad_entry, bounded
from nodice.importers.node import Node
from nodice.messages import _

_MAX_STEPS = 50_000
_USUAL_MAXIMUM = 20
_ADDS_PROFICIENCY, _ADDS_ATTUNED_ITEMS = 1, 2
_SHARES = {
    "half-proficiency": 0.5,
    "half-proficiency-round-up": 0.5,
    "proficiency": 1,
    "expertise": 2,
    "twice-proficiency": 2,
}


class BeyondSheet:
    def __init__(self, data: Node) -> None:
        self.data = data
        self._steps = 0
        self.classes = list(islice(data["classes"], MAX_CLASSES))
        self.items = [item for item in data["inventory"] if is_in_use(item)]
        self._adjustments = {
            (each["typeId"].text, each["valueId"].text): each["value"]
            for each in data["characterValues"]
        }
        self._modifiers: dict[tuple[str, str], list[Modifier]] = defaultdict(list)
        for each in bounded(self._in_force()):
            self._modifiers[each.node["type"].text, each.node["subType"].text].append(each)
        self._scores: dict[int, float] = {}

    def has_class(self, name: str) -> bool:
        return any(each["definition.name"].text == name for each in self.classes)

    def adjusted(self, what: Adjustment, of: object = "") -> Node:
        return self._adjustments.get((str(what.value), str(of)), Node())

    def added(self, *what: Adjustment, of: object = "") -> float:
        return sum(self.adjusted(each, of).number(0) for each in what)

    def every(self, kind: str, *subjects: str) -> list[Modifier]:
        """Also those that hold only on a condition."""
        found = [each for subject in subjects for each in self._modifiers.get((kind, subject), ())]
        self._spend(len(found))
        return found

    def always(self, kind: str, *subjects: str) -> list[Modifier]:
        return [each for each in self.every(kind, *subjects) if not each.condition]

    def is_attuned(self, item: Node) -> bool:
        """Or needs no attuning."""
        return bool(item["isAttuned"]) or not item["definition.canAttune"]

    def granted(self, item: Node) -> list[Node]:
        """An item's modifiers. One that needs attuning has none without it."""
        definition = item["definition"]
        if not self.is_attuned(item):
            return []
        listed = self._by_item.get(definition["id"].text, {})
        found = list(definition["grantedModifiers"]) or list(listed.values())
        self._spend(len(found))
        return found

    def own_bonuses(self, item: Node, subject: str) -> list[Node]:
        """Those that the item has for itself, such as the `magic` of a sword."""
        bonuses = (node for node in self.granted(item) if node["type"].text == "bonus")
        return [node for node in bonuses if node["subType"].text == subject]

    def _spend(self, steps: int) -> None:
        """Every weapon looks at every modifier, so a flood of both would take hours."""
        self._steps += steps
        if self._steps > _MAX_STEPS:
            raise bad_entry(_("It has far more items and modifiers than any real character."))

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
        for extra in islice(node["bonusTypes"], 3):
            if extra.code == _ADDS_PROFICIENCY:
                amount += self.proficiency
            elif extra.code == _ADDS_ATTUNED_ITEMS:
                amount += self._attuned_items
        return amount

    @cached_property
    def _attuned_items(self) -> int:
        return sum(bool(item["isAttuned"]) for item in self.items)

    @cached_property
    def martial_arts_die(self) -> Node:
        """Empty for all but monks."""
        features = (feature for owner in self.classes for feature in owner["classFeatures"])
        arts = (each for each in features if each["definition.name"].text == "Martial Arts")
        return next(arts, Node())["levelScale.dice"]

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
    def hero(self) -> Hero:
        return Hero(
            level=whole(self.level),
            classes={
                each["definition.name"].text.lower(): whole(each["level"].number())
                for each in self.classes
            },
            modifier=lambda short: self.ability(ABILITY_IDS[short]),
            dc_bonus=whole(self.bonus("spell-save-dc", "cleric-spell-save-dc")),
        )

    @cached_property
    def proficiency(self) -> float:
        bonuses = self.always("bonus", "proficiency-bonus")
        return proficiency_bonus(self.level) + sum(fixed_amount(each.node) for each in bonuses)

    def ability(self, which: int | Node) -> int:
        """The modifier of the ability with this id."""
        number = which if isinstance(which, int) else int(which.number())
        if number not in self._scores:
            self._scores[number] = self._score(number)
        return modifier(self._scores[number])

    def _score(self, number: int) -> float:
        def stored(key: str) -> Node:
            rows = islice(self.data[key], len(ABILITY_BY_ID))
            return next((row["value"] for row in rows if row["id"].code == number), Node())

        if override := stored("overrideStats"):
            return override.number()
        if number not in ABILITY_BY_ID or not stored("stats").given:
            raise Unknown(_("The file lacks an ability score."))
        subject = f"{ABILITY_BY_ID[number].lower()}-score"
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
            if each.node["statId"].code in (number, None)
        )
        words = " ".join(each.condition for each in bonuses)
        named = re.findall(r"maximum (?:of|is now) (\d\d)", words)
        steps = re.findall(r"\+(\d) to (?:score )?maximum", words)
        return max(maximum, _USUAL_MAXIMUM + sum(map(int, steps)), *map(int, named))

    def _in_force(self) -> Iterator[Modifier]:
        yield from of_character(self.data, self.classes)
        for item in self.items:
            for node in self.granted(item):
                if not is_local(node, item["definition"]):
                    yield Modifier(node, "item")


def fixed_amount(node: Node) -> float:
    return (node["value"] if node["value"].given else node["fixedValue"]).number(0)
