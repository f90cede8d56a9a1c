"""The experience budget of the SRD 5.2.1, which knows nothing of cards or wounds."""

from dataclasses import dataclass
from typing import Literal

from nodice.odds.fights.position import foes_of, party_of
from nodice.rules.model.board import AnyBoard

CREDIT = (
    "This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by "
    "Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is "
    "licensed under the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)
"""In the words that the licensor asks for, and so not translated."""

# Low, moderate and high, for one character of each level from 1 to 20.
_BY_LEVEL = (
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1_100),
    (600, 1_000, 1_400), (750, 1_300, 1_700), (1_000, 1_700, 2_100), (1_300, 2_000, 2_600),
    (1_600, 2_300, 3_100), (1_900, 2_900, 4_100), (2_200, 3_700, 4_700), (2_600, 4_200, 5_400),
    (2_900, 4_900, 6_200), (3_300, 5_400, 7_800), (3_800, 6_100, 9_800), (4_500, 7_200, 11_700),
    (5_000, 8_700, 14_200), (5_500, 10_700, 17_200), (6_400, 13_200, 22_000),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Budget:
    """The foes are worth `xp`. `difficulty` is the party's smallest budget that holds it."""

    xp: int
    low: int
    moderate: int
    high: int
    difficulty: Literal["low", "moderate", "high", "over"]


def budget_of(board: AnyBoard) -> Budget | None:
    """None unless each character has a level, and each foe its experience."""
    levels = [each.stats.level or 0 for each in party_of(board) if not each.companion]
    foes = [(e.stats.xp, it.count) for e in foes_of(board) for it in e.members if not it.defeated]
    if not (levels and all(levels)) or any(worth is None for worth, _count in foes):
        return None
    xp = sum((worth or 0) * count for worth, count in foes)
    rows = [_BY_LEVEL[min(level, len(_BY_LEVEL)) - 1] for level in levels]
    low, moderate, high = map(sum, zip(*rows, strict=True))
    if xp <= moderate:
        return Budget(xp, low, moderate, high, "low" if xp <= low else "moderate")
    return Budget(xp, low, moderate, high, "high" if xp <= high else "over")
