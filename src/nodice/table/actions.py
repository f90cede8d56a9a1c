"""Every action that a table knows, and the part of the table that it works on."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal, Malformed
from nodice.rules.base import EVERYONE, Action, Actor, Events, Objection, Offer, offers, perform
from nodice.rules.checks.registry import SYSTEMS, system_of
from nodice.rules.checks.system import InitiativeCard
from nodice.rules.initiative import rounds
from nodice.rules.initiative import system as initiative
from nodice.rules.initiative.state import Fight
from nodice.table import encounters, rolling, roster, seats
from nodice.table.events import LiveOddsSet
from nodice.table.log import Restricted
from nodice.table.state import TableState
from nodice.text import quoted


@dataclass(frozen=True, slots=True)
class Undo(Action[TableState]):
    """Carried out by `play.act`, which alone is given the earlier state."""

    type: ClassVar[str] = "undo"

    @classmethod
    def objection(cls, state: TableState, actor: Actor) -> Objection:
        return ("nothing_to_undo", "There is nothing to undo.") if state.undo_to is None else None


@dataclass(frozen=True, slots=True)
class SetLiveOdds(Action[TableState]):
    type: ClassVar[str] = "set_live_odds"
    on: bool

    def apply(self, state: TableState, actor: Actor, chance: Chance) -> tuple[TableState, Events]:
        return replace(state, game=replace(state.game, live_odds=self.on)), (LiveOddsSet(self.on),)


TABLE_ACTIONS: tuple[type[Action[TableState]], ...] = (
    Undo,
    SetLiveOdds,
    seats.AddSeat,
    seats.RemoveSeat,
    seats.Leave,
    seats.RenameSeat,
    seats.RenameTable,
    rolling.RollDice,
    rolling.SpendFate,
    roster.AddCharacters,
    roster.RemoveCharacter,
    roster.GiveCharacter,
    roster.AddShortcut,
    roster.RemoveShortcut,
    encounters.AddCombatants,
    encounters.AddFromRoster,
    encounters.AddParty,
    encounters.JoinFight,
    encounters.SaveEncounter,
    encounters.LoadEncounter,
    encounters.DeleteEncounter,
)
_COMMON: tuple[type[Action[Any]], ...] = TABLE_ACTIONS + initiative.ACTIONS
ALL_ACTIONS = _COMMON + tuple(action for system in SYSTEMS.values() for action in system.actions)


def action_named(name: object, state: TableState) -> type[Action[Any]]:
    if not isinstance(name, str):
        raise Malformed("unknown_action", "An action needs a “type”, such as “roll_dice”.")
    checks = state.game.checks
    for action in (system_of(checks).actions if checks else ()) + _COMMON:
        if action.type == name:
            return action
    if any(action.type == name for action in ALL_ACTIONS):
        raise Illegal(
            "wrong_system", f"{quoted(name)} is for a game that this table is not playing."
        )
    raise Malformed("unknown_action", f"There is no action {quoted(name)}.")


def offers_to(state: TableState, actor: Actor) -> tuple[Offer, ...]:
    checks = state.game.checks
    return (
        *(offers(system_of(checks).actions, checks, actor) if checks else ()),
        *offers(initiative.ACTIONS, state.game.fight, actor),
        *offers(TABLE_ACTIONS, state, actor),
    )


def carry_out(
    action: Action[Any], state: TableState, actor: Actor, chance: Chance
) -> tuple[TableState, Events]:
    if type(action) in TABLE_ACTIONS:
        return perform(action, state, actor, chance)
    checks, fight = state.game.checks, state.game.fight
    if type(action) in initiative.ACTIONS:
        fight, events = perform(action, fight, actor, chance)
    else:
        checks, events = perform(action, checks, actor, chance)
        fight, events = _pass_to_fight(fight, events, chance)
    return replace(state, game=replace(state.game, checks=checks, fight=fight)), events


def _pass_to_fight(fight: Fight, events: Events, chance: Chance) -> tuple[Fight, Events]:
    """Each initiative card follows its roll, which is as hidden as the combatant it is for."""
    passed: Events = ()
    for event in events:
        if not isinstance(event, InitiativeCard):
            passed += (event,)
        elif holder := rounds.card_holder(fight, event):
            if holder.audience != EVERYONE:
                passed = (*passed[:-1], Restricted(passed[-1], holder.audience))
            fight, placed = rounds.take_card(fight, holder, event, chance)
            passed += placed
    return fight, passed
