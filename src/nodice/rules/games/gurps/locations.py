"""Hit locations: what it takes to hit each, and what a hit does there."""

from collections.abc import Mapping
from dataclasses import field

from nodice.character import Character
from nodice.messages import Text, pgettext
from nodice.rules.dice import Roller
from nodice.rules.frozen import frozen

TORSO, RANDOM = "torso", "random"
FATIGUE = "fat"

_USUAL = {"pi-": 0.5, "cut": 1.5, "pi+": 1.5, "imp": 2.0, "pi++": 2.0}
_OF_A_LIMB = dict.fromkeys(("imp", "pi+", "pi++"), 1.0)


@frozen
class Location:
    title: Text
    to_hit: int = 0
    rolls: tuple[int, ...] = ()
    """The sums of 3d6 that land there."""
    multipliers: Mapping[str, float] = field(default_factory=dict)
    any_type: float | None = None
    """The multiplier of every type that has none of its own here."""
    bone: int = 0
    """DR that everyone has there."""
    share: int | None = None
    """Injury of more than the maximum divided by this cripples it."""
    limb: bool = False
    knockdown: int = 0
    """To the HT roll for a major wound."""
    tender: bool = False
    """Any shock from a hit there calls for that roll."""

    def multiplier(self, kind: str | None) -> float:
        if kind == FATIGUE:
            return 1
        return self.multipliers.get(kind or "") or self.any_type or _USUAL.get(kind or "", 1)

    def crippled_at(self, most: int) -> int | None:
        """The least injury that cripples it, for a creature with that maximum."""
        return most // self.share + 1 if self.share and most else None


def _limb(title: Text, to_hit: int, rolls: tuple[int, ...], share: int) -> Location:
    return Location(title, to_hit, rolls, _OF_A_LIMB, share=share, limb=True)


LOCATIONS = {
    TORSO: Location(pgettext("hit location", "torso"), rolls=(9, 10)),
    "vitals": Location(
        pgettext("hit location", "vitals"),
        to_hit=-3,
        multipliers=dict.fromkeys(("imp", "pi-", "pi", "pi+", "pi++"), 3.0),
        knockdown=-5,
        tender=True,
    ),
    "skull": Location(
        pgettext("hit location", "skull"),
        to_hit=-7,
        rolls=(3, 4),
        multipliers={"tox": 1.0},
        any_type=4.0,
        bone=2,
        knockdown=-10,
        tender=True,
    ),
    "eye": Location(
        pgettext("hit location", "eye"),
        to_hit=-9,
        multipliers={"tox": 1.0},
        any_type=4.0,
        share=10,
        knockdown=-10,
        tender=True,
    ),
    "face": Location(
        pgettext("hit location", "face"), -5, (5,), {"cor": 1.5}, knockdown=-5, tender=True
    ),
    "neck": Location(
        pgettext("hit location", "neck"), -5, (17, 18), {"cr": 1.5, "cor": 1.5, "cut": 2.0}
    ),
    "groin": Location(pgettext("hit location", "groin"), -3, (11,), knockdown=-5),
    "arm": _limb(pgettext("hit location", "arm"), -2, (8, 12), share=2),
    "leg": _limb(pgettext("hit location", "leg"), -2, (6, 7, 13, 14), share=2),
    "hand": _limb(pgettext("hit location", "hand"), -4, (15,), share=3),
    "foot": _limb(pgettext("hit location", "foot"), -4, (16,), share=3),
}
TITLES = {name: each.title for name, each in LOCATIONS.items()} | {
    RANDOM: pgettext("hit location", "random")
}
WITH_OWN_DR = {f"dr {name}": each.title for name, each in LOCATIONS.items() if name != TORSO}


def at(name: str | None) -> Location:
    return LOCATIONS.get(name or TORSO, LOCATIONS[TORSO])


def rolled(roller: Roller) -> str:
    total = sum(roller.roll(6) for _die in range(3))
    return next(name for name, each in LOCATIONS.items() if total in each.rolls)


def resistance(stats: Character, name: str | None) -> int:
    """The sheet's DR there, or else the torso's."""
    return max(0, stats.numbers.get(f"dr {name}", (stats.dr or 0) + at(name).bone))


def as_numbers(torso: int, found: Mapping[str, int]) -> dict[str, int]:
    """For a character's `numbers`: the DR of each location that the torso's does not give."""
    return {f"dr {name}": dr for name, dr in found.items() if dr != torso + at(name).bone}
