"""What can happen to the roster."""

from typing import ClassVar, Literal, TypeAlias

from nodice.messages import _, ngettext, sentences
from nodice.rules.base import EVERYONE, GM, Event, GmEvent
from nodice.rules.frozen import frozen
from nodice.rules.wording import EventBook, Names, Words

EVENTS = EventBook()


RosterChange: TypeAlias = Literal["removed", "saved", "deleted"]


@frozen
class CharactersAdded(GmEvent):
    """Characters were added to the roster or updated. The lists hold their ids."""

    type: ClassVar[str] = "characters_added"
    characters: tuple[str, ...]
    updated: tuple[str, ...] = ()


@EVENTS.worded
def _characters_added(event: CharactersAdded, names: Names) -> Words:
    new, known = len(event.characters), len(event.updated)
    gains = ngettext(
        "The roster gains {count} character.", "The roster gains {count} characters.", new
    )
    updated = ngettext("{count} character is updated.", "{count} characters are updated.", known)
    return Words(sentences(gains if new else None, updated if known else None))


@frozen
class RosterChanged(GmEvent):
    """A character was removed, or an encounter was saved or deleted."""

    type: ClassVar[str] = "roster"
    change: RosterChange
    name: str


@EVENTS.worded
def _roster_changed(event: RosterChanged, names: Names) -> Words:
    told = {
        "removed": _("{name} is taken off the roster.", name=event.name),
        "saved": _("The encounter {name} is saved.", name=event.name),
        "deleted": _("The encounter {name} is deleted.", name=event.name),
    }
    return Words(told[event.change])


@frozen
class SheetChanged(Event):
    """A player's sheet was given or changed. That player and the GM are told.

    Everyone is told of a `successor`: a character who takes the place of one that was in play.
    """

    type: ClassVar[str] = "sheet"
    seat: str | None
    name: str
    change: Literal["given", "shortcuts", "edited"]
    successor: bool = False

    @property
    def audience(self) -> str:
        return EVERYONE if self.successor else self.seat or GM

    @property
    def notable(self) -> bool:
        return self.successor


@EVENTS.worded
def _sheet_changed(event: SheetChanged, names: Names) -> Words:
    if event.change == "shortcuts":
        return Words(_("The shortcuts of {name} are changed.", name=event.name))
    if event.change == "edited":
        return Words(_("The sheet of {name} is changed.", name=event.name))
    player = names.seat(event.seat or GM)
    if event.successor:
        return Words(_("{player} now plays {name}.", player=player, name=event.name))
    return Words(_("{player} plays {name}.", player=player, name=event.name))
