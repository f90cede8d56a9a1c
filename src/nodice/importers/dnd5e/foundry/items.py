"""An actor's items, in the layouts of every version."""

import re

from nodice import spells
from nodice.character import Takes
from nodice.importers import foundry
from nodice.importers.dnd5e.foundry.enchantments import enchanted, is_enchantment
from nodice.importers.draft import Unknown
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.text import quoted

PROPERTIES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}
_TAKES: dict[str, Takes] = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
}


class Item:
    """Its `name` and `data` are as its lasting enchantments have made them."""

    def __init__(self, document: Node) -> None:
        fields = bounded(foundry.system_data(document).items())
        item = enchanted(document, {key: unlabelled(field).value for key, field in fields})
        self.document = document
        self.kind = document["type"].text
        self.name = item.name
        self.data = Node(item.data)
        self.passing_enchantments = item.passing
        self._unknown_enchantments = item.unknown

    @property
    def identifier(self) -> str:
        return self.data["identifier"].text[:100] or slug(self.name)

    @property
    def is_cantrip(self) -> bool:
        return self.kind == "spell" and self.data["level"].text == "0"

    @property
    def method(self) -> str:
        """How a spell is cast, such as `prepared`, `pact`, `innate` or `atwill`."""
        return (self.data["method"] or self.data["preparation.mode"]).text

    @property
    def levels(self) -> float:
        """Of a class."""
        return self.data["levels"].number(1)

    @property
    def hit_die(self) -> Node:
        """The sides of a class's die."""
        return Node((self.data["hd.denomination"] or self.data["hitDice"]).text.removeprefix("d"))

    @property
    def activation(self) -> Node:
        return self.data["activation"] or self.data["activities"].first["activation"]

    @property
    def takes(self) -> Takes | None:
        """None for what is not used on a turn or as a reaction."""
        return _TAKES.get(self.activation["type"].text)

    @property
    def is_prepared(self) -> bool:
        """Or needs no preparing."""
        is_marked = self.data["prepared"] or self.data["preparation.prepared"]
        return bool(is_marked) or self.method not in ("", "spell", "prepared")

    @property
    def category(self) -> str:
        """Such as `martialR` for a weapon, or `heavy` for armour."""
        return (self.data["type.value"] or self.data["weaponType"] or self.data["armor.type"]).text

    @property
    def is_in_use(self) -> bool:
        """Whether its effects apply. Features cannot be taken off."""
        return self.data["equipped"].value is not False and self._is_attuned

    @property
    def magical_bonus(self) -> str:
        bonus = self.data["magicalBonus"] or self.data["armor.magicalBonus"]
        return bonus.text if bonus and self._is_attuned and self.has_property("mgc") else ""

    @property
    def _is_attuned(self) -> bool:
        needs_attuning = self.data["attunement"].text
        return needs_attuning != "1" and (
            needs_attuning != "required" or bool(self.data["attuned"])
        )

    @property
    def spell_name(self) -> str:
        """A spell that was translated or renamed is still known by its identifier."""
        return self.name if spells.find(self.name) else self.identifier

    def goes_by(self, reference: str) -> bool:
        """Another item refers to it by its id, its identifier or where it came from."""
        paths = ("_id", "_stats.compendiumSource", "flags.dnd5e.sourceId")
        return reference in (self.identifier, *(self.document[path].text for path in paths))

    def has_property(self, key: str) -> bool:
        properties = self.data["properties"]
        return (
            key in properties.value if isinstance(properties.value, list) else bool(properties[key])
        )

    def passive_effects(self) -> list[Node]:
        """The effects that it has on its owner, not on a target or on itself."""
        effects = self.document["effects"]
        return [effect for effect in effects if effect["transfer"] and not is_enchantment(effect)]

    def refuse_enchantments(self) -> None:
        if self._unknown_enchantments:
            raise unknown_effect(self._unknown_enchantments[0])


def unknown_effect(name: str) -> Unknown:
    return Unknown(_("No Dice does not work out the effect {name}.", name=quoted(name)))


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name[:100].lower()))


def unlabelled(field: Node) -> Node:
    """The earliest files wrap each value with its label and its type."""
    return field["value"] if "label" in field and "parts" not in field else field
