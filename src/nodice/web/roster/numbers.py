"""A character's numbers: what they are called, and which of them a table has a use for."""

from functools import cache
from typing import Any

from nodice import terms
from nodice.character import DEFENCES, Numbers
from nodice.i18n import formats
from nodice.messages import Text, _, listed, pgettext
from nodice.rules.frozen import frozen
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
    "toughness": _("Toughness"),
    "wild_card": _("Wild Card"),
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
    "edges": _("Edges"),
    "numbers": _("Further numbers"),
}
"""These have no single box in a form."""
IN_BRIEF = ("speed", "initiative", "hp", "hp_dice", "ac", "dodge", "dr", "toughness")


@frozen
class Number:
    """One box of a form. A list of damage types is typed with commas."""

    name: str
    value: Any = None
    own_label: Text = ""
    fold: Text = ""

    @property
    def label(self) -> Text:
        return _("Maximum HP") if self.name == "hp" else self.own_label or LABELS[self.name]

    @property
    def is_tick(self) -> bool:
        return self.name == "wild_card"

    @property
    def is_list(self) -> bool:
        return self.name in DEFENCES

    @property
    def text(self) -> Text:
        if self.is_list:
            return listed(map(terms.damage_type_name, self.value or ()), "comma")
        if self.value is None:
            return ""
        if self.is_tick:
            return _("yes") if self.value else _("no")
        if self.name == "initiative":
            return formats.signed(self.value)
        return formats.number(self.value) if self.name == "speed" else str(self.value)

    @property
    def fact(self) -> Text:
        """`AC 15`."""
        return listed([LABELS[self.name], self.text], "space")


def in_use(view: TableView) -> tuple[str, ...]:
    """The game's, and the one that initiative goes by. What breaks its ties is a game's own."""
    return _in_use(view.game, view.initiative.needs[:1])


@cache
def _in_use(game: str, needs: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([name for name in LABELS if name in (*GAMES[game].numbers, *needs)])


def own(game: str, source: Numbers) -> list[Number]:
    """The boxes for a game's `own_numbers`."""
    labels, fold = GAMES[game].own_numbers.items(), GAMES[game].own_heading
    return [Number(f"numbers.{key}", source.numbers.get(key), name, fold) for key, name in labels]


def known(source: object, names: tuple[str, ...]) -> list[Number]:
    numbers = (Number(name, getattr(source, name)) for name in names)
    return [each for each in numbers if each.value not in (None, ())]
