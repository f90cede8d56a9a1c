"""Resistances, immunities and vulnerabilities, as a stat block lists them."""

import re
from typing import NamedTuple

from nodice.character import Defence
from nodice.importers.draft import Draft
from nodice.messages import _
from nodice.terms import ALL_DAMAGE, DAMAGE_TYPES, PHYSICAL, damage_type
from nodice.text import quoted

CONDITIONS = (
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated",
    "invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned",
    "unconscious",
)  # fmt: skip
CONDITION = "|".join((*CONDITIONS, "paralysed"))

_MAX_LENGTH = 1_000
_ABOUT_WEAPONS = re.compile("magi|weapon|attack|silver|adamant|waffe|angriff")
_FILLERS = {"and", "or", "damage", "none", "und", "schaden", "types"}
_ALL_BUT = re.compile(r" ?all(?:es?)? (?:damage )?\(?(?:except|but|außer) (.+)")
# The 2024 layout lists these among the immunities.
_CONDITIONS = re.compile(rf"\b(?:{CONDITION})\b( ?\([^()]*\))?")
_PROPERTY = "(?:magical|silvered|adamantine)"
_UNLESS = re.compile(rf"\b(?:{'|'.join(DAMAGE_TYPES)}) unless {_PROPERTY}(?: or {_PROPERTY})?\b")
_MUNDANE = re.compile(
    r"(?:from )?non-?magical (?:attacks|weapons)"
    r"(?: (?:that (?:aren.t|are not)|not made with) (silvered|adamantine)(?: weapons)?)?"
    r"(?: \(from [\w ]+\))?\W*$"
)


class Defences(NamedTuple):
    """`sometimes` depend on something that No Dice does not know."""

    always: list[str]
    sometimes: list[str]
    unread: list[str]


def read_defences(written: str) -> Defences:
    """Read `cold; bludgeoning, piercing, and slashing from nonmagical attacks`."""
    found = Defences([], [], [])
    if not written:  # as most are, in a list of thousands
        return found
    written = _CONDITIONS.sub("", written[:_MAX_LENGTH].lower())
    found.always.extend(_UNLESS.findall(written))
    for clause in _UNLESS.sub("", written).split(";"):
        if (but := _ALL_BUT.fullmatch(clause)) and (spared := read_defences(but[1])).always:
            found.always.extend(each for each in DAMAGE_TYPES if each not in spared.always)
            found.unread.extend(spared.unread + spared.sometimes)
            continue
        types: list[str] = []
        is_qualified = False
        for item in re.split(r",|\b(?:and|und)\b|[/&]", clause):
            words = [damage_type(word) for word in re.findall(r"[^\W\d_]+", item)]
            named = [word for word in words if word in (*DAMAGE_TYPES, ALL_DAMAGE)]
            types += named
            if set(words) - _FILLERS - set(named):
                if named or (types and _ABOUT_WEAPONS.search(item)):
                    is_qualified = True
                else:
                    found.unread.append(item.strip())
        sometimes = types if is_qualified else []
        if _ABOUT_WEAPONS.search(clause) and (physical := [t for t in sometimes if t in PHYSICAL]):
            sometimes = physical
        found.always.extend(each for each in types if each not in sometimes)
        if mundane := _MUNDANE.search(clause):
            unless = " or ".join(filter(None, ("magical", mundane[1])))
            found.always.extend(f"{each} unless {unless}" for each in sometimes)
        else:
            found.sometimes.extend(sometimes)
    return found


def add_defences(draft: Draft, defence: Defence, written: str) -> Defences:
    found = read_defences(written)
    draft.defend(defence, found.always, found.sometimes)
    if defence == "immunities":
        add_condition_immunities(draft, written)
    for text in found.unread:
        draft.note(
            _(
                "{text} is not understood as a type of damage. Apply it yourself.",
                text=quoted(text),
            )
        )
    return found


def add_condition_immunities(draft: Draft, written: str) -> None:
    found = re.findall(rf"\b(?:{CONDITION})\b", written[:_MAX_LENGTH].lower())
    draft.make_immune(map(condition_name, found))


def condition_name(found: str) -> str:
    return found.replace("lysed", "lyzed")
