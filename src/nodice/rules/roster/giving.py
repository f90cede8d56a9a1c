"""Giving characters to players."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.character import Character
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import Actor, Events, Objection, Offer
from nodice.rules.board import AnyBoard, BoardAction
from nodice.rules.creatures import heroes, numbering
from nodice.rules.memory import remembered
from nodice.rules.roster.characters import NeedsCharacters, sheet_by_id, with_sheet, with_shortcuts
from nodice.rules.roster.events import SheetChanged
from nodice.rules.roster.state import Roster, Sheet


def _only_shortcuts(sheet: Sheet) -> bool:
    """As a sheet is that a player made by keeping a roll."""
    character = sheet.character
    return character == Character(character.name, shortcuts=character.shortcuts)


@dataclass(frozen=True, slots=True)
class GiveCharacter(NeedsCharacters):
    """A seat has one character at a time. With no `seat`, the GM takes the character back.

    The player's shortcuts come along with `keep_shortcuts`, and by default if they were all that
    their sheet held. That sheet stays on the roster either way.
    """

    type: ClassVar[str] = "give_character"
    character: Id
    seat: Id | None = None
    keep_shortcuts: bool | None = None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        sheet = sheet_by_id(state, self.character)
        event = SheetChanged(seat=self.seat, name=sheet.character.name, change="given")
        if self.seat is None:
            return with_sheet(heroes.take_back(state, sheet), replace(sheet, seat=None)), (event,)
        actor.check_player(self.seat)
        board = numbering.numbered(heroes.give(state, sheet, self.seat, chance))
        if earlier := state.roster.sheet_of(self.seat):
            board = with_sheet(board, replace(earlier, seat=None))
            if _only_shortcuts(earlier) if self.keep_shortcuts is None else self.keep_shortcuts:
                own = sheet.character.shortcuts
                names = {each.name for each in own}
                more = tuple(each for each in earlier.character.shortcuts if each.name not in names)
                sheet = with_shortcuts(sheet, more + own)
        return with_sheet(board, replace(sheet, seat=self.seat)), (event,)


@dataclass(frozen=True, slots=True)
class Match:
    character: str
    seat: str


@dataclass(frozen=True, slots=True)
class MatchOffer(Offer):
    matches: tuple[Match, ...]


@remembered
def _matches(roster: Roster, names: Mapping[str, str]) -> tuple[Match, ...]:
    """Players who have no character yet, each with an unplayed one of their name."""
    free = [each for each in roster.sheets if not each.seat and not _only_shortcuts(each)]
    by_name = {each.character.name.casefold(): each for each in free}
    lacking = (
        (seat, name.casefold())
        for seat, name in names.items()
        if (sheet := roster.sheet_of(seat)) is None or _only_shortcuts(sheet)
    )
    found = ((seat, by_name.pop(name, None)) for seat, name in lacking)
    return tuple(Match(character=sheet.id, seat=seat) for seat, sheet in found if sheet)


@dataclass(frozen=True, slots=True)
class GiveMatching(BoardAction[Any]):
    type: ClassVar[str] = "give_matching"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        if _matches(state.roster, actor.names):
            return None
        return "no_such_character", _("No character has the name of a player who lacks one.")

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> MatchOffer:
        return MatchOffer(cls.type, _matches(state.roster, actor.names))

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        board = state
        events: Events = ()
        for match in _matches(state.roster, actor.names):
            board, given = GiveCharacter(match.character, match.seat).apply(board, actor, chance)
            events += given
        return board, events
