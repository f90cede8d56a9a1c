"""Who wins a flip, and why."""

from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar, Literal, TypeAlias

from nodice.cards import Card, Cards
from nodice.cards.french import VALUE, PackCard, Suit
from nodice.limits import Note
from nodice.rules.base import GM, Event
from nodice.rules.checks.suit_checks.abilities import BOOSTS
from nodice.rules.checks.suit_checks.state import PROFICIENCY, Check, Skill, State, Straights, Top
from nodice.rules.frozen import frozen

Outcome: TypeAlias = Literal["success", "success_with_catch", "tie", "failure"]

ACE = 14
PROFICIENCY_BONUS = 2
STRAIGHT = 4


@frozen
class Bonus:
    """`source` is `proficiency`, `same_suit` or the picture that was spent."""

    amount: int
    source: Literal["proficiency", "same_suit"] | PackCard


@frozen
class Result(Event):
    """A flip as it stands, which is its event once it is settled.

    `run` holds the four cards of a straight, lowest first.
    """

    type: ClassVar[str] = "check"
    is_play = True
    player: str
    skill: Skill
    ties: int
    player_cards: tuple[PackCard, ...]
    gm_cards: tuple[PackCard, ...]
    player_card: PackCard
    gm_card: PackCard
    bonuses: tuple[Bonus, ...]
    total: int
    difficulty: int
    gm_total: int
    straight: bool
    outcome: Outcome
    run: tuple[Top, ...] = ()
    stakes: Note = ""

    @property
    def notable(self) -> bool:
        return self.outcome == "success_with_catch" or self.straight or bool(self.stakes)

    @property
    def journal(self) -> bool:
        return self.outcome == "success_with_catch"


def gm_strength(card: Card, suit: Suit | None) -> int:
    """A card of the player's own suit is worth one less to the GM."""
    return VALUE[card] - (card[-1] == suit)


def _end_of_straight(tops: Iterable[Card], straights: Straights) -> int | None:
    return _end_among(frozenset(map(VALUE.__getitem__, tops)), straights)


@lru_cache(maxsize=1024)
def _end_among(values: frozenset[int], straights: Straights) -> int | None:
    if straights == "off":
        return None
    highest = ACE if straights == "any" else 10
    for end in sorted(values, reverse=True):
        if end <= highest and end - 1 in values and end - 2 in values and end - 3 in values:
            return end
    return None


def is_straight(tops: Iterable[Card], straights: Straights) -> bool:
    return _end_of_straight(tops, straights) is not None


def _run(tops: dict[str, Card], straights: Straights) -> tuple[Top, ...]:
    """The cards of a straight. Of two equal ones, the later in `tops` is named."""
    end = _end_of_straight(tops.values(), straights)
    if end is None:
        return ()
    by_value = {VALUE[card]: Top(seat, card) for seat, card in tops.items()}
    return tuple([by_value[value] for value in range(end - STRAIGHT + 1, end + 1)])


@lru_cache(maxsize=1024)
def bonuses(suit: Suit | None, skill: Skill, spent: Cards, gm_card: Card) -> tuple[Bonus, ...]:
    found: tuple[Bonus, ...] = ()
    if suit and PROFICIENCY[suit] == skill:
        found += (Bonus(PROFICIENCY_BONUS, "proficiency"),)
    if gm_card[-1] == suit:
        found += (Bonus(1, "same_suit"),)
    for card in spent:
        if BOOSTS[card].bonus:
            found += (Bonus(BOOSTS[card].bonus, card),)
    return found


def outcome(player_card: Card, straight: bool, total: int, gm_total: int) -> Outcome:
    if VALUE[player_card] == ACE:
        return "success_with_catch"
    if straight or total > gm_total:
        return "success"
    return "tie" if total == gm_total else "failure"


def work_out(state: State, check: Check) -> Result:
    """Read the turned cards. `max` and `min` take the first of equals, as the rules ask."""
    pile, gm_cards = state.piles[check.player], state.piles[GM].turned
    player_card, gm_card = pile.turned[0], gm_cards[0]
    if len(pile.turned) > 1 or len(gm_cards) > 1:
        player_card = max(pile.turned, key=VALUE.__getitem__)
        gm_card = min(gm_cards, key=lambda card: gm_strength(card, pile.suit))
    tops = {seat: p.discard[-1] for seat, p in state.piles.items() if p.discard and not p.turned}
    tops[GM], tops[check.player] = gm_card, player_card
    run = _run(tops, state.settings.straight)
    added = bonuses(pile.suit, check.skill, check.spent, gm_card)
    total = VALUE[player_card] + sum([bonus.amount for bonus in added])
    gm_total = VALUE[gm_card] + check.difficulty
    return Result(
        player=check.player,
        skill=check.skill,
        ties=check.ties,
        player_cards=pile.turned,
        gm_cards=gm_cards,
        player_card=player_card,
        gm_card=gm_card,
        bonuses=added,
        total=total,
        difficulty=check.difficulty,
        gm_total=gm_total,
        straight=bool(run),
        outcome=outcome(player_card, bool(run), total, gm_total),
        run=run,
        stakes=check.stakes,
    )
