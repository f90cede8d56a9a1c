"""Text that is no roster, and would otherwise pass as a list of odd names."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from nodice.errors import Malformed
from nodice.importers.imported import damaged
from nodice.importers.unread import TYPE_IT, unread
from nodice.messages import Message, _

_START = 2_000
_LINES_TO_JUDGE_BY = 60

_PIECE_OF_DOCUMENT = re.compile(r'"\w++": ?[\d"\[{]|</\w++>$', re.MULTILINE)
_FILE_NAME = re.compile(r".+\.(csv|tsv|txt|xlsx|ods|json|db|gcs|gca5|pdf)\"?", re.IGNORECASE)
_GCA4 = re.compile(r"\.gca[34]?$", re.IGNORECASE)
_LINK = re.compile(r"\bhttps?://|\bwww\.|\w\.(?:com|org|net|io|ac|de)/", re.IGNORECASE)
_BEYOND = re.compile(r"(?:dndbeyond\.com|ddb\.ac)/\S*?(?:characters?/(\d{1,12})|$|\s)", re.I)
_VERBS = re.compile(
    r" (?:is|are|was|were|has|have|can|must|may|it|its|they|you|that|which|when|if"
    r"|ist|sind|hat|haben|kann|muss|wird|wenn|nicht) "
)
_CODE = re.compile(r"[{}]\s*$|\);?$(?<=\(\))|\);$|^(?:import|def|function|const|SELECT) |</?\w+>")
_STAT_LINE = re.compile(
    r"[\s*>#-]*+(attributes|skills|pace|toughness|edges|hindrances|gear|special abilities|traits"
    r"|(?:dis)?advantages|saving throws|saves|senses|languages|challenge|alignment|morale|melee"
    r"|ranged|attacks?|damage|fort|perception|init|speed|move(?:ment)?|armou?r(?: class)?"
    r"|hit (?:points|dice)|str(?:ength)?|dex(?:terity)?|con|siz|pow|san|st|dx|iq|ht|ac|hp|hd|cr|xp"
    r"|level|class|race|range|duration|components|casting time|attribute|fertigkeiten|sinne"
    r"|sprachen|robustheit|bewegungs(?:rate|weite)|rüstungsklasse|trefferpunkte)"
    r"(?:\**:|\** ++[+\d(])",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[^\w]?[+-]?\d[\d.,/ ]*+\w{0,3}")


def refuse_binary(text: str) -> None:
    start = text[:_START]
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", start)) > len(start) // 100 + 1:
        raise unread(_("This file is neither text nor a workbook."), TYPE_IT)


def refuse_other_files(text: str, filename: str) -> None:
    start = text[:_START]
    if _GCA4.search(filename) or re.match(r"\W*+(GURPS Character Assistant|GCA ?4)", start):
        raise unread(
            _("This is a file of GURPS Character Assistant 4."),
            _("Open it in version 5 and save it as .gca5, or type the name and Basic Speed."),
        )
    if len(_PIECE_OF_DOCUMENT.findall(start)) > 2:
        raise damaged(_("This is a part of a JSON or XML file, or has other text in front of it."))
    if start.startswith("version https://git-lfs"):
        raise unread(_("This is a Git LFS pointer."), _("Download the file that it stands for."))
    if re.search(r"^(_id|system):", start, re.MULTILINE):
        raise unread(
            _("This is Foundry's YAML source."), _("In Foundry, choose Export Data on the actor.")
        )
    if "\n" not in (line := start.strip()):
        refuse_line(line)
    if _FILE_NAME.fullmatch(line):
        raise unread(
            _("This is only the name of a file."), _("Give the file itself; in Python, as a Path.")
        )


def refuse_other_text(lines: Sequence[str]) -> None:
    """What shows only in several lines together."""
    top = [line[:_START] for line in islice(filter(str.strip, lines), _LINES_TO_JUDGE_BY)]
    labels = {match[1].lower() for match in map(_STAT_LINE.match, top) if match}
    if len(labels) > 1:
        raise unread(_kind_of_block(labels), TYPE_IT)
    if sum(map(_is_sentence, top)) > max(len(top) / 4, 1):
        raise unread(_("This looks like prose, not a list of combatants."), TYPE_IT)
    if sum(bool(_CODE.search(line)) for line in top) > max(len(top) / 5, 1):
        raise unread(_("This looks like a program or markup, not a list of combatants."), TYPE_IT)
    if any(_is_table(top, delimiter) for delimiter in ("\t", r"\|", ";", ",", "  +")):
        raise unread(
            _("This looks like a table, but No Dice knows none of its headings."),
            _("If it lists characters, give it a header row such as “Name, HP, AC, Initiative”."),
        )


def refuse_line(line: str) -> None:
    if beyond := _BEYOND.search(line):
        raise _beyond_link(beyond[1] or "ID")
    if _LINK.search(line):
        raise unread(
            _("This is a link, and No Dice fetches nothing."),
            _("Open it, and paste the stat block or give the file that it offers."),
        )
    if _is_sentence(line):
        raise unread(_("This looks like a sentence, not a combatant."), TYPE_IT)


def _beyond_link(number: str) -> Malformed:
    return unread(
        _("This is a link to D&D Beyond, and No Dice fetches nothing."),
        _(
            "On a character's sheet, choose Manage, then Export to PDF, and give that file. Or "
            "make the character public, open {address}, and save that page as a file. For a "
            "monster, copy its stat block and paste it.",
            address=f"https://character-service.dndbeyond.com/character/v5/character/{number}",
        ),
    )


def _kind_of_block(labels: set[str]) -> Message:
    if labels & {"pace", "toughness", "edges", "hindrances", "robustheit"}:
        return _("This looks like a stat block of Savage Worlds, which No Dice does not read.")
    if labels & {"casting time", "components", "duration"}:
        return _("This looks like a spell, not a creature.")
    return _(
        "This looks like a stat block, but No Dice reads only whole ones, in English, of D&D 5e "
        "and GURPS."
    )


def _is_sentence(line: str) -> bool:
    words = line.split()
    small = sum(word.isalpha() and word.islower() for word in words)
    has_end = re.search(r"[^\W\d]{3}[.!?][\"”]?(?: [A-Z]|$)", line)
    is_list = re.match(r"\W*\d", line)
    return small >= 2 and bool(_VERBS.search(line) or (has_end and len(words) > 4 and not is_list))


def _is_table(lines: Sequence[str], delimiter: str) -> bool:
    """Whether rows of one width have words above numbers, or several columns of words."""
    rows = [
        [cell.strip(' "') for cell in re.split(delimiter, re.sub('"[^"]*"', "q", line.strip(" |")))]
        for line in lines
        if line.strip("|-: ")
    ]
    [(width, alike)] = Counter(map(len, rows)).most_common(1) or [(0, 0)]
    if width < 2 or alike < max(2, len(rows) * 0.6):
        return False
    head, *body = (row for row in rows if len(row) == width)
    if all(head[1:]) and not any(re.search(r"\d", cell) for cell in head):
        numeric = (all(_NUMBER.fullmatch(row[at] or "0") for row in body) for at in range(1, width))
        if any(numeric) and any(cell for row in body for cell in row[1:]):
            return True
    # People who list names put a space after the comma, and their numbers beside a name.
    is_typed = delimiter in ",;" and all(f"{delimiter} " in line for line in lines)
    words = [sum(bool(re.fullmatch(r"[^\d]+", cell)) for cell in row) for row in (head, *body)]
    has_number = any(_NUMBER.fullmatch(cell) for cell in body[0])
    return min(words) > 1 and (has_number or not is_typed)
