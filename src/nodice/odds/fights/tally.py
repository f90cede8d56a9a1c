"""What is counted of fights. All are whole numbers, so the order of adding cannot matter."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from nodice.odds.estimates import Ratio
from nodice.odds.fights.fight import Fought
from nodice.rules.combat import pools
from nodice.rules.model import targets

_WHOLE_POOL = 1_000
"""Each pool counts alike, whether it holds one use or fifty points."""


@dataclass(slots=True)
class Tally:
    fights: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    """In how many fights each thing happened."""
    down: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)
    """Both by a hero's id."""
    ratios: dict[str, Ratio] = field(default_factory=lambda: defaultdict(Ratio))
    during: Counter[tuple[int, int]] = field(default_factory=Counter)
    ended: Counter[tuple[int, int]] = field(default_factory=Counter)
    """A round and the party's hit points after it, of the fights that went on and that did not."""

    def count(self, fought: Fought) -> None:
        bout, (first, *_between, last) = fought.bout, fought.hit_points
        party = bout.side(party=True)
        dead = [each.id for each in party if each.member.defeated]
        self.fights += 1
        self.counts.update({bout.outcome: 1, "any_down": bool(bout.fallen), "any_dead": bool(dead)})
        self.down.update(bout.fallen)
        self.dead.update(dead)
        self.ratios["rounds"].observe(fought.rounds, 1)
        self.ratios["hit_points_lost"].observe(max(0, first - last), first)
        self.ratios["pools_spent"].observe(*_pools_spent(fought))
        self.ratios["blind"].observe(bout.blind_rolls, bout.gm_rolls)
        self.during.update(enumerate(fought.hit_points[:-1]))
        self.ended[fought.rounds, last] += 1

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        for name in ("counts", "down", "dead", "during", "ended"):
            getattr(self, name).update(getattr(other, name))
        for name, ratio in other.ratios.items():
            self.ratios[name].add(ratio)


def _pools_spent(fought: Fought) -> tuple[int, int]:
    """Out of what the party had left, of the pools that take a rest to come back."""
    board, spent, had = fought.start.board, 0, 0
    for now in fought.bout.side(party=True):
        before = targets.now(board, now).member
        for pool in targets.kit_of(board, now.creature).pools:
            if pool.back in ("short rest", "long rest") and (left := pools.left(before, pool)):
                spent += _WHOLE_POOL * (left - pools.left(now.member, pool)) // left
                had += _WHOLE_POOL
    return spent, had
