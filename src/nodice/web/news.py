"""What an action has done to creatures. The stage tells it with the action's result, or alone."""

from collections.abc import Sequence
from typing import ClassVar

from nodice.messages import Text, _, ngettext
from nodice.rules.base import Event
from nodice.rules.combat.events import (
    ConditionChanged,
    Damaged,
    Healed,
    Looks,
    RollSettled,
    WoundsCancelled,
)
from nodice.rules.combat.sentences import condition_name, few
from nodice.rules.frozen import frozen
from nodice.rules.initiative.events import Changed
from nodice.rules.rolls.events import Reacted
from nodice.rules.rolls.sentences import OUTCOMES
from nodice.table import Logged
from nodice.web.parts import Part

_MOST_LINES = 3


@frozen
class News(Part):
    """Each line with whether it is secret. The log has those for which there is no room."""

    template: ClassVar[str] = "table/news.html"
    lines: tuple[tuple[Text, bool], ...] = ()


def headline(event: Event) -> Text | None:
    """For what has no headline of its own, and yet should not be missed."""
    match event:
        case Changed(change="defeated" | "revealed" | "revived"):
            return event.name
        case ConditionChanged(change="added"):
            return condition_name(event.condition, event.level)
        case ConditionChanged(change="immune"):
            return _("Immune")
        case ConditionChanged(change="barred"):
            return event.name
        case Damaged():
            return _("{total} damage", total=event.taken)
        case Healed() if event.by:
            return _("{total} healing", total=event.by)
        case Looks() if event.wounds:
            return event.name
        case RollSettled(success=bool()):
            return OUTCOMES["success" if event.success else "failure"]
    return None


def fallen(action: Sequence[Logged]) -> Text | None:
    """Who has gone down. A hero matters more than any number of foes."""
    events = [each.event for each in action]
    for event in events:
        if isinstance(event, Damaged) and event.notable and (words := _hero_down(event)):
            return words
    beaten = [each for each in events if isinstance(each, Changed) and is_defeat(each)]
    # A group's end is told after that of its last members, who stand for it.
    names = [
        each.name
        for each in beaten
        if not any(other.name.startswith(f"{each.name} ") for other in beaten)
    ]
    if not names:
        return None
    return ngettext("{names} is defeated", "{names} are defeated", len(names), names=few(names))


def _hero_down(event: Damaged) -> Text | None:
    return {
        "dying": _("{name} is dying", name=event.name),
        "collapsing": _("{name} is close to collapse", name=event.name),
        "dead": _("{name} is dead", name=event.name),
    }.get(event.health)


def is_defeat(event: Event) -> bool:
    return isinstance(event, Changed) and event.change == "defeated"


def of(action: Sequence[Logged], but: Sequence[Logged] = ()) -> News:
    """Those who fall come first."""
    told = [each for each in action if each not in but and _is_told(each.event)]
    told.sort(key=lambda each: not each.event.notable)
    lines = [(each.words.text, each.secret) for each in told[:_MOST_LINES]]
    if rest := told[_MOST_LINES:]:
        lines.append(("…", all(each.secret for each in rest)))
    return News(tuple(lines))


def _is_told(event: Event) -> bool:
    return (
        isinstance(event, ConditionChanged | Reacted | WoundsCancelled)
        or headline(event) is not None
    )
