"""GURPS Character Assistant 5, which stores final scores."""

from xml.etree.ElementTree import Element

from nodice.character import Character
from nodice.importers.draft import Draft, Stat
from nodice.importers.node import Node

FORMAT = "GURPS Character Assistant 5"

_TRAITS: dict[Stat, str] = {"speed": "basic speed", "dx": "dx", "ht": "ht", "hp": "hit points"}


def matches(root: Element) -> bool:
    return root.tag == "gca5"


def read(character: Element, default_name: str) -> Character:
    draft = Draft(character.findtext("name", "").strip() or default_name)
    scores: dict[str, str | None] = {}
    for trait in character.iterfind("traits/attributes/trait"):
        if not trait.findtext("nameext"):
            scores.setdefault(trait.findtext("name", "").strip().lower(), trait.findtext("score"))
    for stat, name in _TRAITS.items():
        draft.work_out(stat, Node(scores.get(name)).number)
    return draft.finish()
