"""Corrections to one combatant. Nobody moves by them."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.character import Character, DamageTypes, Edges, Numbers, Pools, Routines, Traits
from nodice.errors import Malformed
from nodice.limits import MAX_OWN_NUMBERS, Count, HitPoints, Id, Modifier, Name, Score, Speed
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events
from nodice.rules.combat import amounts, heroes, numbering, order, stats
from nodice.rules.combat.actions import OnCreature, combatant, combatants_offer
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative.arrivals import check_edges
from nodice.rules.initiative.events import Change, changed
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Creature
from nodice.rules.model.entrant import STATS
from nodice.text import quoted

_CLEARABLE = frozenset(STATS) - {"name", "count"}


@frozen(kw_only=True, slots=False)
class Amendment(Numbers):
    """The values of a character that are to change. What is left out stays as it is."""

    name: Name | None = None
    count: Count | None = None
    speed: Speed | None = None
    dx: Score | None = None
    ht: Score | None = None
    hp: HitPoints | Name | None = None
    """The maximum, as a number or as dice."""
    initiative: Modifier | None = None
    fp: Score | None = None
    hp_dice: Name | None = None
    resistances: DamageTypes | None = None
    immunities: DamageTypes | None = None
    vulnerabilities: DamageTypes | None = None
    condition_immunities: DamageTypes | None = None
    traits: Traits | None = None
    pools: Pools | None = None
    multiattack: Routines | None = None
    edges: Edges | None = None
    clear: Annotated[tuple[Id, ...], MaxLen(40)] = ()
    """The names of the fields to empty. `numbers.NAME` is one of the `numbers`."""

    def amended(self, character: Character) -> Character:
        cleared = {name for name in self.clear if not name.startswith("numbers.")}
        if unknown := cleared - _CLEARABLE:
            why = _("{field} is not known here.", field=quoted(min(unknown)))
            raise Malformed("bad_request", why, field="clear")
        blank = Character("")
        values = {name: getattr(blank, name) for name in cleared}
        given = _given(self, (name for name in STATS if name != "hp")) | amounts.hit_points(self.hp)
        if "hp" in values or given.keys() & {"hp", "hp_dice"}:  # each takes the other's place
            values |= {"hp": None, "hp_dice": None}
        kept = values.get("numbers", character.numbers)
        numbers = {key: each for key, each in kept.items() if f"numbers.{key}" not in self.clear}
        numbers |= self.numbers
        if len(numbers) > MAX_OWN_NUMBERS:
            why = _("Keep at most {most} further numbers.", most=MAX_OWN_NUMBERS)
            raise Malformed("bad_request", why, field="numbers")
        return replace(replace(character, **values | given), numbers=numbers)


def _given(action: object, names: Iterable[str]) -> dict[str, Any]:
    values = {name: getattr(action, name, None) for name in names}
    return {name: value for name, value in values.items() if value not in (None, {})}


def _kept(board: AnyBoard, creature: Creature, change: Change) -> tuple[AnyBoard, Events]:
    check_edges(creature.stats.edges)
    board = numbering.numbered(targets.keep(board, creature))
    creatures = board.creatures
    return board, (changed(order.combatant_for(creatures, creatures.by_id[creature.id]), change),)


@frozen
class EditCombatant(Amendment, BoardAction[Any]):
    """Changes a combatant's numbers, without moving it in the order."""

    type: ClassVar[str] = "edit_combatant"
    combatant: Id
    seat: Id | None = None
    """The player who is to run it, or `gm` to take it back."""

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer | None:
        return combatants_offer(cls.type, state, actor)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        board, creature = state, combatant(state, actor, self.combatant)
        numbers = replace(self.amended(creature.stats), count=1)
        if self.name == creature.name:  # "Orc 2", as a form sends it back
            numbers = replace(numbers, name=creature.stats.name)
        if self.seat and self.seat != (creature.seat or GM):
            board, creature = _handed_to(board, actor, creature, self.seat)
        resized = stats.resized(creature, self.count or creature.count)
        board = targets.renaming(board, creature, resized)
        creature = stats.with_stats(board, resized, numbers, chance)
        return _kept(board, creature, "edited")


def _handed_to(
    board: AnyBoard, actor: Actor, creature: Creature, seat: str
) -> tuple[AnyBoard, Creature]:
    """To a player with a character, it is a companion."""
    if seat == GM:
        return board, replace(creature, seat=None, companion=False, unclaimed=False)
    actor.check_player(seat)
    companion = heroes.has_character(board, actor, seat)
    if not companion:
        board = replace(board, creatures=board.creatures.without(seat))
    return board, replace(creature, seat=seat, companion=companion, unclaimed=False)


@frozen
class SetPace(OnCreature):
    """Gives what decides the place of a player's combatant, from the next deal on."""

    type: ClassVar[str] = "set_pace"
    by = "player"
    speed: Speed | None = None
    dx: Score | None = None
    ht: Score | None = None
    initiative: Modifier | None = None
    edges: Edges | None = None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        creature = self.creature(state, actor)
        numbers = replace(creature.stats, **_given(self, STATS))
        return _kept(state, replace(creature, stats=numbers), "edited")


@frozen
class Hide(OnCreature):
    """Hides a combatant from the players, or reveals it if `hidden` is false."""

    type: ClassVar[str] = "hide"
    hidden: bool = True

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        creature = replace(self.creature(state, actor), hidden=self.hidden)
        return _kept(state, creature, "hidden" if self.hidden else "revealed")
