"""Stat blocks of 5e as text, in the layouts of 2014 and 2024, however their lines are broken."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from nodice import terms
from nodice.character import DEFENCES, Character, Takes
from nodice.importers.dnd5e.abilities import short_name
from nodice.importers.dnd5e.pasted.spacing import respaced
from nodice.importers.dnd5e.stat_block import StatBlock, spell_lists
from nodice.importers.dnd5e.stat_block.entries import SECTIONS, Entry
from nodice.importers.dnd5e.stat_block.outline import SIZES, leading
from nodice.importers.node import Node
from nodice.messages import _

FORMAT = _("D&D 5e stat block")

_LINES_TO_HIT_POINTS = 8
_LINES_OF_VALUES = 80
_FIELDS = {
    "ac": "Armou?r Class|AC",
    "hp": "Hit Points|HP",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "resistances": "(?:Damage )?Resistances?",
    "immunities": "(?:Damage )?Immunit(?:ies|y)",
    "vulnerabilities": "(?:Damage )?Vulnerabilit(?:ies|y)",
    "condition_immunities": "Condition Immunities",
    "moves": "Speed",
    "senses": "Senses",
    "challenge": "Challenge|CR",
    "other": "Initiative|Languages|Gear|Proficiency Bonus|STR",
}
_FIELD = re.compile(
    f"(?:{'|'.join(f'(?P<{key}>{labels})' for key, labels in _FIELDS.items())})"
    r"(?: ?[:.])?(?: |$|(?=\d))",
    re.IGNORECASE,
)
_SIZE = f"(?:{SIZES})"
_KIND = re.compile(rf"{_SIZE}\b.+", re.IGNORECASE)
# What a web page puts between a name and its size.
_NO_NAME = re.compile(r"Legacy\b.*|Learn More|p\.? ?\d+|[A-Z]{2,6}(?:'\d\d)?,? p(?:\.|age)? ?\d+")
_SECTIONS = "Traits|(?:Bonus |Legendary |Mythic |Lair |Villain )?Actions|Reactions"
_SECTION = re.compile(rf"(?:{_SECTIONS}):?", re.IGNORECASE)
_TITLE = r"[A-Z][\w'’/-]*+(?: (?:[A-Z][\w'’/-]*+|of|the|and|or|in|on|to|a|from|with|\+\d)){0,6}+"
_REMARK = r"(?: ?\([^()]{0,80}\))?"
_ATTACKS = r"(?:Melee|Ranged)\b"
# Any short name may stand before an attack. Other entries are told by their capitals.
_ENTRY = re.compile(
    rf"(?P<attack>[A-Z][^.:()]{{0,50}}+{_REMARK})[.:]?(?:(?<=[.:]) |\n)(?={_ATTACKS})"
    rf"|(?P<other>{_TITLE}{_REMARK})\.\s(?=[A-Z(])"
)
# Before a label, around the heading of a section, and before the name of an entry.
_RUN_TOGETHER = re.compile(
    r" (?=(?:Saving Throws|(?:Skills|Senses)(?!\.)|Languages"
    r"|(?:Damage|Condition) [IRV]\w+|Challenge \d+)\b"
    r"|(?<!Damage )(?<!Condition )(?:Resistances|Immunities|Vulnerabilities)\b|CR \d"
    rf"|(?<!o[fr] ){_SIZE} (?:or {_SIZE} )?\w+(?:,| \(| of)|(?:{_SECTIONS}) [A-Z])"
    rf"|(?:(?<=Actions)|(?<=Traits)|(?<=Reactions)) (?=[A-Z])|(?<=[.)\d]) (?=(?:{_SECTIONS})$)"
    rf"|(?<=[.)]) (?={_TITLE}{_REMARK}\. (?!Hit:)[A-Z])"
)
# These stand in typed lines and in sentences too.
_BEFORE_A_VALUE = re.compile(r"(?<![;,]) (?=(?:Armou?r Class|AC|Hit Points|HP|Speed):? \d)")
_FORCES_A_SAVE = re.compile(r"^[^.]*\. [A-Z]\w+ Saving Throw:")
_OTHER_GAME = re.compile(r"\bFort(?:itude)?:? \+?\d|THAC0|flat-footed|\bMorale:? \d|\bHD:? \d")
_SIGNED = r"[+-] ?\d{1,2}\b"
_BONUS = re.compile(rf"[,; ]*([^\W\d][^\d+,;:-]{{1,30}}?):? ?({_SIGNED})(?: ?\([^()]*\))?")
_ABILITY = {
    key: rf"\b{key[0]} ?{key[1:]}(?:{name[3:]})?\b" for key, name in terms.ABILITIES.items()
}
_ABILITY_ROW = re.compile(r"\W+".join(_ABILITY.values()) + r"[^\w+-]+(?:Score )?", re.IGNORECASE)
_SCORE = re.compile(rf"(?:{'|'.join(_ABILITY.values())}|Save)(?::? [+-]?\d|$)", re.IGNORECASE)


def unflattened(line: str) -> list[str]:
    """With the spaces and line breaks that were lost in copying."""
    line = respaced(line)
    is_head = _field(line) or re.search(rf"\b{_SIZE} \w.{{0,60}},| Speed .* (?i:DEX) ", line[:500])
    pieces = _BEFORE_A_VALUE.split(line) if is_head else [line]
    return [text for piece in pieces for text in _RUN_TOGETHER.split(piece)]


def find(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """For each block, the line of its name and that of its first value."""
    floor = 0
    for index, line in enumerate(lines):
        if _field(line) != "ac":
            continue
        near = lines[max(index - 2, floor) : index + _LINES_TO_HIT_POINTS]
        fields = set(map(_field, near))
        # A web or a tentacle within a block has its "AC 10; HP 5" too, but no speed.
        is_whole = not floor or fields & {"moves", "senses", "challenge", "other"}
        is_inline = re.search(r" (HP|Hit Points):? \d", line) and is_whole
        if ("hp" in fields or is_inline) and not _OTHER_GAME.search(" ".join(near)):
            first = index
            while first > floor and _field(lines[first - 1]):  # Initiative may come first.
                first -= 1
            yield _name_line(lines, floor, first), first
            floor = index + 1


def _name_line(lines: Sequence[str], floor: int, values: int) -> int:
    above = range(values - 1, floor - 1, -1)
    kind = next((at for at in above[:4] if _KIND.fullmatch(lines[at])), values)
    for at in range(kind - 1, floor - 1, -1)[:4]:
        is_source = lines[at].isupper() and re.match(r"p\.? ?\d", lines[at + 1]) and at > floor
        if not _NO_NAME.fullmatch(lines[at]) and not is_source:
            return at
    return kind


def read(heading: Sequence[str], lines: Sequence[str], default_name: str) -> Character:
    end = next((at for at in range(len(lines)) if _starts_prose(lines, at)), len(lines))
    head = lines[: min(end, _LINES_OF_VALUES)]
    fields, text = _fields(head), " ".join(head)
    scores, saves = _abilities(text)
    saves |= {short_name(name): bonus for name, bonus in _bonuses(fields.get("saves", ""))}
    has_name = heading and not (
        len(heading) == 1 and _KIND.fullmatch(heading[0]) and "," in heading[0]
    )
    hit_points = re.search(r"\b(?:HP|Hit Points):? (.*)", text)
    initiative = re.search(rf"\bInitiative:? ({_SIGNED})", text, re.IGNORECASE)
    return StatBlock(
        name=heading[0] if has_name else default_name,
        ac=leading(fields.get("ac", "")),
        hp=leading(fields.get("hp") or (hit_points[1] if hit_points else "")),
        scores={key: Node(scores.get(key)) for key in terms.ABILITIES},
        saves={key: Node(bonus) for key, bonus in saves.items()},
        skills={name: Node(bonus) for name, bonus in _bonuses(fields.get("skills", ""))},
        entries=_entries(lines[end:]),
        initiative=Node(initiative and initiative[1]),
        defences={defence: fields.get(defence, "") for defence in DEFENCES},
        condition_immunities=fields.get("condition_immunities", ""),
        challenge=fields.get("challenge", ""),
        moves=fields.get("moves", ""),
        senses=fields.get("senses", ""),
        legendary=" ".join(lines[end:]),
    ).character()


def has_label(line: str) -> bool:
    """Whether a line starts as a value or a section of a block does."""
    return bool(_field(line) or _SECTION.fullmatch(line) or _SCORE.match(line))


def _field(line: str) -> str | None:
    return found.lastgroup if (found := _FIELD.match(line)) else None


def _starts_prose(lines: Sequence[str], at: int) -> bool:
    is_entry = not _field(lines[at]) and _ENTRY.match("\n".join(lines[at : at + 2]))
    return bool(_SECTION.fullmatch(lines[at]) or is_entry)


def _fields(head: Sequence[str]) -> dict[str, str]:
    """A line without a label goes on with the one before."""
    fields: dict[str, list[str]] = {}
    current: list[str] = []
    for line in head:
        if label := _FIELD.match(line):
            current = [line[label.end() :]]
            fields.setdefault(label.lastgroup or "", current)
        else:
            current.append(line)
    return {key: _joined(pieces) for key, pieces in fields.items()}


def _joined(lines: Sequence[str]) -> str:
    return " ".join(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(lines)).split())


def _bonuses(written: str) -> Iterator[tuple[str, str]]:
    position = 0
    while bonus := _BONUS.match(written, position):
        yield bonus[1], bonus[2]
        position = bonus.end()


def _abilities(text: str) -> tuple[dict[str, int], dict[str, str]]:
    """The scores, and the saves of 2024. They stand below a row of names, or each by its name."""
    if row := _ABILITY_ROW.search(text):
        rest = re.sub(r"\([^()]*\)", " ", text[row.end() :])
        values = re.match(r"(?:[+-]?\d{1,2}\b ?\s*)*", rest)
        numbers = values[0].split() if values else []
        unsigned = [int(each) for each in numbers if each.isdecimal()]
        scores = unsigned or [10 + 2 * int(each) for each in numbers]  # Only the modifiers.
        saved = re.search(rf"\bSave((?: {_SIGNED}){{6}})", rest, re.IGNORECASE)
        saves = dict(
            zip(terms.ABILITIES, re.findall(_SIGNED, saved[1]) if saved else (), strict=False)
        )
        return (dict(zip(terms.ABILITIES, scores, strict=True)) if len(scores) == 6 else {}), saves
    found = {
        key: re.search(
            rf"{name}:? ?(\d{{1,2}})\b(?: ?{_SIGNED} ?({_SIGNED}))?", text, re.IGNORECASE
        )
        for key, name in _ABILITY.items()
    }
    return (
        {key: int(each[1]) for key, each in found.items() if each},
        {key: each[2] for key, each in found.items() if each and each[2]},
    )


def _entries(lines: Sequence[str]) -> Iterator[Entry]:
    """An entry starts with its name, on a line that follows a sentence or a list of spells."""
    starts: list[tuple[int, re.Match[str] | None]] = []
    in_a_list = False
    for at, line in enumerate(lines):
        entry = _ENTRY.match("\n".join(lines[at : at + 2]))
        is_free = (
            not at or lines[at - 1].endswith((".", ":", ")")) or _SECTION.fullmatch(lines[at - 1])
        )
        in_a_list = in_a_list or bool(spell_lists.LABEL.search(line))
        if _SECTION.fullmatch(line):
            starts.append((at, None))
        elif entry and (is_free or in_a_list or entry["attack"] or _FORCES_A_SAVE.search(line)):
            starts.append((at, entry))
            in_a_list = False
    ends = [*(at for at, entry in islice(starts, 1, None)), len(lines)]
    takes: Takes | None = None
    for (at, entry), end in zip(starts, ends, strict=False):
        if not entry:
            heading = lines[at].lower().rstrip(":").replace("mythic", "legendary")
            takes = SECTIONS.get(heading.replace(" ", "_"))
        else:
            takes = takes or ("action" if entry["attack"] else None)  # A heading may be missing.
            prose = "\n".join(lines[at:end])[entry.end() :]
            yield Entry(_joined([entry["attack"] or entry["other"]]), _joined([prose]), takes)
