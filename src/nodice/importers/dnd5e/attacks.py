"""Putting an attack or a save together, whatever file its figures come from."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nodice.character import DamagePart, Property, Shortcut
from nodice.importers.draft import Draft
from nodice.limits import MAX_GRANTS
from nodice.messages import _, listed

_MAX_DESCRIPTION = 10_000
_HALF = re.compile(r"\bhalf (?:as much|(?:the |that |this )?(?:\w+ )?damage|on a)", re.IGNORECASE)
_PROPERTY_WORDS: dict[Property, str] = {
    "magical": r"\+ ?[1-3]\b|\bmagi",
    "silvered": r"\bsilver|silber",
    "adamantine": "adamant",
}


def with_damage(shortcut: Shortcut, parts: Sequence[DamagePart]) -> Shortcut:
    if not parts:
        return shortcut
    first, *more = parts
    return replace(shortcut, damage=first.dice, damage_type=first.type, more_damage=tuple(more))


def with_save(attack: Shortcut, save: Shortcut) -> Shortcut:
    """The attack with the save that its hit forces."""
    first = (DamagePart(save.damage, save.damage_type),) if save.damage else ()
    return replace(
        attack,
        save=save.save,
        dc=save.dc,
        half=save.half,
        save_damage=(*first, *save.more_damage),
        gives=(*attack.gives, *save.gives)[:MAX_GRANTS],
    )


def halves(description: str, *, usually: bool = False) -> bool:
    """Whether a save halves the damage. `usually` serves where the file has no description."""
    return bool(_HALF.search(description[:_MAX_DESCRIPTION])) if description else usually


def weapon_properties(name: str, **marked: bool) -> tuple[Property, ...]:
    """Those that a sheet has `marked`, and those that a name such as `Silvered sword +1` tells."""
    told = _PROPERTY_WORDS.items()
    return tuple(each for each, words in told if marked.get(each) or re.search(words, name, re.I))


def note_unused_dice(draft: Draft, name: str, rolls: Sequence[str]) -> None:
    if rolls:
        draft.note(
            _("{name} has dice that no shortcut rolls: {dice}.", name=name, dice=listed(rolls))
        )
