"""A character's numbers: what they are called, and which of them a table has a use for."""

from dataclasses import dataclass
from typing import Any

from nodice import terms
from nodice.i18n import formats
from nodice.messages import Text, _, listed, pgettext
from nodice.rules.games.registry import GAMES
from nodice.table import TableView

LABELS: dict[str, Text] = {
    "name": _("Name"),
    "count": _("How many"),
    "hp": _("HP"),
    "hp_dice": _("HP dice"),
    "fp": _("FP"),
    "ac": _("AC"),
    "initiative": _("Initiative"),
    "speed": _("Basic Speed"),
    "dx": _("DX"),
    "ht": _("HT"),
    "will": pgettext("attribute", "Will"),
    "per": pgettext("attribute", "Per"),
    "dodge": _("Dodge"),
    "parry": _("Parry"),
    "block": _("Block"),
    "dr": _("DR"),
    "level": _("Level"),
    "attacks": _("Attacks per action"),
    "resistances": _("Resistances"),
    "immunities": _("Immunities"),
    "vulnerabilities": _("Vulnerabilities"),
}
ALSO_COMPARED: dict[str, Text] = {
    "cr": _("Challenge rating"),
    "xp": _("XP"),
    "moves": _("Movement"),
    "senses": _("Senses"),
    "condition_immunities": _("Condition immunities"),
    "multiattack": _("Multiattack"),
}
"""No form has a box for these."""
LISTS = ("resistances", "immunities", "vulnerabilities")
IN_BRIEF = ("speed", "initiative", "hp", "hp_dice", "ac", "dodge", "dr")


@dataclass(frozen=True, slots=True)
class Number:
    """One box of a form. A list of damage types is typed with commas."""

    name: str
    value: Any = None

    @property
    def label(self) -> Text:
        return LABELS[self.name]

    @property
    def is_list(self) -> bool:
        return self.name in LISTS

    @property
    def text(self) -> Text:
        if self.is_list:
            return listed(map(terms.damage_type_name, self.value or ()), "comma")
        if self.value is None:
            return ""
        if self.name == "initiative":
            return formats.signed(self.value)
        return formats.number(self.value) if self.name == "speed" else str(self.value)

    @property
    def fact(self) -> Text:
        """`AC 15`."""
        return listed([self.label, self.text], "space")


def in_use(view: TableView) -> tuple[str, ...]:
    """Those of the table's game and of its method of initiative."""
    wanted = {*GAMES[view.game].numbers, *view.initiative.needs}
    return tuple([name for name in LABELS if name in wanted])


def known(source: object, names: tuple[str, ...]) -> list[Number]:
    numbers = (Number(name, getattr(source, name)) for name in names)
    return [each for each in numbers if each.value not in (None, ())]
