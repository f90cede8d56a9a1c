"""Which column holds what, from the words of a header row."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from nodice.importers.savage_worlds import TRAITS
from nodice.text import plain_signs

# Wordings before a semicolon win over those after it: "Max HP" over "HP".
_WORDINGS = {
    "name": "character name; name, names; char name, monster name, creature name, npc name, "
    "combatant name, pc name, full name; character, characters; combatant, combatants; monster, "
    "monsters; creature, creatures; npc; pc; enemy; foe; hero; who; nom, nome, nombre, naam, имя; "
    "charakter, charaktername, figur, kreatur, gegner, held, nsc, namen; "
    "player, player name, spieler, spielername",
    "count": "count, quantity, qty, how many, number appearing, anzahl; "
    "amount, copies, group size, menge",
    "number": "number, num, no",
    "speed": "basic speed, basic spd, b speed, grundgeschwindigkeit; bs, gg",
    "any speed": "speed, spd, geschwindigkeit; base speed, bewegungsrate",
    "dx": "dx, ge; dx score",
    "dex": "dexterity score, dex score; dexterity, dex, geschicklichkeit, geschick, ges",
    "dex modifier": "dex mod, dex modifier, dexterity mod, dexterity modifier, dex bonus, ges mod",
    "ht": "ht, ht score, ko",
    "health": "max health; health, gesundheit; current health",
    "hp": "max hp, maximum hp, max hit points, maximum hit points, hit point maximum, max tp, "
    "maximale tp, max trefferpunkte, maximale trefferpunkte, trefferpunktemaximum; "
    "hp, hit points, hit point, hit pts, hps, tp, trefferpunkte, lp, lep, lebenspunkte; "
    "total hp, average hp, avg hp; current hp, current hit points, aktuelle tp",
    "hp dice": "hp dice, tp würfel",
    "ac": "ac, armor class, armour class, rk, rüstungsklasse, ruestungsklasse",
    "initiative": "initiative bonus, initiative modifier, initiative mod, init bonus, "
    "init modifier, init mod, ini bonus, ini mod; initiative, init, ini",
    "dodge": "dodge, ausweichen",
    "parry": "parry, parieren, parade",
    "block": "block, abblocken, blocken",
    "dr": "dr, torso dr, sr",
    "will": "will, wille, willenskraft",
    "per": "per; perception, wahrnehmung, wahrn",
    "fp": "max fp; fp, fatigue points, fatigue, erschöpfungspunkte",
    "resistances": "resistances, resistance, damage resistances, resistenzen, schadensresistenzen",
    "immunities": "damage immunities, schadensimmunitäten; immunities, immunity, immunitäten",
    "condition immunities": "condition immunities, zustandsimmunitäten",
    "vulnerabilities": "vulnerabilities, vulnerability, damage vulnerabilities, anfälligkeiten, "
    "schadensanfälligkeiten, empfindlichkeiten",
    "toughness": "toughness, robustheit",
    "wild card": "wild card, wc",
    "edges": "edges, talente",
    "hindrances": "hindrances, handicaps",
    "damage": "damage, dmg, schaden",
    **{name.lower(): words for name, words in TRAITS.items() if name != "Spirit"},
    "spirit": "spirit",
    "shortcuts": "shortcuts, schnellwürfe",
    "other values": "other values",
    "notes": "notes, note, notizen, notiz, anmerkungen, bemerkungen",
}
_MEANINGS = {
    "".join(words): (meaning, rank)
    for meaning, ranks in _WORDINGS.items()
    for rank, wordings in enumerate(ranks.split("; "))
    for wording in wordings.split(", ")
    for words in (wording.split(), [*wording.split()[1:], wording.split()[0]])  # "Speed, basic"
}
# Words in brackets that make a column hold something else than its heading says.
_SPEEDS = r"ft|feet|m|met(er|re)s|y(ar)?ds?|squares|mph|move\w*|walk\w*|fly\w*|swim\w*|enc\w*"
_WOUNDS = r"te?mp\w*|lost|damage|dmg|taken|wounds|bloodied|half|dice|die|formula|bonus"
_NO_SCORES = r"mod\w*|sav\w*|bonus|check|roll|cost"
_OTHER_THINGS = {
    meaning: re.compile(rf"\b({words})\b")
    for meaning, words in {
        "speed": f"{_SPEEDS}|cost",
        "any speed": f"{_SPEEDS}|cost",
        "dx": _NO_SCORES,
        "dex": _NO_SCORES,
        "will": _NO_SCORES,
        "per": f"{_NO_SCORES}|passiv\\w*",
        "ht": f"{_NO_SCORES}|cm|m|ft|in|height",
        "health": _WOUNDS,
        "hp": _WOUNDS,
        "ac": r"touch|flat\W?footed|ff|bonus|type",
        "initiative": r"roll\w*|result|order|score|passive",
    }.items()
}
_STAND_IN = re.compile(r"(?!.*\bmax).*\b(player|spieler|cur+(ent)?|aktuell|now|left|remaining)")
_BRACKETS = re.compile(r"[(\[].*[)\]]")
_FOREIGN = re.compile(
    r"(unit )?price|cost|rarity|school|casting.?time|components|duration|e-?mail( address)?|phone"
    r"( number)?|address|date|salary|department|sku|preis|kosten|seltenheit|schule|zeitaufwand"
    r"|telefon|adresse|datum",
    re.IGNORECASE,
)
_OF_SAVAGE_WORLDS = (*map(str.lower, TRAITS), "edges", "hindrances", "damage")
"""In the table of another game, these headings mean other things."""
_MAX_HEADING = 60


class _Fit(IntEnum):
    """How well a heading names a column, the best first."""

    EXACT = auto()
    QUALIFIED = auto()  # "AC (shield)"
    STAND_IN = auto()  # "Current HP" for the maximum, or "Player" for the character


class _Heading(NamedTuple):
    fit: _Fit
    rank: int
    meaning: str


def find_columns(cells: Sequence[str]) -> dict[str, int]:
    """The index of each column that is understood. Of equals, the first is taken."""
    return {meaning: indexes[0] for meaning, indexes in best_columns(cells).items()}


def best_columns(cells: Sequence[str]) -> dict[str, list[int]]:
    """For each meaning, the columns that have the best claim to it."""
    found = defaultdict(list)
    for index, cell in enumerate(cells):
        if 0 < len(cell) <= _MAX_HEADING and (heading := _heading(cell)):
            found[heading].append(index)
    columns: dict[str, list[int]] = {}
    for heading in sorted(found):
        columns.setdefault(heading.meaning, found[heading])
    if "health" in columns:
        is_attribute = "hp" in columns or (
            bool(columns.keys() & {"dx", "dex"}) and "ac" not in columns
        )
        columns.setdefault("ht" if is_attribute else "hp", columns.pop("health"))
    if columns.keys().isdisjoint(("dx", "ht", "speed", "dodge")):
        if "toughness" in columns and "will" in columns:  # "Willenskraft"
            columns.setdefault("spirit", columns["will"])
        for meaning in ("will", "per", "block"):  # Outside GURPS these words mean other things.
            columns.pop(meaning, None)
    if columns.keys().isdisjoint(("toughness", "wild card", "fighting")):
        for meaning in _OF_SAVAGE_WORLDS:
            columns.pop(meaning, None)
    # In front of the name, a number only numbers the rows.
    name = columns.get("name", [0])[0]
    if numbers := [index for index in columns.pop("number", ()) if index > name]:
        columns.setdefault("count", numbers)
    return columns


def foreign_headings(cells: Sequence[str]) -> list[str]:
    """The headings that belong to a list of goods, spells, people or events."""
    return [
        cell for cell in cells if _FOREIGN.fullmatch(_BRACKETS.sub("", cell[:_MAX_HEADING]).strip())
    ]


@lru_cache(maxsize=1024)
def _heading(cell: str) -> _Heading | None:
    text = normalize("NFC", plain_signs(cell)).casefold()
    whole, bare = (re.sub(r"[\W_]", "", words) for words in (text, _BRACKETS.sub("", text)))
    if not (known := _MEANINGS.get(whole) or _MEANINGS.get(bare)):
        return None
    meaning, rank = known
    if meaning in _OTHER_THINGS and _OTHER_THINGS[meaning].search(text):
        return None
    fit = _Fit.EXACT if whole in _MEANINGS else _Fit.QUALIFIED
    return _Heading(_Fit.STAND_IN if _STAND_IN.match(text) else fit, rank, meaning)
