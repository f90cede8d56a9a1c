"""Stat blocks of GURPS as text: the grid of the monster books, and the paragraph of a character."""

import re
from collections.abc import Iterator, Sequence

from nodice.character import Character
from nodice.importers.draft import SCALES, Draft, Stat
from nodice.importers.gurps import rolls
from nodice.importers.node import Node
from nodice.importers.stats import put_written
from nodice.messages import _

FORMAT = _("GURPS stat block")

_LINES_OF_ATTRIBUTES = 30
_VALUE = r"\b(?:{})(?: ?[:=]\s*|\s+)(\d{{1,5}}(?:[.,]\d{{1,2}}(?!\d))?(?![\dd])|N/A|-+(?!\d))"
_LABELS: dict[Stat, str] = {
    "speed": "Basic Speed|Speed|Spd",
    "dx": "DX",
    "ht": "HT",
    "hp": "HP|Hit Points",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
    "dr": "DR",
    "will": "Will|WILL",
    "per": "Per|PER|Perception",
    "fp": "FP|Fatigue Points",
}
_STRENGTH = re.compile(_VALUE.format("ST") + r"|\bST:$")
_ANY_VALUE = re.compile(
    rf"(?:{'|'.join(_LABELS.values())}|IQ|(?:Basic )?Move|SM|Damage|BL) ?[:=]? ?[+-]?\d"
)
_SECTION = re.compile(
    r"^(Traits|(?:Advantages|Disadvantages|Perks|Quirks)[\w/ ]{0,30}|Features|(?:\w+ )?Skills"
    r"|Spells|Techniques|Class|Notes?|Equipment|Gear|Weapons|Attacks|Languages)(?::|$)",
    re.MULTILINE | re.IGNORECASE,
)
_ATTACK = re.compile(r"^([A-Z][^:;\n]{0,60}?) ?\((\d{1,2})(?: or \d+|/\d+)?\):", re.MULTILINE)
_RANGED = re.compile(r"\b(?:Ranged|(?:Acc|[Rr]ange|Max|1/2D):? \d)")
_RUN_TOGETHER = re.compile(
    r"(?:(?<=[.\d*:])|(?<=N/A)) (?=(?:[A-Z][\w'’-]*+ (?:or |and )?){1,4}\(\d\d?\):"
    r"|(?:Traits|Advantages[\w/]*|Disadvantages|Skills|Spells|Class|Notes):)"
)
# "Parry/Block: 9" gives both, and "PD/DR: 2/3" one each.
_PAIR = re.compile(r"\b([A-Z][A-Za-z]+)/([A-Z][A-Za-z]+):? ?(\d+)(?:/(\d+))?")
# A template spells out how the level comes about: "Brawling (E) DX+2 [4]-14".
_SKILL = re.compile(
    r"(?:and )?(.{2,100}?)(?: \((?:E|A|H|VH)\))?(?: (DX|IQ|HT|Will|Per)(?:[+-]\d+)?)?(?: \[\d+\])?"
    r"(?: ?- ?| )(\d{1,2})[*†‡]*(?: ?\[\d+\])?"
)
_NO_NAME = re.compile(r"(?:primary )?attributes\W*|\W*\d+ (?:points|pts)\W*|\W*", re.IGNORECASE)
_POINTS = re.compile(r"[ ,:-]*[(\[]?-?\d+ (?:points|pts)[)\]]?$| ?\[-?\d+\]$", re.IGNORECASE)


def unflattened(line: str) -> list[str]:
    """A web page may run a block's lines together."""
    return _RUN_TOGETHER.split(line)


def find(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """For each block, the line of its name and that of its first value."""
    floor = 0
    for index, line in enumerate(lines):
        if strength := _STRENGTH.search(line):
            near = "\n".join(lines[index : index + _LINES_OF_ATTRIBUTES])
            own = _SECTION.split(near, maxsplit=1)[0]
            if all(_written(label, own) for label in ("DX", "IQ", "HT")):
                is_named = not _NO_NAME.fullmatch(line[: strength.start()])
                yield (index if is_named else _name_line(lines, floor, index)), index
                floor = index + 1


def _name_line(lines: Sequence[str], floor: int, values: int) -> int:
    """A heading, which may have a description between it and the values."""
    for index in range(values - 1, max(floor, values - 40) - 1, -1):
        line = _POINTS.sub("", lines[index]) or "."
        is_heading = (
            line.count(" ") < 8 and not line[0].islower() and not re.search("[;:] |[.,]$", line)
        )
        goes_on = lines[index + 1][0].islower() or (
            line.count(" ") > 2 and line.split()[-1].islower()
        )
        if is_heading and not goes_on and not _NO_NAME.fullmatch(line):
            return index
    return values


def read(heading: Sequence[str], lines: Sequence[str], default_name: str) -> Character:
    before = _STRENGTH.split(lines[0])[0]
    name = heading[0] if heading else "" if _NO_NAME.fullmatch(before) else before
    draft = Draft(_POINTS.sub("", name.rstrip(" ,:;-")) or default_name)
    text = "\n".join(lines)
    # The numbers in its attacks and notes are not its own.
    head = _ATTACK.split(_SECTION.split(text, maxsplit=1)[0], maxsplit=1)[0]
    head = _PAIR.sub(lambda pair: f"{pair[1]} {pair[3]} {pair[2]} {pair[4] or pair[3]}", head)
    for stat, labels in _LABELS.items():
        with draft.attempt(SCALES[stat].label):
            put_written(draft, stat, _written(labels, head))
    draft.derive_speed()
    pieces = _ATTACK.split(text)
    for attack, level, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        damage = _unbroken(_SECTION.split(rest, maxsplit=1)[0])
        rolls.add_weapon(draft, attack, "", Node(level), damage, _accuracy(damage))
    sections = _SECTION.split(text)
    for title, listed in zip(sections[1::2], sections[2::2], strict=True):
        if title.lower().endswith(("skills", "spells", "techniques")):
            _add_skills(draft, _unbroken(_ATTACK.split(listed, maxsplit=1)[0]))
        elif title.lower().startswith(("traits", "advantages", "disadvantages")):
            rolls.add_traits(draft, [_unbroken(listed)])
    scores = (_written(each, head) for each in rolls.ATTRIBUTES)
    rolls.add_attributes(draft, (Node(score if score.isdecimal() else None) for score in scores))
    return draft.finish()


def has_label(line: str) -> bool:
    """Whether a line starts as a value or a section of a block does."""
    return bool(_ANY_VALUE.match(line) or _SECTION.match(line) or _STRENGTH.search(line))


def _written(labels: str, text: str) -> str:
    found = re.search(_VALUE.format(labels), text)
    return found[1] if found else ""


def _accuracy(attack: str) -> str | None:
    """None for one in melee, which a weapon that can also be thrown is if its reach comes first."""
    if not (ranged := _RANGED.search(attack)) or "Reach" in attack[: ranged.start()]:
        return None
    return _written("Acc", attack)


def _unbroken(text: str) -> str:
    """One line again. A hyphen at the end of a line stays before a number."""
    return " ".join(re.sub(r"-\n(?=[a-z])|(?<=-)\n", "", text).split())


def _add_skills(draft: Draft, listed: str) -> None:
    sentence = re.split(r"(?<=[\d*†‡\]])\.(?: |$)", listed, maxsplit=1)[0]
    for entry in re.split(r"[;,] ?(?![^()]{0,100}\))", sentence, maxsplit=500):
        if skill := _SKILL.fullmatch(entry.strip()):
            rolls.add_skill(draft, skill[1], Node(skill[3]), skill[2] or "")
