"""Spending cards on a roll: what they give, and where they go. The simulator plays with these."""

from dataclasses import dataclass, replace

from nodice.cards import Cards
from nodice.rules import dice
from nodice.rules.base import GM
from nodice.rules.checks.cards_on_the_table import values
from nodice.rules.checks.cards_on_the_table.dealer import Dealer, check_picks
from nodice.rules.checks.cards_on_the_table.events import Roll
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import Piles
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


def table_picks(piles: Piles | Dealer, settings: Settings, mode: Mode) -> int:
    """How many cards a player picks. With `blind_disadvantage` the deck gives the second."""
    blind = mode == "disadvantage" and settings.blind_disadvantage
    return 1 if blind and (piles.deck or piles.discard) else CARDS_NEEDED[mode]


def from_table(
    dealer: Dealer, picked: Cards, terms: Terms, rival: Terms | None = None
) -> tuple[Roll, Roll | None]:
    """A player's roll, and the GM's side if it is a contest.

    The committed cards are turned up first, and read by the terms of the `rival`.
    """
    check_picks(picked, table_picks(dealer, dealer.settings, terms.mode))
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
    return roll, opposed


def from_hand(dealer: Dealer, picked: Cards, rolls: tuple[Terms, ...]) -> list[tuple[Roll, Cards]]:
    """The GM's rolls, each with the next of the cards picked, and those that it drew blind."""
    each = CARDS_NEEDED[rolls[0].mode]
    dealer.check_hand(picked, each * len(rolls))
    made = []
    for number, terms in enumerate(rolls):
        named = picked[each * number : each * (number + 1)]
        cards = dealer.take_from_hand(named, each)
        dealer.discard_played(cards, secret=terms.secret)
        made.append((read(cards, terms, dealer), cards[len(named) :]))
    return made
