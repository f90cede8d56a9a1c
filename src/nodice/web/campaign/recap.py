"""The story in Markdown, a page for each evening. It reads as well without being rendered."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from nodice.i18n import formats
from nodice.messages import Text, _, listed, ngettext, sentences
from nodice.rules.initiative.events import Changed, CombatEnded, RoundBegan
from nodice.table.events import AwaySet, Joined, Left, Renamed
from nodice.table.history import Line
from nodice.text import group_name

MOST_TURNING_POINTS = 15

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


def recap(name: str, summary: str, public: Iterable[Line], *, rolls: bool = False) -> str:
    """`public` is what a spectator may see, so a recap can be passed around."""
    blocks = [f"# {_plain(name)}", _plain(summary)]
    kept = (line for line in public if not line.undone)
    for number, lines in groupby(kept, lambda line: line.session):
        blocks += _evening(number, list(lines), rolls=rolls)
    return "\n\n".join(blocks) + "\n"


def _evening(number: int, lines: Sequence[Line], *, rolls: bool) -> Iterator[str]:
    day = formats.day(lines[-1].at)
    yield f"## {_plain(_('Session {number} · {date}', number=number, date=day))}"
    played = _players(lines)
    tally = [line.logged.words.text for line in lines if line.logged.event.ends_session]
    if played or tally:
        who = _("At the table: {players}.", players=listed(played)) if played else None
        yield _plain(sentences(who, *tally))
    yield from _section(_("Fights"), list(_fights(lines)))
    yield from _section(_("Turning points"), _turning_points(lines))
    journal = [line.logged.words.text for line in lines if line.logged.event.journal]
    yield from _section(_("Rewards, complications and notes"), journal)
    if rolls:
        events = (line.logged for line in lines if not line.logged.event.routine)
        yield from _section(_("All that happened"), [each.words.text for each in events])


def _section(title: Text, items: Sequence[Text]) -> Iterator[str]:
    if items:
        yield f"### {_plain(title)}"
        yield "\n".join(f"- {_plain(item)}" for item in items)


def _players(lines: Sequence[Line]) -> list[str]:
    """Those who acted or were named, by the last name that they had that evening."""
    names: dict[str, str] = {}
    for line in lines:
        event = line.logged.event
        if isinstance(event, Joined | Renamed) and event.seat:
            names[event.seat] = event.name
        elif not isinstance(event, Left | AwaySet):
            known = line.logged.names.seats
            seats = (line.by, getattr(event, "seat", None), getattr(event, "player", None))
            names |= {seat: known[seat] for seat in seats if seat and seat in known}
    return list(names.values())


def _fights(lines: Sequence[Line]) -> Iterator[Text]:
    fallen: dict[str, str] = {}
    for line in lines:
        event = line.logged.event
        if isinstance(event, Changed) and event.change == "defeated":
            # A group that has fallen stands for its members.
            member = f"{event.combatant}."
            fallen = {id: name for id, name in fallen.items() if not id.startswith(member)}
            fallen[event.combatant] = event.name
        elif isinstance(event, Changed) and event.change == "revived":
            fallen.pop(event.combatant, None)
        elif isinstance(event, CombatEnded) and (event.rounds or fallen):
            length = ngettext(
                "A fight of {count} round.", "A fight of {count} rounds.", event.rounds
            )
            names = [group_name(*each) for each in Counter(fallen.values()).items()]
            yield sentences(length, _("Defeated: {names}.", names=listed(names)) if names else None)
            fallen = {}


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
