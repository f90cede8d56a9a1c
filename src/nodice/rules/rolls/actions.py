"""Dice as they are typed, the game's own roll, and the Fate point that rolls either again."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

from nodice.cards.chance import Chance
from nodice.character import Shortcut
from nodice.errors import Illegal
from nodice.limits import Id, Label, Modifier, Name, Note, Score
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM, Actor, Events, Objection
from nodice.rules.combat import attacks
from nodice.rules.combat.attacks import NO_SUCH_SHORTCUT
from nodice.rules.games.dnd5e import death_saves
from nodice.rules.games.rolls import Mode, Trial
from nodice.rules.initiative.events import changed
from nodice.rules.initiative.targeting import CombatantOffer, combatant_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.rolls import LastRoll, Swing, Throw
from nodice.rules.model.targets import Target
from nodice.rules.rolls import trials
from nodice.rules.rolls.attacks import strike
from nodice.rules.rolls.owed import count_death_save
from nodice.rules.rolls.throwing import forgotten, remembered, throw
from nodice.rules.rolls.trials import Attempt


@dataclass(frozen=True, slots=True)
class RollDice(BoardAction[Any]):
    type: ClassVar[str] = "roll_dice"
    by = "either"
    dice: Note
    label: Label = ""
    secret: bool = False

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        roll = Throw(seat=actor.seat, dice=self.dice, label=self.label, secret=self.secret)
        return remembered(state, roll), throw(state, roll, chance).events


@dataclass(frozen=True, slots=True)
class MakeRoll(BoardAction[Any]):
    """The game's roll for success. `modifier` and `bonus_dice` add to the `shortcut`'s own."""

    type: ClassVar[str] = "make_roll"
    by = "either"
    shortcut: Name | None = None
    combatant: Id | None = None
    against: Id | None = None
    kind: Literal["check", "save", "attack", "death_save"] | None = None
    label: Label = ""
    level: Score | None = None
    modifier: Modifier = 0
    target: Modifier | None = None
    mode: Mode = "normal"
    bonus_dice: Name | None = None
    wild: bool = True
    damage: Name | None = None
    secret: bool = False

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return trials.cards_instead(state)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        by_nobody = actor.seat == GM and not (self.combatant or self.shortcut or self.against)
        by = None if by_nobody else attacks.acting(state, actor, self.combatant)
        shortcut = self._shortcut(state, by)
        kind = "attack" if self.against else self.kind or shortcut.kind
        assert kind in ("check", "save", "attack", "death_save")
        attempt = Attempt(
            seat=actor.seat,
            by=by,
            shortcut=shortcut,
            trial=Trial(
                modifier=self.modifier,
                level=self.level,
                target=death_saves.DC if kind == "death_save" else self.target,
                mode=self.mode,
                bonus_dice=self.bonus_dice,
                wild=self.wild,
            ),
            kind=kind,
            secret=self.secret,
        )
        if self.against:
            return self._attack(state, actor, attempt, self.against, chance)
        roll = self._labelled(attempt.throw(state))
        thrown = throw(state, roll, chance)
        if kind != "death_save" or not (by and by.creature.player):
            return remembered(state, roll), thrown.events
        audience = trials.runner(by) if roll.secret else EVERYONE
        board, counted = count_death_save(state, actor, by, thrown.verdict.outcome, audience)
        return forgotten(board, actor.seat), thrown.events + counted

    def _shortcut(self, board: AnyBoard, by: Target | None) -> Shortcut:
        if self.shortcut is None:
            trials.check_level(board, self.level)
            return Shortcut("", kind="attack" if self.against or self.kind == "attack" else "check")
        for each in trials.rolls_of(board, by.creature) if by else ():
            if each.name == self.shortcut and each.kind != "effect":
                return each
        raise Illegal(*NO_SUCH_SHORTCUT, field="shortcut")

    def _labelled(self, roll: Throw) -> Throw:
        reason: Literal["death_save"] | None = "death_save" if roll.kind == "death_save" else None
        return replace(roll, label=self.label or roll.label, reason=reason)

    def _attack(
        self, board: AnyBoard, actor: Actor, attempt: Attempt, against: str, chance: Chance
    ) -> tuple[AnyBoard, Events]:
        by, victim = attempt.by, targets.find(board, actor, against)
        aimed = attacks.aim(board, actor, against=against, attacker=by.id if by else None)
        if self.damage:
            trials.rolls_for(board, attempt.level()).read(self.damage, "damage")
        if trials.rolls_for(board, attempt.level()).met_by == "armour" and self.target is None:
            attempt = replace(
                attempt,
                trial=replace(attempt.trial, target=aimed.ac),
                withheld=("target",) if aimed.shown_ac != aimed.ac else (),
            )
        attempt = replace(attempt, secret=self.secret or aimed.audience != EVERYONE)
        swing = Swing(
            seat=actor.seat,
            attacker=by.id if by else None,
            victim=victim.id,
            shortcut=attempt.shortcut if self.shortcut else None,
            damage=self.damage,
            secret=attempt.secret,
        )
        roll = replace(self._labelled(attempt.throw(board)), against=victim.name)
        board = targets.keep(board, *(each.creature for each in (by, victim) if each))
        return strike(board, swing, roll, chance)


@dataclass(frozen=True, slots=True)
class FateOffer(CombatantOffer):
    """`rerolls` are those among the `combatants` whose owner has dice to roll again."""

    rerolls: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SpendFate(BoardAction[Any]):
    """Rolls the owner's last dice again. Without `reroll`, the point goes on real dice."""

    type: ClassVar[str] = "spend_fate"
    by = "either"
    combatant: Id
    reroll: bool = True

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> FateOffer | None:
        lucky = [each for each in state.fight.order if each.fate and each.run_by(actor.seat)]
        if not lucky:
            return None
        return FateOffer(
            type=cls.type,
            combatants=tuple([each.id for each in lucky]),
            rerolls=tuple([c.id for c in lucky if state.rolls.last_of(c.profile.seat or GM)]),
        )

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        combatant = combatant_of(state.fight, self.combatant, actor.seat)
        if not combatant.fate:
            raise Illegal("no_fate_point", _("That combatant has no Fate point."))
        board = replace(state, fight=state.fight.with_combatant(replace(combatant, fate=False)))
        spent = changed(combatant, "spent_fate")
        if not self.reroll:
            return board, (spent,)
        if not (last := state.rolls.last_of(combatant.profile.seat or GM)):
            why = _("There are no dice to roll again, so the Fate point is kept.")
            raise Illegal("nothing_to_reroll", why)
        hidden = combatant.audience != EVERYONE
        board, events = _again(board, replace(last, secret=True) if hidden else last, chance)
        return board, (spent, *events)


def _again(board: AnyBoard, last: LastRoll, chance: Chance) -> tuple[AnyBoard, Events]:
    if last.missed:
        return strike(board, last.missed, last, chance)
    thrown = throw(board, last, chance)
    if last.blow and thrown.verdict.succeeded:
        blows = tuple(each for each in board.creatures.blows if each.id != last.blow)
        board = replace(board, creatures=replace(board.creatures, blows=blows))
    return board, thrown.events
