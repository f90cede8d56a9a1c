"""A count in front of a name, or in brackets behind it: `3 goblins`, `zwei Orks`, `Rats (6)`."""

import re
from typing import NamedTuple

from nodice import monsters
from nodice.importers.imported import bad_entry
from nodice.messages import Message, _
from nodice.text import quoted

# German eleven is missing, as it is "Elf".
_WORDS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "ein zwei drei vier fünf sechs sieben acht neun zehn - zwölf",
    )
    for number, word in enumerate(words.split(), 1)
} | {"a": 1, "an": 1, "eine": 1}
_FIRST = re.compile(r"(\d{1,9}|[^\W\d]+) (?!of |von )(?=[^\W\d_])(.+)")
_FEW = re.compile(r"(?:a pair of|(?P<dozen>a dozen|ein dutzend)) ", re.IGNORECASE)
_ROLLED = re.compile(r"\d*[dw]\d+([+-]\d+)?(?= \w)", re.IGNORECASE)
_AMOUNT = re.compile(r"[\d,.]+ ?(?:xp|experience points|[cegps]p|gold|ft\.?|feet|rounds?)", re.I)
_IN_BRACKETS = re.compile(r"(.+?) ?(\((\d{1,9})\))")
_PLURAL = re.compile(r"(?:[^sui]s|men|en)\b")


class Counted(NamedTuple):
    name: str
    number: str = ""
    doubt: Message | None = None


def counted(name: str) -> Counted:
    if _AMOUNT.fullmatch(name):
        raise bad_entry(_("{text} is an amount, not a combatant.", text=quoted(name)))
    if rolled := _ROLLED.match(name):
        raise bad_entry(_("Roll {dice} first, and type how many there are.", dice=rolled[0]))
    if (few := _FEW.match(name)) and name[few.end() :]:
        return Counted(singular(name[few.end() :]), "12" if few["dozen"] else "2")
    if first := _FIRST.fullmatch(name):
        return _count_first(first[1], first[2]) or Counted(name)
    if brackets := _IN_BRACKETS.fullmatch(name):
        if is_plural(brackets[1]):
            return Counted(singular(brackets[1]), brackets[3])
        doubt = _(
            "{text} is taken for a part of the name. For that many, write x{number}.",
            text=quoted(brackets[2]),
            number=brackets[3],
        )
        return Counted(name, doubt=doubt)
    return Counted(name)


def is_plural(name: str) -> bool:
    """Only a built-in monster's plural is known for certain."""
    one = monsters.singular(name)
    return one is not None and name[-1:].casefold() != one[-1] and "," not in name


def singular(name: str) -> str:
    return monsters.singular(name) or name


def _count_first(number: str, name: str) -> Counted | None:
    is_monster, looks_plural = monsters.singular(name), _PLURAL.search(name)
    if number.isdecimal():
        count, is_sure = number, bool(is_monster or looks_plural or int(number) == 1)
    elif (value := _WORDS.get(number.lower())) is None:
        return None
    elif number.islower() or name[0].islower() or is_monster:
        count, is_sure = str(value), True
    elif value > 1 and looks_plural and " " not in name:
        count, is_sure = str(value), False  # "Two Bears"
    else:
        return None  # "One Eye"
    doubt = _(
        "{text} is taken for how many there are. If it belongs to the name, put that in quotes.",
        text=quoted(number),
    )
    return Counted(singular(name), count, None if is_sure else doubt)
