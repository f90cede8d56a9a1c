"""The GM asks for dice: openly, with the outcome hidden, in secret, or as a contest."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal

from annotated_types import MaxLen

from nodice import terms
from nodice.cards.chance import Chance
from nodice.character import Shortcut
from nodice.errors import Illegal, Malformed
from nodice.limits import MAX_SEATS, Id, Label, Modifier, Name, Score
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM, OTHERS, Actor, Events, Objection, Restricted
from nodice.rules.games.registry import game_of
from nodice.rules.games.rolls import Mode, Trial
from nodice.rules.group_rolls import group_succeeds, nobody_to_ask
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.rolls import Answer, Call, Secret, Throw
from nodice.rules.rolls import trials
from nodice.rules.rolls.events import CallEnded, ContestDecided, DiceCalled, GroupResult
from nodice.rules.rolls.throwing import remembered, throw
from nodice.rules.rolls.trials import Attempt

_NO_CALL = ("no_call", _("No roll is being waited for."))


@dataclass(frozen=True, slots=True)
class CallDice(BoardAction[Any]):
    """With no `players`, all who are here. A `secret` call is rolled at once, from their sheets.

    `opponent` is the level of the GM's side in a contest, or its modifier for a d20. `level` is
    for those in a secret call whose sheets have none.
    """

    type: ClassVar[str] = "call_dice"
    players: Annotated[tuple[Id, ...], MaxLen(MAX_SEATS)] = ()
    label: Label = ""
    kind: Literal["check", "save"] = "check"
    mode: Mode = "normal"
    target: Modifier | None = None
    modifier: Modifier = 0
    hide_target: bool = False
    hide_outcome: bool = False
    secret: bool = False
    level: Score | None = None
    contest: bool = False
    opponent: Modifier | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return trials.cards_instead(state) or nobody_to_ask(actor)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        call, opposed = self._opposed(state, self._call(state, actor), chance)
        if not self.secret:
            return _with_call(state, call), self._announced(state, call) + opposed
        events = opposed
        for seat in call.waiting:
            attempt = _attempt(state, actor, call, seat, Trial(mode=call.mode), self.level)
            roll = replace(attempt, seat=GM, secret=True).throw(state)
            call, more = _answered(state, call, seat, roll, chance)
            events += more
        return state, tuple(Restricted(each, GM) for each in events)

    def _call(self, board: AnyBoard, actor: Actor) -> Call:
        for player in self.players:
            actor.check_player(player)
        players = tuple(each for each in actor.present if each in (self.players or actor.present))
        if not players:
            raise Illegal("player_away", _("None of those is here tonight."), field="players")
        contest = self.contest or self.opponent is not None
        if contest and self.opponent is None and len(players) != 2:
            why = _("A contest needs an opponent, or else exactly two players.")
            raise Malformed("bad_contest", why, field="opponent")
        withheld: tuple[Secret, ...] = ("target",) if self.hide_target else ()
        return Call(
            number=1 + (board.rolls.call.number if board.rolls.call else 0),
            waiting=players,
            label=_label(self.label, self.kind),
            kind=self.kind,
            mode=self.mode,
            target=None if contest or game_of(board).rolls.under_level else self.target,
            modifier=self.modifier,
            withheld=("target", "outcome") if self.hide_outcome else withheld,
            contest=contest,
        )

    def _opposed(self, board: AnyBoard, call: Call, chance: Chance) -> tuple[Call, Events]:
        if self.opponent is None:
            return call, ()
        trial = Trial(modifier=self.opponent)
        if game_of(board).rolls.style != "d20":
            trials.check_level(board, self.opponent, "opponent")
            trial = Trial(level=self.opponent)
        side = Attempt(
            seat=GM, by=None, shortcut=Shortcut(""), trial=trial, kind="check", secret=True
        )
        answer, events = _answer(board, GM, side.throw(board), chance)
        return replace(call, opponent=answer), events

    def _announced(self, board: AnyBoard, call: Call) -> Events:
        whole = DiceCalled(
            players=call.waiting,
            label=call.label,
            kind=call.kind,
            mode=call.mode,
            target=call.target,
            modifier=call.modifier,
            contest=call.contest,
        )
        if not call.withheld:
            return (whole,)
        told = replace(whole, target=None, modifier=shown_modifier(board, call))
        return Restricted(told, OTHERS), Restricted(whole, GM)


@dataclass(frozen=True, slots=True)
class AnswerDice(BoardAction[Any]):
    """The sheet gives the level or the modifier, unless another `shortcut` or `level` is named."""

    type: ClassVar[str] = "answer_dice"
    by = "player"
    shortcut: Name | None = None
    level: Score | None = None
    modifier: Modifier = 0
    mode: Mode | None = None
    bonus_dice: Name | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if state.rolls.call and actor.seat in state.rolls.call.waiting else _NO_CALL

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return (f"dice call {actor.seat}",)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        call = state.rolls.call
        assert call
        trial = Trial(
            level=self.level,
            modifier=self.modifier,
            mode=self.mode or call.mode,
            bonus_dice=self.bonus_dice,
        )
        asked = replace(call, label=self.shortcut or call.label)
        roll = _attempt(state, actor, asked, actor.seat, trial, self.level).throw(state)
        call, events = _answered(state, call, actor.seat, roll, chance)
        return remembered(_with_call(state, call), roll), events


@dataclass(frozen=True, slots=True)
class EndDiceCall(BoardAction[Any]):
    """Those who have rolled make the group."""

    type: ClassVar[str] = "end_dice_call"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if state.rolls.call else _NO_CALL

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return ("dice call",)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        board, events = waiting_for(state, (), ())
        return board, (CallEnded(), *events)


def waiting_for(
    board: AnyBoard, here: Collection[str], seated: Collection[str]
) -> tuple[AnyBoard, Events]:
    """Wait only for those who are `here`."""
    if not (call := board.rolls.call):
        return board, ()
    call = replace(call, waiting=tuple(each for each in call.waiting if each in here))
    if call.waiting:
        call = replace(call, answers=tuple(each for each in call.answers if each.seat in seated))
    return _with_call(board, call), () if call.waiting else _group_result(call)


def shown_modifier(board: AnyBoard, call: Call) -> int | None:
    """Where it moves the target and not the dice, it is hidden with the target."""
    return None if call.withheld and game_of(board).rolls.under_level else call.modifier


def _label(label: str, kind: str) -> str:
    """An ability that is called as a save is named as one."""
    return terms.standard_roll(label, kind) or label if kind == "save" else label


def _with_call(board: AnyBoard, call: Call) -> AnyBoard:
    return replace(board, rolls=replace(board.rolls, call=call if call.waiting else None))


def _attempt(
    board: AnyBoard, actor: Actor, call: Call, seat: str, trial: Trial, otherwise: int | None
) -> Attempt:
    by = targets.leader(targets.own(board, actor, seat))
    shortcut = trials.answering(board, by.creature, call.label, call.kind)
    if not shortcut:
        if otherwise is None and actor.seat == GM and game_of(board).rolls.style != "d20":
            why = _("The sheet of {name} has no such roll. Give a level for it.", name=by.name)
            raise Malformed("no_level", why, field="level")
        trials.check_level(board, otherwise)
        shortcut = Shortcut(call.label, level=otherwise)
    return Attempt(
        seat=seat,
        by=by,
        shortcut=replace(shortcut, name=call.label),
        trial=replace(trial, modifier=trial.modifier + call.modifier, target=call.target),
        kind=call.kind,
        withheld=call.withheld,
    )


def _answer(board: AnyBoard, seat: str, roll: Throw, chance: Chance) -> tuple[Answer, Events]:
    thrown = throw(board, roll, chance)
    standing = thrown.rolls.standing(thrown.verdict, thrown.total)
    return Answer(seat=seat, outcome=thrown.verdict.outcome, standing=standing), thrown.events


def _answered(
    board: AnyBoard, call: Call, seat: str, roll: Throw, chance: Chance
) -> tuple[Call, Events]:
    answer, events = _answer(board, seat, roll, chance)
    other = call.opponent or next(iter(call.answers), None)
    waiting = tuple(each for each in call.waiting if each != seat)
    call = replace(call, waiting=waiting, answers=(*call.answers, answer))
    if call.contest and other:
        best = max(answer, other, key=lambda each: each.standing)
        decided = ContestDecided(
            label=call.label,
            player=seat,
            opponent=other.seat,
            winner=None if answer.standing == other.standing else best.seat,
        )
        events += (Restricted(decided, _audience(call)),)
    return call, events if waiting else events + _group_result(call)


def _group_result(call: Call) -> Events:
    outcomes = [each.outcome for each in call.answers if each.outcome]
    if call.contest or len(outcomes) < 2:
        return ()
    successes = sum(each in ("success", "critical_success") for each in outcomes)
    result = GroupResult(
        label=call.label,
        successes=successes,
        rolls=len(outcomes),
        success=group_succeeds(call.kind, call.label, succeeded=successes, rolled=len(outcomes)),
    )
    return (Restricted(result, _audience(call)),)


def _audience(call: Call) -> str:
    return GM if "outcome" in call.withheld else EVERYONE
