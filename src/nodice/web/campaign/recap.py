"""The story in Markdown, a page for each evening. It reads as well without being rendered."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from nodice.i18n import formats
from nodice.messages import Text, _, listed, ngettext, sentences
from nodice.rules.checks.registry import SYSTEMS
from nodice.rules.initiative.events import Changed, CombatEnded, RoundBegan
from nodice.table.events import Joined, Left
from nodice.table.history import Line
from nodice.text import group_name
from nodice.web.campaign.attendance import Attendance

MOST_TURNING_POINTS = 15

Block = tuple[str, Sequence[Text]]
"""A heading, a paragraph or a list: the mark that begins each of its lines, and their texts."""

# Only what would be taken for markup where it stands, so that ordinary text has no backslashes.
_MARKUP = re.compile(
    r"""[`*~$] | \\(?=\W|_|$) | (?<![^\W_])_ | _(?![^\W_]) | \](?=[(\[:]) | <(?=[\w/!?])
    | &(?=\#?\w+;) | :(?=//) | (?<=www)\. | (?<=\w)@ | ^[-+=>\#\[] | (?<=\ )\#(?=\#*$)""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)](?: |$))")


def _plain(text: Text) -> str:
    """Names and notes stay text: they start no heading, list, link or HTML."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", str(text)))


def recap(name: str, public: Iterable[Line], attendance: Attendance, *, rolls: bool) -> str:
    """`public` is what a spectator may see, so a recap can be passed around."""
    blocks = [("# ", [name]), *story(public, attendance, rolls=rolls)]
    written = ("\n".join(mark + _plain(text) for text in texts) for mark, texts in blocks)
    return "\n\n".join(written) + "\n"


def story(public: Iterable[Line], attendance: Attendance, *, rolls: bool) -> Iterator[Block]:
    kept = (line for line in public if not line.undone)
    for number, group in groupby(kept, lambda line: line.session):
        lines = list(group)
        players = attendance.through(lines)
        # What is tidied up after the end of one session does not make another.
        if number == 1 or any(map(_makes_an_evening, lines)):
            lines = [line for line in lines if not _is_about(line, attendance.strangers)]
            yield from _evening(number, lines, players, rolls=rolls)


def _makes_an_evening(line: Line) -> bool:
    return line.is_play or line.logged.event.ends_session or line.logged.event.journal


def _is_about(line: Line, seats: set[str]) -> bool:
    return isinstance(event := line.logged.event, Joined | Left) and event.seat in seats


def _evening(
    number: int, lines: Sequence[Line], players: Sequence[str], *, rolls: bool
) -> Iterator[Block]:
    play = [line for line in lines if line.is_play]
    date = formats.days([line.at for line in play or lines[-1:]])
    yield "## ", [_("Session {number} · {date}", number=number, date=date)]
    systems = dict.fromkeys(filter(None, (line.logged.system for line in play)))
    titles = [SYSTEMS[name].title for name in systems]
    head = [
        *([_("At the table: {players}.", players=listed(players))] if players else []),
        *([_("Played with: {systems}.", systems=listed(titles))] if titles else []),
        *(line.logged.words.text for line in lines if line.logged.event.ends_session),
    ]
    if head:
        yield "", [sentences(*head)]
    yield from _section(_("Fights"), list(_fights(lines)))
    yield from _section(_("Turning points"), _turning_points(lines))
    journal = [line.logged.words.text for line in lines if line.logged.event.journal]
    yield from _section(_("Rewards, complications and notes"), journal)
    if rolls:
        events = (line.logged for line in lines if not line.logged.event.routine)
        yield from _section(_("All that happened"), [each.words.text for each in events])


def _section(title: Text, items: Sequence[Text]) -> Iterator[Block]:
    if items:
        yield "### ", [title]
        yield "- ", items


def _fights(lines: Sequence[Line]) -> Iterator[Text]:
    fallen: dict[str, Changed] = {}
    begun = False
    for line in lines:
        event = line.logged.event
        if isinstance(event, Changed) and event.change == "defeated":
            # A group that has fallen stands for its members.
            member = f"{event.combatant}."
            fallen = {id: each for id, each in fallen.items() if not id.startswith(member)}
            fallen[event.combatant] = event
        elif isinstance(event, Changed) and event.change == "revived":
            fallen.pop(event.combatant, None)
        elif isinstance(event, RoundBegan):
            begun = True
        elif isinstance(event, CombatEnded) and (event.rounds or fallen):
            length = ngettext(
                "A fight of {count} round.", "A fight of {count} rounds.", event.rounds
            )
            yield sentences(length, _defeated(fallen.values()))
            fallen, begun = {}, False
    if begun or fallen:
        yield sentences(
            _("A fight that was not over by the end of the evening."), _defeated(fallen.values())
        )


def _defeated(fallen: Iterable[Changed]) -> Text | None:
    counts: Counter[str] = Counter()
    for each in fallen:
        counts[each.name] += each.count or 1
    names = [group_name(*each) for each in counts.items()]
    return _("Defeated: {names}.", names=listed(names)) if names else None


def _turning_points(lines: Sequence[Line]) -> list[Text]:
    """Of too many, some from each part of the evening."""
    found = [
        line.logged.words.text
        for line in lines
        if line.logged.event.notable
        and not line.logged.event.journal
        and not isinstance(line.logged.event, Changed | RoundBegan | CombatEnded)
    ]
    if (more := len(found) - MOST_TURNING_POINTS) <= 0:
        return found
    step = len(found) / MOST_TURNING_POINTS
    rest = ngettext("The history has {count} more.", "The history has {count} more of these.", more)
    return [*(found[int(index * step)] for index in range(MOST_TURNING_POINTS)), rest]
