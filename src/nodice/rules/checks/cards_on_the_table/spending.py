"""Spending cards on a roll: what they give, and where they go. The simulator plays with these."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from nodice.cards import Cards
from nodice.cards.chance import Chance
from nodice.rules import dice
from nodice.rules.base import GM, Events
from nodice.rules.checks.cards_on_the_table import rewards, values
from nodice.rules.checks.cards_on_the_table.dealer import Dealer, check_picks
from nodice.rules.checks.cards_on_the_table.events import Roll
from nodice.rules.checks.cards_on_the_table.state import State
from nodice.rules.checks.cards_on_the_table.values import CARDS_NEEDED, NATURAL, Kind, Mode, Owed


@dataclass(frozen=True, slots=True)
class Terms:
    """All that is settled about a roll before its cards are read."""

    seat: str = GM
    kind: Kind = "check"
    mode: Mode = "normal"
    label: str = ""
    modifier: int = 0
    bonus_dice: str = ""
    target: int | None = None
    hide_target: bool = False
    contest: bool = False
    secret: bool = False
    name: str = ""
    victim: str = ""
    owed: Owed | None = None


def read(cards: Cards, terms: Terms, dealer: Dealer) -> Roll:
    """A face card or joker has its own outcome, so no bonus dice are rolled for it."""
    used = values.counting(cards, terms.mode, dealer.settings)
    natural = NATURAL.get(used)
    total = target = None
    bonus = experience = treasure = 0
    outcome: values.Outcome | None
    if natural is None:
        face = values.face(used, dealer.settings)
        outcome, experience, treasure = face.outcome, face.experience, face.treasure
    else:
        if terms.bonus_dice:
            cup = dice.Cup(dealer.chance, terms.seat, terms.secret)
            bonus = dice.total(dice.roll(terms.bonus_dice, cup))
        total = natural + terms.modifier + bonus
        target = values.target_for(terms.kind, terms.target)
        if terms.contest and target is not None:
            outcome = values.contest_outcome(total, target)
        else:
            outcome = values.outcome(natural, total, terms.kind, target)
    return Roll(
        seat=terms.seat,
        kind=terms.kind,
        mode=terms.mode,
        label=terms.label,
        cards=cards,
        used=used,
        natural=natural,
        modifier=terms.modifier,
        total=total,
        target=None if terms.hide_target else target,
        outcome=outcome,
        experience=experience,
        treasure=treasure,
        secret=terms.secret,
        name=terms.name,
        victim=terms.victim,
        bonus_dice=terms.bonus_dice if natural else "",
        bonus=bonus,
        owed=terms.owed,
        contest=terms.contest,
    )


def table_picks(state: State, mode: Mode) -> int:
    """How many cards a player picks. With `blind_disadvantage` the deck gives the second."""
    blind = mode == "disadvantage" and state.settings.blind_disadvantage
    return 1 if blind and (state.piles.deck or state.piles.discard) else CARDS_NEEDED[mode]


class Played(NamedTuple):
    state: State
    opposed: Roll | None
    roll: Roll
    earned: Events


def from_table(
    state: State,
    picked: Cards,
    terms: Terms,
    chance: Chance,
    *,
    player: str = "",
    rival: Terms | None = None,
) -> Played:
    """A roll by the `player` of that name.

    In a contest, the committed cards are turned up first, and read by the terms of the `rival`.
    """
    check_picks(picked, table_picks(state, terms.mode))
    dealer = Dealer(state.piles, state.settings, chance)
    dealer.take_from_table(picked)
    cards = picked if len(picked) == CARDS_NEEDED[terms.mode] else (*picked, dealer.draw())
    opposed = None
    if rival:
        committed, dealer.committed = dealer.committed, ()
        dealer.discard_played(committed, secret=rival.secret)
        opposed = read(committed, rival, dealer)
        terms = replace(terms, contest=True, target=opposed.total, hide_target=rival.secret)
    roll = read(cards, terms, dealer)
    dealer.put_away(cards, roll.used)
    tally = state.rewards
    earned: Events = ()
    if roll.natural is None:
        tally, earned = rewards.earn(tally, roll, player, state.settings)
    state = State(settings=state.settings, piles=dealer.finish(), rewards=tally, calls=state.calls)
    return Played(state=state, opposed=opposed, roll=roll, earned=earned)


def from_hand(
    state: State, picked: Cards, rolls: tuple[Terms, ...], chance: Chance
) -> tuple[State, list[tuple[Roll, Cards]]]:
    """The GM's rolls, each with the next of the cards picked, and those that it drew blind."""
    dealer = Dealer(state.piles, state.settings, chance)
    each = CARDS_NEEDED[rolls[0].mode]
    dealer.check_hand(picked, each * len(rolls))
    made = []
    for number, terms in enumerate(rolls):
        named = picked[each * number : each * (number + 1)]
        cards = dealer.take_from_hand(named, each)
        dealer.discard_played(cards, secret=terms.secret)
        made.append((read(cards, terms, dealer), cards[len(named) :]))
    piles = dealer.finish()
    return State(
        settings=state.settings, piles=piles, rewards=state.rewards, calls=state.calls
    ), made
