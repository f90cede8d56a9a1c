"""A character of Savage Worlds, as a typed line or the cells of a row give it."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from nodice.character import Edge, Shortcut
from nodice.importers.draft import Draft, Unknown
from nodice.importers.stats import is_blank
from nodice.messages import _
from nodice.rules.games.savage_worlds.dice_rules import TRAIT_DICE, with_strength
from nodice.rules.initiative.arrivals import HESITANT_ALONE, clash
from nodice.text import plain_signs, quoted

TRAITS = {
    "Fighting": "fighting, kämpfen",
    "Shooting": "shooting, schießen, schiessen",
    "Athletics": "athletics, athletik",
    "Notice": "notice",
    "Stealth": "stealth, heimlichkeit",
    "Agility": "agility",
    "Smarts": "smarts, verstand",
    "Spirit": "spirit, willenskraft",
    "Strength": "strength, stärke",
    "Vigor": "vigor, vigour, konstitution",
}
"""Each with the ways to type it."""
ATTACKS = ("Fighting", "Shooting")
EDGES: dict[Edge, str] = {
    "improved_level_headed": r"imp(?:roved|\.)?[ _]level[ _-]?headed|sehr kühler kopf",
    "level_headed": r"level[ _-]?headed|kühler kopf",
    "quick": "quick|schnell",
    "hesitant": "hesitant|zögerlich",
}
"""Those that bear on the cards, each with its pattern."""

NO_ATTACK = _("Damage needs a die for Fighting or Shooting.")

_DIE = re.compile(r"(?:1?[dw])?(\d\d?)(?: ?([+-]) ?(\d\d?))?", re.IGNORECASE)
_YES = ("yes", "y", "x", "true", "1", "ja", "j", "wahr", "✓", "wc", "wild card", "wildcard")
_NO = ("no", "n", "false", "0", "nein", "falsch", "extra", "statist")


class Die(NamedTuple):
    sides: int
    modifier: int

    @property
    def derived(self) -> int:
        """The Parry or the Toughness that it gives. Only what takes it past a d12 counts."""
        return 2 + (self.sides + (self.modifier if self.sides == TRAIT_DICE[-1] else 0)) // 2

    def __str__(self) -> str:
        return f"d{self.sides}{self.modifier:+}".removesuffix("+0")


def die(written: str) -> Die:
    """`d8`, `W12+1` or a bare `8`. Raises Unknown."""
    found = _DIE.fullmatch(plain_signs(written[:20]).strip())
    if not found or int(found[1]) not in TRAIT_DICE:
        raise Unknown(_("{text} is no die from d4 to d12.", text=quoted(written)))
    return Die(int(found[1]), int(found[2] + found[3]) if found[2] else 0)


def put_traits(draft: Draft, dice: Mapping[str, Die], damage: Mapping[str, str]) -> None:
    """`damage` is by attack. Parry and Toughness follow from the dice unless they are given."""
    for name, each in dice.items():
        if name not in ATTACKS:
            draft.add(Shortcut(name, level=each.sides, modifier=each.modifier))
            continue
        roll = damage.get(name)
        if roll and "Strength" in dice:
            roll = with_strength(roll, str(dice["Strength"]))
        ranged = name == "Shooting"
        draft.add(Shortcut(name, "attack", each.modifier, roll, level=each.sides, ranged=ranged))
    if "Fighting" in dice and draft.get("parry") is None:
        draft.put("parry", max(0, dice["Fighting"].derived))
    if "Vigor" in dice and draft.get("toughness") is None:
        draft.put("toughness", max(0, dice["Vigor"].derived))


def put_edges(draft: Draft, edges: Iterable[Edge]) -> None:
    """Raises Unknown."""
    if clash(edges := tuple(edges)):
        raise Unknown(HESITANT_ALONE)
    if edges:
        draft.take(edges=edges)


def put_cells(draft: Draft, cells: Mapping[str, str]) -> None:
    """Of a row, by their columns' meanings. A bad cell costs only its own value."""
    given = {meaning: cell for meaning, cell in cells.items() if not is_blank(cell)}
    dice = {}
    for name in TRAITS:
        if cell := given.get(name.lower()):
            with draft.attempt(name):
                dice[name] = die(cell)
    attack = next((each for each in ATTACKS if each in dice), None)
    if "damage" in given and not attack:
        draft.note(NO_ATTACK)
    put_traits(draft, dice, {attack: given["damage"]} if attack and "damage" in given else {})
    if cell := given.get("wild card"):
        with draft.attempt(_("Wild Card")):
            draft.take(wild_card=_is_yes(cell))
    listed = re.split(r" ?[,;\n] ?", f"{given.get('edges', '')},{given.get('hindrances', '')}")
    names = [re.sub(r" ?\(.*", "", each.strip()[:100]) for each in listed[:100]]
    with draft.attempt(_("Edges")):
        known = (e for e in EDGES if any(re.fullmatch(EDGES[e], n, re.IGNORECASE) for n in names))
        put_edges(draft, known)


def _is_yes(cell: str) -> bool:
    if (word := cell.strip().casefold()) not in (*_YES, *_NO):
        raise Unknown(_("{text} is neither yes nor no.", text=quoted(cell)))
    return word in _YES
