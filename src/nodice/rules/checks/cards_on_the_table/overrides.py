"""The GM's hands on the cards and the tally. Everyone is told, and no card can be lost."""

from typing import Annotated, ClassVar, Literal

from annotated_types import Interval

from nodice.cards import Card
from nodice.cards.chance import Chance
from nodice.cards.piles import without
from nodice.errors import Illegal
from nodice.limits import Id, Score
from nodice.messages import _
from nodice.rules.base import Action, Actor, CardOffer, Events, Objection
from nodice.rules.checks.cards_on_the_table.dealer import Dealer
from nodice.rules.checks.cards_on_the_table.events import (
    CardMoved,
    LevelTakenBack,
    Place,
    RewardsCorrected,
    UnseenShuffled,
)
from nodice.rules.checks.cards_on_the_table.real_pack import in_other_hands
from nodice.rules.checks.cards_on_the_table.state import Piles, State
from nodice.rules.checks.cards_on_the_table.values import NATURAL
from nodice.rules.frozen import frozen, replace

_FACE_UP = {"table", "scored", "resting"}


def _within_reach(piles: Piles) -> dict[Card, Place]:
    places: dict[Place, tuple[Card | None, ...]] = {
        "table": piles.table,
        "hand": piles.hand,
        "discard": piles.discard,
        "scored": piles.scored,
        "resting": piles.resting,
    }
    return {card: place for place, cards in places.items() for card in cards if card}


@frozen
class MoveCard(Action[State]):
    """Moves a card by hand. On a full table, the card that it is `replacing` is discarded."""

    type: ClassVar[str] = "move_card"
    card: Id
    to: Literal["table", "hand", "deck", "discard", "scored"]
    replacing: Id | None = None

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return in_other_hands(state)

    @classmethod
    def offer(cls, state: State, actor: Actor) -> CardOffer:
        return CardOffer(cls.type, tuple(_within_reach(state.piles)))

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        source = _within_reach(state.piles).get(self.card)
        if source is None:
            raise Illegal("card_out_of_reach", _("That card is neither face up nor in the hand."))
        if source == self.to:
            raise Illegal("card_already_there", _("That card is already there."))
        dealer = Dealer(state.piles, state.settings, chance)
        if source == "table":
            dealer.take_from_table((self.card,))
        else:
            setattr(dealer, source, without(getattr(dealer, source), (self.card,)))
        self._put(dealer)
        piles = dealer.finish()
        moved = CardMoved(
            card=self.card if _FACE_UP & {source, self.to} else None,
            source=source,
            to=self.to,
            replacing=self.replacing if self.to == "table" else None,
            dealt_back=self.to != "table" and self.card in piles.table,
        )
        return replace(state, piles=piles), (moved,)

    def _put(self, dealer: Dealer) -> None:
        match self.to:
            case "table":
                if self.replacing not in dealer.table:
                    raise Illegal("table_full", _("Name a card on the table for it to replace."))
                dealer.table[dealer.table.index(self.replacing)] = self.card
                dealer.discard += (self.replacing,) if self.replacing else ()
            case "hand":
                if self.card not in NATURAL:
                    raise Illegal("wrong_place", _("The hand holds only number cards."))
                if len(dealer.hand) >= dealer.settings.hand_limit:
                    raise Illegal("hand_full", _("The hand is full. Move a card out of it first."))
                dealer.hand += (self.card,)
            case "scored":
                if self.card in NATURAL:
                    raise Illegal("wrong_place", _("The score pile holds no number cards."))
                dealer.scored += (self.card,)
            case "deck":
                dealer.deck = dealer.chance.shuffle((*dealer.deck, self.card))
            case "discard":
                dealer.discard += (self.card,)


@frozen
class ShuffleUnseen(Action[State]):
    """Shuffles the deck and the discard pile together."""

    type: ClassVar[str] = "shuffle_unseen"

    @classmethod
    def objection(cls, state: State, actor: Actor) -> Objection:
        return in_other_hands(state)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        deck = chance.shuffle(state.piles.deck + state.piles.discard)
        piles = replace(state.piles, deck=deck, discard=())
        return replace(state, piles=piles), (UnseenShuffled(),)


@frozen
class CorrectRewards(Action[State]):
    """Corrects the party's experience and level, and what is owed.

    What is left out stays, as does the session's tally. Enough experience turns into levels.
    """

    type: ClassVar[str] = "correct_rewards"
    experience: Score | None = None
    level: Annotated[int, Interval(ge=1, le=999)] | None = None
    treasure: Score | None = None
    complications: Score | None = None

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        old = state.rewards
        points = old.experience if self.experience is None else self.experience
        levels, experience = divmod(points, state.settings.experience_per_level)
        new = replace(
            old,
            experience=experience,
            level=(self.level or old.level) + levels,
            treasure=old.treasure if self.treasure is None else self.treasure,
            complications=old.complications if self.complications is None else self.complications,
        )
        if new.level != old.level:
            by_hand = self.level not in (None, old.level)
            new = replace(new, from_sheets=0, level_set=old.level_set or by_hand)
        events: Events = (
            RewardsCorrected(
                experience=new.experience,
                level=new.level,
                treasure=new.treasure,
                complications=new.complications,
            ),
        )
        if new.level < old.level and old.session.levels:
            events += (LevelTakenBack(level=new.level),)
        return replace(state, rewards=replace(new, kings=old.kings[: new.complications])), events
