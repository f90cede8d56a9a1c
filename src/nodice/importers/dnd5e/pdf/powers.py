"""A sheet's classes, spells and features, which a PDF only names."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from nodice import spells, terms
from nodice.character import Shortcut
from nodice.importers.dnd5e import casting, features
from nodice.importers.dnd5e.abilities import BASE_DC, short_name
from nodice.importers.dnd5e.pdf.attacks import leading_number
from nodice.importers.draft import Draft, Unknown
from nodice.messages import _

_HIT_DICE = {
    "artificer": 8, "barbarian": 12, "bard": 8, "cleric": 8, "druid": 8, "fighter": 10, "monk": 8,
    "paladin": 10, "ranger": 10, "rogue": 8, "sorcerer": 6, "warlock": 8, "wizard": 6,
}  # fmt: skip
# What the level of each class, or of the class of a subclass, is divided by for spell slots.
_DIVISORS = {
    "artificer": 2, "bard": 1, "cleric": 1, "druid": 1, "paladin": 2, "ranger": 2, "sorcerer": 1,
    "wizard": 1,
}  # fmt: skip
_CASTING_SUBCLASSES = {"fighter": "eldritch knight", "rogue": "arcane trickster"}
_FIRST_SLOTS_BOX = 19
_MAX_SPELLS = 300


class Powers:
    """`fields` are by their names in lower case, without spaces or punctuation."""

    def __init__(self, fields: Mapping[str, str], modifier: Callable[[str], float]) -> None:
        self._fields = fields
        self._classes = " ".join(self._all("classlevel|class|level")).lower()
        self._features = "\n".join(self._all(r"feat(ure)?s?(and)?traits\d*"))
        levels = list(map(int, re.findall(r"\b\d\d?\b", self._classes)))[:20]
        names = re.findall("|".join(_HIT_DICE), self._classes)
        classes = dict(zip(names, levels, strict=True)) if len(names) == len(levels) else {}
        self._hero = features.Hero(level=sum(levels), classes=classes, modifier=modifier)

    def add_to(self, draft: Draft) -> None:
        """After the attacks, as some of them are spells."""
        self._add_slots(draft)
        self._add_spells(draft)
        features.add_features(draft, self._hero, self._feature_names())
        dice = ((_HIT_DICE[name], level) for name, level in self._hero.classes.items())
        features.add_levels(draft, self._hero, dice)

    def _all(self, pattern: str) -> list[str]:
        return [
            value for key, value in self._fields.items() if value and re.fullmatch(pattern, key)
        ]

    def _feature_names(self) -> Iterator[str]:
        """What a line begins with, or lists: `* Rage • PHB 48`, `Evasion: …`, `Brave, Lucky`."""
        for line in self._features.splitlines():
            start = re.split(r"[•.]| [-–—] ", line.lstrip(" *•-–"))[0]
            yield from map(str.strip, (start, *re.split("[,;:]", start)))

    def _add_slots(self, draft: Draft) -> None:
        """As they are written, or else by the classes."""
        levels, told = self._hero.classes, f"{self._classes} {self._features.lower()}"
        divisors = _DIVISORS | {name: 3 for name, sub in _CASTING_SUBCLASSES.items() if sub in told}
        counts = casting.slot_counts(
            casting.CastingClass(level, divisors[name], rounds_up=name == "artificer")
            for name, level in levels.items()
            if name in divisors
        )
        boxes = (self._fields.get(f"slotstotal{_FIRST_SLOTS_BOX + n}", "") for n in range(9))
        written = [int(box) if re.fullmatch("[0-9]", box) else 0 for box in boxes]
        pact = levels.get("warlock", 0)
        casting.add_slots(draft, written if any(written) and not pact else counts, pact)

    def _add_spells(self, draft: Draft) -> None:
        listed = self._all(r"spells\d+|spellname\d+")[:_MAX_SPELLS]
        draft.change_shortcuts(partial(_as_spell, level=self._hero.level))
        book = casting.Spellbook()
        for name in (re.split(r" ?[(\[<]", each)[0] for each in listed):
            if not (usual := spells.find(name)):
                book.leave_out(name)
            elif not draft.has_shortcut(usual.name):
                with draft.attempt(name):
                    is_own = usual.kind in ("attack", "healing") or usual.save
                    book.add((is_own and spells.find(name, self._caster())) or usual)
        book.add_to(draft)
        if listed and "rulesof2024" in self._fields:
            draft.note(_("The spells have their dice of 2014. Check those that heal."))

    def _caster(self) -> spells.Caster:
        """Any one of the ability, the attack bonus and the DC gives the others."""
        proficiency = self._hero.proficiency
        attacks = [leading_number(each) for each in self._all(r"spellatkbonus\d*")[:1]]
        dcs = [leading_number(each) for each in self._all(r"spellsavedc\d*")[:1]]
        abilities = filter(None, map(terms.ability, self._all(r"spellcastingability\d*")[:1]))
        modifiers = [int(self._hero.modifier(short_name(each))) for each in abilities]
        attacks += [dc - BASE_DC for dc in dcs] + [each + proficiency for each in modifiers]
        if not attacks:
            raise Unknown(_("The file does not say which ability casts it."))
        return spells.Caster(
            level=self._hero.level,
            attack=attacks[0],
            dc=(*dcs, BASE_DC + attacks[0])[0],
            modifier=(*modifiers, attacks[0] - proficiency)[0],
        )


def _as_spell(row: Shortcut, level: int) -> Shortcut:
    """A row of the attacks that has a spell's name keeps its figures, and gains the rest."""
    caster = spells.Caster(level=level, attack=row.modifier, dc=row.dc or 0, modifier=0)
    known = spells.find(row.name, caster)
    if not known or (known.kind, bool(known.save)) != (row.kind, bool(row.save)):
        return row
    own = replace(row, name=known.name, spell=known.spell, ranged=known.ranged, properties=())
    return (row.damage and casting.merged(known, own)) or known
