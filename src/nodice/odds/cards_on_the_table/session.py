"""A session of Cards on the Table. Each side chooses from what it can see, knowing the target."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random

from nodice.cards import Card, Cards
from nodice.cards.chance import Chance
from nodice.odds.simulation.habits import Counts, Habits, Strategy
from nodice.rules.base import GM
from nodice.rules.checks.cards_on_the_table.dealer import Dealer, set_up
from nodice.rules.checks.cards_on_the_table.settings import DECKS, Settings
from nodice.rules.checks.cards_on_the_table.spending import (
    from_hand,
    from_table,
    table_picks,
)
from nodice.rules.checks.cards_on_the_table.values import (
    CARDS_NEEDED,
    GAME,
    KING,
    NATURAL,
    face,
    precedence,
)
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Request
from nodice.rules.model.terms import Terms
from nodice.rules.rolls.pipeline import verdict_of

# The players share the table, so one seat can stand for them all.
_PARTY = "party"
# The same few rolls come up again and again.
_terms = lru_cache(1024)(partial(Terms, request=Request(), game=GAME))


class Chooser:
    """Picks cards for a roll that succeeds on `needed` or more."""

    def __init__(self, strategy: Strategy, needed: int, settings: Settings) -> None:
        cards = DECKS[settings.deck_size]
        self._at_random = strategy == "random"
        liked = sorted(cards, key=lambda card: _reluctance(card, strategy, needed, settings))
        self._liking = {card: place for place, card in enumerate(liked)}.__getitem__
        self._height = {card: precedence(card, settings) for card in cards}.__getitem__

    def pick(self, cards: Sequence[Card], count: int, mode: Mode, random: Random) -> Cards:
        if len(cards) <= count:
            return tuple(cards)
        if self._at_random:
            left = list(cards)
            return tuple([left.pop(int(random.random() * len(left))) for _ in range(count)])
        if count == 1:
            return (min(cards, key=self._liking),)
        rising = sorted(cards, key=self._height)
        if mode == "advantage":
            return min(rising[1:], key=self._liking), rising[0]
        wanted = min(rising[:-1], key=self._liking)
        return wanted, max(rising[rising.index(wanted) + 1 :], key=self._liking)


def _reluctance(card: Card, strategy: Strategy, needed: int, settings: Settings) -> tuple[int, int]:
    """A clean success, then a King, then a failure that pays, then the lowest number."""
    if natural := NATURAL.get(card):
        if natural < needed:
            return 4, natural
        return 1, -natural if strategy == "best" else natural
    printed = face(card, settings)
    if printed is KING:
        return 2, 0
    if strategy == "rewards":
        return 0, printed.precedence
    return 5 if printed.outcome == "critical_failure" else 3, printed.precedence


@lru_cache(maxsize=256)
def _choosers(
    strategy: Strategy, targets: tuple[int, ...], modifier: int, settings: Settings
) -> dict[int, Chooser]:
    return {target: Chooser(strategy, target - modifier, settings) for target in targets}


def play_session(
    settings: Settings, strategy: Strategy, habits: Habits, rolls: int, seed: str
) -> Counts:
    # The rolls that are asked for have a stream of their own, so all rules meet the same ones.
    chance, story, whim = Chance(seed), Random(seed).random, Random(f"whim {seed}")
    targets, scene = habits.targets, max(1, habits.rolls_per_hour // habits.scenes_per_hour)
    party = _choosers(strategy, targets, habits.modifier, settings)
    gm = _choosers(habits.gm_strategy, targets, habits.gm_modifier, settings)
    dealer = Dealer(set_up(settings, chance), settings, chance)
    outcomes: Counter[str | None] = Counter()
    gm_rolls = gm_successes = empty_hands = experience = treasure = 0

    for number in range(rolls):
        if dealer.resting and number % scene == 0:
            dealer.start_scene()
            dealer.refill()
        target, mode = targets[int(story() * len(targets))], _mode(story(), habits)
        if story() < habits.gm_share:
            empty_hands += not dealer.hand
            cards = gm[target].pick(dealer.hand, CARDS_NEEDED[mode], mode, whim)
            terms = _terms(seat=GM, mode=mode, modifier=habits.gm_modifier, target=target)
            [(played, _)] = from_hand(dealer, cards, [terms])
            gm_rolls += 1
            gm_successes += verdict_of(terms, played).succeeded
        else:
            count = table_picks(dealer, mode)
            cards = party[target].pick([*filter(None, dealer.table)], count, mode, whim)
            terms = _terms(seat=_PARTY, mode=mode, modifier=habits.modifier, target=target)
            played = from_table(dealer, cards, terms)
            dealer.put_away(played.cards, played.card)
            outcomes[verdict_of(terms, played).outcome] += 1
            experience += played.face.experience if played.face else 0
            treasure += played.face.treasure if played.face else 0
        dealer.refill()

    costly = outcomes["success_at_cost"]
    return {
        "player_success": (outcomes["success"] + costly, rolls - gm_rolls),
        "success_at_cost": (costly, rolls - gm_rolls),
        "gm_success": (gm_successes, gm_rolls),
        "gm_hand_empty": (empty_hands, gm_rolls),
        "experience_per_hour": (experience, rolls),
        "treasure_per_hour": (treasure, rolls),
        "hours_per_level": (rolls * settings.experience_per_level, experience),
    }


def _mode(luck: float, habits: Habits) -> Mode:
    if luck < habits.advantage:
        return "advantage"
    return "disadvantage" if luck < habits.advantage + habits.disadvantage else "normal"
