"""How long the odds take. From the project's folder: python -m benchmarks.odds

Times are this process's CPU time. icepool runs once; the others give their median, caches emptied.
"""

import platform
import time
from functools import partial
from statistics import median

import icepool

import nodice
from nodice import table
from nodice.cards.chance import Chance
from nodice.odds import live
from nodice.odds.simulation.habits import STRATEGIES, Habits
from nodice.odds.suit_checks import flip
from nodice.odds.suit_checks.live import check_chances
from nodice.rules.base import GM
from nodice.rules.checks.suit_checks.state import SUIT_CARDS, Check, Pile, Settings, State
from nodice.rules.checks.suit_checks.view import view as check_view
from tests.odds import second_opinion

SESSIONS = 200


def seconds(work, runs=5):
    times = []
    for _ in range(runs):
        flip.chances.cache_clear()
        live._first_place.cache_clear()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times)


def show(what, figure):
    print(f"{what:<56}{figure:>22}", flush=True)


def show_time(what, work, runs=5):
    taken = seconds(work, runs)
    show(what, f"{taken:.2f} s" if taken >= 1 else f"{taken * 1000:.2f} ms")
    return taken


def against_icepool():
    ours, theirs = [], []
    quick = show_time("Places, 5 speeds", lambda: ours.append(nodice.initiative_odds(range(5))), 21)
    slow = show_time(
        f"Places, 5 speeds, icepool {icepool.__version__}",
        lambda: theirs.append(second_opinion.places(5)),
        runs=1,
    )
    assert ours[0].positions == theirs[0]
    show("  the same fractions, faster by", f"{slow / quick:,.0f} times")


def larger_fights():
    for what, speeds, deck, runs in [
        ("12 speeds", range(12), "standard", 5),
        ("20 speeds", range(20), "standard", 5),
        ("20 speeds, Tarot", range(20), "tarot", 5),
        ("31 speeds", range(31), "standard", 3),
        ("60 combatants at 15 speeds", [*range(15)] * 4, "standard", 1),
        ("200 speeds, simulated", range(200), "standard", 1),
    ]:
        show_time(f"Places, {what}", lambda s=speeds, d=deck: nodice.initiative_odds(s, d), runs)


def live_odds():
    """The most work that a view can ask for: 52 cards, abilities spent, and more in hand."""
    settings, chance = Settings(gm_deck=52, straight="any"), Chance("benchmark")
    piles = {GM: Pile(None, settings.gm_cards)}
    for seat, suit in zip("abcdefgh", "SCDHSCDH", strict=True):
        held = tuple(rank + suit for rank in "JQK") if seat == "h" else ()
        top, *rest = chance.shuffle([card for card in SUIT_CARDS[suit] if card not in held])
        piles[seat] = Pile(suit, tuple(rest), (top,), held)
    seen = check_view(State(settings, piles, Check("a", "other", spent=("QH", "QC"))), "h")
    show_time("Live odds of a check, with two pictures", lambda: check_chances(seen, "h"))

    state = table.create({"checks": None, "initiative": {"deck": "tarot"}}, "benchmark").state
    combatants = [{"name": f"Foe {speed}", "speed": speed} for speed in range(200)]
    state = table.act(state, GM, {"type": "add_combatants", "combatants": combatants}).state
    fight = table.Views(state).of(GM).initiative
    show_time("Live odds of going first, 200 speeds", lambda: live.first_chances(fight))


def simulator():
    habits = Habits()
    rolls = SESSIONS * habits.hours * habits.rolls_per_hour
    # A suit check counts once, with all its ties and pictures.
    for what, system, played in [
        ("Cards on the Table, rolls a second", "cards-on-the-table", rolls),
        ("Suit checks a second", "suit-checks", rolls * (1 - habits.gm_share)),
    ]:
        play = partial(nodice.simulate, {"system": system}, sessions=SESSIONS, seed=1)
        rates = [played / seconds(partial(play, strategies=[each]), 3) for each in STRATEGIES]
        show(
            f"{what}, by strategy", f"{round(min(rates), -2):,.0f} to {round(max(rates), -2):,.0f}"
        )


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    nodice.initiative_odds([5])  # Imports are not part of the figures.
    against_icepool()
    larger_fights()
    live_odds()
    simulator()
