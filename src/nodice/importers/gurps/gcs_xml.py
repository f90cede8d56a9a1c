"""GURPS Character Sheet until 2020, whose XML holds what version 1 of its JSON holds."""

from typing import Any
from xml.etree.ElementTree import Element

from nodice.importers.node import Node

_ROWS = ("advantage", "skill", "technique", "equipment")
_ON_10 = "base_will_and_per_on_10"
_MODIFIERS = ("modifier", "eqp_modifier")


def matches(root: Element) -> bool:
    return root.tag == "character" and root.find("DX") is not None


def as_json(root: Element) -> Node:
    return Node(
        {
            "profile": {"name": root.findtext("profile/name") or root.findtext("name")},
            **{score: root.findtext(score) for score in ("ST", "DX", "IQ", "HT")},
            "HP_adj": root.findtext("HP"),
            "FP_adj": root.findtext("FP"),
            "will_adj": root.findtext("will"),
            "per_adj": root.findtext("perception"),
            "settings": {_ON_10: root.findtext(f"settings/{_ON_10}") in ("yes", "true")},
            "speed_adj": root.findtext("speed"),
            "advantages": _rows(root.find("advantage_list"), _ROWS),
            "skills": _rows(root.find("skill_list"), _ROWS),
            "equipment": _rows(root.find("equipment_list"), _ROWS),
        }
    )


def _rows(parent: Element | None, tags: tuple[str, ...]) -> list[dict[str, Any]]:
    children = () if parent is None else parent
    return [_row(child) for child in children if child.tag.removesuffix("_container") in tags]


def _row(row: Element) -> dict[str, Any]:
    return {
        "name": row.findtext("name"),
        "disabled": row.get("enabled") == "no",
        "equipped": row.get("equipped") == "yes" or row.get("state") == "equipped",
        "quantity": row.findtext("quantity", "1"),
        "levels": row.findtext("levels"),
        "features": [_bonus(bonus) for bonus in row.iterfind("attribute_bonus")],
        "modifiers": _rows(row, _MODIFIERS),
        "children": _rows(row, _ROWS),
    }


def _bonus(bonus: Element) -> dict[str, Any]:
    limited = bonus.find("attribute[@limitation]")
    return {
        "type": bonus.tag,
        "attribute": bonus.findtext("attribute"),
        "limitation": None if limited is None else limited.get("limitation"),
        "amount": bonus.findtext("amount"),
        "per_level": bonus.find("amount[@per_level='yes']") is not None,
    }
