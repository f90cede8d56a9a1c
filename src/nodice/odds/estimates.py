"""Ratios estimated from simulated sessions, with their confidence intervals.

The rolls of one session depend on each other, as they share a deck. Sessions do not, so each
counts as one observation.
"""

from dataclasses import dataclass
from math import sqrt

Z_95 = 1.959964
FEWEST_FOR_INTERVAL = 10


@dataclass(frozen=True, slots=True)
class Estimate:
    """`low` and `high` bound the 95% confidence interval. An exact value has none."""

    value: float
    low: float | None = None
    high: float | None = None


@dataclass(slots=True)
class Ratio:
    """Sums of two counts a session. They are integers, so the order of adding cannot matter."""

    sessions: int = 0
    x: int = 0
    y: int = 0
    xx: int = 0
    xy: int = 0
    yy: int = 0

    def observe(self, x: int, y: int) -> None:
        self.add(Ratio(1, x, y, x * x, x * y, y * y))

    def add(self, other: "Ratio") -> None:
        self.sessions += other.sessions
        self.x += other.x
        self.y += other.y
        self.xx += other.xx
        self.xy += other.xy
        self.yy += other.yy

    def estimate(self, scale: float = 1, most: float = float("inf")) -> Estimate | None:
        """`scale` times x for each y, by the delta method. None when there was no y."""
        n, x, y = self.sessions, self.x, self.y
        if not y:
            return None
        value = scale * x / y
        if n < FEWEST_FOR_INTERVAL:
            return Estimate(value)
        spread = self.xx * y * y - 2 * self.xy * x * y + self.yy * x * x
        margin = _student(n - 1) * scale * sqrt(spread * n / (n - 1)) / (y * y)
        return Estimate(value, max(0.0, value - margin), min(most, value + margin))


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 0.003 from 9 degrees of freedom."""
    z = Z_95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
