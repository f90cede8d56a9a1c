"""A player's roll from the table, and the GM's from the hand."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from annotated_types import Interval, MaxLen

from nodice.cards import Cards
from nodice.cards.chance import Chance
from nodice.limits import Id, Label, Modifier
from nodice.rules.base import GM, Action, Actor, CardOffer, Events
from nodice.rules.checks.cards_on_the_table import death_saves, rewards, values
from nodice.rules.checks.cards_on_the_table.dealer import Dealer, check_picks
from nodice.rules.checks.cards_on_the_table.events import DrewBlind, Roll
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import Call, Opposition, State
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED, NATURAL, Kind, Mode
from nodice.rules.checks.system import InitiativeCard

MAX_GROUP = 50
Picks = Annotated[tuple[Id, ...], MaxLen(2 * MAX_GROUP)]


@dataclass(frozen=True, slots=True)
class PickOffer(CardOffer):
    picks: dict[Mode, int]
    """How many of the cards to name, in each mode."""


def hand_offer(action: str, state: State) -> PickOffer:
    hand = state.piles.hand
    return PickOffer(action, hand, {mode: min(n, len(hand)) for mode, n in CARDS_NEEDED.items()})


def _table_picks(state: State, mode: Mode) -> int:
    blind = mode == "disadvantage" and state.settings.blind_disadvantage
    return 1 if blind and (state.piles.deck or state.piles.discard) else CARDS_NEEDED[mode]


@dataclass(frozen=True, slots=True)
class Play(Action[State]):
    """Answers the GM's call unless it is of another kind; the call then fills what is left out."""

    type: ClassVar[str] = "play"
    by = "player"
    cards: Picks
    mode: Mode | None = None
    kind: Kind | None = None
    modifier: Modifier = 0
    target: Modifier | None = None
    label: Label = ""
    combatant: Id | None = None

    @classmethod
    def offer(cls, state: State, actor: Actor) -> PickOffer:
        cards = tuple([card for card in state.piles.table if card])
        return PickOffer(cls.type, cards, {m: _table_picks(state, m) for m in CARDS_NEEDED})

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        settings, calls = state.settings, state.calls
        call = state.call_on(actor.seat)
        if call and self.kind in (None, call.kind):
            calls = tuple(other for other in calls if other is not call)
        else:
            call = _UNCALLED
        mode = self.mode or call.mode

        check_picks(self.cards, _table_picks(state, mode), "from the table")
        dealer = Dealer(state.piles, settings, chance)
        dealer.take_from_table(self.cards)
        cards = self.cards
        if len(cards) < CARDS_NEEDED[mode]:
            cards += (dealer.draw(),)
        rival = _reveal(dealer, call, call.opposition) if call.opposition else None
        roll = self._roll(actor.seat, cards, mode, call, rival, settings)
        dealer.put_away(cards, roll.used)

        events: Events = (rival, roll) if rival else (roll,)
        earned, dying = state.rewards, state.death_saves
        if roll.kind == "death_save":
            dying, tallied = death_saves.tally(dying, roll)
            events += (tallied,)
        elif roll.kind == "initiative":
            events += (_for_initiative(roll, self.combatant, settings),)
        if roll.natural is None:
            earned, levels = rewards.earn(earned, roll, settings)
            events += levels
        return State(settings, dealer.finish(), earned, calls, dying), events

    def _roll(
        self,
        seat: str,
        cards: Cards,
        mode: Mode,
        call: Call,
        rival: Roll | None,
        settings: Settings,
    ) -> Roll:
        kind = self.kind or call.kind
        used = values.counting(cards, mode, settings)
        played = (seat, kind, mode, self.label or call.label, cards, used)
        natural = NATURAL.get(used)
        if natural is None:
            face = values.face(used, settings)
            gains = (face.experience, face.treasure)
            return Roll(*played, None, self.modifier, None, None, face.outcome, *gains)
        total = natural + self.modifier
        if rival and rival.total is not None:
            result = values.contest_outcome(total, rival.total)
            return Roll(*played, natural, self.modifier, total, rival.total, result)
        target = values.target_for(kind, self.target if call.target is None else call.target)
        outcome = values.outcome(natural, total, kind, target)
        shown = None if call.hide_target else target
        return Roll(*played, natural, self.modifier, total, shown, outcome)


_UNCALLED = Call("")


@dataclass(frozen=True, slots=True)
class GmPlay(Action[State]):
    """`count` creatures make the same roll, each with the next of the cards named."""

    type: ClassVar[str] = "gm_play"
    cards: Picks
    mode: Mode = "normal"
    kind: Kind = "check"
    modifier: Modifier = 0
    target: Modifier | None = None
    label: Label = ""
    secret: bool = False
    count: Annotated[int, Interval(ge=1, le=MAX_GROUP)] = 1
    combatant: Id | None = None

    @classmethod
    def offer(cls, state: State, actor: Actor) -> PickOffer:
        return hand_offer(cls.type, state)

    def apply(self, state: State, actor: Actor, chance: Chance) -> tuple[State, Events]:
        settings, each = state.settings, CARDS_NEEDED[self.mode]
        dealer = Dealer(state.piles, settings, chance)
        dealer.check_hand(self.cards, each * self.count)
        events: Events = ()
        for start in range(0, each * self.count, each):
            named = self.cards[start : start + each]
            cards = dealer.take_from_hand(named, each)
            dealer.discard += cards
            if len(named) < each:
                events += (DrewBlind(cards[len(named) :]),)
            roll = self.read(cards, settings)
            events += (roll,)
            if self.kind == "initiative":
                events += (_for_initiative(roll, self.combatant, settings),)
        piles = dealer.finish()
        return State(settings, piles, state.rewards, state.calls, state.death_saves), events

    def read(self, cards: Cards, settings: Settings) -> Roll:
        used = values.counting(cards, self.mode, settings)
        natural = NATURAL[used]
        total = natural + self.modifier
        target = values.target_for(self.kind, self.target)
        outcome = values.outcome(natural, total, self.kind, target)
        played = (GM, self.kind, self.mode, self.label, cards, used)
        return Roll(*played, natural, self.modifier, total, target, outcome, 0, 0, self.secret)


def _reveal(dealer: Dealer, call: Call, opposition: Opposition) -> Roll:
    """Turn up the GM's side of a contest."""
    cards, dealer.committed = dealer.committed, ()
    dealer.discard += cards
    side = GmPlay(cards, opposition.mode, modifier=opposition.modifier, label=call.label)
    return side.read(cards, dealer.settings)


def _for_initiative(roll: Roll, combatant: str | None, settings: Settings) -> InitiativeCard:
    tier = 0 if roll.natural else values.face(roll.used, settings).initiative_tier
    return InitiativeCard(roll.seat, combatant, roll.used, roll.total, roll.modifier, tier)
