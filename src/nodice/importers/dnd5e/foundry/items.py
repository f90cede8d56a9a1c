"""An actor's items, in the layouts of every version."""

from dataclasses import dataclass
from functools import cached_property

from nodice.importers import foundry
from nodice.importers.draft import Unknown
from nodice.importers.node import Node
from nodice.importers.reading import bounded
from nodice.text import quoted


@dataclass(frozen=True)
class Item:
    document: Node

    @property
    def name(self) -> str:
        return self.document["name"].text

    @property
    def kind(self) -> str:
        return self.document["type"].text

    @cached_property
    def data(self) -> Node:
        fields = bounded(foundry.system_data(self.document).items())
        return Node({key: unlabelled(field).value for key, field in fields})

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

    def has_property(self, key: str) -> bool:
        properties = self.data["properties"]
        return (
            key in properties.value if isinstance(properties.value, list) else bool(properties[key])
        )

    def passive_effects(self) -> list[Node]:
        """The effects that it has on its owner, not on a target or on itself."""
        effects = self.document["effects"]
        return [effect for effect in effects if effect["transfer"] and not _is_enchantment(effect)]

    def refuse_enchantments(self) -> None:
        """An enchantment can rewrite any value of its item."""
        if self._enchantments:
            raise Unknown(f"the enchantment {quoted(self._enchantments[0])} changes it")

    @cached_property
    def _enchantments(self) -> list[str]:
        """Those that lie on the item, as against those that it can lay on another."""
        offered = {each["_id"].text for use in self.data["activities"] for each in use["effects"]}
        return [
            foundry.effect_name(effect)
            for effect in filter(foundry.is_enabled, self.document["effects"])
            if _is_enchantment(effect) and effect["_id"].text not in offered
        ]


def unlabelled(field: Node) -> Node:
    """The earliest files wrap each value with its label and its type."""
    return field["value"] if "label" in field and "parts" not in field else field


def _is_enchantment(effect: Node) -> bool:
    return "enchantment" in (effect["type"].text, effect["flags.dnd5e.type"].text)
