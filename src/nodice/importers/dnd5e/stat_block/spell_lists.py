"""A monster's spells, from the lists of its Spellcasting and from sentences that cast one."""

import re
import string
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import replace

from nodice import spells
from nodice.character import Pool, Shortcut, Trait
from nodice.importers.dnd5e.abilities import BASE_DC, proficiency_bonus, short_name
from nodice.importers.dnd5e.casting import Spellbook, without_a_slot
from nodice.importers.draft import Draft
from nodice.importers.formula import dice_roll
from nodice.limits import MAX_NAME
from nodice.terms import ABILITIES

LABEL = re.compile(
    r"(?:Cantrips?(?: ?\([^()]{0,20}\))?|At[ -]will"
    r"|(?P<uses>\d) ?/ ?(?P<per>day|\w* ?rest)(?P<each> each)?"
    r"|(?:\d\w\w ?- ?)?(?P<level>[1-9])\w\w[ -]level ?\((?P<slots>\d)[^()]{0,30}\)) ?:",
    re.IGNORECASE,
)

_OPENING = 400
_ABILITY = "|".join(ABILITIES.values())
_CASTS = re.compile(
    r"\bcasts? (?!the following|one of|an? |these|spells|its |her |his )(?:the )?([^.:]{1,120}?)"
    r"(?: spell\b| at will| in response| on (?:it|her|him)self|,? (?:requiring|using|and it)|\.|$)"
)
_AFTER_A_LIST = re.compile(r"\. |\.$| (?=(?:The|It|She|He) )")
_COMMA = re.compile(r"[,;](?![^()]*\))")
_UPCAST = re.compile(r"\((?:level (\d) version|(?:as an? |cast at )?(\d)\w\w[ -]level)")
_SMALL_WORDS = {"and", "of", "from", "the", "with", "without", "to"}


def caster(prose: str, modifiers: Mapping[str, int], rating: float) -> spells.Caster:
    """What the prose leaves out follows from the ability, and from the challenge rating."""
    proficiency = proficiency_bonus(rating)
    ability = re.search(rf"ability is ({_ABILITY})|using ({_ABILITY})", prose)
    modifier = modifiers.get(short_name(ability[1] or ability[2]), 0) if ability else 0
    stated = re.search(r"save DC ?(\d\d?)", prose)
    dc = int(stated[1]) if stated else BASE_DC + proficiency + modifier
    attack = re.search(r"([+-]\d\d?) to hit", prose)
    level = re.search(r"(\d\d?)\w\w[ -]level spellcaster", prose)
    return spells.Caster(
        level=int(level[1]) if level else int(rating),
        attack=int(attack[1]) if attack else dc - BASE_DC,
        dc=dc,
        modifier=modifier,
    )


def cast_in(prose: str, by: spells.Caster) -> list[Shortcut]:
    """The spells of `The priest casts Bless or Healing Word`, which take no slot."""
    return [replace(each, cost=0) for name in _named(prose) if (each := _spell(name, by))]


def add_lists(draft: Draft, book: Spellbook, prose: str, by: spells.Caster, usage: str) -> None:
    """A spell that is not worked out is named in a trait, after the label of its list.

    `usage` is for those that stand in no list.
    """
    for own, names in _lists(prose):
        label = own or LABEL.search(f"{usage.strip(' ()')}:")
        found = {name: _spell(name, by) for name in names}
        if label and label["slots"]:
            draft.add_pool(spells.slots_of(int(label["level"]), int(label["slots"])))
        for spell in filter(None, found.values()):
            book.add(_paid(draft, spell, label))
        if left_out := ", ".join(_title(name) for name, spell in found.items() if not spell):
            heading = _heading(label)
            for line in textwrap.wrap(left_out, MAX_NAME - len(heading) - 2):
                draft.add_trait(Trait(f"{heading}: {line}"))


def _lists(prose: str) -> Iterator[tuple[re.Match[str] | None, list[str]]]:
    labels = list(LABEL.finditer(prose))
    yield None, _named(prose[: labels[0].start()] if labels else prose)
    ends = [*(each.start() for each in labels[1:]), len(prose)]
    for label, end in zip(labels, ends, strict=False):
        written = _AFTER_A_LIST.split(prose[label.end() : end])[0]
        yield label, [name for each in _COMMA.split(written) if (name := each.strip(" -•"))]


def _named(prose: str) -> list[str]:
    found = _CASTS.search(prose[:_OPENING])
    return re.split(r",? (?:or|and) |, ", found[1]) if found else []


def _spell(name: str, by: spells.Caster) -> Shortcut | None:
    spell = spells.find(name, by)
    if spell and "self only" in name.lower():
        return None if spell.save else replace(spell, reach="self")
    if spell and spell.spell and spell.per_slot and (upcast := _UPCAST.search(name)):
        more = spell.added_by(int(upcast[1] or upcast[2]) - spell.spell)
        damage = dice_roll(" + ".join([spell.damage or "0", *more]))
        return replace(spell, damage=damage, per_slot=None)
    return spell


def _paid(draft: Draft, spell: Shortcut, label: re.Match[str] | None) -> Shortcut:
    if label and label["uses"]:
        name = spell.name if label["each"] else f"{label['uses']}/{label['per'].lower()} spells"
        is_short = label["per"].lower() in ("rest", "short rest")
        draft.add_pool(Pool(name, int(label["uses"]), "short rest" if is_short else "long rest"))
        return replace(spell, pool=name)
    return spell if label and label["slots"] else without_a_slot(spell)


def _heading(label: re.Match[str] | None) -> str:
    if label and label["level"]:
        return f"Level {label['level']} spells"
    if label and label["uses"]:
        return f"Spells, {label[0].rstrip(' :').lower()}"
    return "Spells at will" if label else "Spells"


def _title(name: str) -> str:
    words = name.partition("(")[0].split()
    titled = (each if each in _SMALL_WORDS else string.capwords(each, "/") for each in words)
    return " ".join(titled)
