"""Loading sheets: a new character, or the next level of one that the table knows."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from annotated_types import Len

from nodice.cards.chance import Chance
from nodice.character import Character
from nodice.errors import Malformed
from nodice.limits import MAX_CHARACTERS, ONE_BY_ONE
from nodice.messages import _
from nodice.rules.base import Actor, Events
from nodice.rules.combat import amounts, heroes
from nodice.rules.frozen import frozen, replace
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.roster import Sheet
from nodice.rules.roster.characters import new_ids, renumbered, with_more, with_sheet
from nodice.rules.roster.events import CharactersAdded, SheetChanged
from nodice.rules.roster.giving import GiveCharacter


def _loaded(id: str, character: Character, seat: str | None = None) -> Sheet:
    return Sheet(id, character, seat, loaded=tuple(each.name for each in character.shortcuts))


def _next_level(sheet: Sheet, character: Character) -> Sheet:
    return with_more(_loaded(sheet.id, character, sheet.seat), sheet.by_hand)


def _by_name(sheets: Iterable[Sheet]) -> dict[str, list[Sheet]]:
    """Of namesakes, the one that is played comes first."""
    found: dict[str, list[Sheet]] = {}
    for sheet in sorted(sheets, key=lambda each: each.seat is None):
        found.setdefault(sheet.character.name.casefold(), []).append(sheet)
    return found


@frozen
class AddCharacters(BoardAction[Any]):
    """Adds characters to the roster."""

    type: ClassVar[str] = "add_characters"
    characters: Annotated[tuple[Annotated[Character, ONE_BY_ONE], ...], Len(1, MAX_CHARACTERS)]
    update: bool = False
    """Each replaces the character of its name, as its next level. The player, the wounds and the
    shortcuts that were made by hand stay."""
    succeed: bool = False
    """Each is a new character for whoever plays the one of its name."""

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        if self.update and self.succeed:
            why = _("A sheet is a new character or the next level of an old one, not both.")
            raise Malformed("bad_request", why, field="succeed")
        amounts.check(self.characters)
        board, ids = state, new_ids(state, chance)
        namesakes = _by_name(state.roster.sheets)
        added, updated, gifts = [], [], []
        for character in self.characters:
            known = namesakes.get(character.name.casefold())
            old = known.pop(0) if known else None
            if old and self.update:
                board = heroes.follow_sheet(board, old, character, chance)
                updated.append(_next_level(old, character))
            else:
                added.append(_loaded(next(ids), character))
            if old and old.seat and self.succeed:
                gifts.append(GiveCharacter(added[-1].id, old.seat, new=True))
        board = renumbered(state, with_sheet(board, *updated, *added))
        events: Events = (
            CharactersAdded(
                characters=tuple(each.id for each in added),
                updated=tuple(each.id for each in updated),
            ),
        )
        for gift in gifts:
            board, given = gift.apply(board, actor, chance)
            events += given
        return board, events


@frozen
class LoadCharacter(BoardAction[Any]):
    """Loads a player's own sheet, as their character's next level unless it is a `new` one."""

    type: ClassVar[str] = "load_character"
    by = "player"
    character: Character
    new: bool | None = None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        character, old = replace(self.character, count=1), state.roster.sheet_of(actor.seat)
        amounts.check([character])
        if self.new or old is None:
            sheet = _loaded(next(new_ids(state, chance)), character)
            gift = GiveCharacter(sheet.id, actor.seat, new=self.new)
            return gift.apply(with_sheet(state, sheet), actor, chance)
        board = heroes.follow_sheet(state, old, character, chance)
        event = SheetChanged(seat=actor.seat, name=character.name, change="edited")
        return renumbered(state, with_sheet(board, _next_level(old, character))), (event,)
