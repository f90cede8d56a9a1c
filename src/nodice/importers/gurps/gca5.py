"""GURPS Character Assistant 5, which stores final scores."""

from xml.etree.ElementTree import Element

from nodice.character import Character
from nodice.importers.draft import Draft, Stat
from nodice.importers.gurps import rolls
from nodice.importers.imported import bounded
from nodice.importers.node import Node

FORMAT = "GURPS Character Assistant 5"

_TRAITS: dict[Stat, str] = {
    "speed": "basic speed",
    "dx": "dx",
    "ht": "ht",
    "hp": "hit points",
    "dodge": "dodge",
    "will": "will",
    "per": "perception",
    "fp": "fatigue points",
}
_MODE = ("name", "charskillscore", "chardamage", "chararmordivisor", "chardamtype")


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
    modes = list(
        bounded(
            (trait, mode)
            for trait in character.iterfind("traits/*/trait")
            for mode in trait.iter("attackmode")
        )
    )
    parries = (mode.findtext("charparryscore", "") for trait, mode in modes)
    rolls.put_defences(draft, parries, [character.findtext("basicdefense/blockscore", "")])
    body = character.iterfind("body/bodyitem")  # The attribute that is called DR is no total.
    rolls.put_armour(draft, ((e.findtext("name", ""), Node(e.findtext("dr"))) for e in body))
    _add_weapons(draft, modes)
    for kind in ("skills", "spells"):
        for trait in bounded(character.iterfind(f"traits/{kind}/trait")):
            level = Node(trait.findtext("level"))
            rolls.add_skill(draft, _full_name(trait), level, trait.findtext("type", ""))
    for kind in ("advantages", "disadvantages"):
        rolls.add_traits(draft, map(_full_name, character.iterfind(f"traits/{kind}/trait")))
    rolls.add_attributes(draft, (Node(scores.get(name.lower())) for name in rolls.ATTRIBUTES))
    return draft.finish()


def _add_weapons(draft: Draft, modes: list[tuple[Element, Element]]) -> None:
    """Brawling repeats the punch, the bite and the kick, and senses have modes without damage."""
    seen = set()
    for trait, mode in modes:
        name, level, dice, divisor, kind = (mode.findtext(key, "").strip() for key in _MODE)
        damage = f"{dice}({divisor}) {kind}" if divisor not in ("", "1") else f"{dice} {kind}"
        is_repeat = trait.get("type") == "Skills" and (name, level, damage) in seen
        if dice and not is_repeat:
            seen.add((name, level, damage))
            weapon = trait.findtext("name", "").strip()
            rolls.add_weapon(draft, weapon, name, Node(level), damage, _accuracy(mode))


def _accuracy(mode: Element) -> str | None:
    if not (mode.findtext("charrangemax") or mode.findtext("rangemax")):
        return None
    return mode.findtext("characc") or mode.findtext("acc", "")


def _full_name(trait: Element) -> str:
    name, level, field = (trait.findtext(key, "").strip() for key in ("name", "tl", "nameext"))
    return name + (f"/TL{level}" if level else "") + (f" ({field})" if field else "")
