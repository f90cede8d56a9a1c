"""The games' own words for abilities, skills and damage: how they are shown, and how they are read.

Data holds the English word as a key. German is read whoever the reader is, as a table can be mixed.
"""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from nodice.messages import Message, Text, _, pgettext


class _Term(NamedTuple):
    """`spellings` are the further ways to write it, with commas between them."""

    shown: Message
    spellings: str = ""


_ABILITIES = {
    "Strength": _Term(_("Strength"), "str, Stärke, Stä"),
    "Dexterity": _Term(_("Dexterity"), "dex, Geschicklichkeit, Geschick, Ges"),
    "Constitution": _Term(_("Constitution"), "con, Konstitution, Kon"),
    "Intelligence": _Term(_("Intelligence"), "int, Intelligenz"),
    "Wisdom": _Term(_("Wisdom"), "wis, Weisheit, Wei"),
    "Charisma": _Term(_("Charisma"), "cha"),
}
_SKILLS = {
    "Acrobatics": _Term(_("Acrobatics"), "Akrobatik"),
    "Animal Handling": _Term(_("Animal Handling"), "Mit Tieren umgehen, Umgang mit Tieren"),
    "Arcana": _Term(_("Arcana"), "Arkane Kunde, Arkanes, Arkana"),
    "Athletics": _Term(_("Athletics"), "Athletik"),
    "Deception": _Term(_("Deception"), "Täuschen, Täuschung"),
    "History": _Term(pgettext("skill", "History"), "Geschichte"),
    "Insight": _Term(_("Insight"), "Motiv erkennen, Einsicht"),
    "Intimidation": _Term(_("Intimidation"), "Einschüchtern, Einschüchterung"),
    "Investigation": _Term(_("Investigation"), "Nachforschungen, Nachforschung, Nachforschen"),
    "Medicine": _Term(_("Medicine"), "Heilkunde, Medizin"),
    "Nature": _Term(_("Nature"), "Naturkunde, Natur"),
    "Perception": _Term(_("Perception"), "Wahrnehmung"),
    "Performance": _Term(_("Performance"), "Auftreten"),
    "Persuasion": _Term(_("Persuasion"), "Überzeugen, Überzeugung, Überreden"),
    "Religion": _Term(_("Religion")),
    "Sleight of Hand": _Term(_("Sleight of Hand"), "Fingerfertigkeit"),
    "Stealth": _Term(_("Stealth"), "Heimlichkeit, Schleichen"),
    "Survival": _Term(_("Survival"), "Überlebenskunst, Überleben"),
}
_ROLLS = {
    "Strength check": _("Strength check"),
    "Dexterity check": _("Dexterity check"),
    "Constitution check": _("Constitution check"),
    "Intelligence check": _("Intelligence check"),
    "Wisdom check": _("Wisdom check"),
    "Charisma check": _("Charisma check"),
    "Strength save": _("Strength save"),
    "Dexterity save": _("Dexterity save"),
    "Constitution save": _("Constitution save"),
    "Intelligence save": _("Intelligence save"),
    "Wisdom save": _("Wisdom save"),
    "Charisma save": _("Charisma save"),
}
_DAMAGE_5E = {
    "acid": _Term(pgettext("damage", "acid"), "Säure"),
    "bludgeoning": _Term(pgettext("damage", "bludgeoning"), "bludg, bludgeon, Wucht"),
    "cold": _Term(pgettext("damage", "cold"), "Kälte"),
    "fire": _Term(pgettext("damage", "fire"), "Feuer"),
    "force": _Term(pgettext("damage", "force"), "Energie"),
    "lightning": _Term(pgettext("damage", "lightning"), "Blitz"),
    "necrotic": _Term(pgettext("damage", "necrotic"), "nekrotisch, nekrotischer, nekrotischen"),
    "piercing": _Term(pgettext("damage", "piercing"), "pierce, Stich"),
    "poison": _Term(pgettext("damage", "poison"), "Gift"),
    "psychic": _Term(pgettext("damage", "psychic"), "psychisch, psychischer, psychischen"),
    "radiant": _Term(
        pgettext("damage", "radiant"), "gleißend, gleißender, gleißenden, strahlend, Strahlung"
    ),
    "slashing": _Term(pgettext("damage", "slashing"), "slash, Hieb"),
    "thunder": _Term(pgettext("damage", "thunder"), "Schall, Donner"),
}
# GURPS has `piercing` too, but there it is written `pi`.
GURPS_DAMAGE_IN_FULL = {
    "burning": "burn",
    "corrosion": "cor",
    "crushing": "cr",
    "cutting": "cut",
    "fatigue": "fat",
    "impaling": "imp",
    "toxic": "tox",
}

ABILITIES = {name[:3].lower(): name for name in _ABILITIES}
"""The abilities of D&D 5e, by their short names."""
DAMAGE_TYPES = tuple(_DAMAGE_5E)
ALL_DAMAGE = "all"
"""In a list of defences, it stands for every type."""
_DEFENDED = _DAMAGE_5E | {ALL_DAMAGE: _Term(pgettext("damage", "all"), "alle, alles, allen")}

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SAVE = "saving ?throws?|saves?|rettungswurf|rettung|rw"
_CHECK = "checks?|attributswurf|wurf|probe"
_ROLL = re.compile(
    rf"(?:(?:(?P<save>{_SAVE})|{_CHECK})\W+(?:auf |gegen )?)?(?P<of>.+?)"
    rf"(?:\W*(?:(?P<save_last>{_SAVE})|{_CHECK})\)?)?"
)


def _folded(text: str) -> str:
    return re.sub(r"[\W_]", "", normalize("NFC", text).casefold().translate(_UMLAUTS))


def _by_spelling(terms: dict[str, _Term]) -> dict[str, str]:
    return {
        _folded(spelling): key
        for key, term in terms.items()
        for spelling in filter(None, (key, *term.spellings.split(", ")))
    }


_ABILITY_SPELLINGS = _by_spelling(_ABILITIES)
_SKILL_SPELLINGS = _by_spelling(_SKILLS)
_DAMAGE_SPELLINGS = _by_spelling(_DEFENDED) | GURPS_DAMAGE_IN_FULL
_SHOWN = {name: term.shown for name, term in (_ABILITIES | _SKILLS).items()} | _ROLLS


def ability(text: str) -> str | None:
    """`DEX` and `Geschicklichkeit` are Dexterity."""
    return _ABILITY_SPELLINGS.get(_folded(text))


def skill(text: str) -> str | None:
    """`sleight_of_hand` and `Fingerfertigkeit` are Sleight of Hand."""
    return _SKILL_SPELLINGS.get(_folded(text))


@lru_cache(maxsize=1024)
def standard_roll(label: str, kind: str) -> str | None:
    """The skill, save or ability check that a label means, by the name of its shortcut.

    An ability is a save if either the label or `kind` says so.
    """
    if not (roll := _ROLL.fullmatch(" ".join(label[:100].casefold().split()))):
        return None
    # German joins words with an s: "Weisheitsrettungswurf".
    words = (roll["of"], roll["of"].removesuffix("s"), *re.split("[(:/]", roll["of"]))
    if named_skill := next(filter(None, map(skill, words)), None):
        return named_skill
    is_save = kind == "save" or roll["save"] or roll["save_last"]
    named = next(filter(None, map(ability, words[:2])), None)
    if named is None or not (is_save or kind == "check"):
        return None
    return f"{named} {'save' if is_save else 'check'}"


def shortcut_name(name: str) -> Text:
    """An ability or a standard shortcut in the reader's words. Any other keeps its name."""
    return _SHOWN.get(name, name)


@lru_cache(maxsize=1024)
def damage_type(text: str) -> str:
    """`Fire damage` and `Feuerschaden` are `fire`. A type of the table's own stays as it is."""
    written = " ".join(text.lower().split())
    bare = _folded(written).removesuffix("damage").removesuffix("schaden")
    return _DAMAGE_SPELLINGS.get(bare) or _DAMAGE_SPELLINGS.get(bare.removesuffix("s"), written)


def damage_type_name(key: str) -> Text:
    """A type of 5e in the reader's words. GURPS' short forms are the same in every language."""
    return _DEFENDED[key].shown if key in _DEFENDED else key


PROPERTIES = {
    "magical": "magical", "magic": "magical", "magisch": "magical",
    "silvered": "silvered", "silver": "silvered", "versilbert": "silvered",
    "adamantine": "adamantine", "adamant": "adamantine",
}  # fmt: skip
PROPERTY_NAMES: dict[str, Text] = {
    "magical": _("Magical"),
    "silvered": _("Silvered"),
    "adamantine": _("Adamantine"),
}
PHYSICAL = ("bludgeoning", "piercing", "slashing")


@lru_cache(maxsize=1024)
def defence(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """The types that a resistance is to, and the properties that get past it.

    It reads `fire and cold`, `all`, `nonmagical` and `slashing unless magical or silvered`.
    """
    named, _unless, past = text.lower().partition(" unless ")
    named, mundane = re.subn(r"non-?magical|nichtmagisch\w*", "", named)
    passing = {PROPERTIES[word] for word in re.split(r"\W+", past) if word in PROPERTIES}
    types = [damage_type(each) for each in re.split(r",|\b(?:and|und)\b", named) if each.strip()]
    return frozenset(types or PHYSICAL), frozenset(passing | {"magical"} if mundane else passing)
