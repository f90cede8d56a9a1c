"""Bringing characters, the party and saved encounters into the fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from annotated_types import Len

from nodice.cards.chance import Chance
from nodice.character import Character
from nodice.errors import Illegal
from nodice.limits import MAX_COMBATANTS, MAX_ENCOUNTERS, Count, Id, Modifier, Name, Score, Speed
from nodice.rules.base import Actor, Events, Objection
from nodice.rules.board import AnyBoard, BoardAction
from nodice.rules.initiative import arrivals
from nodice.rules.initiative.state import Profile
from nodice.rules.roster.characters import NeedsCharacters, sheet_by_id
from nodice.rules.roster.events import RosterChanged
from nodice.rules.roster.state import Encounter, Sheet


def profile_of(character: Character) -> Profile:
    return Profile(
        character.name,
        character.speed,
        character.dx,
        character.ht,
        character.count,
        character.initiative or 0,
        character.hp,
        character.ac,
    )


def characters_of(board: AnyBoard) -> list[Character]:
    """The roster, and then the combatants who did not come from it."""
    sheets = {sheet.id: sheet.character for sheet in board.roster.sheets}
    profiles = [each.profile for each in board.fight.order]
    return [*sheets.values()] + [
        Character(p.name, p.count, p.speed, p.dx, p.ht, p.hp, p.ac, p.initiative or None)
        for p in profiles
        if p.character not in sheets
    ]


def _from_sheet(sheet: Sheet) -> Profile:
    return replace(profile_of(sheet.character), seat=sheet.seat, character=sheet.id)


def _from_seat(board: AnyBoard, seat: str, actor: Actor) -> Profile:
    sheet = board.roster.sheet_of(seat)
    return _from_sheet(sheet) if sheet else Profile(actor.names[seat], seat=seat)


def _absent(board: AnyBoard, actor: Actor) -> list[str]:
    fighting = {each.profile.seat for each in board.fight.order}
    return [seat for seat in actor.players if seat not in fighting]


def _bring(
    board: AnyBoard, profiles: Sequence[Profile], actor: Actor, chance: Chance
) -> tuple[AnyBoard, Events]:
    fight, events = arrivals.add(board.fight, profiles, actor, chance)
    return replace(board, fight=fight), events


@dataclass(frozen=True, slots=True)
class AddCombatants(BoardAction[Any]):
    """Several at once. One who has the name of a player, and no `seat`, is that player's."""

    type: ClassVar[str] = "add_combatants"
    combatants: Annotated[tuple[Profile, ...], Len(1, MAX_COMBATANTS)]

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return arrivals.no_room(state.fight)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        absent = {actor.names[seat].casefold(): seat for seat in _absent(state, actor)}
        profiles = [
            each if each.seat else replace(each, seat=absent.pop(each.name.casefold(), None))
            for each in self.combatants
        ]
        return _bring(state, profiles, actor, chance)


@dataclass(frozen=True, slots=True)
class AddFromRoster(NeedsCharacters):
    type: ClassVar[str] = "add_from_roster"
    character: Id
    count: Count | None = None
    hidden: bool = False

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return NeedsCharacters.objection(state, actor) or arrivals.no_room(state.fight)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        profile = _from_sheet(sheet_by_id(state, self.character))
        profile = replace(profile, count=self.count or profile.count, hidden=self.hidden)
        return _bring(state, [profile], actor, chance)


@dataclass(frozen=True, slots=True)
class AddParty(BoardAction[Any]):
    """A combatant for each player who has none."""

    type: ClassVar[str] = "add_party"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        if absent := _absent(state, actor):
            return arrivals.no_room(state.fight, len(absent))
        return "party_present", "Every player is in the fight."

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        return _bring(
            state, [_from_seat(state, seat, actor) for seat in _absent(state, actor)], actor, chance
        )


@dataclass(frozen=True, slots=True)
class JoinFight(BoardAction[Any]):
    """What is left out comes from the player's character."""

    type: ClassVar[str] = "join_fight"
    by = "player"
    speed: Speed | None = None
    dx: Score | None = None
    initiative: Modifier | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        if any(each.profile.seat == actor.seat for each in state.fight.order):
            return "already_fighting", "You are in the fight already."
        return arrivals.no_room(state.fight)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        own = _from_seat(state, actor.seat, actor)
        profile = replace(
            own,
            speed=own.speed if self.speed is None else self.speed,
            dx=own.dx if self.dx is None else self.dx,
            initiative=own.initiative if self.initiative is None else self.initiative,
        )
        return _bring(state, [profile], actor, chance)


def _other_encounters(board: AnyBoard, name: str) -> tuple[Encounter, ...]:
    return tuple(each for each in board.roster.encounters if each.name != name)


@dataclass(frozen=True, slots=True)
class SaveEncounter(BoardAction[Any]):
    """Keeps the GM's combatants, unwounded. Replaces an encounter of the same name."""

    type: ClassVar[str] = "save_encounter"
    name: Name

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        if all(each.profile.seat for each in state.fight.order):
            return "no_combatants", "There are no foes to save."
        return None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        others = _other_encounters(state, self.name)
        if len(others) >= MAX_ENCOUNTERS:
            raise Illegal("too_many_encounters", f"Keep at most {MAX_ENCOUNTERS} encounters.")
        foes = tuple(each.profile for each in state.fight.order if not each.profile.seat)
        roster = replace(state.roster, encounters=(*others, Encounter(self.name, foes)))
        return replace(state, roster=roster), (RosterChanged("saved", self.name),)


@dataclass(frozen=True, slots=True)
class _OnEncounter(BoardAction[Any]):
    name: Name

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if state.roster.encounters else ("no_such_encounter", "None has been saved.")

    def find(self, board: AnyBoard) -> Encounter:
        for encounter in board.roster.encounters:
            if encounter.name == self.name:
                return encounter
        raise Illegal("no_such_encounter", "No encounter has that name.")


@dataclass(frozen=True, slots=True)
class LoadEncounter(_OnEncounter):
    type: ClassVar[str] = "load_encounter"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        fewest = min((len(each.foes) for each in state.roster.encounters), default=0)
        return _OnEncounter.objection(state, actor) or arrivals.no_room(state.fight, fewest)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        return _bring(state, self.find(state).foes, actor, chance)


@dataclass(frozen=True, slots=True)
class DeleteEncounter(_OnEncounter):
    type: ClassVar[str] = "delete_encounter"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        name = self.find(state).name
        roster = replace(state.roster, encounters=_other_encounters(state, name))
        return replace(state, roster=roster), (RosterChanged("deleted", name),)
