"""The actions that ask for cards: a call, and a contest against cards that lie face down."""

from collections import Counter
from typing import Annotated, ClassVar

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.errors import Malformed
from nodice.limits import MAX_SEATS, Id, Label, Modifier
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Objection
from nodice.rules.checks.cards_on_the_table.events import DrewBlind, RollCalled, TargetHidden
from nodice.rules.checks.cards_on_the_table.real_pack import dealer_of
from nodice.rules.checks.cards_on_the_table.rolls import PickOffer, Picks, check_kind, hand_offer
from nodice.rules.checks.cards_on_the_table.state import Opposition, State
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED, GAME, Kind
from nodice.rules.frozen import frozen, replace
from nodice.rules.games import death_saves
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, Board, BoardAction
from nodice.rules.model.effects import Mode, Words
from nodice.rules.model.rolls import Call, Request, Secret
from nodice.rules.rolls import calls
from nodice.rules.rolls.actions import RollAction
from nodice.rules.rolls.dice_calls import StopWaiting
from nodice.rules.rolls.preparing import answering, prepare


def _ask(board: Board[State], asked: list[Call]) -> tuple[Board[State], Events]:
    board, judged = calls.ask(board, asked)
    call = board.rolls.calls[-1]
    told = RollCalled(
        players=tuple(each.player for each in asked),
        kind=call.kind,
        label=call.label,
        mode=call.mode,
        target=None if call.withheld else call.target,
        contest=call.contest,
    )
    hidden = (
        (TargetHidden(target=call.target),) if call.withheld and call.target is not None else ()
    )
    return board, (*judged, told, *hidden)


@frozen
class CallRoll(BoardAction[State]):
    """Asks the `players`, or all who are here, for a roll.

    A hidden outcome hides the target too.
    """

    type: ClassVar[str] = "call_roll"
    players: Annotated[tuple[Id, ...], MaxLen(MAX_SEATS)] = ()
    kind: Kind = "check"
    label: Label = ""
    mode: Mode = "normal"
    target: Modifier | None = None
    hide_target: bool = False
    hide_outcome: bool = False

    @classmethod
    def objection(cls, state: Board[State], actor: Actor) -> Objection:
        return calls.nobody_to_ask(actor)

    def apply(
        self, state: Board[State], actor: Actor, chance: Chance
    ) -> tuple[Board[State], Events]:
        check_kind(state.checks, self.kind)
        fixed = {"death_save": death_saves.DC, "initiative": None}
        if self.hide_outcome and self.kind in fixed:
            why = _("Everyone sees how such a roll comes out.")
            raise Malformed("bad_request", why, field="hide_outcome")
        hidden = self.hide_target and self.target is not None and self.kind not in fixed
        withheld: tuple[Secret, ...] = ("target",) if hidden else ()
        call = Call(
            player=GM,
            kind=self.kind,
            label=self.label,
            mode=self.mode,
            target=fixed.get(self.kind, self.target),
            withheld=("target", "outcome") if self.hide_outcome else withheld,
        )
        return _ask(state, [replace(call, player=each) for each in calls.here(actor, self.players)])


@frozen
class CancelCall(StopWaiting):
    """Drops the call or the contest that waits for one `player`, or else all of them."""

    type: ClassVar[str] = "cancel_call"

    @classmethod
    def objection(cls, state: Board[State], actor: Actor) -> Objection:
        return None if state.rolls.calls else calls.NO_CALL


@frozen
class Contest(RollAction):
    """Lays the GM's side of a contest face down, for the `player` to answer with `play`.

    The other fields are as in `gm_play`.
    """

    type: ClassVar[str] = "contest"
    player: Id
    cards: Picks
    mode: Mode = "normal"
    modifier: Modifier | None = None
    add: Modifier = 0
    bonus_dice: Label | None = None
    label: Label = ""
    secret: bool = False
    """The GM's side is never shown."""
    combatant: Id | None = None
    asks: Label = ""
    """What the player is to roll. By default it is the `label`, unless that is secret."""
    effects: Words = ()
    ignore: Words = ()

    @classmethod
    def objection(cls, state: Board[State], actor: Actor) -> Objection:
        if state.checks.opposition:
            return "contest_open", _("Finish or cancel the open contest first.")
        return calls.nobody_to_ask(actor)

    @classmethod
    def offer(cls, state: Board[State], actor: Actor) -> PickOffer:
        return hand_offer(cls.type, state.checks)

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        foe = targets.run(board, actor, self.combatant) if self.combatant else None
        known = answering(board, foe.creature, self.label, "check") if foe else None
        request = Request(
            combatant=self.combatant,
            shortcut=known.name if known else None,
            kind="check",
            label=self.label,
            own_modifier=self.modifier,
            modifier=self.add,
            bonus_dice=self.bonus_dice,
            mode=self.mode,
            effects=self.effects,
            ignore=self.ignore,
            secret=self.secret,
            game=GAME,
        )
        return [request]

    def apply(
        self, state: Board[State], actor: Actor, chance: Chance
    ) -> tuple[Board[State], Events]:
        (player,) = calls.here(actor, [self.player])
        terms = prepare(state, actor, *self.requests(state, actor))
        dealer = dealer_of(state.checks, chance)
        dealer.check_hand(self.cards, CARDS_NEEDED[terms.mode])
        dealer.committed = dealer.take_from_hand(self.cards, CARDS_NEEDED[terms.mode])
        label = self.asks or ("" if terms.secret else self.label)
        board, events = _ask(state, [Call(player=player, label=label, contest=True)])
        side = Opposition(
            call=board.rolls.calls_made,
            mode=terms.mode,
            modifier=max(-999, min(terms.modifier, 999)),
            bonus_dice=terms.bonus_dice,
            secret=terms.secret,
            label=self.label,
            combatant=terms.roller.id if terms.roller else None,
        )
        if blind := dealer.committed[len(self.cards) :]:
            events += (DrewBlind(cards=blind),)
        checks = replace(state.checks, piles=dealer.finish(), opposition=side)
        return replace(board, checks=checks), events


def in_step(board: Board[State], chance: Chance) -> Board[State]:
    """A contest ends with its call, and its cards go back to the hand. A new deal ends the call."""
    state, rolls = board.checks, board.rolls
    side = state.opposition
    if side and all(each.number != side.call for each in rolls.calls):
        dealer = dealer_of(state, chance)
        dealer.withdraw_contest()
        return replace(board, checks=replace(state, piles=dealer.finish(), opposition=None))
    if side or not any(each.contest for each in rolls.calls):
        return board
    # In a contest with dice, the other side is a rival or a second player.
    sides = Counter([e.group for e in rolls.calls] + [e.group for e in rolls.answers])
    kept = (e for e in rolls.calls if not e.contest or e.rival or sides[e.group] > 1)
    return replace(board, rolls=replace(rolls, calls=tuple(kept)))
