"""From the roster into the fight, and from the fight into a saved encounter."""

from typing import Annotated, Any, ClassVar, Literal

from annotated_types import Len

from nodice.cards.chance import Chance
from nodice.character import Character
from nodice.errors import Illegal
from nodice.limits import MAX_COMBATANTS, MAX_ENCOUNTERS, Count, Id, Name
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Objection, refuse
from nodice.rules.combat import entering
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative import arrivals
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Creature
from nodice.rules.model.entrant import KIT, Entrant, entrant_of
from nodice.rules.model.roster import Encounter
from nodice.rules.roster.characters import NeedsCharacters, sheet_by_id
from nodice.rules.roster.events import RosterChanged


def _in_order(board: AnyBoard) -> list[Creature]:
    return [board.creatures.by_id[each.id] for each in board.fight.order]


def characters_of(board: AnyBoard) -> list[Character]:
    """The roster, and then the combatants who did not come from it."""
    typed = [each for each in _in_order(board) if each.character not in board.roster.by_id]
    return [sheet.character for sheet in board.roster.sheets] + [
        replace(
            each.stats,
            name=each.name,
            count=each.count,
            initiative=each.stats.initiative or None,
        )
        for each in typed
    ]


@frozen
class AddFromRoster(NeedsCharacters):
    """Adds a character of the roster to the fight. A player's comes with its wounds."""

    type: ClassVar[str] = "add_from_roster"
    character: Id
    count: Count | None = None
    hidden: bool = False
    numbered: bool = False

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return NeedsCharacters.objection(state, actor) or arrivals.no_room(state.fight)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        sheet = sheet_by_id(state, self.character)
        count, character = self.count or sheet.character.count, sheet.character
        if sheet.seat and count == 1:
            character = Character(targets.own(state, actor, sheet.seat).name)
        entrant = entrant_of(
            character,
            count=count,
            **dict.fromkeys(KIT, ()),
            hidden=self.hidden,
            numbered=self.numbered,
            seat=sheet.seat,
            character=sheet.id,
        )
        return entering.bring(state, [entrant], actor, chance)


def _unwounded(foe: Creature) -> Entrant:
    return entrant_of(
        foe.stats,
        name=foe.name,
        count=foe.count,
        hidden=foe.hidden,
        character=foe.character,
        monster=foe.monster,
    )


def _foes_of(board: AnyBoard, name: str) -> tuple[Entrant, ...]:
    return next((each.foes for each in board.roster.encounters if each.name == name), ())


def _saved(board: AnyBoard, name: str, foes: tuple[Entrant, ...]) -> tuple[AnyBoard, Events]:
    """An encounter with no foes is deleted."""
    if len(foes) > MAX_COMBATANTS:
        refuse(arrivals.FULL)
    by_name = {each.name: each for each in board.roster.encounters} | {name: Encounter(name, foes)}
    encounters = tuple(each for each in by_name.values() if each.foes)
    if len(encounters) > MAX_ENCOUNTERS:
        why = _("Keep at most {most} encounters.", most=MAX_ENCOUNTERS)
        raise Illegal("too_many_encounters", why)
    event = RosterChanged(change="saved" if foes else "deleted", name=name)
    return replace(board, roster=replace(board.roster, encounters=encounters)), (event,)


@frozen
class SaveEncounter(BoardAction[Any]):
    """Keeps the GM's combatants, unwounded, as an encounter.

    It replaces one of the same name, unless `replace` is false.
    """

    type: ClassVar[str] = "save_encounter"
    name: Name
    replace: bool = True

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        if all(each.profile.seat for each in state.fight.order):
            return "no_combatants", _("There are no foes to save.")
        return None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        if not self.replace and _foes_of(state, self.name):
            raise Illegal("name_taken", _("An encounter has that name already."), field="name")
        foes = (_unwounded(each) for each in _in_order(state) if not each.seat)
        return _saved(state, self.name, tuple(foes))


@frozen
class AddToEncounter(BoardAction[Any]):
    """Adds foes to a prepared encounter, where no player hears of them. A new name starts one."""

    type: ClassVar[str] = "add_to_encounter"
    name: Name
    combatants: Annotated[tuple[entering.Typed, ...], Len(1, MAX_COMBATANTS)]

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        foes = (_prepared(state, each.entrant(), actor) for each in self.combatants)
        return _saved(state, self.name, (*_foes_of(state, self.name), *foes))


def _prepared(board: AnyBoard, typed: Entrant, actor: Actor) -> Entrant:
    if typed.seat not in (None, GM) or typed.companion:
        raise Illegal("not_a_foe", _("An encounter holds only the GM's combatants."), field="seat")
    entering.check(typed, actor)
    foe, numbers = entering.filled_in(board, typed)
    return entrant_of(
        numbers,
        count=foe.count,
        hidden=foe.hidden,
        character=foe.character,
        monster=foe.monster,
    )


@frozen
class _OnEncounter(BoardAction[Any]):
    name: Name

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        if state.roster.encounters:
            return None
        return "no_such_encounter", _("No encounter has been saved.")

    def find(self, board: AnyBoard) -> Encounter:
        for encounter in board.roster.encounters:
            if encounter.name == self.name:
                return encounter
        raise Illegal("no_such_encounter", _("No encounter has that name."))


@frozen
class LoadEncounter(_OnEncounter):
    """Adds an encounter's foes to the fight. A name that is in use gets the next number."""

    type: ClassVar[str] = "load_encounter"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        fewest = min((len(each.foes) for each in state.roster.encounters), default=0)
        return _OnEncounter.objection(state, actor) or arrivals.no_room(state.fight, fewest)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        foes = [replace(each, seat=GM, numbered=True) for each in self.find(state).foes]
        return entering.bring(state, foes, actor, chance)


@frozen
class DeleteEncounter(_OnEncounter):
    """Deletes a prepared encounter."""

    type: ClassVar[str] = "delete_encounter"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        return _saved(state, self.find(state).name, ())


@frozen
class EditEncounter(_OnEncounter):
    """Changes the foe at a `position` in an encounter, counting from 1.

    A `count` of 0 takes it out, and the encounter is deleted with its last foe.
    """

    type: ClassVar[str] = "edit_encounter"
    position: Count
    count: Count | Literal[0] | None = None
    hidden: bool | None = None

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return ("encounters",)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        foes = list(self.find(state).foes)
        if self.position > len(foes):
            why = _("Choose a position from 1 to {last}.", last=len(foes))
            raise Illegal("no_such_position", why, field="position")
        foe = foes[self.position - 1]
        foes[self.position - 1] = replace(
            foe,
            count=foe.count if self.count is None else self.count,
            hidden=foe.hidden if self.hidden is None else self.hidden,
        )
        return _saved(state, self.name, tuple(each for each in foes if each.count))
