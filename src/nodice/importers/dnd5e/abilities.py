"""The six abilities, and the figures that follow from them on every sheet and stat block."""

from collections.abc import Callable

from nodice.character import ShortcutKind
from nodice.importers.draft import Draft
from nodice.terms import ABILITIES

BASE_DC = 8


def short_name(ability: str) -> str:
    """`Dexterity` and `DEX` are `dex`, as in ABILITIES."""
    return ability[:3].lower()


def modifier(score: float) -> int:
    """What an ability score adds to a roll."""
    return int((score - 10) // 2)


def proficiency_bonus(level: float) -> int:
    """By a character's level or a monster's challenge rating. Less than 1 counts as 1."""
    return int(max(level, 1) + 7) // 4


def add_abilities(
    draft: Draft, *, save: Callable[[str], float], check: Callable[[str], float]
) -> None:
    """The six saves and the six checks, each worked out from the ability's short name."""
    totals: dict[ShortcutKind, Callable[[str], float]] = {"save": save, "check": check}
    for kind, total in totals.items():
        for key, ability in ABILITIES.items():
            with draft.attempt(f"{ability} {kind}"):
                draft.add_roll(f"{ability} {kind}", kind, total(key))
