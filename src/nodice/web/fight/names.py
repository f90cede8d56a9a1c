"""What the pages call a combatant, so that two groups of a kind can be told apart."""

from collections.abc import Sequence

from nodice.rules.views.bodies import Body
from nodice.rules.views.initiative import Entry
from nodice.text import group_name

_FEW = 3


def number(member: Body) -> str:
    return member.name.rpartition(" ")[2]


def title(entry: Entry) -> str:
    return of_group(entry.name, entry.members, entry.count) if entry.members else entry.name


def of_group(name: str, members: Sequence[Body], count: int) -> str:
    """The first of its kind is `Goblin ×6`, and a later one `Goblin 7–9` or `Goblin 7, 9`."""
    first, last = number(members[0]), number(members[-1])
    if first == "1" or not (first.isdecimal() and last.isdecimal()):
        return group_name(name, count)
    if int(last) - int(first) + 1 == len(members) >= count:
        return f"{name} {first}–{last}"
    if len(members) <= _FEW:
        return f"{name} {', '.join(map(number, members))}"
    return group_name(f"{name} {first}…", count)
