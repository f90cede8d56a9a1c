"""Bringing creatures into the fight."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any, ClassVar

from annotated_types import Len

from nodice import monsters
from nodice.cards.chance import Chance
from nodice.character import Character, Edges
from nodice.errors import Illegal
from nodice.limits import MAX_COMBATANTS, HitPoints, Modifier, Name, Score, Speed
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Objection
from nodice.rules.combat import amounts, heroes, numbering, order, stats
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import game_of
from nodice.rules.initiative import arrivals
from nodice.rules.initiative.events import changed
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Creature
from nodice.rules.model.entrant import Entrant, block_named, known, overlaid


def bring(
    board: AnyBoard, entrants: Sequence[Entrant], actor: Actor, chance: Chance
) -> tuple[AnyBoard, Events]:
    """A character who is in the fight already takes the new numbers, and nobody is added."""
    about = str([(entrant.name, entrant.hidden) for entrant in entrants])
    ids = chance.names(about, board.creatures.by_id)
    listed, reached = set(board.fight.ids_run_by(GM)), {}
    for entrant in entrants:
        check(entrant, actor)
        if hero := heroes.meant(board, actor, entrant):
            creature = _again(board, hero, entrant, hero.id if hero.listed else next(ids), chance)
            board = replace(board, creatures=heroes.moved(board.creatures, hero.id, creature))
        else:
            board, creature = _afresh(board, actor, entrant, next(ids), chance)
        reached[creature.id] = creature.id not in listed
    board, aligned = order.align(numbering.numbered(board), chance)
    creatures = board.creatures
    combatants = [order.combatant_for(creatures, creatures.by_id[id]) for id in reached]
    fight, added = arrivals.admit(board.fight, [c for c in combatants if reached[c.id]], chance)
    edited = tuple(changed(each, "edited") for each in combatants if not reached[each.id])
    return replace(board, fight=fight), edited + aligned + added


def check(entrant: Entrant, actor: Actor) -> None:
    amounts.check([entrant])
    if entrant.seat not in (None, GM):
        actor.check_player(entrant.seat or "")


def _again(board: AnyBoard, hero: Creature, entrant: Entrant, id: str, chance: Chance) -> Creature:
    sheet = targets.sheet_of(board.roster, hero)
    numbers = hero.stats
    if sheet and hero.character != sheet.id:
        numbers = overlaid(targets.stats_from(sheet.character), numbers)
    numbers = replace(overlaid(numbers, entrant), name=hero.stats.name)
    return replace(
        stats.with_stats(board, hero, numbers, chance),
        id=id,
        listed=True,
        hidden=hero.hidden or entrant.hidden,
        character=sheet.id if sheet else entrant.character,
    )


def _afresh(
    board: AnyBoard, actor: Actor, entrant: Entrant, id: str, chance: Chance
) -> tuple[AnyBoard, Creature]:
    entrant, numbers = filled_in(board, entrant)
    if entrant.numbered:
        name = numbering.without_taken_number(board, entrant.name, hidden=entrant.hidden)
        numbers = replace(numbers, name=name)
    members = stats.new_members(numbers, entrant.count)
    namesakes = numbering.in_use(board, numbers.name, hidden=entrant.hidden)
    if entrant.numbered and (namesakes or numbers.name != entrant.name):
        members = tuple(map(numbering.to_be_numbered, members))
        # A new name in sight would give a hidden newcomer away.
        alike = (each for each in namesakes if each.hidden == entrant.hidden)
        board = targets.keep(board, *map(numbering.as_one_of_several, alike))
    seat = None if entrant.seat == GM else entrant.seat
    companion = bool(seat and (entrant.companion or heroes.has_character(board, actor, seat)))
    if seat and not companion:
        board = replace(board, creatures=board.creatures.without(seat))
    creature = Creature(
        id=id,
        stats=numbers,
        members=members,
        listed=True,
        seat=seat,
        companion=companion,
        unclaimed=entrant.seat is None and entrant.monster is None,
        hidden=entrant.hidden,
        character=entrant.character,
        monster=entrant.monster,
    )
    creature = stats.with_stats(board, creature, numbers, chance)
    return targets.keep(board, creature), creature


def filled_in(board: AnyBoard, entrant: Entrant) -> tuple[Entrant, Character]:
    """The entrant with its sheet or its monster, and the numbers that it then has."""
    entrant = _looked_up(board, entrant) if entrant.look_up else entrant
    return entrant, overlaid(_beneath(board, entrant), entrant)


def _looked_up(board: AnyBoard, entrant: Entrant) -> Entrant:
    """The table's own Goblin goes before the built-in one: the roster's, and then a pasted one."""
    monster = monsters.find(entrant.name) if game_of(board).monsters else None
    names = {each.name.casefold() for each in (entrant, monster) if each}
    unplayed = (each for each in board.roster.sheets if not each.seat)
    if sheet := next((each for each in unplayed if each.character.name.casefold() in names), None):
        return replace(entrant, character=entrant.character or sheet.id)
    if pasted := _pasted(board, entrant):
        return replace(entrant, **known(overlaid(pasted, entrant), "name", "count", "notes"))
    return replace(entrant, monster=entrant.monster or (monster.name if monster else None))


def _pasted(board: AnyBoard, entrant: Entrant) -> Character | None:
    """The latest foe of that name that came with a stat block, unless this one brings its own."""
    if entrant.shortcuts or entrant.monster or entrant.character:
        return None
    foes = [each.stats for each in board.creatures.all if not each.seat]
    return block_named(foes, entrant.name)


def _beneath(board: AnyBoard, entrant: Entrant) -> Character:
    """What supplies the numbers that were not typed."""
    sheet = board.roster.by_id.get(entrant.character or "") if entrant.look_up else None
    source = sheet.character if sheet else Character(entrant.name)
    if entrant.monster:
        if (monster := monsters.find(entrant.monster)) is None:
            why = _("There is no built-in monster of that name.")
            raise Illegal("no_such_monster", why, field="monster")
        source = monster
    return replace(targets.stats_from(source), name=entrant.name)


@frozen
class Typed(Entrant):
    """A combatant as a request gives it."""

    hp: HitPoints | Name | None = None  # type: ignore[assignment]
    """A number, or dice such as `3d4`."""

    def entrant(self) -> Entrant:
        given = {field.name: getattr(self, field.name) for field in fields(Entrant)}
        return Entrant(**given | amounts.hit_points(self.hp))


class _Entering(BoardAction[Any]):
    __slots__ = ()

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return arrivals.no_room(state.fight)


@frozen
class AddCombatant(Typed, _Entering):
    """Adds a creature or a group to the fight.

    The name of a player, or of their character, means that character, unless there is a `seat` or a
    `monster`.
    """

    type: ClassVar[str] = "add_combatant"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        return bring(state, [self.entrant()], actor, chance)


@frozen
class AddCombatants(_Entering):
    """Adds several combatants to the fight in one step."""

    type: ClassVar[str] = "add_combatants"
    combatants: Annotated[tuple[Typed, ...], Len(1, MAX_COMBATANTS)]
    change_party: bool = True
    """If false, the action is refused where a name alone would change a player's character: hide
    it, give it shortcuts or replace one of its numbers."""

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        entrants = [each.entrant() for each in self.combatants]
        if not self.change_party:
            _check_party_is_spared(state, entrants, actor)
        return bring(state, entrants, actor, chance)


def _check_party_is_spared(board: AnyBoard, entrants: Sequence[Entrant], actor: Actor) -> None:
    """A foe may have a player's name by chance."""
    meant = (heroes.meant(board, actor, each) for each in entrants)
    for entrant, hero in zip(entrants, meant, strict=True):
        if hero and hero.seat and not entrant.seat and _would_change(hero, entrant):
            why = _("“{name}” means a player's character, which would change.", name=entrant.name)
            raise Illegal("changes_party", why)


def _would_change(hero: Creature, entrant: Entrant) -> bool:
    """To fill in a number that is missing is no change, but to bring a stat block is."""
    had, after = known(hero.stats), overlaid(hero.stats, entrant)
    differs = any(getattr(after, name) != value for name, value in had.items())
    return differs or bool(entrant.shortcuts) or (entrant.hidden and not hero.hidden)


def _is_listed(board: AnyBoard, seat: str) -> bool:
    creature = board.creatures.by_player.get(seat)
    return creature is not None and creature.listed


@frozen
class AddParty(BoardAction[Any]):
    """Adds the character of each player who is here, and not yet in the fight."""

    type: ClassVar[str] = "add_party"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        if missing := sum(not _is_listed(state, seat) for seat in actor.present):
            return arrivals.no_room(state.fight, missing)
        return "party_present", _("Every player is in the fight.")

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        missing = [seat for seat in actor.present if not _is_listed(state, seat)]
        party = [Entrant(targets.own(state, actor, seat).name, seat=seat) for seat in missing]
        return bring(state, party, actor, chance)


@frozen
class JoinFight(BoardAction[Any]):
    """Adds the player's character to the fight. Its sheet supplies what is left out."""

    type: ClassVar[str] = "join_fight"
    by = "player"
    speed: Speed | None = None
    dx: Score | None = None
    ht: Score | None = None
    initiative: Modifier | None = None
    edges: Edges = ()
    hp: HitPoints | None = None
    ac: Score | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        if _is_listed(state, actor.seat):
            return "already_fighting", _("You are in the fight already.")
        return arrivals.no_room(state.fight)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        name = targets.own(state, actor, actor.seat).name
        return bring(state, [Entrant(name, seat=actor.seat, **given)], actor, chance)
