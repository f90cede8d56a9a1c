"""The actions that ask for dice, and answer with them."""

from typing import Annotated, Any, ClassVar, Literal

from annotated_types import MaxLen

from nodice import terms
from nodice.cards.chance import Chance
from nodice.errors import Illegal, Malformed
from nodice.limits import MAX_SEATS, Id, Label, Modifier, Name, Score
from nodice.messages import _
from nodice.rules.base import GM, OTHERS, Actor, Events, Objection, Restricted
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Call, Request, Secret
from nodice.rules.rolls import calls, pipeline, throws
from nodice.rules.rolls.actions import WithDice
from nodice.rules.rolls.events import DiceCalled
from nodice.rules.rolls.preparing import answering, prepare
from nodice.rules.rolls.roll import tell


def shown_modifier(board: AnyBoard, call: Call) -> int | None:
    """Where it moves the target and not the dice, it is hidden with the target."""
    return None if call.withheld and game_of(board).dice.under_level else call.modifier


@frozen
class CallDice(BoardAction[Any]):
    """Asks the `players`, or all who are here, for a check or a save with dice."""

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
    """The rolls are made at once from the players' sheets, and only the GM sees them."""
    level: Score | None = None
    """In a secret call, the level for those whose sheets lack the roll."""
    contest: bool = False
    """Makes it a contest: against `opponent` or `combatant`, or else between two players."""
    opponent: Modifier | None = None
    """The level, die or modifier of the GM's side."""
    combatant: Id | None = None
    opponent_label: Label = ""
    """What the other side rolls, if that is not the `label`."""
    wild: bool | None = None
    """Whether the GM's side has a wild die. A `combatant` has its own, and a bare level none."""

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return throws.cards_instead(state) or calls.nobody_to_ask(actor)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        asked, opposed = self._calls(state, actor, chance)
        if self.secret:
            return state, self._in_secret(state, actor, asked, opposed, chance)
        board, judged = calls.ask(state, asked)
        made = board.rolls.calls[-len(asked) :]
        return board, (*judged, *_announced(board, made), *opposed)

    def _calls(self, board: AnyBoard, actor: Actor, chance: Chance) -> tuple[list[Call], Events]:
        game_of(board).dice.check_mode(self.mode)
        players = calls.here(actor, self.players)
        against_the_gm = self.opponent is not None or self.combatant is not None
        contest = self.contest or against_the_gm or bool(self.opponent_label)
        if contest and not against_the_gm and len(players) != 2:
            why = _("A contest needs an opponent, or else exactly two players.")
            raise Malformed("bad_contest", why, field="opponent")
        withheld: tuple[Secret, ...] = ("target",) if self.hide_target else ()
        named = self.kind == "save" and terms.standard_roll(self.label, self.kind)
        call = Call(
            player=players[0],
            label=named or self.label,
            kind=self.kind,
            mode=self.mode,
            target=None if contest or game_of(board).dice.under_level else self.target,
            modifier=self.modifier,
            withheld=("target", "outcome") if self.hide_outcome else withheld,
            contest=contest,
        )
        if not against_the_gm:
            second = self.opponent_label or call.label
            return [call, *(replace(call, player=each, label=second) for each in players[1:])], ()
        prepared = prepare(board, actor, self._opposition(board, actor))
        roll = pipeline.judge(prepared, throws.read(board, prepared, chance))
        call = replace(call, rival=calls.side(GM, roll, call))
        return [replace(call, player=each) for each in players], tell(roll)

    def _opposition(self, board: AnyBoard, actor: Actor) -> Request:
        wild = self.wild if self.combatant else bool(self.wild)
        side = Request(combatant=self.combatant, label=self.opponent_label, wild=wild, secret=True)
        rules = game_of(board).dice
        if self.opponent is None:
            foe, label = targets.run(board, actor, self.combatant or ""), side.label or self.label
            known = answering(board, foe.creature, label, self.kind)
            return replace(side, label=label, shortcut=known.name if known else None)
        if rules.takes(None):
            return replace(side, modifier=self.opponent)
        if lacking := rules.lacking(self.opponent):
            raise Malformed(lacking.code, lacking.message, field="opponent")
        return replace(side, level=self.opponent)

    def _in_secret(
        self, board: AnyBoard, actor: Actor, asked: list[Call], events: Events, chance: Chance
    ) -> Events:
        """On a board of its own, so that nothing can be seen to change."""
        board = replace(board, rolls=replace(board.rolls, calls=(), answers=()))
        board = calls.ask(board, asked)[0]
        for call in asked:
            hero = targets.own(board, actor, call.player)
            level = None if answering(board, hero, call.label, call.kind) else self.level
            request = Request(combatant=call.player, answers=True, secret=True, level=level)
            try:
                board, more = throws.make(board, actor, request, chance)
            except Malformed:
                why = _(
                    "The sheet of {name} has no such roll. Give a level for it.", name=hero.name
                )
                raise Malformed("no_level", why, field="level") from None
            events += more
        return tuple(Restricted(each, GM) for each in events)


def _announced(board: AnyBoard, made: tuple[Call, ...]) -> Events:
    events: Events = ()
    for label, call in {each.label: each for each in made}.items():
        whole = DiceCalled(
            players=tuple(each.player for each in made if each.label == label),
            label=label,
            kind=call.kind,
            mode=call.mode,
            target=call.target,
            modifier=call.modifier,
            contest=call.contest,
        )
        told = replace(whole, target=None, modifier=shown_modifier(board, call))
        events += (Restricted(told, OTHERS), Restricted(whole, GM)) if call.withheld else (whole,)
    return events


@frozen
class AnswerDice(WithDice):
    """Answers the GM's call for dice.

    The sheet gives the level or the modifier, unless another `shortcut` or a `level` is named.
    """

    type: ClassVar[str] = "answer_dice"
    by = "player"
    shortcut: Name | None = None
    level: Score | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        called = state.rolls.call_on(actor.seat) and not throws.by_cards(state)
        return None if called else calls.NO_CALL

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return calls.topics(actor.seat)

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        return [self.request(answers=True, label=self.shortcut or "", level=self.level)]


@frozen
class StopWaiting(BoardAction[Any]):
    """For one `player`, or else for all. Those who have rolled make the group."""

    player: Id | None = None

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return tuple(calls.topics(each.player, each.kind)[0] for each in self._calls(state))

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        if not (found := self._calls(state)):
            raise Illegal("no_call", _("No roll has been called for from that player."))
        return calls.end(state, [each.player for each in found])

    def _calls(self, board: AnyBoard) -> list[Call]:
        return [each for each in board.rolls.calls if self.player in (None, each.player)]


@frozen
class EndDiceCall(StopWaiting):
    """Stops waiting for one `player`, or for all. A group is judged by those who have rolled."""

    type: ClassVar[str] = "end_dice_call"

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if state.rolls.calls and not throws.by_cards(state) else calls.NO_CALL
