"""The GM's hands on the piles. Everyone is told, and no card can be lost."""

from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.cards.piles import without
from nodice.errors import Illegal
from nodice.limits import Id
from nodice.messages import _
from nodice.rules.base import Action, Actor, Events, Objection, Offer
from nodice.rules.checks.suit_checks.course import cards_in_play
from nodice.rules.checks.suit_checks.events import CardMoved, Place, UnseenShuffled
from nodice.rules.checks.suit_checks.state import PICTURES, State
from nodice.rules.frozen import frozen, replace


class _Override(Action[State]):
    __slots__ = ()

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return cards_in_play(state)


@frozen
class MoveCard(_Override):
    """Moves a discarded or held card by hand, within the piles of one `seat`."""

    type: ClassVar[str] = "move_card"
    seat: Id
    card: Id
    to: Place

    @classmethod
    def offer(cls, state: State, actor: Actor) -> Offer | None:
        face_up = any(pile.discard or pile.held for pile in state.piles.values())
        return Offer(cls.type) if face_up else None

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        pile, card = state.piles.get(self.seat), (self.card,)
        if pile is None or self.card not in pile.discard + pile.held:
            why = _("That seat has neither discarded nor held that card.")
            raise Illegal("card_out_of_reach", why, field="card")
        pile = replace(pile, discard=without(pile.discard, card), held=without(pile.held, card))
        if self.to == "draw":
            pile = replace(pile, draw=chance.shuffle(pile.draw + card))
        elif self.to == "discard":
            pile = replace(pile, discard=pile.discard + card)
        elif pile.suit and self.card in PICTURES:
            pile = replace(pile, held=pile.held + card)
        else:
            raise Illegal("wrong_place", _("Only a player's picture can be held."), field="to")
        moved = CardMoved(seat=self.seat, card=self.card, to=self.to)
        return state.with_pile(self.seat, pile), (moved,)


@frozen
class ShuffleUnseen(_Override):
    """Shuffles each draw pile."""

    type: ClassVar[str] = "shuffle_unseen"

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        piles = {
            seat: replace(pile, draw=chance.shuffle(pile.draw))
            for seat, pile in state.piles.items()
        }
        return replace(state, piles=piles), (UnseenShuffled(),)
