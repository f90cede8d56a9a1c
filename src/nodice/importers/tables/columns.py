"""Which column holds what, from the words of a header row."""

import re
from collections.abc import Sequence
from functools import lru_cache

from nodice.text import plain_signs

# Within a column's wordings the earlier wins: "Max HP" over "HP", "Character" over "Player".
_WORDINGS = {
    "name": "character name, name, names, char name, monster name, creature name, npc name, "
    "combatant name, pc name, full name, character, characters, combatant, combatants, monster, "
    "monsters, creature, creatures, npc, pc, enemy, foe, hero, who, player, player name, "
    "nom, nome, nombre, naam, имя",
    "count": "count, quantity, qty, how many, number appearing, amount, copies, group size",
    "number": "number, num, no",
    "speed": "basic speed, basic spd, b speed, bs",
    "any speed": "speed, spd, base speed",
    "dx": "dx, dexterity, dex, dx score, dexterity score, dex score",
    "ht": "ht, ht score",
    "health": "health",
    "hp": "max hp, hp max, maximum hp, max hit points, hit points max, maximum hit points, "
    "hit point maximum, hp, hit points, hit point, hit pts, hps, total hp, average hp, avg hp, "
    "current hp",
    "ac": "ac, armor class, armour class",
    "initiative": "initiative bonus, initiative modifier, initiative mod, init bonus, "
    "init modifier, init mod, initiative, init, ini",
    "shortcuts": "shortcuts",
    "notes": "notes, note",
}
_MEANINGS = {
    wording.replace(" ", ""): (meaning, rank)
    for meaning, wordings in _WORDINGS.items()
    for rank, wording in enumerate(wordings.split(", "))
}
_REMARK = re.compile(r"[(\[].*[)\]]")
_MAX_HEADING = 60


def find_columns(cells: Sequence[str]) -> dict[str, int]:
    """The index of each column that is understood."""
    found = sorted(
        (meaning[1], index, meaning[0])
        for index, cell in enumerate(cells)
        if 0 < len(cell) <= _MAX_HEADING and (meaning := _meaning(cell))
    )
    columns: dict[str, int] = {}
    for _, index, name in found:
        columns.setdefault(name, index)
    if "health" in columns:
        is_attribute = "hp" in columns or ("dx" in columns and "ac" not in columns)
        columns.setdefault("ht" if is_attribute else "hp", columns.pop("health"))
    # In front of the name, a number only numbers the rows.
    if (number := columns.pop("number", -1)) > columns.get("name", 0):
        columns.setdefault("count", number)
    return columns


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> tuple[str, int] | None:
    text = plain_signs(heading).casefold()
    if re.search(r"speed.*\b(ft|feet|m|walk|fly|swim)\b|dex.*\b(mod|save|bonus)", text):
        return None
    whole, bare = (re.sub(r"[\W_]", "", words) for words in (text, _REMARK.sub("", text)))
    return _MEANINGS.get(whole) or _MEANINGS.get(bare)
