"""The bookkeeping on one combatant: wounds, conditions, hiding, defeat and corrections."""

from dataclasses import dataclass, fields, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import MAX_HIT_POINTS, Count, HitPoints, Id, Modifier, Name, Score, Speed
from nodice.rules.base import GM, Actor, Events, Objection
from nodice.rules.initiative import turns
from nodice.rules.initiative.arrivals import carry_on, check_edges, draw_in
from nodice.rules.initiative.events import ConditionsSet, HitPointsChanged, about, changed
from nodice.rules.initiative.settings import BY_SPEED
from nodice.rules.initiative.state import Combatant, Conditions, Edges, Fight
from nodice.rules.initiative.targeting import OnCombatant


@dataclass(frozen=True, slots=True)
class ChangeHp(OnCombatant):
    """Healing stops at the maximum. With none known, hit points count down from 0."""

    type: ClassVar[str] = "change_hp"
    by = "either"
    amount: HitPoints

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        before, most = combatant.hp or 0, combatant.profile.hp
        hp = max(
            -MAX_HIT_POINTS, min(before + self.amount, MAX_HIT_POINTS if most is None else most)
        )
        audience = combatant.audience if combatant.profile.seat else GM
        event = HitPointsChanged(audience, combatant.id, combatant.profile.name, hp, hp - before)
        return fight.with_combatant(replace(combatant, hp=hp)), (event,)


@dataclass(frozen=True, slots=True)
class SetConditions(OnCombatant):
    type: ClassVar[str] = "set_conditions"
    by = "either"
    conditions: Conditions = ()

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        conditions = tuple(dict.fromkeys(self.conditions))
        fight = fight.with_combatant(replace(combatant, conditions=conditions))
        return fight, (ConditionsSet(*about(combatant), conditions),)


@dataclass(frozen=True, slots=True)
class SetSpeed(OnCombatant):
    """For a player who was dealt in before giving a speed. It counts from the next deal."""

    type: ClassVar[str] = "set_speed"
    by = "player"
    speed: Speed

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        if combatant.profile.speed_assumed and fight.settings.method in BY_SPEED:
            return None
        return "speed_settled", "Only the GM can change that speed."

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        combatant = replace(combatant, profile=replace(combatant.profile, speed=self.speed))
        return fight.with_combatant(combatant), (changed(combatant, "edited"),)


@dataclass(frozen=True, slots=True)
class Hide(OnCombatant):
    type: ClassVar[str] = "hide"
    hidden: bool = True

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        combatant = replace(combatant, profile=replace(combatant.profile, hidden=self.hidden))
        event = changed(combatant, "hidden" if self.hidden else "revealed")
        return fight.with_combatant(combatant), (event,)


@dataclass(frozen=True, slots=True)
class Defeat(OnCombatant):
    """One who gets up again keeps their place, or draws as a newcomer if they have none."""

    type: ClassVar[str] = "defeat"
    defeated: bool = True

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        if self.defeated == combatant.defeated:
            standing = "defeated" if self.defeated else "standing"
            raise Illegal("no_change", f"That combatant is {standing} already.")
        combatant = replace(combatant, defeated=self.defeated, holding=False, choosing=False)
        fight = fight.with_combatant(combatant)
        events: Events = ()
        if self.defeated:
            fight, events = carry_on(fight, chance)
        elif fight.round and combatant.draw is None:
            fight, events = draw_in(fight, [combatant], chance)
        elif fight.round and fight.current is None:
            fight, events = turns.give_turn(fight)
        return fight, (changed(combatant, "defeated" if self.defeated else "revived"), *events)


@dataclass(frozen=True, slots=True)
class EditCombatant(OnCombatant):
    """What is left out stays. The seat `gm` takes a combatant back from a player. Nobody moves."""

    type: ClassVar[str] = "edit_combatant"
    name: Name | None = None
    speed: Speed | None = None
    dx: Score | None = None
    count: Count | None = None
    initiative: Modifier | None = None
    hp: HitPoints | None = None
    ac: Score | None = None
    edges: Edges | None = None
    seat: Id | None = None

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        given = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        changes = {name: value for name, value in given.items() if value is not None}
        if self.seat == GM:
            changes["seat"] = None
        elif self.seat:
            actor.check_player(self.seat)
        profile = replace(combatant.profile, **changes)
        check_edges(profile.edges)
        hp = combatant.hp
        if self.hp is not None:
            wounds = (combatant.profile.hp or 0) - (hp or 0)
            hp = max(-MAX_HIT_POINTS, self.hp - max(0, wounds))
        combatant = replace(combatant, profile=profile, hp=hp)
        return fight.with_combatant(combatant), (changed(combatant, "edited"),)
