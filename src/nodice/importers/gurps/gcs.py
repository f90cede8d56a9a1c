"""GURPS Character Sheet, in its JSON versions 1 to 5."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial

from nodice.character import Character
from nodice.importers.draft import Draft, Stat, Unknown
from nodice.importers.formula import evaluate
from nodice.importers.gurps.gcs_combat import add_combat
from nodice.importers.gurps.rolls import ATTRIBUTES, add_skill, add_traits
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.text import quoted

FORMAT = "GURPS Character Sheet"

_IDS: dict[Stat, str] = {
    "speed": "basic_speed",
    "dx": "dx",
    "ht": "ht",
    "hp": "hp",
    "will": "will",
    "per": "per",
    "fp": "fp",
}
_BASES = dict.fromkeys(("st", "dx", "iq", "ht"), "10") | {
    "hp": "$st",
    "basic_speed": "($dx+$ht)/4",
    "will": "$iq",
    "per": "$iq",
    "fp": "$ht",
}
# Version 1 has no list of attributes, and other names for two of them.
_ADJUSTMENTS = {
    "hp": "HP_adj",
    "basic_speed": "speed_adj",
    "will": "will_adj",
    "per": "per_adj",
    "fp": "FP_adj",
}
_RENAMED = {"speed": "basic_speed", "perception": "per"}
_LONGEST_CHAIN = 8


def matches(sheet: Node) -> bool:
    if sheet["type"].text not in ("", "character"):
        return False
    return "attr_id" in sheet["attributes"].first or ("profile" in sheet and "DX" in sheet)


def read(sheet: Node, default_name: str) -> Character:
    draft = Draft(sheet["profile.name"].text or default_name)
    attributes = _Attributes(sheet)
    for stat, attribute in _IDS.items():
        draft.work_out(stat, partial(attributes.value, attribute))
    if "calc" in sheet:
        add_combat(draft, sheet)
    else:
        draft.note(
            _(
                "This old file holds no skills, attacks or defences that can be trusted. Open it "
                "in GURPS Character Sheet and save it again."
            )
        )
    add_traits(draft, map(_full_name, _rows_in_force(sheet)))
    for name in ATTRIBUTES:
        with draft.attempt(name):
            add_skill(draft, name, Node(attributes.value(name.lower())), name)
    return draft.finish()


class _Attributes:
    def __init__(self, sheet: Node) -> None:
        self._sheet = sheet
        self._rows = {row["attr_id"].text: row for row in sheet["attributes"]}
        self._definitions = {row["id"].text: row for row in sheet["settings.attributes"]}
        self._known: dict[str, float] = {}

    def value(self, attribute: str, chain: int = 0) -> float:
        if attribute not in self._known:
            self._known[attribute] = self._find(attribute, chain)
        return self._known[attribute]

    def _find(self, attribute: str, chain: int) -> float:
        if self._rows and attribute not in self._rows:
            raise Unknown(_("The sheet has no attribute {name}.", name=quoted(attribute)))
        # Early files of version 2, which have no `calc` at the top, store totals without bonuses.
        stored = self._rows.get(attribute, Node())["calc.value"]
        if stored.given and ("calc" in self._sheet or self._sheet["version"].text != "2"):
            return stored.number()
        definition = self._definitions.get(attribute, Node())
        base = definition["attribute_base"].text or definition["base"].text or _BASES.get(attribute)
        if attribute in ("will", "per") and any(
            self._sheet[f"settings.base_{which}_on_10"] for which in (attribute, "will_and_per")
        ):
            base = "10"
        if base is None or chain > _LONGEST_CHAIN:
            raise Unknown(
                _("The sheet does not say how {name} is worked out.", name=quoted(attribute))
            )
        total = evaluate(base, partial(self.value, chain=chain + 1)) + self._adjustment(attribute)
        total += sum(_amount(bonus, owner) for bonus, owner in self._bonuses[attribute])
        is_decimal = attribute == "basic_speed" or "decimal" in definition["type"].text
        return total if is_decimal else math.floor(total)

    def _adjustment(self, attribute: str) -> float:
        if self._rows:
            return self._rows[attribute]["adj"].number(0)
        if key := _ADJUSTMENTS.get(attribute):
            return self._sheet[key].number(0)
        return self._sheet[attribute.upper()].number() - 10

    @cached_property
    def _bonuses(self) -> dict[str, list[tuple[Node, Node]]]:
        """For each attribute, its bonuses with the rows that give them."""
        bonuses = defaultdict(list)
        for owner in bounded(_rows_in_force(self._sheet)):
            for feature in owner["features"]:
                unlimited = feature["limitation"].text in ("", "none")
                if feature["type"].text == "attribute_bonus" and unlimited:
                    target = feature["attribute"].text.lower()
                    bonuses[_RENAMED.get(target, target)].append((feature, owner))
        return bonuses


def _full_name(row: Node) -> str:
    """As a stat block has it: `Hard to Kill 2`, `Injury Tolerance (Diffuse)`."""
    kinds = ", ".join(e["name"].text for e in bounded(row["modifiers"]) if not e["disabled"])
    levels = row["levels"].text if row["levels"] else ""
    return " ".join(filter(None, (row["name"].text, levels, kinds and f"({kinds})")))


def _amount(bonus: Node, owner: Node) -> float:
    levels = max(owner["levels"].number(0), 0) if bonus["per_level"] else 1
    return bonus["amount"].number(0) * levels


def _rows_in_force(sheet: Node) -> Iterator[Node]:
    waiting = [(row, False) for key in ("advantages", "traits", "skills") for row in sheet[key]]
    waiting += [(row, True) for row in sheet["equipment"]]
    while waiting:
        row, is_gear = waiting.pop()
        if row["disabled"]:
            continue
        waiting += [(child, is_gear) for child in row["children"]]
        if not is_gear or (row["equipped"] and row["quantity"].number(_default_quantity(row)) > 0):
            waiting += [(modifier, False) for modifier in row["modifiers"]]
            yield row


def _default_quantity(row: Node) -> int:
    """A quantity of zero is left out of the file, and so is that of a container."""
    return 1 if "children" in row or row["type"].text.endswith("container") else 0
