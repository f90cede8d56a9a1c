"""What the fields of the known sheets mean. Their values are free text."""

import re
from collections.abc import Iterable
from functools import partial

from nodice import terms
from nodice.character import DEFENCES, SKILLS, Character
from nodice.importers.dnd5e.abilities import add_abilities, modifier, short_name
from nodice.importers.dnd5e.defences import add_condition_immunities, read_defences
from nodice.importers.dnd5e.pdf.attacks import add_attack, leading_number
from nodice.importers.dnd5e.pdf.form import MAX_TEXT
from nodice.importers.dnd5e.pdf.powers import Powers
from nodice.importers.draft import Draft, Unknown
from nodice.importers.stats import is_blank
from nodice.text import plain_signs

# Names are compared in lower case, without spaces or punctuation.
_NAME = "charactername charaktername charakternamepage1 pcname charname name"
_HP = "hpmax maxhp hitpointmaximum maxhitpoints trefferpunktemaximum"
_AC = "ac armorclass armourclass rüstungsklasse"
_INITIATIVE = "initiative init initiativebonus"
_ABILITY = "{short} {short}mod {short}score {short}bonus {long} {long}mod {long}score"
_SAVE = "st{long} {short}save {long}save {short}stmod {short}rw"
_GERMAN = {"dex": "ges", "con": "kon", "wis": "wei"}
_SKILL_FIELDS = {
    "animal": "Animal Handling",
    "anhan": "Animal Handling",
    "intimidate": "Intimidation",
}
# An attack's name, bonus and damage on the sheet of 2014, of 2024, and on copies by others.
_ATTACKS = (
    "wpnname{later} wpn{n}atkbonus wpn{n}damage",
    "nameweapon{n} bonusdcweapon{n} damagetypeweapon{n}",
    "attack{n} atkbonus{n} damage{n}",
    "angriff{n} bonus{n} schaden{n}",
)
_MAX_ATTACKS = 30
_FIRST_SKILL_BOX = 23
_LOWEST_USUAL_SCORE = 6


class FilledSheet:
    def __init__(self, fields: Iterable[tuple[str, str]]) -> None:
        self._fields: dict[str, str] = {}
        for name, value in fields:
            key = re.sub(r"[\W_]", "", name.lower())
            if not self._fields.get(key):
                self._fields[key] = "" if is_blank(value) else value

    @property
    def name(self) -> str:
        return self._first(_NAME)

    @property
    def is_known(self) -> bool:
        """Sheets of other games have hit points and abilities too, but not these saves."""
        has_saves = any(
            key in self._fields for key in f"{self._keys(_SAVE, 'wis')} weiprof".split()
        )
        return has_saves and any(self._first(keys) for keys in (_NAME, _HP, _AC))

    def character(self, default_name: str) -> Character:
        draft = Draft(self.name or default_name)
        draft.work_out("ac", partial(self._number, _AC))
        draft.work_out("hp", self._hit_points)
        draft.work_out("initiative", partial(self._number, _INITIATIVE))
        self._add_defences(draft)
        for pattern in _ATTACKS:
            for n in range(1, _MAX_ATTACKS + 1):
                keys = pattern.format(n=n, later=n if n > 1 else "").split()
                if self._first(keys[0]):
                    add_attack(draft, *map(self._first, keys))
        Powers(self._fields, self._modifier).add_to(draft)
        self._add_skills(draft)
        add_abilities(
            draft, save=lambda short: self._number(self._keys(_SAVE, short)), check=self._modifier
        )
        return draft.finish()

    def _first(self, keys: str) -> str:
        return next(filter(None, map(self._fields.get, keys.split())), "")[:MAX_TEXT]

    def _number(self, keys: str) -> int:
        return leading_number(self._first(keys))

    def _keys(self, pattern: str, short: str) -> str:
        spellings = dict.fromkeys((short, _GERMAN.get(short, short)))
        long = terms.ABILITIES[short].lower()
        return " ".join(pattern.format(short=each, long=long) for each in spellings)

    def _hit_points(self) -> int:
        """Of `9/12`, the maximum."""
        return leading_number(re.sub(r"^\d+ ?/ ?", "", self._first(_HP)))

    def _modifier(self, short: str) -> int:
        """Of an ability's two boxes, either may hold the score and either the modifier."""
        boxes = filter(None, map(self._fields.get, self._keys(_ABILITY, short).split()))
        written = [plain_signs(box) for box in boxes if re.search(r"\d", box)]
        if signed := [box for box in written if box.startswith(("+", "-"))]:
            return leading_number(signed[0])
        numbers = sorted(map(leading_number, written)) or [leading_number("")]
        is_modifier = numbers[0] < _LOWEST_USUAL_SCORE or numbers[0] == modifier(numbers[-1])
        return numbers[0] if is_modifier else modifier(numbers[-1])

    def _add_skills(self, draft: Draft) -> None:
        """Those that are ticked, or differ from the check of their ability."""
        written = {_skill(key): value for key, value in reversed(self._fields.items()) if value}
        for box, (skill, ability) in enumerate(sorted(SKILLS.items()), _FIRST_SKILL_BOX):
            is_ticked = self._first(f"{skill.replace(' ', '').lower()}prof") or (
                "wpnname" in self._fields and self._first(f"checkbox{box}")
            )
            if skill in written or is_ticked:
                with draft.attempt(skill):
                    total = leading_number(written.get(skill, ""))
                    if is_ticked or not self._is_plain_check(total, ability):
                        draft.add_roll(skill, "check", total)

    def _is_plain_check(self, total: int, ability: str) -> bool:
        try:
            return total == self._modifier(short_name(ability))
        except Unknown:
            return False

    def _add_defences(self, draft: Draft) -> None:
        """D&D Beyond writes `Resistances - Fire, Cold*`, with a star on what has a condition."""
        pieces = re.split(f"({'|'.join(DEFENCES)})", self._first("defenses").lower())
        for label, written in zip(pieces[1::2], pieces[2::2], strict=True):
            defence = next(each for each in DEFENCES if each == label)
            found = read_defences(unstarred := re.sub(r"[^,]*\*", "", written))
            starred = read_defences(",".join(re.findall(r"[^,]*\*", written))).always
            draft.defend(defence, found.always, found.sometimes + starred)
            if defence == "immunities":
                add_condition_immunities(draft, unstarred)


def _skill(key: str) -> str | None:
    """The German sheet adds the ability: `AkrobatikGes`."""
    with_ability = terms.skill(key[:-3]) if terms.ability(key[-3:]) else None
    return _SKILL_FIELDS.get(key) or terms.skill(key) or with_ability
