"""What a line can say in Savage Worlds: `wild card, quick, fighting d8 damage 2d6`."""

import re
from collections.abc import Mapping

from nodice.importers import savage_worlds
from nodice.importers.draft import Draft, Unknown
from nodice.importers.imported import bad_entry
from nodice.importers.savage_worlds import ATTACKS, EDGES, NO_ATTACK, TRAITS
from nodice.messages import _
from nodice.rules import dice
from nodice.text import quoted

_PART = r"(?:\d{0,2}[dw]\d\d?|\d\d?(?![\d.,]*[dwx×]))"
_ROLL = rf"(?:str|strength|stä|stärke|\d{{0,2}}[dw]\d\d?)(?:(?:[+-]| [+-] ){_PART}){{0,6}}"
_DAMAGE = rf"(?:damage|dmg|schaden)[:= ] ?(?P<damage>{_ROLL})"
_DIE = r"(?P<die>1?[dw]\d\d?(?:[+-]\d\d?)?)"
_START = r"(?<=[ ,;:=|(])"
# "Bob the Hesitant" and "Jack Quick" are names.
_WORD = rf"{_START}(?<!the )(?<!der )(?<!die )"
_PLAINLY = r"(?:(?<=[\d,;:()] )|(?<=[,;(])|(?<=^ )|(?<=card )|(?<=headed )|(?=(?-i:[a-z])))"

_WORDS: dict[str, str] = {
    "wild_card": "wild ?card|wc",
    **{
        str(edge): rf"{_PLAINLY}(?:{words})" if edge == "quick" else words
        for edge, words in EDGES.items()
    },
}
PATTERNS = {
    **{
        name: rf"{_START}(?:{words.replace(', ', '|')})[:= ] ?"
        rf"(?P<value>{_DIE}{f'(?:,? {_DAMAGE})?' if name in ATTACKS else ''})"
        for name, words in TRAITS.items()
    },
    "damage": rf"{_START}(?P<value>{_DAMAGE})",
    **{key: rf"{_WORD}(?P<value>{words})" for key, words in _WORDS.items()},
}
"""By the key of the value that each finds."""
_VALUE = re.compile(rf"{_DIE}?,? ?(?:{_DAMAGE})?", re.IGNORECASE)


def put_values(draft: Draft, values: Mapping[str, str]) -> None:
    """Damage that does not follow an attack's die is that of the first attack with none."""
    found = {key: _VALUE.fullmatch(values.get(key, "")) for key in (*TRAITS, "damage")}
    traits = {name: each["die"] for name, each in found.items() if each and each["die"]}
    damage = {name: each["damage"] for name, each in found.items() if each and each["damage"]}
    if loose := damage.pop("damage", None):
        bare = [each for each in ATTACKS if each in traits and each not in damage]
        if not bare:
            raise bad_entry(NO_ATTACK)
        damage[bare[0]] = loose
    for roll in damage.values():
        if "Strength" not in traits and not dice.is_roll(roll):
            raise bad_entry(_("{text} needs a die for Strength.", text=quoted(roll)))
    try:
        sides = {name: savage_worlds.die(each) for name, each in traits.items()}
        savage_worlds.put_traits(draft, sides, damage)
        savage_worlds.put_edges(draft, (each for each in EDGES if each in values))
    except Unknown as unknown:
        raise bad_entry(unknown.why) from None
    if "wild_card" in values:
        draft.take(wild_card=True)
