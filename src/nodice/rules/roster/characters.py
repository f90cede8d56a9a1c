"""The characters that a table keeps between fights, and their shortcuts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal

from annotated_types import Len

from nodice.cards.chance import Chance
from nodice.character import Character, Shortcut
from nodice.errors import Illegal
from nodice.limits import MAX_CHARACTERS, MAX_SHORTCUTS, Id, Modifier, Name
from nodice.rules import dice
from nodice.rules.base import Actor, Events, Objection
from nodice.rules.board import AnyBoard, BoardAction
from nodice.rules.roster.events import CharactersAdded, RosterChanged, SheetChanged
from nodice.rules.roster.state import Sheet

_FULL = ("roster_full", f"A roster holds at most {MAX_CHARACTERS} characters. Remove some first.")


def sheet_by_id(board: AnyBoard, id: str) -> Sheet:
    for sheet in board.roster.sheets:
        if sheet.id == id:
            return sheet
    raise Illegal("no_such_character", "There is no such character on the roster.")


def with_sheets(board: AnyBoard, sheets: Iterable[Sheet]) -> AnyBoard:
    roster = replace(board.roster, sheets=tuple(sheets))
    if len(roster.sheets) > MAX_CHARACTERS:
        raise Illegal(*_FULL)
    return replace(board, roster=roster)


def _with_sheet(board: AnyBoard, sheet: Sheet) -> AnyBoard:
    sheets = {other.id: other for other in board.roster.sheets}
    return with_sheets(board, (sheets | {sheet.id: sheet}).values())


def _new_ids(board: AnyBoard, chance: Chance) -> Iterator[str]:
    return chance.names("sheets", (sheet.id for sheet in board.roster.sheets))


def _check_damage(shortcuts: Iterable[Shortcut]) -> None:
    for damage in {shortcut.damage for shortcut in shortcuts if shortcut.damage}:
        dice.parse(damage)


class NeedsCharacters(BoardAction[Any]):
    __slots__ = ()

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if state.roster.sheets else ("empty_roster", "The roster is empty.")


@dataclass(frozen=True, slots=True)
class AddCharacters(BoardAction[Any]):
    type: ClassVar[str] = "add_characters"
    characters: Annotated[tuple[Character, ...], Len(1, MAX_CHARACTERS)]

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return _FULL if len(state.roster.sheets) >= MAX_CHARACTERS else None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        _check_damage(each for character in self.characters for each in character.shortcuts)
        ids = _new_ids(state, chance)
        added = [Sheet(next(ids), character) for character in self.characters]
        event = CharactersAdded(tuple(sheet.id for sheet in added))
        return with_sheets(state, (*state.roster.sheets, *added)), (event,)


@dataclass(frozen=True, slots=True)
class RemoveCharacter(NeedsCharacters):
    type: ClassVar[str] = "remove_character"
    character: Id

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        gone = sheet_by_id(state, self.character)
        state = with_sheets(state, (sheet for sheet in state.roster.sheets if sheet is not gone))
        return state, (RosterChanged("removed", gone.character.name),)


@dataclass(frozen=True, slots=True)
class GiveCharacter(NeedsCharacters):
    """A seat has one character at a time. With no `seat`, the GM takes the character back."""

    type: ClassVar[str] = "give_character"
    character: Id
    seat: Id | None = None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        sheet = sheet_by_id(state, self.character)
        if self.seat:
            actor.check_player(self.seat)
            if earlier := state.roster.sheet_of(self.seat):
                state = _with_sheet(state, replace(earlier, seat=None))
        state = _with_sheet(state, replace(sheet, seat=self.seat))
        return state, (SheetChanged(self.seat, sheet.character.name, "given"),)


def _with_shortcuts(
    board: AnyBoard, sheet: Sheet, shortcuts: tuple[Shortcut, ...]
) -> tuple[AnyBoard, Events]:
    sheet = replace(sheet, character=replace(sheet.character, shortcuts=shortcuts))
    return _with_sheet(board, sheet), (SheetChanged(sheet.seat, sheet.character.name, "shortcuts"),)


@dataclass(frozen=True, slots=True)
class AddShortcut(BoardAction[Any]):
    """Replaces a shortcut of the same name. A player with no character gets one of their name."""

    type: ClassVar[str] = "add_shortcut"
    by = "player"
    name: Name
    kind: Literal["check", "save", "attack"] = "check"
    modifier: Modifier = 0
    damage: Name | None = None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        shortcut = Shortcut(self.name, self.kind, self.modifier, self.damage)
        _check_damage([shortcut])
        sheet = state.roster.sheet_of(actor.seat) or Sheet(
            next(_new_ids(state, chance)), Character(actor.names[actor.seat]), actor.seat
        )
        others = tuple(each for each in sheet.character.shortcuts if each.name != self.name)
        if len(others) >= MAX_SHORTCUTS:
            raise Illegal("too_many_shortcuts", f"Keep at most {MAX_SHORTCUTS} shortcuts.")
        return _with_shortcuts(state, sheet, (shortcut, *others))


@dataclass(frozen=True, slots=True)
class RemoveShortcut(BoardAction[Any]):
    type: ClassVar[str] = "remove_shortcut"
    by = "player"
    name: Name

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        sheet = state.roster.sheet_of(actor.seat)
        return (
            None if sheet and sheet.character.shortcuts else ("no_such_shortcut", "You have none.")
        )

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        sheet = state.roster.sheet_of(actor.seat)
        assert sheet
        others = tuple(each for each in sheet.character.shortcuts if each.name != self.name)
        if others == sheet.character.shortcuts:
            raise Illegal("no_such_shortcut", "You have no shortcut of that name.")
        return _with_shortcuts(state, sheet, others)
