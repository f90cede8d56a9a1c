"""What a simulation assumes about a group, apart from its rules."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias, get_args

from annotated_types import Interval, Len

from nodice.limits import Modifier
from nodice.messages import Message, pgettext

Strategy: TypeAlias = Literal["cheapest", "best", "rewards", "random"]
Share: TypeAlias = Annotated[float, Interval(ge=0, le=1)]
Counts: TypeAlias = dict[str, tuple[int, int]]
"""One session's part in each measure: how many, and out of how many."""

STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
STRATEGY_NAMES: dict[str, Message] = {
    "cheapest": pgettext("strategy", "Cheapest"),
    "best": pgettext("strategy", "Best"),
    "rewards": pgettext("strategy", "Rewards"),
    "random": pgettext("strategy", "Random"),
}


@dataclass(frozen=True, slots=True)
class Habits:
    """Each roll is the GM's or not, and has its target and its mode, by a chance of its own."""

    hours: Annotated[float, Interval(gt=0, le=1_000)] = 4
    rolls_per_hour: Annotated[int, Interval(ge=1, le=1_000)] = 30
    gm_share: Share = 0.4
    targets: Annotated[tuple[Modifier, ...], Len(1, 50)] = (10, 12, 15, 18, 20)
    modifier: Modifier = 4
    gm_modifier: Modifier = 4
    advantage: Share = 0.1
    disadvantage: Share = 0.05
    gm_strategy: Literal["cheapest", "best", "random"] = "cheapest"
    scenes_per_hour: Annotated[int, Interval(ge=1, le=60)] = 3
    players: Annotated[int, Interval(ge=1, le=8)] = 4
    proficient: Share = 0.5
    difficulty: Annotated[int, Interval(ge=-5, le=5)] = 0
