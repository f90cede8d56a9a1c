"""The characters that a table keeps between fights, and their shortcuts."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.character import Character, Notes, Shortcut, Shortcuts
from nodice.errors import Forbidden, Illegal
from nodice.limits import MAX_CHARACTERS, MAX_SHORTCUTS, Id, Name
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Objection
from nodice.rules.combat import amounts, heroes, numbering
from nodice.rules.combat.editing import Amendment
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.roster import Sheet
from nodice.rules.roster.events import RosterChanged, SheetChanged

_NO_SUCH_CHARACTER = ("no_such_character", _("There is no such character on the roster."))
_EMPTY = ("empty_roster", _("The roster is empty."))


def sheet_by_id(board: AnyBoard, id: str | None) -> Sheet:
    if sheet := board.roster.by_id.get(id or ""):
        return sheet
    raise Illegal(*_NO_SUCH_CHARACTER)


def with_sheets(board: AnyBoard, sheets: Iterable[Sheet]) -> AnyBoard:
    roster = replace(board.roster, sheets=tuple(sheets))
    if len(roster.sheets) > MAX_CHARACTERS:
        why = _("A roster holds at most {most} characters. Remove some first.", most=MAX_CHARACTERS)
        raise Illegal("roster_full", why)
    return replace(board, roster=roster)


def with_sheet(board: AnyBoard, *changed: Sheet) -> AnyBoard:
    return with_sheets(board, (board.roster.by_id | {each.id: each for each in changed}).values())


def new_ids(board: AnyBoard, chance: Chance) -> Iterator[str]:
    return chance.names("sheets", board.roster.by_id)


def _own_sheet(board: AnyBoard, actor: Actor, chance: Chance) -> Sheet:
    """A player with no character gets one of their name."""
    return board.roster.sheet_of(actor.seat) or Sheet(
        next(new_ids(board, chance)), Character(actor.names[actor.seat]), actor.seat
    )


class NeedsCharacters(BoardAction[Any]):
    __slots__ = ()

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if state.roster.sheets else _EMPTY


def renumbered(before: AnyBoard, board: AnyBoard) -> AnyBoard:
    return board if board.creatures is before.creatures else numbering.numbered(board)


@frozen
class EditCharacter(Amendment, BoardAction[Any]):
    """Changes a character, also in the fight, where its wounds stay.

    A player edits their own and need not name it. It is made if they have none.
    """

    type: ClassVar[str] = "edit_character"
    by = "either"
    character: Id | None = None
    shortcuts: Shortcuts | None = None
    notes: Notes | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return NeedsCharacters.objection(state, actor) if actor.seat == GM else None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        sheet = self._sheet(state, actor, chance)
        amended = self.amended(sheet.character)
        shortcuts = game_of(state).dice.spelt_out(amended.shortcuts)
        edited = replace(sheet, character=replace(amended, shortcuts=shortcuts))
        amounts.check([edited.character])
        board = heroes.follow_sheet(with_sheet(state, sheet), sheet, edited.character, chance)
        event = SheetChanged(seat=sheet.seat, name=edited.character.name, change="edited")
        return renumbered(state, with_sheet(board, edited)), (event,)

    def _sheet(self, board: AnyBoard, actor: Actor, chance: Chance) -> Sheet:
        if actor.seat == GM:
            return sheet_by_id(board, self.character)
        sheet = _own_sheet(board, actor, chance)
        if self.character not in (None, sheet.id):
            raise Forbidden("not_yours", _("You can edit only your own character."))
        if sheet.id in board.roster.by_id:
            return sheet
        return replace(sheet, character=targets.own(board, actor, actor.seat).stats)


@frozen
class RemoveCharacter(NeedsCharacters):
    """Deletes a character from the roster."""

    type: ClassVar[str] = "remove_character"
    character: Id

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        gone = sheet_by_id(state, self.character)
        others = (sheet for sheet in state.roster.sheets if sheet is not gone)
        board = with_sheets(heroes.forget_sheet(state, gone), others)
        return board, (RosterChanged(change="removed", name=gone.character.name),)


def with_shortcuts(sheet: Sheet, shortcuts: tuple[Shortcut, ...]) -> Sheet:
    if len(shortcuts) > MAX_SHORTCUTS:
        raise Illegal("too_many_shortcuts", _("Keep at most {most} shortcuts.", most=MAX_SHORTCUTS))
    return replace(sheet, character=replace(sheet.character, shortcuts=shortcuts))


def with_more(sheet: Sheet, shortcuts: tuple[Shortcut, ...]) -> Sheet:
    """They go first. Of two with one name, the sheet keeps its own."""
    own = sheet.character.shortcuts
    names = {each.name for each in own}
    return with_shortcuts(sheet, tuple(each for each in shortcuts if each.name not in names) + own)


def _keeping(
    board: AnyBoard, sheet: Sheet, shortcuts: tuple[Shortcut, ...]
) -> tuple[AnyBoard, Events]:
    event = SheetChanged(seat=sheet.seat, name=sheet.character.name, change="shortcuts")
    return with_sheet(board, with_shortcuts(sheet, shortcuts)), (event,)


@frozen
class AddShortcut(Shortcut, BoardAction[Any]):
    """Gives the player's character a shortcut, in place of any of the same name."""

    type: ClassVar[str] = "add_shortcut"
    by = "player"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        shortcut = Shortcut(**{field.name: getattr(self, field.name) for field in fields(Shortcut)})
        sheet = _own_sheet(state, actor, chance)
        others = tuple(each for each in sheet.character.shortcuts if each.name != self.name)
        shortcuts = game_of(state).dice.spelt_out((shortcut, *others))
        amounts.check([Character(self.name, shortcuts=shortcuts[:1])])
        return _keeping(state, sheet, shortcuts)


@frozen
class RemoveShortcut(BoardAction[Any]):
    """Deletes one of the shortcuts of the player's character."""

    type: ClassVar[str] = "remove_shortcut"
    by = "player"
    name: Name

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        sheet = state.roster.sheet_of(actor.seat)
        if sheet and sheet.character.shortcuts:
            return None
        return "no_such_shortcut", _("You have no shortcuts.")

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        sheet = _own_sheet(state, actor, chance)
        others = tuple(each for each in sheet.character.shortcuts if each.name != self.name)
        if others == sheet.character.shortcuts:
            raise Illegal("no_such_shortcut", _("You have no shortcut of that name."))
        return _keeping(state, sheet, others)
