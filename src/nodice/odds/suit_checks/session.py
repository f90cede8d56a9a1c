"""A session of suit checks. The GM makes no rolls here, so only the players' share is played."""

from collections import Counter
from functools import cache
from itertools import cycle, islice
from random import Random

from nodice.cards import Card
from nodice.cards.chance import Chance
from nodice.cards.french import SUITS, VALUE
from nodice.odds.simulation.habits import Counts, Habits, Strategy
from nodice.rules.base import GM, Action, Actor, Players, perform
from nodice.rules.checks.suit_checks.abilities import BOOSTS, RESCUES
from nodice.rules.checks.suit_checks.checks import CallCheck, Flip, Resolve
from nodice.rules.checks.suit_checks.events import Paused
from nodice.rules.checks.suit_checks.pictures import Arrange, Spend
from nodice.rules.checks.suit_checks.result import Result
from nodice.rules.checks.suit_checks.state import PEEK_SIZE, PROFICIENCY, Settings, State
from nodice.rules.checks.suit_checks.system import SuitChecks

_MIDDLE = 10
"""The King of Diamonds discards the cards below this."""

_GM, _FLIP, _RESOLVE = Actor(GM), Flip(), Resolve()
_actor, _call, _spend = cache(Actor), cache(CallCheck), cache(Spend)


class Party:
    """Plays checks, and spends pictures by one strategy.

    `best` spends all that it can. `random` tosses a coin for each picture. It and `cheapest` spend
    one at most before a flip, and `cheapest` the +2 King only where that wins. With no rewards to
    take, `rewards` keeps its pictures.
    """

    def __init__(self, settings: Settings, players: Players, strategy: Strategy, seed: str) -> None:
        self._strategy, self._chance = strategy, Chance(seed)
        self._whim = Random(f"whim {seed}").random
        system = SuitChecks()
        self.state, _ = system.reseat(system.start(settings, self._chance), players, self._chance)
        self.spent = 0

    def check(self, call: CallCheck) -> Result:
        self.state, _ = perform(call, self.state, _GM, self._chance)
        while True:
            while found := self._picture(call.player, None):
                self._spend(*found, call.player)
                if self._strategy in ("cheapest", "random"):
                    break
            last = self._act(_FLIP, _GM)
            while isinstance(last, Paused):
                found = self._picture(call.player, last.so_far)
                last = self._spend(*found, call.player) if found else self._act(_RESOLVE, _GM)
            assert isinstance(last, Result)
            if last.outcome != "tie":
                return last

    def _act(self, action: Action[State], actor: Actor) -> object:
        self.state, events = perform(action, self.state, actor, self._chance)
        return events[-1]

    def _picture(self, player: str, so_far: Result | None) -> tuple[str, Card] | None:
        """The first picture that helps this player now, and that its holder wants to spend."""
        if self._strategy == "rewards":
            return None
        for seat, pile in self.state.piles.items():
            for card in pile.held:
                if (card in RESCUES) != bool(so_far):
                    continue
                helps = card[0] == "K" or (card[0] == "J") == (seat == player)
                if helps and self._wants(card, so_far):
                    return seat, card
        return None

    def _wants(self, card: Card, so_far: Result | None) -> bool:
        if self._strategy == "random":
            return self._whim() < 0.5
        if self._strategy == "cheapest" and so_far and BOOSTS[card].bonus:
            return so_far.total + BOOSTS[card].bonus > so_far.gm_total
        return True

    def _spend(self, seat: str, card: Card, player: str) -> object:
        self.spent += 1
        last = self._act(_spend(card, player), _actor(seat))
        if card in BOOSTS:
            return last
        seen = sorted(self.state.piles[player].draw[:PEEK_SIZE], key=VALUE.__getitem__)
        poor = [each for each in seen if card == "KD" and VALUE[each] < _MIDDLE]
        return self._act(Arrange(tuple(seen[len(poor) :][::-1]), tuple(poor)), _actor(seat))


def play_session(
    settings: Settings, strategy: Strategy, habits: Habits, rolls: int, seed: str
) -> Counts:
    suits = list(islice(cycle(SUITS), habits.players))
    seats = [(f"player {number}", suit) for number, suit in enumerate(suits, 1)]
    party, story = Party(settings, dict(seats), strategy, seed), Random(seed).random
    outcomes: Counter[str] = Counter()
    checks, tied, straights = round(rolls * (1 - habits.gm_share)), 0, 0
    for _ in range(checks):
        seat, suit = seats[int(story() * len(seats))]
        skill = PROFICIENCY[suit] if story() < habits.proficient else "other"
        result = party.check(_call(seat, skill, habits.difficulty))
        outcomes[result.outcome] += 1
        tied += result.ties > 0
        straights += result.straight
    return {
        "player_success": (checks - outcomes["failure"], checks),
        "success_at_cost": (outcomes["success_with_catch"], checks),
        "tied": (tied, checks),
        "straights": (straights, checks),
        "pictures_per_hour": (party.spent, rolls),
    }
