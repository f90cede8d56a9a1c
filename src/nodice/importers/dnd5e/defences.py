"""Resistances, immunities and vulnerabilities, as a stat block lists them."""

import re
from typing import NamedTuple

from nodice.character import Defence
from nodice.importers.draft import Draft
from nodice.messages import _
from nodice.terms import ALL_DAMAGE, DAMAGE_TYPES, conditional_defence, damage_type
from nodice.text import quoted

_MAX_LENGTH = 1_000
PHYSICAL = ("bludgeoning", "piercing", "slashing")
_ABOUT_WEAPONS = re.compile("magi|weapon|attack|silver|adamant|waffe|angriff")
_FILLERS = {"and", "or", "damage", "none", "und", "schaden", "types"}
_ALL_BUT = re.compile(r" ?all(?:es?)? (?:damage )?\(?(?:except|but|außer) (.+)")
# The 2024 layout lists these among the immunities.
_CONDITIONS = re.compile(
    r"\b(blinded|charmed|deafened|exhaustion|frightened|grappled|incapacitated|invisible|paraly[sz]ed"
    r"|petrified|poisoned|prone|restrained|stunned|unconscious)\b( ?\([^()]*\))?"
)


class Defences(NamedTuple):
    """`sometimes` depend on the attack, and `unless` says what gets past them, if that is usual."""

    always: list[str]
    sometimes: list[str]
    unless: str
    unread: list[str]


def read_defences(written: str) -> Defences:
    """Read `cold; bludgeoning, piercing, and slashing from nonmagical attacks`."""
    found = Defences([], [], "", [])
    for clause in _CONDITIONS.sub("", written[:_MAX_LENGTH].lower()).split(";"):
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
            sometimes, found = physical, found._replace(unless=_gets_past(clause))
        found.sometimes.extend(sometimes)
        found.always.extend(each for each in types if each not in sometimes)
    return found


def _gets_past(clause: str) -> str:
    usual = re.search(
        r"from non-?magical (?:attacks|weapons)"
        r"(?: (?:that aren.t|not made with) (silvered|adamantine)(?: weapons)?)?\W*$",
        clause,
    )
    return (usual[1] or "magical") if usual else ""


def add_defences(draft: Draft, defence: Defence, written: str) -> None:
    if not written:
        return
    found = read_defences(written)
    draft.defend(defence, found.always)
    if found.sometimes:
        draft.note(conditional_defence(defence, dict.fromkeys(found.sometimes), found.unless))
    for text in found.unread:
        draft.note(
            _(
                "{text} is not understood as a type of damage. Apply it yourself.",
                text=quoted(text),
            )
        )
