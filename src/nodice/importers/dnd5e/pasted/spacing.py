"""Put back the spaces that a stat block loses when it is copied from a page or a PDF."""

import re

from nodice.importers.dnd5e.stat_block.outline import SIZES
from nodice.terms import ABILITIES, DAMAGE_TYPES

_LABELS = (
    f"{SIZES}|{'|'.join(ABILITIES.values())}|{'|'.join(ABILITIES)}|Armor|Armour|Class|AC|Hit|Points"
    "|HP|Speed|Initiative|Saving|Throws|Throw|Skills|Damage|Condition|Resistances|Immunities"
    "|Vulnerabilities|Senses|Languages|Challenge|CR|Traits|Actions|Reactions|Melee|Ranged|Weapon"
    "|Attack|Roll|DC|Failure|Success|Half|Mod|Save|Sleight|Hand"
)
_SMALL_WORDS = (
    f"{'|'.join(DAMAGE_TYPES)}|to|plus|and|or|of|on|a|as|much|failed|takes|taking|take|must|make"
    "|succeed|reach|range|ft|darkvision|blindsight|passive|from|nonmagical|attacks|Spell|aberration"
    "|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant"
    "|undead"
)
_LONGEST_FIRST = sorted(f"{_LABELS}|{_SMALL_WORDS}".split("|"), key=len, reverse=True)
_WORD = f"(?i:{'|'.join(_LONGEST_FIRST)})"
_WORDS = rf"(?:{_WORD}){{1,6}}+(?![^\W\d])"
_NO_RUN = rf"(?i:{'|'.join(ABILITIES)})(?:and|or|of|on|as?)\b"  # "Strand" is no "Str and".
# Only a label starts a run with a capital, so that a Coldfire Drake keeps its name.
_RUN = re.compile(rf"(?<![^\W\d])(?!{_NO_RUN})(?=[a-z]|(?i:{_LABELS})){_WORDS}")
_GAP = re.compile(
    rf"(?<=[a-z])(?=[A-Z]|damage)(?={_WORDS})|(?<=\d)(?=[A-Za-z]{{2}})(?={_WORDS})"
    r"|(?<=Traits|ctions|Skills|Throws|Senses|guages)(?=[A-Z])|(?<=nities|tances)(?=[A-Za-z])"
    r"|(?<=[,:;)])(?=[A-Za-z(+])|(?<=[:)])(?=\d)|(?<=\w)(?=\()"
    r"|(?<=[a-z\d][a-z)]\.)(?=[A-Z\d])|(?<=[a-z]{2})(?=\+?\d)"
)


def respaced(line: str) -> str:
    """`Hit:6(1d6+3)firedamage` is `Hit: 6 (1d6+3) fire damage`."""
    return _RUN.sub(_apart, _GAP.sub(" ", line))


def _apart(run: re.Match[str]) -> str:
    following = run.string[run.end() : run.end() + 2]
    return " ".join(re.findall(_WORD, run[0])) + (" " if re.match(r"[+-]?\d", following) else "")
