"""What trying a fight has found."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from typing import TypeVar

from nodice.odds.estimates import Z_95
from nodice.odds.fights.budget import Budget
from nodice.odds.fights.tactics import Tactics
from nodice.odds.fights.tally import Tally

_SHARES = ("win", "draw", "any_down", "any_dead")
_SPREAD = (0.1, 0.5, 0.9)


@dataclass(frozen=True, slots=True)
class Risk:
    """The shares of the fights in which one of the party is down at some time, and dies."""

    name: str
    down: float
    dead: float


@dataclass(frozen=True, slots=True)
class Spread:
    """The party's hit points after a round. Eight fights in ten lie from `low` to `high`."""

    round: int
    low: int
    median: int
    high: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Figures:
    """`margins` has each figure's margin of error (95%), and `margin` the widest of a share."""

    win: float
    draw: float
    any_down: float
    any_dead: float
    rounds: float
    hit_points_lost: float
    pools_spent: float
    margin: float
    margins: dict[str, float]
    at_risk: tuple[Risk, ...]
    """The most endangered first."""
    hit_points: tuple[Spread, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class CardFigures(Figures):
    blind: float
    """The share of the GM's rolls for which the hand had too few cards."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FightOdds:
    """So many `fights` were played with `cards`, and as many with a `d20`."""

    fights: int
    seed: str
    tactics: Tactics
    cards: CardFigures
    d20: Figures
    budget: Budget | None
    left_out: tuple[str, ...]


F = TypeVar("F", bound=Figures)


def figures(cards: Tally, d20: Tally, names: Mapping[str, str]) -> tuple[CardFigures, Figures]:
    """`names` are those of the party, by id."""
    last = max(_last_round(cards), _last_round(d20))
    means = ("rounds", "hit_points_lost", "pools_spent")
    return _figures(CardFigures, cards, (*means, "blind"), names, last), _figures(
        Figures, d20, means, names, last
    )


def _figures(
    kind: type[F], tally: Tally, means: tuple[str, ...], names: Mapping[str, str], last: int
) -> F:
    fights = tally.fights
    values = {name: tally.counts[name] / fights for name in _SHARES}
    margins = {name: _margin(share, fights) for name, share in values.items()}
    widest = max(margins.values())
    for name in means:
        estimate = tally.ratios[name].estimate()
        values[name] = estimate.value if estimate else 0.0
        if estimate and estimate.high is not None:
            margins[name] = estimate.high - estimate.value
    risks = (Risk(n, tally.down[id] / fights, tally.dead[id] / fights) for id, n in names.items())
    return kind(
        **values,
        margin=widest,
        margins=margins,
        at_risk=tuple(sorted(risks, key=lambda each: (-each.dead, -each.down))),
        hit_points=tuple(_spread(tally, number) for number in range(last + 1)),
    )


def _margin(share: float, fights: int) -> float:
    """To the further end of Wilson's interval, which is not 0 for what has never been seen."""
    weight = Z_95**2 / fights
    centre = (share + weight / 2) / (1 + weight)
    half = Z_95 * sqrt(share * (1 - share) / fights + weight / (4 * fights)) / (1 + weight)
    return abs(centre - share) + half


def _last_round(tally: Tally) -> int:
    """By then, all but the longest tenth are over."""
    lengths: Counter[int] = Counter()
    for (rounds, _hp), count in tally.ended.items():
        lengths[rounds] += count
    return _quantile(lengths, _SPREAD[-1])


def _spread(tally: Tally, number: int) -> Spread:
    """A fight that is over keeps its last hit points."""
    seen = Counter({hp: count for (at, hp), count in tally.during.items() if at == number})
    for (at, hp), count in tally.ended.items():
        seen[hp] += count * (at <= number)
    return Spread(number, *(_quantile(+seen, share) for share in _SPREAD))


def _quantile(seen: Counter[int], share: float) -> int:
    rising, wanted = sorted(seen), share * seen.total()
    so_far = accumulate(seen[each] for each in rising)
    return next(each for each, count in zip(rising, so_far, strict=True) if count >= wanted)
