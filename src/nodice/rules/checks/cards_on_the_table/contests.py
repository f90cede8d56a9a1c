"""The GM commits cards face down, and a player rolls against them."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.limits import Id, Label, Modifier
from nodice.messages import _
from nodice.rules.base import EVERYONE, Actor, Events, Objection
from nodice.rules.checks.cards_on_the_table.calls import drop_calls
from nodice.rules.checks.cards_on_the_table.dealer import Dealer
from nodice.rules.checks.cards_on_the_table.events import DrewBlind, RollCalled
from nodice.rules.checks.cards_on_the_table.picks import PickOffer, Picks, hand_offer
from nodice.rules.checks.cards_on_the_table.spending import Terms
from nodice.rules.checks.cards_on_the_table.state import Call, Opposition, State
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED, Mode
from nodice.rules.group_rolls import nobody_to_ask
from nodice.rules.model import targets
from nodice.rules.model.board import Board, BoardAction


@dataclass(frozen=True, slots=True)
class Contest(BoardAction[State]):
    """All but `player` and `asks` is the GM's side, which stays unseen if it is `secret`.

    The player rolls for `asks`, or else for the `label` of a contest that is no secret.
    """

    type: ClassVar[str] = "contest"
    player: Id
    cards: Picks
    mode: Mode = "normal"
    modifier: Modifier = 0
    label: Label = ""
    secret: bool = False
    combatant: Id | None = None
    asks: Label = ""

    @classmethod
    def objection(cls, state: Board[State], actor: Actor) -> Objection:
        if state.checks.piles.committed:
            return "contest_open", _("Finish or cancel the open contest first.")
        return nobody_to_ask(actor)

    @classmethod
    def offer(cls, state: Board[State], actor: Actor) -> PickOffer:
        return hand_offer(cls.type, state.checks)

    def apply(
        self, state: Board[State], actor: Actor, chance: Chance
    ) -> tuple[Board[State], Events]:
        actor.check_player(self.player)
        foe = targets.run(state, actor, self.combatant) if self.combatant else None
        secret = self.secret or (foe is not None and foe.audience != EVERYONE)
        checks = drop_calls(state.checks, [self.player], chance)
        dealer = Dealer(checks.piles, checks.settings, chance)
        dealer.check_hand(self.cards, CARDS_NEEDED[self.mode])
        dealer.committed = dealer.take_from_hand(self.cards, CARDS_NEEDED[self.mode])
        call = Call(
            player=self.player,
            label=self.asks or ("" if secret else self.label),
            opposition=Opposition(
                mode=self.mode,
                modifier=self.modifier,
                secret=secret,
                label=self.label,
                combatant=foe.id if foe else None,
            ),
        )
        events: Events = (
            RollCalled(
                players=(self.player,),
                kind=call.kind,
                label=call.label,
                mode=call.mode,
                target=None,
                contest=True,
            ),
        )
        if blind := dealer.committed[len(self.cards) :]:
            events += (DrewBlind(cards=blind),)
        checks = replace(checks, piles=dealer.finish(), calls=(*checks.calls, call))
        return replace(state, checks=checks), events


def rival_in(call: Call, board: Board[State]) -> Terms | None:
    """How the GM's side is read. A foe who has since been hidden or removed rolls in secret."""
    if (side := call.opposition) is None:
        return None
    foe = targets.lookup(board, side.combatant) if side.combatant else None
    unseen = side.combatant is not None and (foe is None or foe.audience != EVERYONE)
    return Terms(
        mode=side.mode,
        label=call.label if side.label is None else side.label,
        modifier=side.modifier,
        contest=True,
        secret=side.secret or unseen,
        name=foe.name if foe else "",
    )
