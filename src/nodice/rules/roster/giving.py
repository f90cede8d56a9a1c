"""Giving characters to players."""

from collections.abc import Mapping
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.character import Character, Shortcut
from nodice.errors import Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import Actor, Events, Objection, Offer
from nodice.rules.caching import cached
from nodice.rules.combat import heroes, numbering, order, stats
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative.events import changed
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Creatures
from nodice.rules.model.roster import Roster, Sheet
from nodice.rules.roster.characters import NeedsCharacters, sheet_by_id, with_more, with_sheet
from nodice.rules.roster.events import SheetChanged


def _only_shortcuts(sheet: Sheet) -> bool:
    """As a sheet is that a player made by keeping a roll."""
    character = sheet.character
    return character == Character(character.name, shortcuts=character.shortcuts)


@frozen
class GiveCharacter(NeedsCharacters):
    """Hands a character to a player, who has one at a time, or with no `seat` takes it back.

    The player's old sheet stays on the roster.
    """

    type: ClassVar[str] = "give_character"
    character: Id
    seat: Id | None = None
    keep_shortcuts: bool | None = None
    """All the player's shortcuts come along. By default they do if their sheet held nothing else.
    """
    new: bool | None = None
    """If false, it takes over the wounds and hand-made shortcuts of the player's old character. By
    default it is new if the old one is dead, or has a sheet with hit points."""

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        sheet = sheet_by_id(state, self.character)
        event = SheetChanged(seat=self.seat, name=sheet.character.name, change="given")
        if self.seat is None:
            return with_sheet(heroes.take_back(state, sheet), replace(sheet, seat=None)), (event,)
        actor.check_player(self.seat)
        board = numbering.numbered(heroes.give(state, sheet, self.seat, self.new, chance))
        if earlier := state.roster.sheet_of(self.seat):
            board = with_sheet(board, replace(earlier, seat=None))
            sheet = with_more(sheet, self._brought_along(earlier))
        event = replace(event, successor=heroes.has_a_successor(state, board, self.seat))
        return with_sheet(board, replace(sheet, seat=self.seat)), (event,)

    def _brought_along(self, earlier: Sheet) -> tuple[Shortcut, ...]:
        if self.keep_shortcuts is not None:
            return earlier.character.shortcuts if self.keep_shortcuts else ()
        if _only_shortcuts(earlier) and not self.new:
            return earlier.character.shortcuts
        return earlier.by_hand if self.new is False else ()


@frozen
class Match:
    character: str
    seat: str


@frozen
class MatchOffer(Offer):
    matches: tuple[Match, ...]


@cached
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


@frozen
class GiveMatching(BoardAction[Any]):
    """Gives each player who has no character the one on the roster that has their name."""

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


@frozen
class Claim:
    combatant: str
    seat: str


@frozen
class ClaimOffer(Offer):
    claims: tuple[Claim, ...]


_NO_CLAIM = ("no_claim", _("No player is waiting for that combatant."))


@cached
def _claims(creatures: Creatures) -> tuple[Claim, ...]:
    """The GM's combatants who have the name of a player that has no hit points yet."""
    free = (each for each in creatures.all if each.unclaimed and each.listed and not each.hidden)
    by_name = {each.name.casefold(): each for each in free if not each.is_group}
    found = (
        (seat, by_name.pop(name.casefold(), None))
        for seat, name in creatures.seated.items()
        if (own := creatures.by_player.get(seat)) is None or own.members[0].max_hp is None
    )
    return tuple(Claim(combatant=each.id, seat=seat) for seat, each in found if each)


@frozen
class AnswerClaim(BoardAction[Any]):
    """Gives a combatant to the player who joined under its name, or keeps it if `give` is false."""

    type: ClassVar[str] = "answer_claim"
    combatant: Id
    give: bool = True

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if _claims(state.creatures) else _NO_CLAIM

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> ClaimOffer:
        return ClaimOffer(cls.type, _claims(state.creatures))

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        creatures = state.creatures
        seat = {each.combatant: each.seat for each in _claims(creatures)}.get(self.combatant)
        if seat is None:
            raise Illegal(*_NO_CLAIM)
        creature = replace(creatures.by_id[self.combatant], unclaimed=False)
        if not self.give:
            return replace(state, creatures=creatures.changing(creature)), ()
        if stand_in := creatures.by_player.get(seat):
            creatures = creatures.without(stand_in.id)
        creature = stats.settled(state, replace(creature, seat=seat))
        event = changed(order.combatant_for(creatures, creature), "edited")
        return replace(state, creatures=creatures.changing(creature)), (event,)
