"""An actor's values with its effects applied, and the variables that its formulas use."""

import re
from collections.abc import Callable
from functools import cached_property

from nodice.importers import foundry
from nodice.importers.bounds import MAX_CLASSES
from nodice.importers.dnd5e.abilities import BASE_DC, modifier, proficiency_bonus
from nodice.importers.dnd5e.features import Hero
from nodice.importers.dnd5e.foundry.effects import changes_by_path, current_path
from nodice.importers.dnd5e.foundry.items import Item, slug, unlabelled
from nodice.importers.draft import Unknown, whole
from nodice.importers.formula import evaluate
from nodice.importers.imported import bad_entry
from nodice.importers.node import Node
from nodice.messages import _

_LONGEST_CHAIN = 6


class Actor:
    def __init__(self, document: Node) -> None:
        self.document = document
        self.data = foundry.system_data(document)
        self.is_npc = document["type"].text != "character"
        self.items = [Item(item) for item in document["items"]]
        self.classes = self.items_of("class")
        if len(self.classes) > MAX_CLASSES:
            raise bad_entry(_("It has more than {most} classes.", most=MAX_CLASSES))
        self._changes = changes_by_path(document, self.items)
        self._changed_paths = "\n".join(self._changes)
        self._known: dict[str, float | Unknown] = {}
        self._chain = 0

    def items_of(self, *kinds: str) -> list[Item]:
        return [item for item in self.items if item.kind in kinds]

    @property
    def is_monster(self) -> bool:
        """An NPC with a class is built as a hero is."""
        return self.is_npc and not self.classes

    def number(self, path: str, default: float | None = None) -> float:
        stored = unlabelled(self.data[path])
        return self._once(path, lambda: self.changed(path, stored.number(default)))

    def bonus(self, path: str) -> float:
        """A value that is stored as a formula. Most are empty, which is 0."""
        formula = self._stored_text(path)
        return self._once(path, lambda: self.changed(path, evaluate(formula, self.variable)))

    def changed(self, path: str, value: float) -> float:
        for change in self._changes.get(current_path(path), ()):
            try:
                value = change.apply(value, evaluate(change.value, self.variable))
            except Unknown:
                raise change.unknown() from None
        return Node(value).number()

    def text(self, path: str) -> str:
        """A choice, or a formula that effects add terms to."""
        text = self._stored_text(path)
        for change in self._changes.get(current_path(path), ()):
            if change.mode not in ("add", "override"):
                raise change.unknown()
            text = (
                f"{text[:999]} + {change.value}" if text and change.mode == "add" else change.value
            )
        return text

    def flag(self, name: str) -> bool:
        if changes := self._changes.get(path := f"flags.dnd5e.{name}"):
            return changes[-1].value.lower() not in ("", "0", "false")
        return bool(self.document[path])

    def refuse_effects_on(self, pattern: str) -> None:
        """Effects can also change totals and rolls directly, in ways that are not worked out."""
        if match := re.search(f"^(?:{pattern})$", self._changed_paths, re.MULTILINE):
            raise self._changes[match[0]][0].unknown()

    def modifier(self, ability: str) -> float:
        if changes := self._changes.get(f"abilities.{ability[:20]}.mod"):
            raise changes[0].unknown()
        return modifier(self.number(f"abilities.{ability[:20]}.value"))

    @cached_property
    def level(self) -> float:
        stored = self.data["details.level.value"] or self.data["details.level"]
        return sum(item.levels for item in self.classes) or stored.number(0)

    @cached_property
    def hero(self) -> Hero:
        levels = {item.identifier: whole(item.levels) for item in self.classes}
        return Hero(level=whole(self.level), classes=levels, modifier=self.modifier)

    @cached_property
    def version(self) -> tuple[int, ...]:
        """Of the dnd5e system that saved it. Empty if the file does not say."""
        stored = (
            self.document["_stats.systemVersion"]
            or self.document["flags.exportSource.systemVersion"]
        )
        return tuple(map(int, re.findall(r"\d{1,4}", stored.text[:20])))

    def uses_2024_rules(self, feature: str) -> bool:
        """They came with version 4, as did activities. From then on a class names its rules."""
        if self.version < (4,) and not any("activities" in item.data for item in self.items):
            return False
        sources = (
            each["source.rules"].text for each in (*(c.data for c in self.classes), self.data)
        )
        if rules := next(filter(None, sources), None):
            return rules == "2024"
        raise Unknown(
            _(
                "{feature} differs in the 2014 and 2024 rules, and the file names neither.",
                feature=feature,
            )
        )

    @cached_property
    def proficiency(self) -> float:
        challenge = self.number("details.cr", 0) if self.is_npc else 0
        return self.changed("attributes.prof", proficiency_bonus(max(self.level, challenge)))

    def save_dc(self, ability: str) -> float:
        return self.modifier(ability) + BASE_DC + self.proficiency + self.bonus("bonuses.spell.dc")

    def choices(self, path: str) -> set[str]:
        """A set of keys, such as the weapons that it is trained with."""
        chosen = {entry.text for entry in self.data[path]}
        for change in self._changes.get(path, ()):
            if change.mode not in ("add", "custom") or change.value.startswith("-"):
                raise change.unknown()
            chosen.add(change.value.strip('"'))
        return chosen

    @cached_property
    def weapon_training(self) -> set[str]:
        return self.choices("traits.weaponProf.value")

    def variable(self, name: str) -> float | str | None:
        match name.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["abilities", ability, "mod"]:
                return self.modifier(ability)
            case ["abilities", str(), "value"] | ["details", "cr"]:
                return self.number(name)
            case ["attributes", "spell", "mod"] | ["attributes", "spellmod"]:
                return self.modifier(self.text("attributes.spellcasting") or "int")
            case ["details", "level"]:
                return self.level
        return self._class_variables.get(name)

    @cached_property
    def _class_variables(self) -> dict[str, float | str]:
        variables: dict[str, float | str] = {}
        levels = {item.identifier: item.levels for item in self.classes}
        variables |= {f"classes.{name}.levels": level for name, level in levels.items()}
        for item in self.items_of("class", "subclass", "race")[: 3 * MAX_CLASSES]:
            level = levels.get(item.data["classIdentifier"].text or item.identifier, self.level)
            for step in item.data["advancement"]:
                name = step["configuration.identifier"].text or slug(step["title"].text)
                for part, value in _scale_values(step["configuration.scale"], level).items():
                    variables[f"scale.{item.identifier}.{name}{part}"] = value
        return variables

    def _stored_text(self, path: str) -> str:
        return unlabelled(self.data[current_path(path)] or self.data[path]).text

    def _once(self, path: str, find: Callable[[], float]) -> float:
        """Formulas may refer to each other, and even to themselves."""
        if path not in self._known:
            self._known[path] = Unknown(_("Its formulas depend on each other."))
            self._chain += 1
            try:
                if self._chain <= _LONGEST_CHAIN:
                    self._known[path] = find()
            except Unknown as why:
                self._known[path] = why
            self._chain -= 1
        if isinstance(known := self._known[path], Unknown):
            raise Unknown(known.why)
        return known


def _scale_values(scale: Node, level: float) -> dict[str, str]:
    """What a class table gives at a level: a number, or dice such as a monk's and their parts."""
    reached = (scale[str(each)] for each in range(min(int(level), 30), -1, -1))
    entry = next(filter(None, reached), Node())
    if faces := (entry["faces"] or entry["die"]).text:
        number = (entry["number"] or entry["n"]).text
        return {
            "": f"{number}d{faces}",
            ".die": f"d{faces}",
            ".number": number or "1",
            ".faces": faces,
        }
    return {"": entry["value"].text} if entry["value"].given else {}
